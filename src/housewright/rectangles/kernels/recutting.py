# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False, cdivision=True
"""Improves a cover by cutting pairs of neighbours afresh, in a search by simulated annealing.

Two rectangles that lie side by side and are flush at one end make an L, which can be cut the other way. If they are
flush at both ends they make a rectangle, which is left whole if the cap allows, and is otherwise cut at another
place. No move adds a rectangle.

A box is x0, y0, x1, y1, so its side `s` lies across the axis `s & 1`, and faces side `s ^ 2`. Its corner `c` is on the
east if `c & 1`, and on the south if `c & 2`.
"""

import numpy as np

from housewright.rectangles.walls import EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WEST

NONE = -1
ODDS = 1024  # a chance is so many in this
LEVEL_CHANCE = 600  # of a move that leaves as many seams
UPHILL_CHANCE = 200  # of a move that adds a seam, at the start of a round. It falls to nothing by the middle


class Recutter:
    """Changes `boxes` in place. One that is merged into another is left with no width."""

    def __init__(
        self, boxes: memoryview, walls: memoryview, columns: int, most_width: int, most_height: int
    ) -> None:
        self.boxes, self.walls = boxes, walls
        self.last_x, self.last_y = columns - 1, len(walls) - 1
        self.most_width, self.most_height = most_width, most_height
        self.random = 1
        # A table of the corners, which are numbered 4 × box + corner, with a chain from each bucket. A bucket is for a
        # stretch of points in reading order, so that a sweep finds what it needs in the processor's cache.
        self.columns, points = columns, columns * len(walls)
        self.shift = max((points // (len(boxes) + 1)).bit_length() - 2, 0)
        self.heads = np.full(4 * ((points >> self.shift) + 1), NONE, np.intc).data
        self.chain = np.empty(4 * len(boxes), np.intc).data
        self.count, self.seams = len(boxes), 0
        self._index()

    def _index(self) -> None:
        """Enters the corners in the table, and counts the seams. Each is at the east or south side of one box."""
        for box in range(len(self.boxes)):
            for corner in range(4):
                self._link(box, corner)
            for axis in range(2):
                line = self.boxes[box, axis + 2]
                self.seams += self._is_seam(axis, line, self.boxes[box, 1 - axis])
                self.seams += self._is_seam(axis, line, self.boxes[box, 3 - axis])

    def anneal(self, sweeps: int) -> None:
        """Tries each pair of neighbours so many times."""
        for sweep in range(sweeps):
            uphill = UPHILL_CHANCE * max(sweeps - 2 * sweep - 2, 0) // sweeps
            level = LEVEL_CHANCE if sweep < sweeps - 1 else 0
            for box in range(len(self.boxes)):
                for axis in range(2):
                    for end in range(2):
                        if self.boxes[box, 0] != self.boxes[box, 2]:
                            self._recut(box, axis, end, level, uphill)

    def _recut(self, box: int, axis: int, end: int, level: int, uphill: int) -> None:
        """Tries the box with the next one along an axis, if they are flush at their low (0) or high (1) end."""
        flush = 1 - axis + 2 * end
        line, base = self.boxes[box, axis + 2], self.boxes[box, flush]
        x, y = (base if axis else line), (line if axis else base)
        if self.walls[y, x] & ((WEST if end else EAST) if axis else (NORTH if end else SOUTH)):
            return
        seam = self._is_seam(axis, line, base)
        if not seam and not level:
            return
        other = self._find(x, y, end << (1 - axis))
        if other == NONE:
            return
        tip, other_tip = self.boxes[box, flush ^ 2], self.boxes[other, flush ^ 2]
        most = self.most_height if axis else self.most_width
        fits = self.boxes[other, axis + 2] - self.boxes[box, axis] <= most
        if tip == other_tip:
            self._shift(box, other, axis, most, level, uphill)
        elif fits:
            # The shallower of the two runs on through the deeper.
            shallow, deep, side = box, other, axis + 2
            if (tip < other_tip) == (end == 1):
                shallow, deep, side, tip = other, box, axis, other_tip
            reach = self.boxes[deep, side]
            if self._accepts(self._is_seam(1 - axis, tip, reach) - seam, level, uphill):
                self._move(deep, flush, tip)
                self._move(shallow, side, reach)

    def _shift(self, box: int, other: int, axis: int, most: int, level: int, uphill: int) -> None:
        """Merges two boxes that make a rectangle, or else moves the cut between them within the cap."""
        start, line, stop = self.boxes[box, axis], self.boxes[other, axis], self.boxes[other, axis + 2]
        low, high = self.boxes[box, 1 - axis], self.boxes[box, 3 - axis]
        seams = self._is_seam(axis, line, low) + self._is_seam(axis, line, high)
        if stop - start <= most:
            for corner in range(4):
                self._unlink(other, corner)
            self.boxes[other, 2] = self.boxes[other, 0]
            self._move(box, axis + 2, stop)
            self.count -= 1
            self.seams -= seams
            return
        place = stop - most + self._draw() * (start + 2 * most - stop + 1) // ODDS
        change = self._is_seam(axis, place, low) + self._is_seam(axis, place, high) - seams
        if self._accepts(change, level, uphill):
            self._move(box, axis + 2, place)
            self._move(other, axis, place)

    def _accepts(self, change: int, level: int, uphill: int) -> bool:
        """Whether to make a move that adds so many seams. If so, they are counted."""
        if change >= 0 and self._draw() >= (uphill if change else level):
            return False
        self.seams += change
        return True

    def _is_seam(self, axis: int, line: int, end: int) -> int:
        """1 if a cut at `line` along an axis, by stopping at `end` along the other, splits an open face."""
        point = self.walls[line, end] if axis else self.walls[end, line]
        straight = NORTH | SOUTH if axis else WEST | EAST
        filled = point & (SOUTH_EAST | NORTH_WEST)
        is_open = point - filled == straight and filled != SOUTH_EAST | NORTH_WEST
        return 1 if is_open and 0 < end < (self.last_x if axis else self.last_y) else 0

    def _draw(self) -> int:
        """A number below ODDS that looks random, and is the same on every machine."""
        self.random = (self.random * 1_103_515_245 + 12_345) & 0x7FFFFFFF
        return self.random >> 21

    def _move(self, box: int, side: int, place: int) -> None:
        first = (side >> 1) << (side & 1)
        second = first | 2 >> (side & 1)
        self._unlink(box, first)
        self._unlink(box, second)
        self.boxes[box, side] = place
        self._link(box, first)
        self._link(box, second)

    def _find(self, x: int, y: int, corner: int) -> int:
        """The box that has that corner at a point, or NONE."""
        entry = self.heads[self._bucket(x, y, corner)]
        while entry != NONE:
            box = entry >> 2
            if self.boxes[box, 2 * (corner & 1)] == x and self.boxes[box, 1 + (corner & 2)] == y:
                return box
            entry = self.chain[entry]
        return NONE

    def _link(self, box: int, corner: int) -> None:
        bucket = self._bucket(self.boxes[box, 2 * (corner & 1)], self.boxes[box, 1 + (corner & 2)], corner)
        self.chain[4 * box + corner] = self.heads[bucket]
        self.heads[bucket] = 4 * box + corner

    def _unlink(self, box: int, corner: int) -> None:
        bucket = self._bucket(self.boxes[box, 2 * (corner & 1)], self.boxes[box, 1 + (corner & 2)], corner)
        entry, own = self.heads[bucket], 4 * box + corner
        if entry == own:
            self.heads[bucket] = self.chain[own]
            return
        while self.chain[entry] != own:
            entry = self.chain[entry]
        self.chain[entry] = self.chain[own]

    def _bucket(self, x: int, y: int, corner: int) -> int:
        """The table's bucket for a corner at a point. Each bucket holds corners of one number alone."""
        return 4 * ((x + self.columns * y) >> self.shift) + corner
