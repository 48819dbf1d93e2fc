"""Covers a map with rectangles that keep within a cap, which is a greatest width and height.

The optimal method does not work under a cap. So a few covers are made and improved, and the best is set beside a lower
bound, which it may or may not reach.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.optimal import Ints, Solution, solve
from housewright.rectangles.portals import ranges
from housewright.rectangles.seams import ROUND_SWEEPS, in_reading_order, recut

Cap = tuple[int, int]  # the greatest width and height, in cells


def capped(cells: NDArray[Any], uncapped: Solution, cap: Cap, bound: int) -> tuple[Ints, int]:
    """The best cover found within the cap, and its number of seams."""
    starts = split(uncapped.rects, cap), _in_blocks(cells, uncapped.rects, cap)
    found = (recut(uncapped.walls, start, cap, bound, ROUND_SWEEPS) for start in starts)
    return min(found, key=lambda cover: (len(cover[0]), cover[1]))


def split(rects: Ints, cap: Cap) -> Ints:
    """The rectangles cut into pieces of the cap's size, with what is left over on the east and the south."""
    for axis, most in enumerate(cap):
        counts = -(-rects[:, axis + 2].astype(np.int64) // most)
        owners, places = ranges(np.zeros_like(counts), counts)
        rects = rects[owners]
        rects[:, axis] += places * most
        rects[:, axis + 2] = np.minimum(rects[:, axis + 2] - places * most, most)
    return in_reading_order(rects)


def capped_bound(cells: NDArray[Any], cap: Cap) -> int:
    """A count that no cover within the cap can go below.

    No rectangle lies in two rows that are the cap's height apart, and a run of cells in a row needs a rectangle for
    each of the cap's widths in it. So every such set of rows gives a bound, and so does every set of columns.
    """
    bounds = []
    for rows, (width, height) in (cells, cap), (cells.T, cap[::-1]):
        begins = np.ones(rows.shape, bool)
        np.not_equal(rows[:, 1:], rows[:, :-1], out=begins[:, 1:])
        starts = np.flatnonzero(begins)
        y, x = np.divmod(starts, rows.shape[1])
        needs = -(-np.diff(starts, append=rows.size) // width) * (rows[y, x] != 0)
        bounds.append(int(np.bincount(y % height, needs).max()))
    return max(bounds)


def _in_blocks(cells: NDArray[Any], rects: Ints, cap: Cap) -> Ints:
    """The fewest rectangles that keep within blocks of the cap's size, laid from the first covered row and column."""
    x, y = (
        (np.arange(length) - first) // most % 2 == 1
        for length, first, most in zip(cells.shape[::-1], rects[:, :2].min(axis=0), cap, strict=True)
    )
    # Four kinds for each of the map's own, so that no two blocks that touch have one in common.
    kinds = np.unique(cells[rects[:, 1], rects[:, 0]])
    numbers = cells if cells.dtype == bool else np.searchsorted(kinds, cells) + 1
    marked = numbers.astype(np.min_scalar_type(4 * len(kinds) + 7)) * 4 + x + 2 * y[:, None].view(np.uint8)
    return solve(marked * (cells != 0)).rects
