"""The heart of a house: a stairwell on a corridor's lane, and the entrance hall that leads to it from the front."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from housewright.layouts.fitted.floor import FloorShape
from housewright.layouts.fitted.lanes import Lane
from housewright.model.geometry import Cell, Rect, Side
from housewright.solids.stairs.stairwells import Stairwell

SAMPLES = 30
HALL_WIDTH_M = 2.0
LONGEST_HALL_M = 7.0  # what runs on past this is a corridor
SHAPE_COST = {"straight": 0.0, "dog-leg": 0.0, "quarter-turn": 0.8}


def stairwells_on(
    lane: Lane, wing: Rect, floor: FloorShape, shapes: Sequence[Stairwell], rng: Random
) -> list[Stairwell]:
    """Some places in a wing for a stairwell whose floor meets a lane, the likeliest first."""
    start, end = lane.extent
    cells = lane.rect.cells()
    on_lane = set(cells)
    found: dict[Stairwell, float] = {}
    for _ in range(SAMPLES):
        shape = rng.choice(shapes)
        (x, y), (dx, dy) = rng.choice(cells), shape.path[-rng.randint(0, 1)]
        _, _, w, h = shape.rect
        if w > wing.w or h > wing.h:
            continue
        x = _snapped(x - dx, wing.x, wing.east - w, floor.roomy)
        y = _snapped(y - dy, wing.y, wing.south - h, floor.roomy)
        well = shape.at(x, y)
        first, last = lane.along(well.rect)
        blocks = not on_lane.isdisjoint(well.flight)
        found[well] = (
            SHAPE_COST[well.shape]
            + 1.5 * well.steep
            + 4.0 * (well.path[-1][1] > well.path[0][1] + 1)  # its back is to the front door
            + 0.12 * well.rect.area * floor.cell**2
            + _gaps(well.rect, wing, floor)
            + 5 * (not lane.rect.overlap(well.rect))
            + blocks * min(5.0, (end - start) * floor.cell / 4)
            + abs(first + last - start - end) * floor.cell / 2 * min(0.5, 6 / ((end - start) * floor.cell))
            + 1.5 * rng.random()
        )
    return sorted(found, key=found.__getitem__)


def _snapped(position: int, least: int, most: int, roomy: int) -> int:
    """Moves to an end of the range where it would leave only a sliver there."""
    position = min(most, max(least, position))
    gap, end = min((position - least, least), (most - position, most))
    return end if gap < roomy - 1 else position


def _gaps(rect: Rect, wing: Rect, floor: FloorShape) -> float:
    """The cost of the strips, too narrow for a room, between a rectangle and the sides of its wing."""
    gaps = (
        (rect.x - wing.x, rect.h),
        (wing.east - rect.east, rect.h),
        (rect.y - wing.y, rect.w),
        (wing.south - rect.south, rect.w),
    )
    return sum(0.3 * length * (floor.roomy - gap) ** 2 for gap, length in gaps if 0 < gap < floor.roomy)


def entrance_to(
    ends: Sequence[Cell], well: Stairwell | None, wing: Rect, floor: FloorShape, least_area: int, rng: Random
) -> tuple[Rect, float] | None:
    """A passage straight south, from beside one of some cells to the street, and how mean a hall it makes."""
    usual = floor.cells_in(HALL_WIDTH_M)
    stair = well.rect if well else None
    best, least = None, math.inf
    for passage in dict.fromkeys(_passages(ends, usual, least_area, floor)):
        x, y, w, h = passage
        if well and any(x <= column < x + w and row >= y for column, row in well.flight):
            continue
        shared = stair and passage.overlap(stair)
        area = passage.area + (stair.area if stair else 0) - (shared.area if shared else 0)
        alone = h if not stair else min(h, passage.south - stair.south)  # its length in front of the stair
        meanness = 0.4 * max(0.0, h * floor.cell - LONGEST_HALL_M / 1.5) + max(0, least_area - area)
        if w < usual:
            meanness += 5 + 0.7 * alone if alone > 0 else 2.5
        ragged = Rect.enclosing([passage, stair or passage]).area - area
        cost = (
            meanness
            + 0.2 * area * floor.cell**2
            + 0.1 * ragged
            + _gaps(passage, wing, floor)
            + 1.5 * rng.random()
        )
        if cost < least:
            best, least = (passage, meanness), cost
    return best


def _passages(ends: Sequence[Cell], usual: int, least_area: int, floor: FloorShape) -> Iterator[Rect]:
    reaches: dict[Cell, int] = {}

    def reach(x: int, y: int) -> int:
        """How many cells of floor lie from here southward, if the street is at their end."""
        if (x, y) not in reaches:
            south = y
            while (x, south) in floor.cells:
                south += 1
            open_ground = south > y and (x, south + 1) not in floor.cells
            reaches[x, y] = south - y if open_ground and floor.street.within(Rect(x, south, 1, 1)) else 0
        return reaches[x, y]

    for column, y in ends:
        for width in sorted({1, usual, max(usual, math.ceil(least_area / max(1, reach(column, y))))}):
            for x in range(column - width, column + 2):
                depths = [reach(x + offset, y) for offset in range(width)]
                if min(depths) and max(depths) - min(depths) <= 1:
                    yield Rect(x, y, width, min(depths))


def detached_entrance(toward: Cell, floor: FloorShape, rng: Random) -> Rect | None:
    """A hall at the front of any wing, for when none can lead straight to the stair. It may face any way."""
    halls = []
    for wing in floor.wings:
        for side in Side:
            depth = min(floor.roomy + 1, wing.length(side))
            for x, y in wing.beyond(side).cells():
                door = Rect(x, y, 1, 1)
                if floor.street.within(door) and (hall := wing.overlap(door.beyond(side.opposite, depth))):
                    cost = math.dist((x, y), toward) / 4 + 20 * (side is not Side.SOUTH) + rng.random()
                    halls.append((cost + _gaps(hall, wing, floor) + 50 * ((x, y) in floor.cells), hall))
    return min(halls)[1] if halls else None
