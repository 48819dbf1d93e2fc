"""Straightens an attic's knee walls where the roof over them slants across the grid.

A line runs over the outer corners of the steps, so it takes no floor, and the roof comes no lower at it than at those.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from housewright.model.boundaries import Step, rings_round
from housewright.model.building import Building
from housewright.model.geometry import Cell, neighbours
from housewright.model.headroom import Headroom
from housewright.model.slopes import RoofShape
from housewright.model.wall_lines import WallLine

LEAST_SLANT = 0.03  # the fall of the roof along one axis of the grid ÷ that along the other
SOUNDING_M = 0.05
PROUD_CELLS, DEEP_CELLS = 0.1, 1.4  # how far a corner of the steps may lie outside a line, and inside it
LONGEST_STEPS = 60  # of one straight piece, which bounds the search


def with_straight_knee_walls(building: Building) -> Building:
    attic = building.attic
    if attic is None or not building.under(attic.level).lines:
        return building
    (shape, *_), lines = Headroom(building, attic).shapes, []
    kept = building.flight_cells(attic.level).union(*(way.span.beside() for way in attic.openings))
    kept.update(cell for chimney in building.chimneys for cell in neighbours(chimney.at))
    for ring in rings_round(attic.room_at.keys()):
        for is_slanted, run in groupby(ring, lambda step: step.inside not in kept and _slants(shape, step)):
            steps = list(run)
            corners = [steps[0].start, *(step.end for step in steps)]
            for first, last in _chords(corners) if is_slanted else ():
                spans = tuple(step.edge for step in steps[first:last])
                lines.append(WallLine((corners[first], corners[last]), spans))
    return building.with_storeys(replace(attic, lines=tuple(lines)))


def _slants(shape: RoofShape, step: Step) -> bool:
    """Whether the roof over an edge falls along neither axis of the grid."""
    x, y = (along * shape.cell for along in step.middle)
    height = shape.height(x, y)
    falls = abs(shape.height(x + SOUNDING_M, y) - height), abs(shape.height(x, y + SOUNDING_M) - height)
    return min(falls) > LEAST_SLANT * max(falls)


def _chords(corners: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Yields the first and last of some corners that each slanted line may join, taking the longest each time."""
    first = 0
    while first < len(corners) - 1:
        ends = range(min(first + LONGEST_STEPS, len(corners) - 1), first, -1)
        last = next(end for end in ends if _is_chord(corners[first : end + 1]))
        if all(one != other for one, other in zip(corners[first], corners[last], strict=True)):
            yield first, last
        first = last


def _is_chord(corners: Sequence[Cell]) -> bool:
    """Whether some steps all go one way, and lie just inside the line from their first corner to their last."""
    (x0, y0), (x1, y1) = corners[0], corners[-1]
    if abs(x1 - x0) + abs(y1 - y0) < len(corners) - 1:
        return False
    length = math.dist((x0, y0), (x1, y1))
    outs = (((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length for x, y in corners)
    return all(-DEEP_CELLS <= out <= PROUD_CELLS for out in outs)
