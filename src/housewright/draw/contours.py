"""Traces the contours of uneven ground, for plans, battle maps and towns alike."""

import math
from collections.abc import Iterator
from itertools import pairwise

from housewright.draw.canvas import Line, Point
from housewright.model.ground import Ground
from housewright.solids.boxes import Box

INTERVALS_M = (0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)

MOST_SQUARES = 120  # of samples, along a side


def contour_pieces(ground: Ground, cell: float, extent: Box, floor: float, interval: float) -> Iterator[Line]:
    """Yields the contours within an extent, `interval` metres apart from the height `floor`, in short pieces.

    Each piece crosses one triangle, which is half of a square of samples.
    """
    xs, ys = _rulings(extent.x0, extent.x1, cell), _rulings(extent.y0, extent.y1, cell)
    # In intervals, and a hair off the whole numbers, so that no line runs along an edge.
    level = {(x, y): (ground.at(x / cell, y / cell) - floor) / interval + 1e-6 for x in xs for y in ys}
    for x0, x1 in pairwise(xs):
        for y0, y1 in pairwise(ys):
            for corner in ((x1, y0), (x0, y1)):
                low, middle, high = sorted(((x0, y0), corner, (x1, y1)), key=level.__getitem__)
                for contour in range(math.ceil(level[low]), math.ceil(level[high])):
                    short = (low, middle) if contour < level[middle] else (middle, high)
                    yield [_crossing(level, contour, *edge) for edge in (short, (low, high))]


def _crossing(level: dict[Point, float], contour: int, low: Point, high: Point) -> Point:
    share = (contour - level[low]) / (level[high] - level[low])
    return low[0] + (high[0] - low[0]) * share, low[1] + (high[1] - low[1]) * share


def _rulings(start: float, end: float, cell: float) -> list[float]:
    first, last = math.floor(start / cell) + 1, math.ceil(end / cell)
    lines = range(first, last, max(1, math.ceil((last - first) / MOST_SQUARES)))
    return [start, *(line * cell for line in lines), end]
