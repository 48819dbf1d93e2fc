"""Lengths, areas and storeys, in the words that a plan uses for them."""

import math

from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.limits import HOME_CELL_M
from housewright.solids.walls import slimness

_ORDINALS = ("Ground", "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


def sign_scale(building: Building) -> float:
    """By which arrows and their words are multiplied, to suit cells smaller or larger than a home's."""
    return max(slimness(building), building.cell / HOME_CELL_M[1])


def figure(value: float, places: int) -> str:
    """A number to so many places at most, or to two digits where it is too small for that."""
    return f"{value:,.{places}f}".rstrip("0").rstrip(".") if value >= 1 else f"{value:.2g}"


def sides_text(rect: Rect, cell: float) -> str:
    """Exact on a cell of whole centimetres, and otherwise to a tenth of a metre."""
    places = 2 if math.isclose(cell, round(cell, 2)) else 1
    return f"{figure(rect.w * cell, places)} × {figure(rect.h * cell, places)} m"


def area_text(square_metres: float) -> str:
    return f"{figure(round(square_metres) if square_metres >= 10 else square_metres, 1)} m²"


def round_length(most: float) -> tuple[float, int]:
    """The greatest 1, 2 or 5 times a power of ten within a length, and the round parts that it falls into."""
    power = 10.0 ** math.floor(math.log10(most))
    digit, parts = (5, 5) if 5 * power <= most else (2, 4) if 2 * power <= most else (1, 5)
    return digit * power, parts


def storey_name(level: int) -> str:
    if level < 0:
        return "Cellar" if level == -1 else f"Cellar {-level}"
    return f"{_ORDINALS[level]} floor"
