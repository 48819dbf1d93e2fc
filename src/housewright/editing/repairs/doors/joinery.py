"""Puts right what is fitted in an opening, and hangs again the doors whose leaves are in the way."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import ne

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.checks.leaves import open_leaves
from housewright.editing.openings.changes import openings_per_round, with_opening, without_openings
from housewright.editing.openings.hanging import as_it_hangs, hung_in
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.walls import ends_of
from housewright.editing.repairs.doors.sliding import slid
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.heights import sill_and_head
from housewright.model.storey import Opening
from housewright.stages.doors.swings import Swings


def _refitted(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    for fault in faults[: openings_per_round(building)]:
        assert fault.level is not None
        for way in building.storey(fault.level).openings:
            is_free = fault.place in way.span.beside() and way.id not in mending.held
            if is_free and (fitted := _fitted(building, fault.level, way, fault.rule)) != way:
                is_unhung = way.has_leaf and fault.rule in ("hinge", "swing")
                hung = hung_in(building, fault.level, fitted, mending.held) if is_unhung else None
                building = hung or with_opening(building, fault.level, fitted)
    return building


def _fitted(building: Building, level: int, way: Opening, rule: str) -> Opening:
    """An opening with whatever breaks one rule set back to the usual."""
    storey = building.storey(level)
    if rule == "hinge" and way.hinge not in way.span.ends:
        return replace(way, hinge=None)
    if rule == "swing" and way.swing not in way.span.sides:
        return replace(way, swing=None)
    if rule == "secret" and way.secret and not way.has_leaf:
        return replace(way, secret=False, disguise="wall")
    if rule == "opens" and not way.is_glazed:
        return replace(way, opens=False)
    if rule == "sill":
        usual = replace(way, sill=None, head=None)
        choices = way, replace(way, sill=None), replace(way, head=None), usual
        heights = ((each, *sill_and_head(each, storey, building.cell)) for each in choices)
        sound = next((each for each, sill, head in heights if sill < head), replace(usual, sill=0.0))
        return way if sound is way else Siting(building, level).fitted(sound)
    return way


def _rehung(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    start = building
    for fault in faults[: openings_per_round(building)]:
        assert fault.level is not None
        storey = start.storey(fault.level)
        doors = list(
            dict.fromkeys(leaf.door for leaf in open_leaves(start, storey) if fault.place in leaf.cells)
        )
        is_unmended = all(door in building.storey(fault.level).openings for door in doors)
        if is_unmended:
            swings = Swings(start, storey.with_furniture(()), {})
            doors.sort(key=lambda door: (bool(swings.tried(as_it_hangs(start, storey, door))), door.pinned))
            free = [door for door in doors if door.id not in mending.held]
            building = next(filter(None, _remedies(building, fault.level, free, mending)), building)
    return building


def _remedies(
    building: Building, level: int, doors: list[Opening], mending: Mending
) -> Iterator[Building | None]:
    """Yields the building with one of some doors hung in another way, then moved, and at last without its leaf."""
    storey = building.storey(level)
    for door in doors:
        was = as_it_hangs(building, storey, door)
        yield hung_in(building, level, was, mending.held, partial(ne, was))
    for door in doors:
        if (moved := slid(building, level, door, mending, or_drop=False, elsewhere=True)) is not building:
            yield moved
    for door in doors:
        if OUTSIDE in (ends_of(storey, door.span) or ()) or door.lock or door.secret:
            yield without_openings(building, level, door.id)
        else:
            yield with_opening(building, level, replace(door, kind="arch", hinge=None, swing=None))


FITTINGS = Repair(("hinge", "swing", "sill", "secret", "opens"), _refitted)
LEAVES = Repair(
    ("leaves-cross", "leaf-bars-door", "leaf-bars-stair", "leaf-bars-passage", "leaf-strikes"), _rehung
)
