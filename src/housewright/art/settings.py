"""The settings of the two kinds of art, and how they are read, whoever typed them and where."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, structs

from housewright import data
from housewright.errors import HousewrightError, nearest, shown, suggestion
from housewright.model.brief import Seed
from housewright.model.limits import Chance, Length
from housewright.readers import units
from housewright.readers.brief import drawn_seed
from housewright.readers.decoding import convert
from housewright.readers.tables import OVERRIDE, Readers, read_options
from housewright.readers.units import INCH_M, Misread
from housewright.readers.values import colour, items_of, plain_text, truth

MAX_CELLS = 512**2
TRIED_CELLS = 100_000  # in all the tries together: a large board evens out by itself
MAX_COLOURS = 64
USUAL_PAINT = 0.3
RANDOM = "random"  # the palette that has any colour
PAPERS_MM = {
    **{"a0": (841, 1189), "a1": (594, 841), "a2": (420, 594), "a3": (297, 420), "a4": (210, 297)},
    **{"a5": (148, 210), "letter": (215.9, 279.4), "legal": (215.9, 355.6), "tabloid": (279.4, 431.8)},
}
PAPER_SIDE_M = (0.05, 5.0)


class Paper(Struct, frozen=True):
    """A sheet of paper, with its sides in inches. One that has a name `turns` to suit the picture."""

    width: float
    height: float
    turns: bool


class Settings(Struct, frozen=True, kw_only=True):
    """The settings that both kinds of picture take. Lengths are in metres."""

    seed: Seed = 0
    preset: str | None = None
    size: tuple[Length, Length]
    cell: Length = 1.0
    palette: tuple[str, ...]  # empty for any colour
    wall: Annotated[float, Meta(ge=0, le=0.8)]  # its thickness, in cells
    tries: Annotated[int, Meta(ge=1, le=1000)] = 60  # of which the best composed is kept
    paper: Paper | None = None
    dpi: Annotated[int, Meta(ge=10, le=2400)] | None = None

    @property
    def grid(self) -> tuple[int, int]:
        """Width and height, in cells."""
        return round(self.size[0] / self.cell), round(self.size[1] / self.cell)

    @property
    def attempts(self) -> range:
        return range(max(1, min(self.tries, TRIED_CELLS // math.prod(self.grid))))


class Mondrian(Settings, frozen=True, kw_only=True):
    cutoff: Annotated[int, Meta(ge=1)] = 3
    quit: Chance = 0.15
    paint: Chance = USUAL_PAINT


class Rectangles(Settings, frozen=True, kw_only=True):
    obstacles: Chance = 0.07  # the share of the cells
    scanner: bool = False  # its positions stand beside the optimum


Kind = TypeVar("Kind", bound=Settings)

_USUAL: dict[type, dict[str, object]] = {
    Mondrian: {"size": "24x16", "palette": "primaries", "wall": 0.36},
    Rectangles: {"size": "24x16", "palette": "carnival", "wall": 0.14},
}


def read_art(kind: type[Kind], typed: Mapping[str, object]) -> Kind:
    """Returns the settings typed as text or plain values, over those of their preset. A None is ignored.

    A seed is drawn if there is none. With paper and no size, the board takes the paper's shape.
    """
    readers = {key: read for key, read in _READERS.items() if key in kind.__struct_fields__}
    given = read_options(typed, readers, dict[str, Any])
    known = presets(kind)
    if (preset := given.get("preset")) is not None and preset not in known:
        raise HousewrightError(f"{OVERRIDE}: preset can't be {shown(preset)}. {suggestion(preset, known)}")
    under = read_options(_USUAL[kind] | known.get(preset or "", {}), readers, dict[str, Any])
    settings = convert({"seed": drawn_seed()} | under | given, kind, OVERRIDE)
    if settings.paper and "size" not in given:
        size = _shaped(settings.size, settings.paper, bool(given.get("scanner")))
        settings = structs.replace(settings, size=size)
    refuse_unfit(*settings.grid, f"{OVERRIDE}: size ÷ cell", "Change the size or the cell.")
    return settings


def refuse_unfit(width: int, height: int, what: str, way_out: str) -> None:
    if not 1 <= width * height <= MAX_CELLS:
        raise HousewrightError(
            f"{what} is {width:,} × {height:,} cells, and a picture takes from 1 to {MAX_CELLS:,}. {way_out}"
        )


def presets(kind: type[Settings]) -> dict[str, dict[str, object]]:
    return dict(_data()[kind.__name__.lower()])


def palettes() -> dict[str, list[str]]:
    return {**_data()["palettes"], RANDOM: []}


@cache
def _data() -> dict[str, Any]:
    return data.read("art.toml", dict[str, Any])


def _shaped(size: tuple[float, float], paper: Paper, halved: bool) -> tuple[float, float]:
    """Returns a size of the same area, in the shape of the paper or of half of it."""
    shape = paper.height / paper.width if paper.turns and size[0] > size[1] else paper.width / paper.height
    if halved:
        shape *= 0.5 if shape > 1 else 2
    width = math.sqrt(size[0] * size[1] * shape)
    return width, width / shape


def _palette(value: object) -> list[str]:
    """Returns the colours of a palette that is given by its name, or as CSS names or hexadecimal colours."""
    words = [word for item in items_of(value) for word in plain_text(item).lower().split()]
    if len(words) == 1 and words[0] in palettes():
        return palettes()[words[0]]
    if not 1 <= len(words) <= MAX_COLOURS:
        raise Misread(
            f"must be one of {', '.join(palettes())}, or 1 to {MAX_COLOURS} colours such as teal,#f80."
        )
    try:
        return list(dict.fromkeys(colour(word) for word in words))
    except Misread as problem:
        way_out = nearest(words[0], palettes()) if len(words) == 1 else ""
        raise Misread(f"{problem}{way_out} Or choose from: {', '.join(palettes())}.") from None


def _paper(value: object) -> dict[str, object]:
    name = value.strip().lower() if isinstance(value, str) else ""
    try:
        sides = [side / 1000 for side in PAPERS_MM[name]] if name in PAPERS_MM else units.size(value)
    except Misread:
        sides = [0]
    if not all(PAPER_SIDE_M[0] <= side <= PAPER_SIDE_M[1] for side in sides):
        raise Misread(
            f"must be one of {', '.join(PAPERS_MM)}, or two sides of 5 cm to 5 m with their unit, "
            f"such as 50x70cm or 18x24in, not {shown(value)}.{nearest(name, PAPERS_MM)}"
        )
    return {"width": sides[0] / INCH_M, "height": sides[1] / INCH_M, "turns": name in PAPERS_MM}


_READERS: Readers = {
    "seed": units.whole,
    "preset": lambda value: plain_text(value).lower(),
    "size": units.size,
    "cell": units.length,
    "palette": _palette,
    "wall": units.chance,
    "paper": _paper,
    "dpi": units.whole,
    "cutoff": units.whole,
    "quit": units.chance,
    "paint": units.chance,
    "tries": units.whole,
    "obstacles": units.chance,
    "scanner": truth,
}
