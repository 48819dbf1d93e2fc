"""Finds the way up to an attic. Where the landing is too small for one, a recess is taken from a room beside it."""

import math
from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import chain, islice, product
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, is_connected
from housewright.model.headroom import Headroom
from housewright.model.outline import rects_of
from housewright.model.plan import Plan
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Room, Storey
from housewright.solids.stairs.fitting import fit_stair

COTTAGE_M2 = 100.0  # a house of one storey that is no larger has a ladder
MOST_RECESSES = 6  # that are tried for one form of stair
LEAST_KEPT = 0.7  # the share of its floor that a room keeps when it gives up a recess
LEAST_CELLS = 2  # of the width that it keeps


def with_way_up(building: Building, attic: Storey, plan: Plan, rng: Random) -> Building:
    """The building with a last stair, from a room that people pass through to an attic that is one room."""
    top, brief = building.under(attic.level), building.brief
    choices: list[list[StairForm]] = [["flight", "spiral"], ["ladder"]]
    if top.on_ground and brief.wish("spiral").number:
        choices[0].reverse()
    elif top.on_ground and building.ground_m2 <= COTTAGE_M2:
        choices.reverse()
    may_move_walls = brief.traits.plans_round_list and not plan.mirrors
    headroom = Headroom(building, attic)
    for forms in choices:
        recessed = _recessed(building, top, attic, forms[0]) if may_move_walls else iter(())
        for each in chain([building], islice(recessed, MOST_RECESSES)):
            if stair := _fit(each, top.level, forms, headroom, rng):
                return replace(each, stairs=(*each.stairs, stair))
    # Where doors follow no rule of privacy, any room will do as a last resort.
    rooms = [room.id for room in top.rooms if room.indoors]
    if not brief.traits.doors_follow_purposes and (
        stair := _fit(building, top.level, [*choices[0], *choices[1]], headroom, rng, rooms)
    ):
        return replace(building, stairs=(*building.stairs, stair))
    raise DoesNotFit(
        "No hall, landing or living room under the roof has a place for a stair or a ladder to an attic. "
        "Use a larger size or another seed, or set attic = false."
    )


def _fit(
    building: Building,
    level: int,
    forms: list[StairForm],
    headroom: Headroom,
    rng: Random,
    rooms: Sequence[str] = (),
) -> Stair | None:
    """A stair that is clear of the eaves. A ladder has no rail, so it may come up anywhere if it must."""
    floor = building.over(level).room_at.keys()
    suits = partial(clears_eaves, headroom, floor)
    if (stair := fit_stair(building, level, forms, rng, rooms=rooms)) is None or suits(stair):
        return stair
    better = fit_stair(building, level, forms, rng, rooms=rooms, within=floor - headroom.stooping)
    return better if better and suits(better) else stair if stair.form == "ladder" else None


def clears_eaves(headroom: Headroom, floor: Set[Cell], stair: Stair) -> bool:
    """Whether a stair comes up into an attic clear of the eaves, as one can't squeeze between a rail and a slope.

    Nor may its well leave only the eaves as a way past it.
    """
    top = stair.path[-3:] if stair.form == "flight" else stair.path[1:]
    return headroom.stooping.isdisjoint(top) and not headroom.parts_floor(floor, set(stair.cells()))


def _recessed(building: Building, top: Storey, attic: Storey, form: StairForm) -> Iterator[Building]:
    """Yields the building with a corner of some room, the largest first, added to a landing beside it."""
    kind_of, run = building.brief.kind, math.ceil(round(top.height / building.cell, 6))
    sizes = [(1, 1)] if form == "ladder" else [(1, run), (run, 1), (1, run + 1), (run + 1, 1)]
    flights = building.flight_cells(top.level)
    kept = flights.union(*(way.span.beside() for way in top.openings), (s.head for s in building.stairs))
    kept.update(top.lined_cells)
    landings = [room for room in top.rooms if kind_of(room.kind).access == "circulation"]
    donors = (
        room for room in top.rooms if room.indoors and not (room.void or room.projects or room in landings)
    )
    for room in sorted(donors, key=lambda room: -room.area):
        body = room.rects[0]
        least = max(kind_of(room.kind).area[0] / building.cell**2, LEAST_KEPT * room.area)
        for (w, h), across, along in product(sizes, (Side.WEST, Side.EAST), (Side.NORTH, Side.SOUTH)):
            recess = body.strip(across, w).strip(along, h)
            if not (body.holds(recess) and room.area - recess.area >= least):
                continue
            if not (kept.isdisjoint(cells := recess.cells()) and attic.room_at.keys() >= set(cells)):
                continue
            rest = replace(room, rects=rects_of(set(room.cells()).difference(cells)))
            for landing in landings:
                floor = set(landing.cells()) - flights
                if not floor.isdisjoint(recess.rim()) and _is_still_a_room(rest, floor):
                    wider = replace(landing, rects=(*landing.rects, recess))
                    rooms = tuple({room: rest, landing: wider}.get(each, each) for each in top.rooms)
                    yield building.with_storeys(replace(top, rooms=rooms))


def _is_still_a_room(room: Room, landing: set[Cell]) -> bool:
    """Whether what is left of a room is in one piece, mostly wide, and has a wall for a door to a landing."""
    rim = {cell for rect in room.rects for cell in rect.rim()}
    is_wide = min(room.rects[0][2:]) >= LEAST_CELLS
    return is_wide and is_connected(room.cells()) and not landing.isdisjoint(rim)
