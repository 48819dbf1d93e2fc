"""Sets out columns along grid lines, for the layouts."""

import math

from housewright.model.classical import Column
from housewright.model.geometry import Cell, Span
from housewright.model.storey import Storey

STOREY_DIAMETERS = 10.0  # a column of about nine diameters, and its entablature
DIAMETER_M = (0.3, 0.8)
PLINTH_DIAMETERS = 1.3  # the side of the square block under a column
BAY_DIAMETERS = 3.25  # centre to centre, in Vitruvius's eustyle
EASY_BAY_M = 1.9  # the spacing that slender columns aim for, so that one walks easily between them
CLEAR_M = 0.9  # between plinths, at least
DIVISIONS = 16  # of a cell; binary fractions are exact, so that a row and its mirror image are equal


def diameter_for(height: float) -> float:
    """Of the columns in a storey of some height."""
    return round(min(max(height / STOREY_DIAMETERS, DIAMETER_M[0]), DIAMETER_M[1]), 2)


def colonnade(*spans: Span, cell: float, height: float, ends: bool = True) -> tuple[Column, ...]:
    """An even number of evenly spaced columns on each span, so that a gap is at the middle of the span.

    Spans that meet share the column at their corner. Without `ends`, the walls at the ends of a span take
    the place of the first and last columns, as in a loggia. `height` is the storey's, in metres.
    """
    diameter = diameter_for(height)
    points = []
    for span in spans:
        bays, middle = _bays(span.length * cell, diameter), span.start + span.length / 2
        for index in range(bays + 1) if ends else range(1, bays):
            along = middle + round((index - bays / 2) * span.length / bays * DIVISIONS) / DIVISIONS
            points.append((along, float(span.line)) if span.horizontal else (float(span.line), along))
    return tuple(Column(point, diameter) for point in dict.fromkeys(points))


def cells_near(point: tuple[float, float], reach: float) -> list[Cell]:
    """The cells that are met by a square which reaches so many cells each way from a point of the grid."""
    columns, rows = (range(math.floor(along - reach), math.ceil(along + reach)) for along in point)
    return [(x, y) for x in columns for y in rows]


def column_cells(storey: Storey, cell: float) -> set[Cell]:
    """The cells that are met by the square round any of a storey's columns."""
    return {at for column in storey.columns for at in cells_near(column.at, column.diameter / 2 / cell)}


def _bays(length: float, diameter: float) -> int:
    """The odd number whose spacing is nearest the ideal, of those that leave room to pass."""
    ideal = max(BAY_DIAMETERS * diameter, EASY_BAY_M)
    counts = range(3, int(length / (PLINTH_DIAMETERS * diameter + CLEAR_M)) + 1, 2)
    return min(counts, key=lambda count: abs(length / count - ideal), default=1)
