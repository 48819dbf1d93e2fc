"""The colours of battle maps, most of which are read from data/battlemap.toml."""

from functools import cache
from typing import Literal

from msgspec import Struct

from housewright import data
from housewright.model.fabric import Colour, Terrain
from housewright.model.roofs import Covering
from housewright.model.storey import Flooring

INK = "#241c17"
STONE = "#b9b09c"
MARBLE = "#e6dfcd"
OAK = "#8a5a32"
IRON = "#4b4d52"
EARTH = "#473525"


class Landscape(Struct, frozen=True, forbid_unknown_fields=True):
    turf: Colour
    patches: tuple[Colour, ...]
    track: Colour
    leaves: tuple[Colour, ...]
    flowers: tuple[Colour, ...]
    trees: tuple[Literal["broadleaf", "conifer", "palm"], ...]
    counts: dict[Literal["trees", "shrubs", "rocks", "tufts", "flowers"], float]


class Palette(Struct, frozen=True, forbid_unknown_fields=True):
    floors: dict[Flooring, Colour]
    roofs: dict[Covering, Colour]
    terrains: dict[Terrain, Landscape]


@cache
def palette() -> Palette:
    return data.read("battlemap.toml", Palette)
