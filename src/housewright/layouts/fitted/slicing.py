"""How well a rectangle of free floor would slice into rooms, before anyone knows what rooms they are.

This is the planner's foresight. A stair, a corridor or a room is put where the floor that it leaves has the least
waste, which is counted in roughly the square metres that an architect would wince at.
"""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.layouts.fitted.grids import Marks
from housewright.model.geometry import Rect

SLIVER_M = 1.15  # no room is narrower, but the smallest closet
SMALL_ROOM_M2 = 7.0  # a privy, a pantry or a closet
USUAL_ROOM_M2 = 15.0
DEEPEST_ROOM_M = 6.5
LONGEST_ROW_M = 26.0  # a longer one is halved first, which bounds the search
GOOD_ENOUGH = 0.3

# The waste in each square metre of a room that is...
SLIVER = 1.6
NARROW = 0.55
DARK = 0.35
OUT_OF_REACH = 1.0


class Use(NamedTuple):
    """Rooms for the day may be larger than bedrooms, and may be entered from one another."""

    largest_m2: float
    indirect: float  # the waste in each m² of a room that is entered through another
    end_room_m: tuple[float, float]  # how far short of a wing's end a corridor stops


BY_DAY = Use(30.0, 0.12, (4.0, 7.0))
BY_DAY_AND_NIGHT = Use(26.0, 0.3, (3.5, 5.5))
BY_NIGHT = Use(21.0, 0.75, (3.0, 4.6))


class Slicing:
    """The best slicing of each rectangle asked about. It holds only while the light and the ways stay the same."""

    def __init__(self, cell: float, roomy: int, light: Marks, ways: Marks, near: Marks, use: Use) -> None:
        self._cell, self._roomy = cell, roomy
        self._lit, self._served, self._near = light.beside, ways.beside, near.beside
        self._largest, self._indirect = use.largest_m2, use.indirect
        self._best: dict[Rect, tuple[float, tuple[Rect, ...]]] = {}

    def forget(self) -> None:
        self._best.clear()

    def waste(self, rect: Rect) -> float:
        if known := self._best.get(rect):
            return known[0]
        least = self.waste_as_room(rect)
        halves: tuple[Rect, ...] = ()
        if least > GOOD_ENOUGH:
            for first, rest in self._cuts(rect):
                if (waste := self.waste(first)) < least and (waste := waste + self.waste(rest)) < least:
                    least, halves = waste, (first, rest)
                    if least <= GOOD_ENOUGH:
                        break
        self._best[rect] = least, halves
        return least

    def slots(self, rect: Rect) -> list[Rect]:
        self.waste(rect)
        return [slot for half in self._best[rect][1] for slot in self.slots(half)] or [rect]

    def waste_as_room(self, rect: Rect) -> float:
        _, _, short, long = rect
        if short > long:
            short, long = long, short
        area = short * long * self._cell**2
        if short * self._cell < SLIVER_M:
            return 0.5 + area * (SLIVER / 2 if long <= 2 and self._served(rect) else SLIVER)
        waste = 0.0
        if not self._served(rect):
            waste += 0.5 + area * (self._indirect if self._near(rect) else OUT_OF_REACH)
        if area <= SMALL_ROOM_M2:
            return waste + 1.2
        if short < self._roomy:
            waste += NARROW * (area - 3)
        if long > 1.5 * short:
            waste += 3 * (long / short - 1.5) ** 2 + long / short - 1.5
        if area > self._largest:
            waste += 0.7 * (area - self._largest)
        if not self._lit(rect):
            waste += DARK * area
        return waste

    def _cuts(self, rect: Rect) -> Iterator[tuple[Rect, Rect]]:
        """The cuts worth trying, the likeliest first."""
        wide = rect.w >= rect.h
        short, long = (rect.h, rect.w) if wide else (rect.w, rect.h)
        cell, roomy = self._cell, self._roomy
        if short * cell > DEEPEST_ROOM_M or long * cell > LONGEST_ROW_M:
            yield rect.cut(long // 2, wide)
            if short * cell > DEEPEST_ROOM_M and long * cell < LONGEST_ROW_M / 2:
                yield rect.cut(short // 2, not wide)
        elif short * long * cell**2 > SMALL_ROOM_M2 and short * cell >= SLIVER_M:
            least = max(1, roomy - 1)
            ideal = USUAL_ROOM_M2 / cell**2 / short
            widths = range(least, min(long - least, int(DEEPEST_ROOM_M / cell)) + 1)
            for width in sorted(widths, key=lambda width: abs(width - ideal)):
                yield rect.cut(width, wide)
            if short >= 2 * roomy and long * cell <= 2 * DEEPEST_ROOM_M:
                yield rect.cut(short // 2, not wide)
