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
from housewright.layouts.modular.assembly import Assembly
from housewright.layouts.modular.pieces import KitPiece
from housewright.model.geometry import Rect
from housewright.model.levels import on_ground

SMALL_ROOM_M = 4.0  # each way
HORIZON_M = 30.0  # ground that is farther from the house is not looked at


class Frontier:
    """The open ground round a house as it is now, against which to measure the house with one more module."""

    def __init__(self, house: Assembly) -> None:
        assert house.extent
        self.side = round(SMALL_ROOM_M / house.cell)
        horizon = house.extent.grown(round(HORIZON_M / house.cell))
        self.window = horizon.overlap(Rect.enclosing(house.plot)) or house.extent
        self.stride = self.window.w + self.side  # the spare columns keep each row from the next
        self.plot = self._bits(house.plot)
        self.cut_off = self._cut_off(house)  # cells

    def lost_m2(self, after: Assembly) -> float:
        """Returns how many more square metres of open ground are cut off in `after`, which has another module."""
        return max(0, self._cut_off(after) - self.cut_off) * after.cell**2

    def _cut_off(self, house: Assembly) -> int:
        """How many cells of open ground the house has no way to."""
        free = self.plot & ~self._bits([*(piece.rect for piece in house.pieces[0]), *house.kept[0]])
        square = [row * self.stride + column for column, row in Rect(0, 0, self.side, self.side).cells()]
        corners = reduce(and_, (free >> offset for offset in square))  # north-west, of each small room
        for link in _links(house):
            reach = Rect.enclosing([link.rect, link.rect.moved(1 - self.side, 1 - self.side)])
            beside = corners & self._bits([reach])
            if beside and _can_stand(house, link):
                corners &= ~self._flooded(beside, corners)
        return reduce(or_, (corners << offset for offset in square)).bit_count()

    def _flooded(self, start: int, within: int) -> int:
        """Returns the cells of `within` that are joined to those of `start`. All three are sets of bits."""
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


def can_grow(house: Assembly) -> bool:
    """Whether a module that people pass through could be added on the ground."""
    return any(_can_stand(house, link) for link in _links(house))


def _can_stand(house: Assembly, piece: KitPiece) -> bool:
    return siting.fits(house, piece) and siting.walling_at(house, piece, Random(0)) is not None


def _links(house: Assembly) -> Iterator[KitPiece]:
    """Yields each module that people pass through and that never runs out, at each spare exit on the ground."""
    patterns = [
        pattern
        for pattern in house.stock.general()
        if pattern.kind.passable and pattern.module.most is None and len(pattern.module.exits) > 1
    ]
    for source, doorway in house.sockets():
        if on_ground(source.level) and source.pattern.kind.passable:
            for pattern in patterns:
                yield from house.meeting(pattern, 0, doorway.facing)
