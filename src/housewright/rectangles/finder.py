"""Finds the rectangles of a cover that lie at a point."""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.portals import ranges
from housewright.rectangles.uneven import Floats

Point = tuple[float, float]

NOWHERE = -1
ON_LINE = 1e-9  # a point so near a grid line is on it


class Finder:
    """An index of each row of each rectangle, in reading order, which is searched by bisection."""

    def __init__(self, rects: NDArray[np.int64], xs: Floats, ys: Floats) -> None:
        x, y, width, height = rects.T
        owners, rows = ranges(y, height)
        starts = rows * len(xs) + x[owners]
        order = starts.argsort()
        self._starts, self._widths = starts[order].data, width.data
        self._owners: memoryview = owners[order].data
        self._xs, self._ys = xs.tolist(), ys.tolist()

    def around(self, point: Point) -> tuple[Point, list[int]]:
        """The point, moved on to any line that it nearly lies on, and the rectangle in each quadrant round it."""
        (x, west, east), (y, north, south) = _between(point[0], self._xs), _between(point[1], self._ys)
        if (west, north) == (east, south):
            return point, [self._holder(west, north)] * 4
        rects = [self._holder(column, row) for row in (north, south) for column in (west, east)]
        if rects.count(NOWHERE) == 2 and (rects[0] == NOWHERE) == (rects[3] == NOWHERE):
            rects[:3] = [NOWHERE] * 3  # the corner at which two blocked cells meet is the south-east cell's
        return (x, y), rects

    def _holder(self, column: int, row: int) -> int:
        cell = row * len(self._xs) + column
        run = bisect_right(self._starts, cell) - 1
        if run >= 0 and cell - self._starts[run] < self._widths[self._owners[run]]:
            return self._owners[run]
        return NOWHERE


def _between(place: float, lines: list[float]) -> tuple[float, int, int]:
    """A coordinate, snapped to any line that it is on, and the cells before and after it, which differ on a line."""
    cell = bisect_right(lines, place + ON_LINE) - 1
    if cell >= 0 and place - lines[cell] <= ON_LINE:
        return lines[cell], cell - 1, cell
    return place, cell, cell
