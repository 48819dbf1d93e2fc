"""The colours of a town's map, most of which are read from data/town-map.toml."""

from functools import cache

from msgspec import Struct

from housewright import data
from housewright.draw.inks import SHADOW, glaze
from housewright.model.fabric import Colour, Terrain
from housewright.model.roofs import Covering

SHADE = glaze(SHADOW, 0.3)
INK = "#33261c"
PARCHMENT = "#f1e6c8"


class Country(Struct, frozen=True, forbid_unknown_fields=True):
    ground: Colour
    meadow: Colour
    gardens: tuple[Colour, ...]
    fields: tuple[Colour, ...]
    leaves: tuple[Colour, ...]


class Colours(Struct, frozen=True, forbid_unknown_fields=True):
    unremarkable: tuple[str, ...]
    paving: Colour
    road: Colour
    yard: Colour
    soil: Colour
    district: Colour
    masonry: Colour
    terraces: tuple[Colour, ...]
    timber: Colour
    sea: Colour
    roofs: dict[Covering, tuple[Colour, ...]]
    terrains: dict[Terrain, Country]


@cache
def colours() -> Colours:
    return data.read("town-map.toml", Colours)
