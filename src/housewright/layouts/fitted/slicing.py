"""How well a rectangle of free floor would slice into rooms, before anyone knows what rooms they are.

The fitted layout looks ahead with this. A stair, a corridor or a room is put where the floor that it leaves has the
least waste, which is roughly the square metres that would be too narrow, dark, large or hard to reach.
"""

from functools import lru_cache
from typing import NamedTuple

from housewright.layouts.fitted.indexes import Box, Marks
from housewright.model.geometry import Rect

SLIVER_M = 1.15  # no room is narrower, but the smallest closet
SMALL_ROOM_M2 = 7.0  # a privy, a pantry or a closet
USUAL_ROOM_M2 = 15.0
DEEPEST_ROOM_M = 6.5
LONGEST_ROW_M = 26.0  # a longer one is halved first, which bounds the search
GOOD_ENOUGH = 0.3

# The weights of waste.
SLIVER = 1.6  # for each m² of a room narrower than SLIVER_M, and half for a cupboard off a corridor
NARROW = 0.55  # for each m², past the first three, of a room too narrow to live in
DARK = 0.35  # for each m² of a room with no window
OUT_OF_REACH = 1.0  # for each m² of a room that is more than one room from a corridor
OVERSIZE = 0.7  # for each m² over the largest room
POOR_ROOM = 0.5  # for each sliver, and each room that is not beside a corridor
SMALL_ROOM = 1.2  # for each room of SMALL_ROOM_M2 or less
LONG = 3  # times the square of the amount by which length over width exceeds LONG_FROM
LONG_FROM = 1.5


class RoomRules(NamedTuple):
    """The rules for a storey's rooms. Day rooms may be larger than bedrooms, and entered from one another."""

    largest_m2: float
    indirect: float  # the waste in each m² of a room that is entered through another
    end_room_m: tuple[float, float]  # how far short of a wing's end a corridor stops


BY_DAY = RoomRules(30.0, 0.12, (4.0, 7.0))
BY_DAY_AND_NIGHT = RoomRules(26.0, 0.3, (3.5, 5.5))
BY_NIGHT = RoomRules(21.0, 0.75, (3.0, 4.6))


class Slicing:
    """The best slicing of each rectangle asked about. It holds only while the light and the ways stay the same."""

    def __init__(
        self, cell: float, roomy: int, light: Marks, ways: Marks, near: Marks, use: RoomRules
    ) -> None:
        self._cell, self._roomy = cell, roomy
        self._lit, self._served, self._near = light.beside, ways.beside, near.beside
        self._largest, self._indirect = use.largest_m2, use.indirect
        self._best: dict[Box, tuple[float, tuple[Box, ...]]] = {}

    def forget(self) -> None:
        self._best.clear()

    def waste(self, box: Box) -> float:
        """Returns the waste of a rectangle, when it is sliced into rooms in the best way found."""
        if known := self._best.get(box):
            return known[0]
        x, y, w, h = box
        least = self._waste_as_room(box)
        halves: tuple[Box, ...] = ()
        if least > GOOD_ENOUGH:
            for at, vertically in _cuts(w, h, self._cell, self._roomy):
                first = (x, y, at, h) if vertically else (x, y, w, at)
                if (waste := self.waste(first)) < least:
                    rest = (x + at, y, w - at, h) if vertically else (x, y + at, w, h - at)
                    if (waste := waste + self.waste(rest)) < least:
                        least, halves = waste, (first, rest)
                        if least <= GOOD_ENOUGH:
                            break
        self._best[box] = least, halves
        return least

    def slots(self, box: Box) -> list[Rect]:
        """Returns the rooms of the best slicing of a rectangle."""
        self.waste(box)
        return [slot for half in self._best[box][1] for slot in self.slots(half)] or [Rect(*box)]

    def _waste_as_room(self, rect: Box) -> float:
        _, _, short, long = rect
        if short > long:
            short, long = long, short
        area = short * long * self._cell**2
        if short * self._cell < SLIVER_M:
            return POOR_ROOM + area * (SLIVER / 2 if long <= 2 and self._served(rect) else SLIVER)
        waste = 0.0
        if not self._served(rect):
            waste += POOR_ROOM + area * (self._indirect if self._near(rect) else OUT_OF_REACH)
        if area <= SMALL_ROOM_M2:
            return waste + SMALL_ROOM
        if short < self._roomy:
            waste += NARROW * (area - 3)
        if long > LONG_FROM * short:
            waste += LONG * (long / short - LONG_FROM) ** 2 + long / short - LONG_FROM
        if area > self._largest:
            waste += OVERSIZE * (area - self._largest)
        if not self._lit(rect):
            waste += DARK * area
        return waste


@lru_cache(maxsize=4096)
def _cuts(width: int, depth: int, cell: float, roomy: int) -> tuple[tuple[int, bool], ...]:
    """The cuts worth trying, the likeliest first: how far in each lies, and whether it is vertical."""
    wide = width >= depth
    short, long = sorted((width, depth))
    lengthwise = ((short // 2, not wide),)
    if short * cell > DEEPEST_ROOM_M or long * cell > LONGEST_ROW_M:
        squarish = short * cell > DEEPEST_ROOM_M and long * cell < LONGEST_ROW_M / 2
        return ((long // 2, wide), *lengthwise * squarish)
    if short * long * cell**2 <= SMALL_ROOM_M2 or short * cell < SLIVER_M:
        return ()
    least = max(1, roomy - 1)
    ideal = USUAL_ROOM_M2 / cell**2 / short
    widths = range(least, min(long - least, int(DEEPEST_ROOM_M / cell)) + 1)
    crosswise = tuple((at, wide) for at in sorted(widths, key=lambda at: abs(at - ideal)))
    return crosswise + lengthwise * (short >= 2 * roomy and long * cell <= 2 * DEEPEST_ROOM_M)
