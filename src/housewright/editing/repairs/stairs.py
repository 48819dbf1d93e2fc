"""Mends stairs. One at fault is shifted the least, or fitted anew close by. A storey that none reaches gets one."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.stairs.access import cut_off, forms_between, ways_to
from housewright.editing.stairs.floors import stair_faults, with_stair
from housewright.editing.stairs.outside import (
    is_in_trench,
    outside_places,
    with_outside_stair,
    without_stair,
)
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.editing.stairs.walls import best_places
from housewright.editing.trials import Mending, Repair
from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Rect, Span, neighbours, regions, steps_between
from housewright.model.levels import GROUND_LEVEL
from housewright.model.outline import rects_of
from housewright.model.stair import Stair
from housewright.model.storey import Opening
from housewright.model.things import new_ids, things_in
from housewright.model.transform import Transform

RULES = (
    "stair-skips-storey",
    "stair-off-flight",
    "stair-outside",
    "stair-through-wall",
    "stair-landing",
    "stair-blocked",  # by a pool, as the walls are judged without other furniture
    "stair-steep",
    "stair-narrow",
    "stair-headroom",
    "stair-stacked",
    "stair-hatch",
    "stair-overlap",
    "hatch-blocked",
    "hatch-level",
    "in-void",
    "column-on-stair",
)
MOST_SHIFT_CELLS = 2  # that a stair is shifted whole, before it is fitted anew
SHIFTS = [
    shift
    for steps in range(1, MOST_SHIFT_CELLS + 1)
    for shift in Rect(0, 0, 1, 1).grown(steps).cells()
    if steps_between(shift, (0, 0)) == steps
]


def _refitted(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each stair that is at fault put right. A spare one that has no place is given up."""
    names, rest, left, culprits = _loose(building, mending), building, stair_faults(building), list[Stair]()
    for fault in faults:
        for stair in _suspects([each for each in rest.stairs if id(each) in names], fault):
            if left[fault] and (fewer := stair_faults(without_stair(rest, stair)))[fault] < left[fault]:
                rest, left = without_stair(rest, stair), fewer
                culprits.append(stair)
    made, failed = _put_back(building, culprits, mending)
    for stair in failed:
        if stair.pinned or any(part.level in stair.levels for part in cut_off(made)):
            raise DoesNotFit(
                f"It would leave no place for {names[id(stair)]}, from storey {stair.levels[0]} to storey "
                f"{stair.levels[1]}. Move that stair first."
            )
    return made


def _loose(building: Building, mending: Mending) -> dict[int, str]:
    """The ids of the stairs that a repair may change, by their identities, as a file may have two alike."""
    things = things_in(building).items()
    return {
        id(at.thing): name for name, at in things if isinstance(at.thing, Stair) and name not in mending.held
    }


def _put_back(whole: Building, stairs: Sequence[Stair], mending: Mending) -> tuple[Building, list[Stair]]:
    """The building with some stairs in sound places, and those that have none, which it then lacks.

    They are all taken out first, as they may be stacked.
    """
    building, failed = reduce(without_stair, stairs, whole), list[Stair]()
    for index, stair in enumerate(whole.stairs):
        if any(stair is each for each in stairs):
            if mended := next(_ways(building, stair, index - len(failed), whole, mending), None):
                building = mended
            else:
                failed.append(stair)
    return building, failed


def _suspects(stairs: Sequence[Stair], fault: Fault) -> list[Stair]:
    """The stairs at a fault's place, in the order in which they give way: the latest first, the pinned last."""
    close = set(Rect(*fault.place, 1, 1).grown(1).cells()) if fault.place else set()
    near = (s for s in reversed(stairs) if fault.level in s.levels and close & {*s.path, *s.cells()})
    return sorted(near, key=lambda stair: (stair.pinned, fault.place not in (*stair.path, *stair.cells())))


def _ways(
    building: Building, old: Stair, index: int, whole: Building, mending: Mending
) -> Iterator[Building]:
    """Yields the building, which lacks a stair, with that stair put back at a place in its list. Least change first."""
    level = old.levels[0]
    if not building.over(level).rooms or not building.storey(level).rooms:
        return
    if is_in_trench(whole, old):
        cellar = building.under(GROUND_LEVEL).room_at.keys()
        for stair in outside_places(building, cellar, old.foot, mending.rng):
            yield with_outside_stair(building, replace(stair, secret=old.secret, pinned=old.pinned), index)
        return
    old, site = _tidied(old), StairSite(building, level)
    if not site.flaw(old):
        yield with_stair(building, old, index)
    if old.pinned:
        yield from _opened_up(building, old, index, mending)
    for stair in (Transform(*shift).stair(old) for shift in SHIFTS):
        if site.is_clear_for(stair) and not site.flaw(stair):
            yield with_stair(building, stair, index)
    forms = forms_between(building, level, old.form)
    is_shut = old.hatch and (old.secret or old.form != "ladder")
    wanted = WantedStair(level, forms, like=old, hatch=is_shut, at_any_cost=True)
    for storeys, stair in best_places(site, wanted, 1):
        if not (mending.by_hand and storeys):  # `mend` moves no wall
            stair = replace(stair, secret=old.secret, pinned=old.pinned)
            yield with_stair(building.with_storeys(*storeys), stair, index)
    yield from _opened_up(building, old, index, mending)


def _tidied(stair: Stair) -> Stair:
    """A stair that rises one storey, with rects that follow its path, and a trapdoor only if it can take one."""
    rects = stair.rects
    if stair.form == "flight" and not set(stair.cells()).issuperset(stair.path[1:-1]):
        rects = rects_of(stair.path[1:-1])
    fills = sum(rect.area for rect in rects) == Rect.enclosing(rects).area
    hatch = (stair.hatch or stair.secret) and stair.form != "spiral" and fills
    levels = stair.levels[0], stair.levels[0] + 1
    return replace(stair, levels=levels, rects=rects, hatch=hatch, secret=stair.secret and hatch)


def _opened_up(building: Building, stair: Stair, index: int, mending: Mending) -> Iterator[Building]:
    """Yields the building with a stair where it was, if an arch in each wall that shuts off an end of it will do."""
    old, ids = stair_faults(building), new_ids(building, mending.before)
    for level, (floor, tread) in zip(stair.levels, (stair.path[:2], stair.path[:-3:-1]), strict=True):
        storey, edge = building.storey(level), Span.between(floor, tread)
        if len({room.id for room in storey.rooms_beside(edge)}) == 2 and edge not in storey.way_at:
            arch = Opening(ids.next("arch"), "arch", edge)
            building = building.with_openings({level: [*storey.openings, arch]})
    if not stair_faults(building := with_stair(building, stair, index)) - old:
        yield building


def _reached(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a stair to each part of a storey that has none, and that is at fault for it."""
    levels = {fault.level for fault in faults}
    for part in cut_off(building) if levels != {GROUND_LEVEL} else ():
        if part.level in levels and part in cut_off(building):
            building = next(ways_to(building, part, with_ladders=mending.by_hand), building)
    return building


def _out_of_the_way(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with the stairs shifted that fence off some floor which no door could lead to."""
    loose = _loose(building, mending)
    for fault in faults:
        storey = building.storey(fault.level or GROUND_LEVEL)
        flights = building.flight_cells(storey.level)
        if not (fault.place and (room := storey.room_at.get(fault.place)) and flights & set(room.cells())):
            continue
        nook = next((part for part in regions(set(room.cells()) - flights) if fault.place in part), set())
        around = {near for cell in nook for near in neighbours(cell)} - nook
        beyond = (storey.room_at.get(cell) for cell in around - flights)
        if not any(other and not other.void and building.brief.kind(other.kind).passable for other in beyond):
            fence = [
                s for s in building.stairs_at(storey.level) if id(s) in loose and around & set(s.cells())
            ]
            made, failed = _put_back(building, fence, mending)
            if not failed and made != building:
                return made
    return building


REPAIRS = (
    Repair(RULES, _refitted),
    Repair(("unreachable",), _reached),
    Repair(("unreachable",), _out_of_the_way),
)
