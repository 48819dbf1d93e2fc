"""Works out, for the checks, the floor that columns take and the gaps that they leave in an opening.

Lengths are in cells, except `cell`, which is the side of one in metres.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from housewright.model.classical import Column
from housewright.model.geometry import Cell, Span
from housewright.model.storey import Opening

CLEAR_M = 0.75  # to pass between
APPROACH_M = 0.6  # a shaft this near an opening is in the way of it

Shafts = Mapping[Cell, list[Column]]  # the columns that come near each cell


class Shaft(NamedTuple):
    """A column as it is seen through an opening."""

    along: float
    radius: float
    column: Column


def cells_under(column: Column, reach: float) -> list[Cell]:
    """The cells that come within `reach` of a column's centre, along x and along y."""
    columns, rows = (range(math.floor(along - reach), math.ceil(along + reach)) for along in column.at)
    return list(product(columns, rows))


def indexed(columns: Iterable[Column], cell: float) -> Shafts:
    """For each cell, the columns that stand in it or near enough to be in the way."""
    near = defaultdict(list)
    for column in columns:
        for place in cells_under(column, column.diameter / 2 / cell + _approach(cell)):
            near[place].append(column)
    return dict(near)


def taken(shafts: Shafts, cell: float) -> set[Cell]:
    """The cells whose middles are inside a column's shaft."""
    return {
        (x, y)
        for (x, y), columns in shafts.items()
        if any(2 * cell * math.dist(column.at, (x + 0.5, y + 0.5)) < column.diameter for column in columns)
    }


def shafts_before(span: Span, shafts: Shafts, cell: float) -> list[Shaft]:
    """The columns that stand in a span or just to one side of it, in order from its west or north end."""
    found = []
    for column in dict.fromkeys(each for pair in span.flanks() for each in shafts.get(pair[0], ())):
        along, across = column.at if span.horizontal else column.at[::-1]
        radius = column.diameter / 2 / cell
        near = abs(across - span.line) < radius + _approach(cell)
        if near and span.start - radius < along < span.start + span.length + radius:
            found.append(Shaft(along, radius, column))
    return sorted(found, key=lambda shaft: shaft.along - shaft.radius)


def gaps(span: Span, shafts: list[Shaft], cell: float) -> list[tuple[float, float]]:
    """The start and the end of each gap between the shafts in a span that is wide enough to pass."""
    stretches, start = [], float(span.start)
    for along, radius, _ in shafts:
        stretches.append((start, along - radius))
        start = max(start, along + radius)
    stretches.append((start, span.start + span.length))
    return [(start, end) for start, end in stretches if round((end - start) * cell, 6) >= CLEAR_M]


def clear_edges(opening: Opening, shafts: Shafts, cell: float) -> list[tuple[Cell, Cell]]:
    """The two cells beside each edge of an opening at which the columns leave room to pass."""
    span = opening.span
    edges = span.flanks()
    if not shafts or not (in_the_way := shafts_before(span, shafts, cell)):
        return edges
    return [
        edges[along - span.start]
        for start, end in gaps(span, in_the_way, cell)
        for along in range(math.floor(start), math.ceil(end))
    ]


def _approach(cell: float) -> float:
    return min(APPROACH_M / cell, 1.0)
