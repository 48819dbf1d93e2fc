"""Circulation comes first: tries a few cores for a house, keeps the one that wastes least, and lays its corridors."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.fitted.core import LONGEST_HALL_M, detached_entrance, entrance_to, stairwells_on
from housewright.layouts.fitted.corridors import join_ways, lay_arms, lay_lanes, lay_spurs, reach_yard
from housewright.layouts.fitted.floor import Floor
from housewright.layouts.fitted.lanes import Lane, lanes_of
from housewright.layouts.fitted.light_wells import open_light_wells
from housewright.layouts.fitted.lot import Lot
from housewright.layouts.fitted.placing import Placer
from housewright.layouts.fitted.programme import Want
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.solids.stairwells import Stairwell, stairwells

TRIALS = 3
TRIALS_UP_TO_M2 = 500.0  # in a larger plan, the core is too small a part of it to matter
STAIRS_APART_M = 32.0
CIRCULATION_WASTE = 0.3  # for each m²


@dataclass
class Skeleton:
    """One detached part of a building, with its circulation and its great rooms."""

    lots: list[Lot]
    wells: list[Stairwell]
    light_wells: list[Rect]
    lanes: Set[Cell]
    hub: Cell
    waste: float


def lay_skeleton(
    floors: Sequence[Floor], yards: Sequence[Set[Cell]], great: Sequence[Want], brief: Brief, rng: Random
) -> Skeleton:
    top = floors[-1]
    lanes = {wing: lanes_of(wing, floor, rng) for floor in floors for wing in floor.wings}
    wing, lane, wells = _stair_wing(floors, lanes, brief, rng)
    trials = TRIALS if len(top.cells) * top.cell**2 <= TRIALS_UP_TO_M2 else 1
    found, misfit = [], None
    for well in wells[:trials] if wells else [None] * trials:
        try:
            found.append(_trial(floors, lanes, wing, lane, well, great, brief, rng))
        except DoesNotFit as error:
            misfit = error
    if not found:
        raise DoesNotFit(str(misfit))
    skeleton = min(found, key=lambda skeleton: skeleton.waste)
    for yard in yards:
        reach_yard(skeleton.lots[0], yard, skeleton.lanes)
    for lot in skeleton.lots:
        lot.shed_offcuts()
        lay_spurs(lot, skeleton.lanes, skeleton.hub)
    skeleton.light_wells = open_light_wells(skeleton.lots)
    return skeleton


def _stair_wing(
    floors: Sequence[Floor], lanes: dict[Rect, list[Lane]], brief: Brief, rng: Random
) -> tuple[Rect, Lane, list[Stairwell]]:
    """The largest wing that has a front and can hold a stair, its front lane, and places for the stair there."""
    top = floors[-1]

    def stature(wing: Rect) -> float:
        return (
            wing.area * (1.0 if top.street.within(wing.beyond(Side.SOUTH)) > 1 else 0.4) * rng.uniform(0.8, 1)
        )

    for wing in sorted(top.wings, key=stature, reverse=True):
        lane = lanes[wing][-1]
        if len(floors) == 1:
            return wing, lane, []
        if wells := stairwells_on(lane, wing, top, stairwells(brief.height, brief.cell), rng):
            return wing, lane, wells
    raise DoesNotFit("No wing of this outline can hold a stair. Use a wider outline, or one storey.")


def _trial(
    floors: Sequence[Floor],
    lanes: dict[Rect, list[Lane]],
    wing: Rect,
    lane: Lane,
    well: Stairwell | None,
    great: Sequence[Want],
    brief: Brief,
    rng: Random,
) -> Skeleton:
    ground = floors[0]
    hub = well.path[0] if well else _middle(lane, rng)
    least_hall = math.ceil(brief.kind("hall").area[0] / ground.cell**2)
    entrance = entrance_to(well.floor() if well else [hub], well, wing, ground, least_hall, rng)
    entrance = entrance or detached_entrance(hub, ground, rng)
    if not entrance or (well and set(well.flight) & set(entrance.cells())):
        raise DoesNotFit("No outer wall has room for a front door. Leave fewer sides blind.")
    wells = [well, *_further_stairwells(well, entrance, floors[-1], lanes, brief, rng)] if well else []
    lots = [Lot(floor, level, by_day=level == 0 and len(floors) > 1) for level, floor in enumerate(floors)]
    for lot in lots:
        for each in wells:
            lot.add_stairwell(each)
    longest = ground.cells_in(LONGEST_HALL_M)
    if entrance.h > longest + 1:
        passage, entrance = entrance.cut(entrance.h - longest // 2 - 1, vertically=False)
        lots[0].add_corridor(passage.cells())
    lots[0].add_hall(entrance)

    placer = Placer(lots, rng)
    for want in great:
        placer.place_great(want)
    every_lane = set(
        cells_of(each.rect for lot in lots for block in lot.floor.wings for each in lanes[block])
    )
    for lot in lots:
        lay_arms(lot, lane, well.rect if well else entrance, rng)
        blocks = [wing, *(block for block in lot.floor.wings if not block.overlap(wing))]
        lay_lanes(
            lot,
            [each for block in blocks for each in lanes[block] if each != lane or len(lanes[block]) > 1],
            rng,
        )
        join_ways(lot, every_lane)
        lot.tidy(lot.parcels)
    circulation = sum(len(lot.hall) + len(lot.corridors) for lot in lots) * ground.cell**2
    waste = sum(lot.waste() for lot in lots) + CIRCULATION_WASTE * circulation + 2 * placer.discomfort
    return Skeleton(lots, wells, [], every_lane, hub, waste + 2 * bool(well and well.steep))


def _middle(lane: Lane, rng: Random) -> Cell:
    start, end = lane.extent
    at = min(end - 1, int(start + (end - start) * rng.uniform(0.3, 0.7)))
    return lane.part(at, at + 1)[:2]


def _further_stairwells(
    first: Stairwell, entrance: Rect, top: Floor, lanes: dict[Rect, list[Lane]], brief: Brief, rng: Random
) -> list[Stairwell]:
    """In a large building, more stairs along the corridors, so that none of it is far from one."""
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
