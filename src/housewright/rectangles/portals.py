"""How the rectangles of a cover meet: the edges that they share, and the corners that a path turns round.

Everything here is in whole cells. Sorting each kind of side by its line, and then along it, turns every
question of adjacency into a binary search, so the work grows with the rectangles and not with the area.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

WEST, NORTH, EAST, SOUTH = range(4)  # a box's sides, in the order of x0, y0, x1, y1


class Portals(NamedTuple):
    """Each shared edge twice, once from each rectangle, in order of rectangle, side and place."""

    first: Ints  # for each 4 × rectangle + side, and one more: where its portals start
    source: Ints
    side: Ints
    target: Ints
    ends: Ints  # (n, 2, 2): x and y of the north or west end, and of the other


class Corners(NamedTuple):
    """The grid points with one blocked cell of four. Two blocked cells that meet at a point make none."""

    points: Ints  # (n, 2)
    obstacle: Ints  # (n, 2): the way to the blocked cell, as -1 or 1 in x and in y
    beside: Ints  # (n, 2): the rectangles next to the blocked cell, in its column and in its row
    at_ends: Ints  # (portals, 2): the corner at each end of each portal, or -1


class Sides:
    """The sides of a cover's rectangles, which are x, y, width, height."""

    def __init__(self, rects: NDArray[np.integer]) -> None:
        self._boxes = rects.astype(np.int64)
        self._boxes[:, 2:] += self._boxes[:, :2]
        self._stride = int(self._boxes.max(initial=0)) + 1
        self._order = [np.argsort(self._keys(side)[0]) for side in range(4)]
        self._sorted = [self._keys(side)[:, self._order[side]] for side in range(4)]

    def portals(self) -> Portals:
        lots = [self._portals_on(side) for side in range(4)]
        slots, target, ends = (np.concatenate(parts) for parts in zip(*lots, strict=True))
        order = np.argsort(slots, kind="stable")
        first = np.bincount(slots + 1, minlength=4 * len(self._boxes) + 1).cumsum()
        return Portals(first, slots[order] // 4, slots[order] % 4, target[order], ends[order])

    def corners(self, portals: Portals, cells: NDArray[np.bool_]) -> Corners:
        """The corners that a path can turn round.

        Each is an end of a portal, as no rectangle holds three cells round it.
        """
        keys, at_ends = np.unique(portals.ends @ (self._stride, 1), return_inverse=True)
        x, y = np.divmod(keys, self._stride)
        edged = np.pad(cells, 1)
        blocked = ~np.array([edged[y + down, x + across] for down in (0, 1) for across in (0, 1)])
        turning = blocked.sum(axis=0) == 1
        x, y = x[turning], y[turning]
        down, across = np.divmod(blocked.argmax(axis=0)[turning], 2)
        column, row = x + across - 1, y + down - 1  # of the blocked cell
        beside = [
            np.where(down, self._holders(SOUTH, y, column), self._holders(NORTH, y, column)),
            np.where(across, self._holders(EAST, x, row), self._holders(WEST, x, row)),
        ]
        numbers = np.where(turning, turning.cumsum() - 1, -1)
        obstacle = 2 * np.column_stack([across, down]) - 1
        return Corners(np.column_stack([x, y]), obstacle, np.column_stack(beside), numbers[at_ends])

    def _keys(self, side: int) -> Ints:
        """The two ends of that side of each rectangle, as numbers that sort by line and then along it."""
        along = 1 - side % 2
        keys: Ints = self._boxes[:, side] * self._stride + self._boxes[:, along::2].T
        return keys

    def _holders(self, side: int, line: Ints, place: Ints) -> Ints:
        """The rectangles with that side on a line, beside a cell along it."""
        found = self._sorted[side][0].searchsorted(line * self._stride + place, "right") - 1
        holders: Ints = self._order[side][found]
        return holders

    def _portals_on(self, side: int) -> tuple[Ints, Ints, Ints]:
        facing = (side + 2) % 4
        (starts, stops), (other_starts, other_stops) = self._sorted[side], self._sorted[facing]
        first = other_stops.searchsorted(starts, "right")
        own, other = ranges(first, other_starts.searchsorted(stops) - first)
        keys = [np.maximum(starts[own], other_starts[other]), np.minimum(stops[own], other_stops[other])]
        line_and_place = np.divmod(np.column_stack(keys), self._stride)
        ends = np.stack(line_and_place[:: -1 if side % 2 else 1], axis=-1)
        return 4 * self._order[side][own] + side, self._order[facing][other], ends


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lays many ranges end to end. Returns two arrays: the range that each number belongs to, and the number."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts + counts - counts.cumsum())[owners]
