"""Finds a wing's lanes: the lines on which its corridors would best run, along its lit sides and one room in."""

from random import Random
from typing import NamedTuple

from housewright.layouts.fitted.floor import FloorShape
from housewright.model.geometry import Rect, Side

WIDE_CORRIDOR_M = 1.8
WIDE_CORRIDORS_FROM_M2 = 400.0  # of a storey
ROW_M = 4.4  # the depth of a row of rooms
DEEPEST_ROW_M = 6.0
BAND_M = 8.0  # two rows back to back, between two corridors

# The weights that choose the direction of a wing's lanes.
LIGHT_WEIGHT = 2  # for each cell of daylit wall along them
LENGTH_WEIGHT = 3  # for each cell of their length


class Lane(NamedTuple):
    """A strip through a wing that a corridor may follow."""

    rect: Rect
    horizontal: bool

    @property
    def extent(self) -> tuple[int, int]:
        return self.along(self.rect)

    def along(self, rect: Rect) -> tuple[int, int]:
        """Where a rectangle starts and ends, in the lane's direction."""
        return (rect.x, rect.east) if self.horizontal else (rect.y, rect.south)

    def part(self, start: int, end: int) -> Rect:
        (x, y, w, h), length = self.rect, max(0, end - start)
        return Rect(start, y, length, h) if self.horizontal else Rect(x, start, w, length)


def lanes_of(wing: Rect, floor: FloorShape, rng: Random) -> list[Lane]:
    north, east, south, west = (floor.lit(wing, side) for side in Side)
    # Party walls and other wings take light, but a corridor still cannot run across a narrow wing.
    horizontal = (
        LIGHT_WEIGHT * (north + south) + LENGTH_WEIGHT * wing.w
        >= LIGHT_WEIGHT * (west + east) + LENGTH_WEIGHT * wing.h
    )
    first, last = (north, south) if horizontal else (west, east)
    x, y, length, depth = wing if horizontal else wing.transposed()
    large = floor.area_m2 >= WIDE_CORRIDORS_FROM_M2
    breadth = floor.cells_in(WIDE_CORRIDOR_M) if large and depth * floor.cell >= 9 else 1
    row, rooms = floor.cells_in(ROW_M), depth - breadth

    if rooms < 2 * floor.roomy:  # one row of rooms, on the lighter side
        offsets = [0 if first <= last else rooms]
    elif rooms * floor.cell <= 2 * DEEPEST_ROW_M + 0.5:
        offsets = [rooms // 2 + rng.randint(0, rooms % 2)]
        if 2 * min(first, last) < max(first, last):  # the dark row is the shallower
            dark = max(floor.roomy, rooms - floor.cells_in(DEEPEST_ROW_M - 1))
            offsets = [dark if first < last else rooms - dark]
    else:
        between = rooms - 2 * row
        bands = max(1, round(between / (BAND_M / floor.cell + breadth)))
        offsets = [row + between * band // bands for band in range(bands + 1)]
    rects = [Rect(x, y + offset, length, breadth) for offset in offsets]
    return [Lane(rect if horizontal else rect.transposed(), horizontal) for rect in rects]
