"""The villa layout: rooms on a grid whose walls are offset, mirrored in one axis or two.

An outline is drawn in bays, some of which are merged. The walls are then offset, passages and closets are cut,
and doors spread from the front door. The rooms get their purposes last, from their size and their depth.
"""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.grounds import grounds, settled, shifted
from housewright.layouts.plot import require_home_cell
from housewright.layouts.villa.closets import divide_closets
from housewright.layouts.villa.doorways import Doorways
from housewright.layouts.villa.flights import place_flights
from housewright.layouts.villa.floor import Role, Shell
from housewright.layouts.villa.frontispiece import add_porch, colonnades, entrance_hall, pediments
from housewright.layouts.villa.grid import BAY_M, MANOR_BAYS, least_size, set_out
from housewright.layouts.villa.massing import mirrors_for
from housewright.layouts.villa.merging import merge_bays
from housewright.layouts.villa.offsets import offset_walls
from housewright.layouts.villa.passages import cut_passages
from housewright.layouts.villa.programme import Programme, programme_of
from housewright.layouts.villa.purposes import Purposes
from housewright.layouts.villa.ways import Ways
from housewright.model.brief import Brief
from housewright.model.building import Room, Storey
from housewright.model.geometry import Rect, Side
from housewright.model.plan import Ids, Plan
from housewright.model.site import Site

GROUND_FLOOR_M = 0.45  # three steps up
DRAFTS = 12  # at most, to find one that has a room for each that is required
BAYS_PER_LISTED_ROOM = 1.7  # with its share of the halls and stairs
PASSAGE_GAIN = (
    1.7,
    0.45,
)  # the rooms that a passage must serve, net: among rooms of state, and among bedrooms


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if Side.SOUTH in brief.blind:
        raise HousewrightError(
            "A villa's front door is in its south side, which can't be blind. "
            "Take south out of blind, or use the fitted layout."
        )
    ground = grounds(brief, site, least_size(brief), "A villa")
    programme = programme_of(brief)
    listed = sum(entry.required * _bays(entry.area[0]) for entry in brief.rooms)
    growth = max(1.0, BAYS_PER_LISTED_ROOM * listed / (brief.storeys or 1) / MANOR_BAYS[1])
    for draft in range(DRAFTS):
        try:
            return settled(_draft(brief, programme, ground, growth * (1 + draft // 3 / 4), rng), ground, site)
        except DoesNotFit as misfit:
            reason = misfit
    raise reason


def _draft(brief: Brief, programme: Programme, ground: Rect | None, growth: float, rng: Random) -> Plan:
    grid, massing = set_out(brief, ground, growth, rng)
    mirrors = mirrors_for(brief, grid.size)
    floors = offset_walls(merge_bays(massing, list(_large_rooms(brief)), rng), grid, massing, brief, rng)
    shell = Shell(
        (room for room, role in floors[0].items() if role is not Role.COURT), grid.size, brief.blind
    )
    add_porch(floors[0], grid.size[1], mirrors, brief.cell, rng)
    for level, floor in enumerate(floors):
        cut_passages(floor, shell, mirrors, brief.cell, PASSAGE_GAIN[level > 0 or len(floors) == 1], rng)
        divide_closets(floor, shell, mirrors, brief.cell, rng)
    wells = place_flights(floors, shell, mirrors, brief, rng)
    flights = {cell for well in wells for cell in well.flight}
    barred = flights.union(mirror.cell(cell) for mirror in mirrors for cell in flights)

    storeys = [Ways(floor, mirrors, barred) for floor in floors]
    storeys[0].spread([entrance_hall(floors[0])], rng)
    for ways in storeys[1:]:
        ways.spread((room for room, role in ways.floor.items() if role is Role.STAIR), rng)
    purposes = Purposes(storeys, shell, brief, rng)
    purposes.deal(programme)

    ids = Ids()
    built = []
    for level, (ways, kinds) in enumerate(zip(storeys, purposes.given, strict=True)):
        ways.close_loops(brief.loops, partial(purposes.may_join, level), rng)
        doorways = Doorways(ways, kinds, barred, brief, ids, rng)
        if level == 0:
            doorways.outside(shell)
        doorways.inside()
        open_sides, columns = colonnades(ways.floor, brief.cell, ids)
        built.append(
            Storey(
                level,
                round(GROUND_FLOOR_M + level * brief.height, 6),
                brief.height,
                tuple(
                    Room(
                        ids.next(kind.kind),
                        kind.kind,
                        (rect,),
                        ways.floor[rect] is not Role.COURT,
                        name=kind.name,
                    )
                    for rect, kind in ((rect, kinds[rect]) for rect in ways.depth)
                ),
                (*doorways.openings, *open_sides),
                columns=tuple(columns),
                pediments=tuple(pediments(floors, mirrors, brief.cell)) if level == len(floors) - 1 else (),
            )
        )
    plan = Plan(
        grid.size,
        tuple(built),
        tuple(well.stair(level) for level in range(len(floors) - 1) for well in wells),
        sealed=True,
        mirror_x=mirrors[-1].x if mirrors else None,
        mirror_y=mirrors[-1].y if mirrors else None,
    )
    bounds = Rect.enclosing(floors[0])
    return shifted(plan, 0, -bounds.y, (bounds.w, bounds.h))


def _bays(area_m2: float) -> int:
    return math.ceil(area_m2 / BAY_M[1] ** 2)


def _large_rooms(brief: Brief) -> Iterator[tuple[int, int]]:
    """The level and the bays of each listed room that one bay would not hold."""
    for entry in brief.rooms:
        if (
            entry.roofed
            and (bays := _bays(entry.area[0])) > 1
            and (levels := entry.levels(brief.storeys or 1))
        ):
            yield from ((levels[number % len(levels)], bays) for number in range(entry.required))
