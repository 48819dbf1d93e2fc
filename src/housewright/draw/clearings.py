"""Finds the clear floor in a room, where a label may stand."""

from collections.abc import Container, Iterable
from operator import attrgetter

import shapely

from housewright.solids.boxes import Box

MOST_CLEARINGS = 12  # keeping only the largest holds the search linear in a corridor with a hundred doors


def clearings(floors: Iterable[Box], obstacles: Iterable[Box]) -> list[Box]:
    """The largest boxes within the floors that overlap no obstacle, though they may overlap each other.

    An obstacle replaces each box that it meets by the four parts of that box that lie to its sides.
    """
    clear = _largest(floors, ())
    for obstacle in obstacles:
        if any(map(obstacle.overlaps, clear)):
            clear = _largest([part for box in clear for part in _beside(box, obstacle)], set(clear))
    return clear


def _beside(box: Box, obstacle: Box) -> list[Box]:
    if not box.overlaps(obstacle):
        return [box]
    x0, y0, x1, y1 = box
    return [
        Box(x0, y0, obstacle.x0, y1),
        Box(obstacle.x1, y0, x1, y1),
        Box(x0, y0, x1, obstacle.y0),
        Box(x0, obstacle.y1, x1, y1),
    ]


def _largest(boxes: Iterable[Box], maximal: Container[Box]) -> list[Box]:
    """The largest few of the boxes that lie within no other, which is known already of those in `maximal`."""
    kept: list[Box] = []
    solid = [box for box in boxes if box.x0 < box.x1 and box.y0 < box.y1]
    for box in sorted(solid, key=attrgetter("area"), reverse=True):
        x0, y0, x1, y1 = box
        if box in maximal or not any(w <= x0 and n <= y0 and x1 <= e and y1 <= s for w, n, e, s in kept):
            kept.append(box)
            if len(kept) == MOST_CLEARINGS:
                break
    return kept


class Obstacles:
    """Boxes that a label should keep off, indexed by place."""

    def __init__(self, taken: list[Box]) -> None:
        self._taken, self._index = taken, shapely.STRtree([shapely.box(*box) for box in taken])

    def near(self, floors: list[Box]) -> list[Box]:
        found = {int(index) for floor in floors for index in self._index.query(shapely.box(*floor))}
        return [self._taken[index] for index in sorted(found)]
