"""A cellar's ways in from outside: a door where the ground falls away, and a hatch where it does not.

Such a door has no steps. The cellar's height is chosen so that its floor is level with the ground outside, and the
house is lifted a little where the ground does not fall quite far enough.
"""

import math
from collections.abc import Iterator, Set
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.cellars import DOORSTEP_M, HATCH_KERB_M, cellar_doors, ground_along
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.heights import ceiling_of
from housewright.model.levels import GROUND_LEVEL
from housewright.model.mirrors import axes_of
from housewright.model.outline import rects_of
from housewright.model.plan import Draft, Ids
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness
from housewright.stages.features.margins import may_build_on, widened

LEAST_HEIGHT_M, USUAL_HEIGHT_M, MOST_HEIGHT_M = 2.4, 3.0, 4.8  # of a cellar, floor to floor
MOST_LIFT_M = 0.9
LIFT_COST, FLANK_COST = 2.0, 6.0  # for each metre: of lift, and by which the ground tilts across the doorway
HEIGHT_COST = 0.4  # for each metre by which a door would make a cellar higher or lower than usual
PRIVATE_COST, CORNER_COST = 2.0, 1.0  # for a door into a private room, and for one in the corner of its room
LEVEL_NOISE, DOOR_NOISE = (
    0.25,
    0.5,
)  # the most that the seed adds, in choosing a door's level and then its place
TIE_M = 0.05  # walls whose ground differs by less may each count as the lowest
CLEAR_M = 2.5  # of open ground before a door or a hatch, and to each side of a way into the ground storey
LONG_FRONT_M = 7.0  # a room with this much outer wall on one side has room there for its own door too
HATCH_ROOM_COSTS = {"beer cellar": 0.0, "coal cellar": 0.5, "cellar": 1.0, "root cellar": 1.5, "store": 2.0}
OTHER_ROOM_COST = 3.0  # for a hatch that the user has asked for
HATCH_HEADROOM_M = 1.95  # where its flight passes under the wall of the house
HATCH_FLANK_CELLS = 2  # of open ground on each side of it
LEAN_M = 0.2  # the head of one who climbs is so far behind the feet
HATCH_FRONT_COST = 1.0  # for a hatch on the front, unless a tavern takes in its beer there


class Wall(NamedTuple):
    """One cell's length of the ground storey's outer wall."""

    cell: Cell  # inside it
    facing: Side

    @property
    def span(self) -> Span:
        return Span.between(self.cell, self.facing.of(self.cell))

    def before(self, depth: int) -> Rect:
        return Rect(*self.cell, 1, 1).beyond(self.facing, depth)


class Hillside(NamedTuple):
    """How cellars are to meet the ground."""

    heights: tuple[float, float]  # of the first level and of the second
    toward: Cell | None = None  # a cell on the low side, which the cellars should reach
    door: tuple[Wall, ...] = ()  # the places at which a floor would be level with the ground, the best first
    lift: float = 0.0  # of the whole house
    level: int = GROUND_LEVEL - 1  # of the cellar that has the door. All down to it reach the low side


def hillside(
    building: Building,
    cells: Set[Cell],
    levels: int,
    rng: Random,
    with_door: bool = True,
    may_lift: bool = True,
) -> Hillside:
    """Returns how so many levels of cellars, within some cells, are to meet the ground."""
    ground = building.ground_storey
    height = min(max(ground.height, LEAST_HEIGHT_M), USUAL_HEIGHT_M)
    if building.ground is None and ground.elevation < LEAST_HEIGHT_M:
        return Hillside((height, height))
    outer = list(outer_walls(building, cells))
    sills = {wall: sill for wall in outer if with_door and (sill := _sill(building, wall)) is not None}
    may_lift &= not (ground.steps or building.brief.blind or building.neighbours)

    def lift_for(wall: Wall) -> float:
        return max(0.0, round(LEAST_HEIGHT_M - ground.elevation + sills[wall], 3))

    def depth(wall: Wall) -> int:
        """How many levels down a door there would be."""
        return levels if ground.elevation - sills[wall] >= levels * LEAST_HEIGHT_M else 1

    def cost(wall: Wall) -> float:
        along = ground_along(building, wall.span)
        odd = HEIGHT_COST * abs((ground.elevation - sills[wall]) / depth(wall) - height)
        tilt = max(along) - min(along)
        return LIFT_COST * lift_for(wall) + FLANK_COST * tilt + odd + LEVEL_NOISE * rng.random()

    places = [
        wall
        for wall in _clear_of_doors(building, list(sills))
        if lift_for(wall) <= MOST_LIFT_M * may_lift
        and ground.elevation - sills[wall] <= MOST_HEIGHT_M * depth(wall)
    ]
    if not places:
        lows = {wall: min(ground_along(building, wall.span)) + TIE_M * rng.random() for wall in outer}
        lowest = min(lows, key=lows.__getitem__, default=None)
        return Hillside((height, height), lowest.cell if lowest and building.ground else None)
    best = min(places, key=cost)
    floor, lift = sills[best], lift_for(best)
    level = [w for w in places if sills[w] <= floor and floor - _mean_ground(building, w) <= DOORSTEP_M]
    each = round((ground.elevation + lift - floor) / depth(best), 6)
    return Hillside((each, each if depth(best) > 1 else height), best.cell, tuple(level), lift, -depth(best))


def with_hillside_door(building: Building, slope: Hillside, rng: Random) -> Building:
    """Returns the building with a door out of a cellar, if that reaches a place for one."""
    storey, flights = building.storey(slope.level), building.flight_cells(slope.level)

    def cost(wall: Wall) -> float:
        room = storey.room_at[wall.cell]
        in_corner = any(storey.room_at.get(side.of(wall.cell)) is not room for side in wall.facing.across)
        is_private = not building.brief.kind(room.kind).passable
        return PRIVATE_COST * is_private + CORNER_COST * in_corner + DOOR_NOISE * rng.random()

    places = [wall for wall in slope.door if wall.cell in storey.room_at and wall.cell not in flights]
    if not places:
        return building
    door = Opening(Ids.after(building.storeys).next("door"), "door", min(places, key=cost).span)
    return building.with_openings({storey.level: [*storey.openings, door]})


def with_hatch(draft: Draft, rng: Random) -> Draft:
    """Returns the draft with a flight from its first cellar straight out to a hatch, if there is ground for one."""
    building, storey = draft.building, draft.building.under(GROUND_LEVEL)
    if building.modules or cellar_doors(building):
        return draft
    cells = {cell for cell, room in storey.room_at.items() if room.kind in HATCH_ROOM_COSTS}
    if (stair := next(outside_stairs(building, cells, rng), None)) is None:
        return draft
    building = replace(with_trench(building, stair), stairs=(*building.stairs, stair))
    return widened(Draft(building, draft.plan), [Rect.around(stair.path[1:])])[0]


def outside_stairs(building: Building, cells: Set[Cell], rng: Random) -> Iterator[Stair]:
    """Yields the flights that could lead from some cells of the first cellar out to a hatch, the best first."""
    storey = building.under(GROUND_LEVEL)
    treads, flights = math.ceil(storey.height / building.cell - 1e-9), building.flight_cells(storey.level)
    under_wall = (Thickness.of(building).outward + LEAN_M) / building.cell  # in cells of the flight
    while ceiling_of(storey) - storey.height / treads * under_wall < HATCH_HEADROOM_M:
        treads += 1
    floor, room_at = building.ground_storey.elevation, building.ground_storey.room_at

    is_tavern = any(room.kind == "taproom" for room in building.ground_storey.rooms)

    def fits(wall: Wall) -> bool:
        strip = wall.before(treads + 2)
        flanks = (strip.beyond(side, HATCH_FLANK_CELLS) for side in wall.facing.across)
        heights = building.ground.under([wall.before(treads + 1)]) if building.ground else [0.0]
        return (
            floor - HATCH_KERB_M <= min(heights) <= max(heights) <= floor
            and may_build_on(building, strip)
            and room_at.keys().isdisjoint(cells_of([strip, *flanks]))
        )

    def cost(wall: Wall) -> float:
        room = storey.room_at[wall.cell]
        is_in_front = wall.facing is Side.SOUTH and not (is_tavern and room.kind == "beer cellar")
        return (
            HATCH_ROOM_COSTS.get(room.kind, OTHER_ROOM_COST) + HATCH_FRONT_COST * is_in_front + rng.random()
        )

    walls = _clear_of_doors(building, list(outer_walls(building, cells - flights)))
    if axes_of(building).x is not None:  # it would spoil a symmetric front
        walls = [wall for wall in walls if wall.facing is not Side.SOUTH]
    for wall in filter(fits, sorted(walls, key=cost)):
        path = [wall.cell]
        for _ in range(treads + 1):
            path.append(wall.facing.of(path[-1]))
        yield Stair((storey.level, GROUND_LEVEL), rects_of(path[1:-1]), tuple(path), hatch=True)


def with_trench(building: Building, stair: Stair) -> Building:
    """Returns the building with the cells of an outside stair added to the cellar room at its foot."""
    storey = building.under(GROUND_LEVEL)
    own = storey.room_at[stair.foot]
    rooms = (replace(room, rects=room.rects + stair.rects) if room is own else room for room in storey.rooms)
    return building.with_storeys(replace(storey, rooms=tuple(rooms)))


def outer_walls(building: Building, cells: Set[Cell]) -> Iterator[Wall]:
    """Yields the square walls of the ground storey that have one of some cells inside and open ground outside."""
    ground, clear = building.ground_storey, math.ceil(CLEAR_M / building.cell)
    taken = {*cells_of(ground.built_rects()), *building.next_door_cells(), *ground.lined_cells}
    for span, facing in _outer_spans(ground):
        for cell in filter(cells.__contains__, span.cells_on(facing.opposite)):
            wall = Wall(cell, facing)
            beside = [side.of(facing.of(cell)) for side in facing.across]
            if taken.isdisjoint([*wall.before(clear).cells(), *beside]):
                yield wall


def _outer_spans(ground: Storey) -> Iterator[tuple[Span, Side]]:
    """Yields each wall that has a room on one side only, with the way that it faces."""
    for span, before, after in ground.borders:
        if not (before and after):
            yield span, span.sides[after is None]


def _clear_of_doors(building: Building, walls: list[Wall]) -> list[Wall]:
    """Returns the walls that are well away from the ground storey's outside doors, and from where it needs them."""
    ground, reach = building.ground_storey, math.ceil(CLEAR_M / building.cell)
    spans = [
        way.span
        for way in ground.openings
        if way.passable and len(ground.rooms_beside(way.span.part(0))) == 1
    ]
    for span, facing in _outer_spans(ground):
        kind = building.brief.kind(ground.room_at[span.cells_on(facing.opposite)[0]].kind)
        if kind.kind == "hall" or (
            kind.outside_door != "none" and span.length * building.cell < LONG_FRONT_M
        ):
            spans.append(span)
    near = {cell for span in spans for cell in Rect.around(span.beside()).grown(reach - 1).cells()}
    return [wall for wall in walls if wall.facing.of(wall.cell) not in near]


def _mean_ground(building: Building, wall: Wall) -> float:
    along = ground_along(building, wall.span)
    return sum(along) / len(along)


def _sill(building: Building, wall: Wall) -> float | None:
    """The lowest that a door's sill could be in a wall, or None if the ground there is too steep for a door."""
    if building.ground is None:
        return 0.0
    dx, dy = (step * Thickness.of(building).outward / building.cell for step in wall.facing.step)
    x0, y0, x1, y1 = wall.span
    sill = max(
        building.ground.at(x + dx * out, y + dy * out) for x, y in ((x0, y0), (x1, y1)) for out in (0, 1)
    )
    sill = math.ceil(sill * 1000) / 1000
    is_gentle = not any(building.ground.is_cliff(cell, building.cell) for cell in wall.before(2).cells())
    return sill if is_gentle and sill - _mean_ground(building, wall) <= DOORSTEP_M else None
