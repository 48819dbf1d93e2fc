"""How a building looks, as one value from data/styles.toml: its trim, floors, roofs and furniture.

Code that models, draws, roofs or furnishes a building asks `style_of`, and never which layout or brief made it.
"""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from housewright import data
from housewright.model.brief import Brief
from housewright.model.fabric import Colour, Terrain
from housewright.model.furnishing import RoomList
from housewright.model.roofs import Covering, RoofForm
from housewright.model.storey import Flooring

BASE_STYLE = "vernacular"  # the others take from it each key that they leave out


class Floors(Struct, frozen=True, forbid_unknown_fields=True):
    """Which floor each kind of room has, and what goes with each floor."""

    usual: Flooring  # for the kinds that are not listed
    anywhere: dict[Flooring, frozenset[str]] = {}  # the kinds of room that have each floor
    ground: dict[Flooring, frozenset[str]] = {}  # likewise, for floors too heavy for an upper storey
    below: dict[Flooring, frozenset[str]] = {}  # in place of those two, in a cellar
    usual_below: Flooring = "flagstones"
    outdoors: bool = False  # the lists hold for yards and open-sided rooms too, which are otherwise paved
    beams: tuple[Flooring, ...] = ()  # the floors of the rooms whose ceilings show their joists
    dados: tuple[Flooring, ...] = ()  # the floors of the rooms that have a painted dado and a cornice
    dado_colour: Colour | None = None


class RoofCustom(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to roof a building, and where it is followed. data/roofs.toml explains each key."""

    form: RoofForm
    covering: Covering
    pitch: float
    terrains: tuple[Terrain, ...] = ()
    cultures: tuple[str, ...] = ()
    humble: bool = False
    heated: bool = True
    commonness: float = 1.0


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of data/styles.toml, which explains each key."""

    floors: Floors
    classical_trim: bool = False
    formal_doors: bool = False
    mirrored_furniture: bool = False
    roofs: tuple[RoofCustom, ...] = ()
    furniture: dict[str, RoomList] = {}


@cache
def styles() -> dict[str, Style]:
    """Returns the built-in styles, by name."""
    tables = data.read("styles.toml", dict[str, dict[str, Any]])
    return {name: msgspec.convert(tables[BASE_STYLE] | table, Style) for name, table in tables.items()}


def style_of(brief: Brief) -> Style:
    """Returns the style of a brief's building, which is the one that the registry gives its layout."""
    return styles()[brief.traits.style]
