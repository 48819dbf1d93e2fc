"""The constructions that walls are built of and the claddings that face them, built in from `data/fabric.toml`."""

from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from housewright import data

Terrain = Literal["arable", "arid", "forest", "plateau", "upland"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

Load = Annotated[int, Meta(ge=0, le=1_000_000)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]


class Construction(Struct, frozen=True, forbid_unknown_fields=True):
    """What walls are built of: a storey's weight, the weight it bears, and an outer wall's thickness."""

    load: Load
    bears: Load | None = None  # its load, unless stated
    thickness: Annotated[float, Meta(ge=0.05, le=3)] = 0.4

    def __post_init__(self) -> None:
        force_setattr(self, "bears", self.capacity)

    @property
    def capacity(self) -> int:
        return self.load if self.bears is None else self.bears


class Cladding(Struct, frozen=True, forbid_unknown_fields=True):
    """An outer finish. An empty list of constructions, terrains or cultures allows them all."""

    constructions: tuple[str, ...] = ()
    family: str = "masonry"
    sits_on: tuple[str, ...] = ("masonry",)  # the families that it may stand over
    terrains: tuple[Terrain, ...] = ()
    cultures: tuple[str, ...] = ()
    material: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]*$", max_length=60)] = "stucco"  # in the 3D model
    framed: bool = False  # its timbers show
    commonness: Annotated[float, Meta(ge=0, le=1000)] = 1.0  # at 0, it is used only where it is named
    variants: dict[str, Colour] = {}

    def is_found(self, terrain: Terrain, culture: str) -> bool:
        return terrain in (self.terrains or (terrain,)) and culture in (self.cultures or (culture,))


class Fabric(Struct, frozen=True, forbid_unknown_fields=True):
    """The constructions and claddings that there are to choose from."""

    cultures: tuple[str, ...] = ()
    constructions: dict[str, Construction] = {}
    claddings: dict[str, Cladding] = {}

    def __or__(self, more: "Fabric") -> "Fabric":
        return Fabric(
            tuple(dict.fromkeys(self.cultures + more.cultures)),
            self.constructions | more.constructions,
            self.claddings | more.claddings,
        )


@cache
def usual_fabric() -> Fabric:
    return data.read("fabric.toml", Fabric)
