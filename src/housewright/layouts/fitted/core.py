"""Finds places for the core of a fitted house: a stairwell on a corridor's line, and the hall from it to the front."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from housewright.layouts.fitted.floor import FloorShape
from housewright.layouts.fitted.lanes import Lane
from housewright.model.geometry import Cell, Rect, Side
from housewright.solids.stairs.stairwells import Stairwell

SAMPLES = 30
HALL_WIDTH_M = 2.0
LONGEST_HALL_M = 7.0  # what runs on past this is a corridor

# The costs of a stairwell's place.
SHAPE_COST = {"straight": 0.0, "dog-leg": 0.0, "quarter-turn": 0.8}
STEEP_COST = 1.5
BACKWARD_COST = 4.0  # for a stair with its back to the front door
WELL_M2_COST = 0.12
OFF_LANE_COST = 5
MOST_BLOCKING_COST = 5.0  # for a flight across the lane, and less across a short one
OFF_CENTRE_COST = 0.5  # for each metre from the lane's middle, and less on a long one
STRIP_COST = 0.3  # for each cell along a strip too narrow for a room, times the square of the width it lacks
NOISE = 1.5  # the random part of the cost, of a hall too

# The costs of an entrance hall.
LONG_HALL_COST = 0.4  # for each metre past two thirds of LONGEST_HALL_M
NARROW_HALL_COST = 5  # for a narrow hall that runs on in front of the stair
NARROW_RUN_COST = 0.7  # more for each cell that it runs on
NARROW_BY_STAIR_COST = 2.5  # for one that is narrow only beside the stair
HALL_M2_COST = 0.2
RAGGED_COST = 0.1  # for each cell by which the hall and the stair fall short of a rectangle
STAIR_DISTANCE_COST = 0.25  # for each cell from the stair to the door of a hall that does not lead to it
SIDE_DOOR_COST = 20  # for a door that does not face the street
BLOCKED_DOOR_COST = 50  # for a door with an offcut of the house before it


def stairwells_on(
    lane: Lane, wing: Rect, floor: FloorShape, shapes: Sequence[Stairwell], rng: Random
) -> list[Stairwell]:
    """Returns some places in a wing for a stairwell whose floor meets a lane, the likeliest first."""
    start, end = lane.extent
    cells, length_m = lane.rect.cells(), (end - start) * floor.cell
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
        if not floor.cut.isdisjoint(well.flight):
            continue
        first, last = lane.along(well.rect)
        off_centre_m = abs(first + last - start - end) * floor.cell / 2
        blocks = not on_lane.isdisjoint(well.flight)
        found[well] = (
            SHAPE_COST[well.shape]
            + STEEP_COST * well.steep
            + BACKWARD_COST * (well.path[-1][1] > well.path[0][1] + 1)
            + WELL_M2_COST * well.rect.area * floor.cell**2
            + _gaps_cost(well.rect, wing, floor)
            + OFF_LANE_COST * (not lane.rect.overlap(well.rect))
            + blocks * min(MOST_BLOCKING_COST, length_m / 4)
            + off_centre_m * min(OFF_CENTRE_COST, 6 / length_m)
            + NOISE * rng.random()
        )
    return sorted(found, key=found.__getitem__)


def _snapped(position: int, least: int, most: int, roomy: int) -> int:
    """Returns a position within a range, moved to an end of it if it would leave only a sliver there."""
    position = min(most, max(least, position))
    gap, end = min((position - least, least), (most - position, most))
    return end if gap < roomy - 1 else position


def _gaps_cost(rect: Rect, wing: Rect, floor: FloorShape) -> float:
    """The cost of the strips, too narrow for a room, between a rectangle and the sides of its wing."""
    gaps = (
        (rect.x - wing.x, rect.h),
        (wing.east - rect.east, rect.h),
        (rect.y - wing.y, rect.w),
        (wing.south - rect.south, rect.w),
    )
    return sum(
        STRIP_COST * length * (floor.roomy - gap) ** 2 for gap, length in gaps if 0 < gap < floor.roomy
    )


def entrance_to(
    ends: Sequence[Cell], well: Stairwell | None, wing: Rect, floor: FloorShape, least_area: int, rng: Random
) -> tuple[Rect, float] | None:
    """Returns the best hall straight south to the street from beside one of `ends`, or None.

    With it comes its cost for being long, small or narrow.
    """
    usual = floor.cells_in(HALL_WIDTH_M)
    stair = well.rect if well else None
    halls = []
    for passage in dict.fromkeys(_passages(ends, usual, least_area, floor)):
        x, y, w, h = passage
        if well and any(x <= column < x + w and row >= y for column, row in well.flight):
            continue
        shared = stair and passage.overlap(stair)
        area = passage.area + (stair.area if stair else 0) - (shared.area if shared else 0)
        alone = h if not stair else min(h, passage.south - stair.south)  # its length in front of the stair
        hall_cost = LONG_HALL_COST * max(0.0, h * floor.cell - LONGEST_HALL_M / 1.5)
        hall_cost += max(0, least_area - area)
        if w < usual:
            hall_cost += NARROW_HALL_COST + NARROW_RUN_COST * alone if alone > 0 else NARROW_BY_STAIR_COST
        ragged = Rect.enclosing([passage, stair or passage]).area - area
        cost = hall_cost + HALL_M2_COST * area * floor.cell**2 + RAGGED_COST * ragged
        halls.append((cost + _gaps_cost(passage, wing, floor) + NOISE * rng.random(), passage, hall_cost))
    return min(halls)[1:] if halls else None


def _passages(ends: Sequence[Cell], usual: int, least_area: int, floor: FloorShape) -> Iterator[Rect]:
    @cache
    def reach(x: int, y: int) -> int:
        """How many cells of floor lie from here southward, if the street is at their end."""
        south = y
        while (x, south) in floor.cells:
            south += 1
        open_ground = south > y and (x, south + 1) not in floor.cells
        return south - y if open_ground and floor.street.within(Rect(x, south, 1, 1)) else 0

    for column, y in ends:
        for width in sorted({1, usual, max(usual, math.ceil(least_area / max(1, reach(column, y))))}):
            for x in range(column - width, column + 2):
                depths = [reach(x + offset, y) for offset in range(width)]
                if min(depths) and max(depths) - min(depths) <= 1:
                    yield Rect(x, y, width, min(depths))


def detached_entrance(toward: Cell, floor: FloorShape, rng: Random) -> Rect | None:
    """Returns a hall at an outer wall of any wing, or None, for when none can lead straight to the stair."""
    halls = []
    for wing in floor.wings:
        for side in Side:
            depth = min(floor.roomy + 1, wing.length(side))
            for x, y in wing.beyond(side).cells():
                door = Rect(x, y, 1, 1)
                if floor.street.within(door) and (hall := wing.overlap(door.beyond(side.opposite, depth))):
                    cost = STAIR_DISTANCE_COST * math.dist((x, y), toward) + rng.random()
                    cost += SIDE_DOOR_COST * (side is not Side.SOUTH) + _gaps_cost(hall, wing, floor)
                    halls.append((cost + BLOCKED_DOOR_COST * ((x, y) in floor.cells), hall))
    return min(halls)[1] if halls else None
