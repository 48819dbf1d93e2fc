"""The charter, which is the request for a town, and the rules by which its plots are shared out."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from housewright import data
from housewright.model.brief import Brief, Seed
from housewright.model.fabric import Terrain
from housewright.model.furnishing import Catalogue
from housewright.model.kit import Kit
from housewright.model.limits import MAX_STOREYS, Altitude, Chance, Length, Scale
from housewright.model.sparse import Sparse

MAX_HOUSES = 5000
MAX_HILL_PERCENT = 25

Storeys = Annotated[int, Meta(ge=1, le=MAX_STOREYS)]
Extent = Annotated[float, Meta(ge=0, le=200)]
TempleSite = Literal["summit", "forum", "outside", "harbour"]


class Charter(Struct, frozen=True, forbid_unknown_fields=True):
    """What town to make. Lengths are in metres."""

    name: str = ""
    description: str = ""
    seed: Seed = 0
    houses: Annotated[int, Meta(ge=1, le=MAX_HOUSES)] = 200  # every building but the temples
    mix: dict[str, Annotated[float, Meta(ge=0, le=1e9)]] = {}  # the share of each brief, by its name
    terraced: Chance = 0.0  # the share of the houses, from the forum outward, that stand wall to wall
    lane: bool = False  # a small place lies along a lane, and has no blocks
    walls: bool = False
    harbour: bool = False
    temples: bool = False
    furnished: bool = True
    cell: Annotated[float, Meta(ge=0.9, le=1.6)] = 1.0
    terrain: Terrain = "arable"
    culture: str = "inland"

    slope: Annotated[float, Meta(ge=0, le=MAX_HILL_PERCENT)] | None = None  # the steepest of its hills
    heightmap: str | None = None  # the file's name, without its folder
    heightmap_pixel: Length | None = None
    heightmap_scale: Scale | None = None
    heightmap_at: tuple[Altitude, Altitude] | None = None  # the town's (0, 0), from the north-west corner

    footprints: str | None = None  # the name of the file of a real district, without its folder
    projection: str | None = None  # of one that does not name its own


class Pattern(Sparse, frozen=True):
    """A brief, with the files that it names already read."""

    brief: Brief
    kit: Kit | None = None
    furniture: Catalogue | None = None


class Trade(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the buildings of a brief stand, and how large they are. A pair is the least and the most."""

    width: tuple[Extent, Extent]
    depth: tuple[Extent, Extent]
    storeys: tuple[Storeys, Storeys] | None = None  # by default, the brief's
    zone: tuple[Chance, Chance] = (0.0, 1.0)  # from the forum, at 0, to the last house, at 1
    terraces: bool = False  # it may stand wall to wall
    garden: tuple[Extent, Extent] = (2.0, 3.5)  # to each side, where it stands free
    forecourt: tuple[Extent, Extent] = (1.0, 3.0)  # and before it
    podium: Extent = 0.0  # the height of its ground floor, if that is raised
    landmarks: bool = False  # the first stand by the forum, the harbour and the gates


class Dedication(Struct, frozen=True, forbid_unknown_fields=True):
    """A temple, and the rule for its site."""

    gods: Annotated[tuple[str, ...], Meta(min_length=1)]
    site: TempleSite
    size: tuple[Extent, Extent]
    houses: int = 1  # the least town that has it


class TownRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules for every town, from `data/towns.toml`."""

    trades: dict[str, Trade]
    temples: tuple[Dedication, ...]
    hills: dict[Terrain, float]  # the usual `slope`


@cache
def customs() -> TownRules:
    return data.read("towns.toml", TownRules)
