"""What each kind of furniture is. One list of parts gives both its 3D model and its symbol on a plan."""

from functools import cache, lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from housewright import data
from housewright.model.parts import Part, read_line, solids_of
from housewright.model.sparse import Sparse

TALL_M = 1.2  # what is higher darkens a window, and is not seen over
MOST_LINES = 60
MOST_SOLIDS = 400  # with every copy, and each part of a fitting

Metres = Annotated[float, Meta(ge=0, le=100)]
Extent = Annotated[float, Meta(ge=0.05, le=100)]
Lines = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MOST_LINES)]


class Design(Sparse, frozen=True):
    """A kind of furniture. Lengths are in metres."""

    size: tuple[Extent, Extent]  # its width, and its depth from back to front
    height: Metres = 0.75
    blocks: bool = True  # nobody walks through it
    hides: bool = False  # a thief can get in or under it
    light: Metres = 0.0  # how far it shines
    centred: bool = False  # it stands in the middle of its cells, and not at their back
    parts: Lines = ()  # with none, it is a plain box

    def __post_init__(self) -> None:
        super().__post_init__()
        count = 0
        for text in self.parts:
            try:
                count += read_line(text, self.size).solids
            except ValueError as error:
                raise ValueError(f"in the part {text!r}, {error}") from None
        if count > MOST_SOLIDS:
            raise ValueError(f"the parts make {count} solids, and the most is {MOST_SOLIDS}: repeat fewer")

    @property
    def tall(self) -> bool:
        return self.blocks and self.height > TALL_M


@cache
def usual_designs() -> dict[str, Design]:
    """The built-in designs by kind. The tests vet their parts, so a build that draws nothing need not read them."""
    designs = {}
    for kind, table in data.read("furniture.toml", dict[str, dict[str, Any]]).items():
        designs[kind] = msgspec.convert(table | {"parts": ()}, Design)
        msgspec.structs.force_setattr(designs[kind], "parts", tuple(table["parts"]))
    return designs


@lru_cache(maxsize=256)
def parts_of(design: Design) -> tuple[Part, ...]:
    """Every solid of a design, in the order of its lines. A design with no parts is one box."""
    (width, depth), size = design.size, design.size
    if not design.parts:
        return (Part((0, width), (0, depth), (0, max(design.height, 0.01))),)
    return tuple(part for text in design.parts for part in solids_of(read_line(text, size), size))
