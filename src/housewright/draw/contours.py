"""Traces the contours of uneven ground, for plans, battle maps and towns alike."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import itemgetter

from housewright.draw.canvas import Line
from housewright.model.ground import Ground
from housewright.solids.boxes import Box

INTERVALS_M = (0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)

MOST_SQUARES = 120  # of samples, along a side

Corner = tuple[complex, float]  # a place, and the height there


def contour_pieces(ground: Ground, cell: float, extent: Box, floor: float, interval: float) -> Iterator[Line]:
    """Yields the contours within an extent, `interval` metres apart from the height `floor`, in short pieces.

    Each piece crosses one triangle, which is half of a square of samples.
    """
    xs, ys = _rulings(extent.x0, extent.x1, cell), _rulings(extent.y0, extent.y1, cell)
    # In intervals, and a hair off the whole numbers, so that no line runs along an edge.
    samples = [
        [(complex(x, y), (ground.at(x / cell, y / cell) - floor) / interval + 1e-6) for y in ys] for x in xs
    ]
    for west, east in pairwise(samples):
        for (nw, sw), (ne, se) in zip(pairwise(west), pairwise(east), strict=True):
            for start, end in (*level_lines((nw, ne, se)), *level_lines((nw, sw, se))):
                yield [(start.real, start.imag), (end.real, end.imag)]


def level_lines(triangle: Iterable[Corner]) -> Iterator[tuple[complex, complex]]:
    """Yields the line across a triangle at each height that is a whole number."""
    (a, low), (b, middle), (c, high) = sorted(triangle, key=itemgetter(1))
    for level in range(math.ceil(low), math.ceil(high)):
        if level < middle:
            start = a + (b - a) * ((level - low) / (middle - low))
        else:
            start = b + (c - b) * ((level - middle) / (high - middle))
        yield start, a + (c - a) * ((level - low) / (high - low))


def interval_for(fall: float, most: int, least: float = 0) -> float:
    """The round interval, of `least` metres or more, at which a fall has no more than `most` contours."""
    return next((step for step in INTERVALS_M if step >= least and fall / step <= most), INTERVALS_M[-1])


def _rulings(start: float, end: float, cell: float) -> list[float]:
    first, last = math.floor(start / cell) + 1, math.ceil(end / cell)
    lines = range(first, last, max(1, math.ceil((last - first) / MOST_SQUARES)))
    return [start, *(line * cell for line in lines), end]
