"""The words that pictures and maps use: for lengths and areas, and for a building, its storeys and its rooms."""

import math
import unicodedata
from typing import NamedTuple

from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.levels import below_ground
from housewright.model.storey import Room, Storey
from housewright.readers.units import FOOT_M

_ORDINALS = ("Ground", "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")
_CELLARS = {-1: "Cellar", -2: "Lower cellar"}
OPEN_TO_BELOW = "open to below"


class Unit(NamedTuple):
    name: str
    metres: float


METRES, FEET = Unit("m", 1.0), Unit("ft", FOOT_M)


def figure(value: float, places: int) -> str:
    """A number as text, to so many places at most, or to two digits where it is too small for that."""
    return f"{value:,.{places}f}".rstrip("0").rstrip(".") if value >= 1 else f"{value:.2g}"


def unit_of(cell: float) -> Unit:
    """The unit to show: feet where the cell is a whole number of them, and otherwise metres."""
    return FEET if math.isclose(cell, FOOT_M * round(cell / FOOT_M), rel_tol=1e-6) else METRES


def length_text(metres: float, unit: Unit) -> str:
    """A length as text, to the centimetre or to the inch."""
    if unit is METRES:
        return f"{figure(metres, 2)} m"
    feet, inches = divmod(round(12 * metres / FOOT_M), 12)
    return f"{feet:,} ft" + f" {inches} in" * bool(inches)


def sides_text(rect: Rect, cell: float) -> str:
    """A rect's width and depth as text.

    They are exact on a cell of whole centimetres or feet, and otherwise to a tenth of a metre.
    """
    name, metres = unit_of(cell)
    step = round(cell / metres, 9)
    places = 2 if math.isclose(step, round(step, 2)) else 1
    return f"{figure(rect.w * step, places)} × {figure(rect.h * step, places)} {name}"


def area_text(square_metres: float, unit: Unit = METRES) -> str:
    area = square_metres / unit.metres**2
    return f"{figure(round(area) if area >= 10 else area, 1)} {unit.name}²"


def round_length(most: float) -> tuple[float, int]:
    """The greatest 1, 2 or 5 times a power of ten within a length, and the round parts that it falls into."""
    power = 10.0 ** math.floor(math.log10(most))
    digit, parts = (5, 5) if 5 * power <= most else (2, 4) if 2 * power <= most else (1, 5)
    return digit * power, parts


def storey_name(level: int, attic: bool = False) -> str:
    if below_ground(level):
        return _CELLARS.get(level, f"Cellar {-level}")
    return "Attic" if attic else f"{_ORDINALS[level]} floor"


def storey_title(storey: Storey) -> str:
    return storey_name(storey.level, storey.attic)


def storeys_text(building: Building) -> str:
    """How many storeys a building has, as in "2 storeys, cellar and attic"."""
    parts = [counted(len(building.main_storeys), "storey")]
    if cellars := len(building.cellars):
        parts.append("cellar" if cellars == 1 else f"{cellars} cellars")
    if building.attic:
        parts.append("attic")
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def building_name(building: Building) -> str:
    return capitalised(plain(building.brief.title) or "building")


def room_name(building: Building, room: Room) -> str:
    """The name that a room is labelled with. It is empty for a room of no particular kind."""
    name = plain(room.name or building.brief.kind(room.kind).name or "")
    return capitalised(name or ("" if room.kind == "room" else plain(room.kind)))


def capitalised(text: str) -> str:
    """The text with a capital if it is ordinary words in lower case, and otherwise as it was typed."""
    ordinary = text.islower() and all(letter.isalpha() or letter in " -'’" for letter in text)
    return text.capitalize() if ordinary else text


def sentence(words: str) -> str:
    """A user's words on one line, with a capital."""
    text = plain(words)
    return text[:1].upper() + text[1:]


def plain(text: str) -> str:
    """The text on one line, without the characters that XML forbids or that have no shape."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(kept).split())
