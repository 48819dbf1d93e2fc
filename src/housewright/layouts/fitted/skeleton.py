"""The first step of the fitted layout, which lays out the stairs, the hall, the great rooms and the corridors.

It tries a few cores (a stair with its hall), and keeps the one that wastes least floor.
"""

import math
from collections.abc import Sequence, Set
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.layouts.fitted.core import LONGEST_HALL_M, detached_entrance, entrance_to, stairwells_on
from housewright.layouts.fitted.corridors import join_ways, lay_arms, lay_lanes, lay_spurs, reach_yard
from housewright.layouts.fitted.finishing import name_circulation
from housewright.layouts.fitted.floor import FloorShape
from housewright.layouts.fitted.indexes import Marks
from housewright.layouts.fitted.lanes import Lane, lanes_of
from housewright.layouts.fitted.light_wells import open_light_wells
from housewright.layouts.fitted.lot import FloorDraft
from housewright.layouts.fitted.placing import Placer
from housewright.layouts.fitted.programme import Want
from housewright.layouts.fitted.slicing import BY_DAY, BY_DAY_AND_NIGHT, BY_NIGHT
from housewright.layouts.ranking import good_first
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.levels import on_ground
from housewright.solids.stairs.stairwells import Stairwell, stairwells

TRIALS = 2
TRIALS_UP_TO_M2 = 500.0  # in a larger plan, the core is too small a part of it to matter
STAIRS_APART_M = 32.0

# The costs of a skeleton.
STEEP_STAIR_COST = 1.5
DETACHED_HALL_COST = 5.0  # for a hall that does not lead straight to the stair
DECENT_HALL = 2.0  # cores that cost less than this are tried first
CIRCULATION_WASTE = 0.3  # for each m² of hall and corridor
OWN_COST_WEIGHT = 1.5  # of the cost of its core and great rooms, against the waste that it leaves
BACK_WING_SHARE = 0.4  # of its area, that counts for a wing with no front when the stair's wing is chosen


class _Core(NamedTuple):
    wing: Rect
    lane: Lane
    well: Stairwell | None
    entrance: Rect
    cost: float


class Skeleton(NamedTuple):
    """One detached part of a building, with its circulation and its great rooms."""

    lots: list[FloorDraft]
    wells: list[Stairwell]
    light_wells: list[Rect]
    own_cost: float  # of its stair, its entrance and its great rooms
    waste: float  # that, and what is foreseen of the rest


def lay_skeleton(
    floors: Sequence[FloorShape],
    yards: Sequence[Set[Cell]],
    great: Sequence[Want],
    cramped: bool,
    brief: Brief,
    rng: Random,
) -> Skeleton:
    """Returns the best of a few skeletons for one part of a building. A `cramped` one has the smallest stair."""
    top, shapes = floors[-1], stairwells(brief.height, brief.cell)
    if cramped:
        least = min(shape.rect.area for shape in shapes)
        shapes = tuple(shape for shape in shapes if shape.rect.area == least)
    lanes = {wing: lanes_of(wing, floor, rng) for floor in floors for wing in floor.wings}
    wing, lane, wells = _stair_wing(floors, lanes, shapes, rng)
    if cramped:
        rng.shuffle(wells)
    trials = TRIALS if top.area_m2 <= TRIALS_UP_TO_M2 else 1
    cores = (
        core
        for well in (wells[: 2 * trials] if wells else [None] * trials)
        if (core := _core(well, wing, lane, floors[0], brief, rng))
    )
    found: list[Skeleton] = []
    misfit = DoesNotFit("No outer wall has room for a front door. Leave fewer sides blind.")
    for core in good_first(cores, lambda core: core.cost, DECENT_HALL):
        try:
            found.append(_trial(floors, yards, lanes, core, great, brief, rng))
        except DoesNotFit as error:
            misfit = error
        if len(found) == trials:
            break
    if not found:
        raise misfit
    skeleton = min(found, key=lambda skeleton: skeleton.waste)
    skeleton.light_wells.extend(open_light_wells(skeleton.lots))
    for lot in skeleton.lots:
        name_circulation(lot, brief)
    return skeleton


def _stair_wing(
    floors: Sequence[FloorShape], lanes: dict[Rect, list[Lane]], shapes: Sequence[Stairwell], rng: Random
) -> tuple[Rect, Lane, list[Stairwell]]:
    """The largest wing that has a front and can hold a stair, its front lane, and places for the stair there."""
    top = floors[-1]

    def priority(wing: Rect) -> float:
        has_front = top.street.within(wing.beyond(Side.SOUTH)) > 1
        return wing.area * (1.0 if has_front else BACK_WING_SHARE) * rng.uniform(0.8, 1)

    for wing in sorted(top.wings, key=priority, reverse=True):
        lane = lanes[wing][-1]
        if len(floors) == 1:
            return wing, lane, []
        if wells := stairwells_on(lane, wing, top, shapes, rng):
            return wing, lane, wells
    raise DoesNotFit("No wing of this outline can hold a stair. Use a wider outline, or one storey.")


def _core(
    well: Stairwell | None, wing: Rect, lane: Lane, ground: FloorShape, brief: Brief, rng: Random
) -> _Core | None:
    """Returns a stairwell with the best entrance hall for it, or None if it can have none."""
    least_hall = math.ceil(brief.kind("hall").area[0] / ground.cell**2)
    ends = well.floor() if well else [_hall_end(wing, lane, ground, rng)]
    if straight := entrance_to(ends, well, wing, ground, least_hall, rng):
        hall, cost = straight
        return _Core(wing, lane, well, hall, cost + STEEP_STAIR_COST * bool(well and well.steep))
    entrance = detached_entrance(ends[0], ground, rng)
    if not entrance or (well and set(well.flight) & set(entrance.cells())):
        return None
    return _Core(wing, lane, well, entrance, DETACHED_HALL_COST)


def _hall_end(wing: Rect, lane: Lane, floor: FloorShape, rng: Random) -> Cell:
    """Returns where the hall of a house with no stair ends: at the lane, or about half way through a shallow wing."""
    start, end = lane.extent
    at = min(end - 1, int(start + (end - start) * rng.uniform(0.25, 0.75)))
    x, y, _, _ = lane.part(at, at + 1)
    if lane.horizontal and y in (wing.y, wing.south - 1):
        y = max(wing.y, wing.south - floor.roomy - rng.choice((-1, 0, 0, 1)) * (floor.roomy > 2))
    return x, y


def _trial(
    floors: Sequence[FloorShape],
    yards: Sequence[Set[Cell]],
    lanes: dict[Rect, list[Lane]],
    core: _Core,
    great: Sequence[Want],
    brief: Brief,
    rng: Random,
) -> Skeleton:
    """Returns the skeleton that grows from one core, with its great rooms placed and its corridors laid."""
    _, _, well, entrance, own_cost = core
    wells = [well, *_further_stairwells(well, entrance, floors[-1], lanes, brief, rng)] if well else []
    uses = [BY_DAY, *[BY_NIGHT] * (len(floors) - 1)] if well else [BY_DAY_AND_NIGHT]
    covers = [Marks(floor.wings) for floor in floors[1:]] + [Marks()]
    lots = [FloorDraft(floor, level, uses[level], covers[level]) for level, floor in enumerate(floors)]
    for lot in lots:
        for each in wells:
            lot.add_stairwell(each)
    longest = floors[0].cells_in(LONGEST_HALL_M)
    if entrance.h > longest + 1:
        passage, entrance = entrance.cut(entrance.h - longest // 2 - 1, vertically=False)
        lots[0].add_corridor(passage.cells())
    lots[0].add_hall(entrance)

    for lot in lots if great else ():
        name_circulation(lot, brief)
    placer = Placer(lots, rng)
    for want in great:
        cost = placer.place(want)
        own_cost += want.worth if cost is None else cost

    for lot in lots:
        _lay_corridors(lot, core, lanes, yards if on_ground(lot.level) else (), rng)
    circulation = sum(len(lot.hall) + len(lot.corridors) for lot in lots) * brief.cell**2
    waste = sum(lot.waste() for lot in lots) + CIRCULATION_WASTE * circulation
    return Skeleton(lots, wells, [], own_cost, waste + OWN_COST_WEIGHT * own_cost)


def _lay_corridors(
    lot: FloorDraft, core: _Core, lanes: dict[Rect, list[Lane]], yards: Sequence[Set[Cell]], rng: Random
) -> None:
    hub, wing = core.well.rect if core.well else core.entrance, core.wing
    blocks = [wing, *(block for block in lot.floor.wings if not block.overlap(wing))]
    preferred = set(cells_of(each.rect for block in blocks for each in lanes[block]))
    lay_arms(lot, core.lane, hub, rng)
    deep = [block for block in blocks if min(block.w, block.h) > lot.floor.roomy]
    lay_lanes(lot, [each for block in deep for each in lanes[block] if [each] != lanes[wing]], rng)
    join_ways(lot, preferred)
    lot.tidy(lot.parcels)
    for yard in yards:
        reach_yard(lot, yard, preferred)
    lot.shed_offcuts()
    lay_spurs(lot, preferred, hub[:2])


def _further_stairwells(
    first: Stairwell,
    entrance: Rect,
    top: FloorShape,
    lanes: dict[Rect, list[Lane]],
    brief: Brief,
    rng: Random,
) -> list[Stairwell]:
    """Returns more stairs along the corridors of a large building, so that no part is far from one."""
    wells = [first]
    apart = top.cells_in(STAIRS_APART_M)
    for wing in top.wings:
        for lane in lanes[wing]:
            start, end = lane.extent
            for at in range(start + apart // 4, end - apart // 4, apart // 8):
                stretch = Lane(lane.part(at - 2, at + 2), lane.horizontal)
                if all(math.dist(stretch.rect[:2], well.path[0]) > apart for well in wells):
                    places = stairwells_on(stretch, wing, top, stairwells(brief.height, brief.cell), rng)
                    wells += [well for well in places[:1] if not well.rect.grown(1).overlap(entrance)]
    return wells[1:]
