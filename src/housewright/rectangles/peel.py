"""Peels a shape into rectangles, the largest first, so that the first is its main body.

Each row of the shape is an integer with a bit for each cell. The cells under a run of rows are then one AND,
and the runs of set bits in that are the rectangles with those rows.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator

Box = tuple[int, int, int, int]  # x, y, width, height


def peel(cells: Iterable[tuple[int, int]], least: int = 1) -> list[Box]:
    """Disjoint rectangles within the cells, the largest first, with sides of `least` or more.

    With `least` at 1 they cover every cell.
    """
    west, rows = _rows(cells)
    queue = [(-w * h, y, x, w, h) for x, y, w, h in _maximal(rows, sorted(rows), -1, least)]
    heapq.heapify(queue)
    boxes = []
    while queue:
        _, y, x, w, h = heapq.heappop(queue)
        columns = ((1 << w) - 1) << x
        span = range(y, y + h)
        if all(rows[row] & columns == columns for row in span):
            boxes.append((west + x, y, w, h))
            for row in span:
                rows[row] &= ~columns
        else:  # a larger one has taken a part of it
            for x, y, w, h in _maximal(rows, span, columns, least):
                heapq.heappush(queue, (-w * h, y, x, w, h))
    return boxes


def maximal(cells: Iterable[tuple[int, int]]) -> list[Box]:
    """Every rectangle within the cells that cannot grow. They may overlap."""
    west, rows = _rows(cells)
    return [(west + x, y, w, h) for x, y, w, h in _maximal(rows, sorted(rows), -1, 1)]


def _rows(cells: Iterable[tuple[int, int]]) -> tuple[int, dict[int, int]]:
    """The x of the westmost cell, and the bits of each row, counted from there."""
    cells, rows = list(cells), defaultdict[int, int](int)
    west, _ = min(cells, default=(0, 0))
    for x, y in cells:
        rows[y] |= 1 << x - west
    return west, rows


def _maximal(rows: dict[int, int], span: Iterable[int], columns: int, least: int) -> Iterator[Box]:
    """The rectangles, within some rows and columns, that cannot grow there."""
    within = {y: rows[y] & columns for y in span}
    for top, shared in within.items():
        above, bottom = within.get(top - 1, 0), top + 1
        while shared & ~above:
            below = within.get(bottom, 0)
            if shared & ~below and bottom - top >= least:
                for x, width, run in _runs(shared):
                    if width >= least and run & ~above and run & ~below:
                        yield x, top, width, bottom - top
            shared &= below
            bottom += 1


def _runs(bits: int) -> Iterator[tuple[int, int, int]]:
    """The start, length and mask of each run of set bits."""
    while bits:
        lowest = bits & -bits
        run = bits & ~(bits + lowest)
        yield lowest.bit_length() - 1, run.bit_count(), run
        bits ^= run
