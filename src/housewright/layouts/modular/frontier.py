"""Measures the ground of a plot that a new module would cut off from the house, so that a way to it is kept open.

Open ground is where a small room could stand. The house has a way to a stretch of it if a module that people pass
through fits there, at a spare exit of another such room. Sets of cells are held as the bits of an integer, row by
row, as they are worked out again for each module that is tried.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from random import Random

from housewright.layouts.modular import siting
from housewright.layouts.modular.frame import Frame
from housewright.layouts.modular.pieces import Piece
from housewright.model.geometry import Rect
from housewright.model.levels import on_ground

SMALL_ROOM_M = 4.0  # each way
HORIZON_M = 30.0  # ground that is farther from the house is not looked at


class Frontier:
    """The open ground round a frame, as that is now."""

    def __init__(self, frame: Frame) -> None:
        assert frame.extent
        self.side = round(SMALL_ROOM_M / frame.cell)
        horizon = frame.extent.grown(round(HORIZON_M / frame.cell))
        self.window = horizon.overlap(Rect.enclosing(frame.plot)) or frame.extent
        self.stride = self.window.w + self.side  # the spare columns keep each row from the next
        self.plot = self._bits(frame.plot)
        self.cut_off = self._cut_off(frame)  # cells

    def lost_m2(self, after: Frame) -> float:
        """How much more open ground is cut off from the frame, once it has another module."""
        return max(0, self._cut_off(after) - self.cut_off) * after.cell**2

    def _cut_off(self, frame: Frame) -> int:
        """How many cells of open ground the house has no way to."""
        free = self.plot & ~self._bits([*(piece.rect for piece in frame.pieces[0]), *frame.kept[0]])
        square = [row * self.stride + column for column, row in Rect(0, 0, self.side, self.side).cells()]
        corners = reduce(and_, (free >> offset for offset in square))  # north-west, of each small room
        for link in _links(frame):
            x, y, w, h = link.rect
            beside = corners & self._bits(
                [Rect(x - self.side + 1, y - self.side + 1, w + self.side - 1, h + self.side - 1)]
            )
            if beside and _can_stand(frame, link):
                corners &= ~self._flooded(beside, corners)
        return reduce(or_, (corners << offset for offset in square)).bit_count()

    def _flooded(self, start: int, within: int) -> int:
        """The cells that are joined to some, within a set."""
        while True:
            grown = within & (start | start << 1 | start >> 1 | start << self.stride | start >> self.stride)
            if grown == start:
                return start
            start = grown

    def _bits(self, rects: Iterable[Rect]) -> int:
        bits = 0
        for x, y, w, h in filter(None, map(self.window.overlap, rects)):
            for row in range(y - self.window.y, y - self.window.y + h):
                bits |= (1 << w) - 1 << row * self.stride + x - self.window.x
        return bits


def can_grow(frame: Frame) -> bool:
    """Whether a module that people pass through could be added on the ground."""
    return any(_can_stand(frame, link) for link in _links(frame))


def _can_stand(frame: Frame, piece: Piece) -> bool:
    return siting.fits(frame, piece) and siting.walling_at(frame, piece, Random(0)) is not None


def _links(frame: Frame) -> Iterator[Piece]:
    """Each module that people pass through and that never runs out, at each spare exit on the ground."""
    patterns = [
        pattern
        for pattern in frame.stock.general()
        if pattern.kind.passable and pattern.module.most is None and len(pattern.module.exits) > 1
    ]
    for source, doorway in frame.sockets():
        if on_ground(source.level) and source.pattern.kind.passable:
            for pattern in patterns:
                yield from frame.meeting(pattern, 0, doorway.facing)
