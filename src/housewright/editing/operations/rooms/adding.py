"""Adds a room: built on outside where that suits, and otherwise cut from a room that can spare the floor."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations import massing, storeys
from housewright.editing.operations.rooms.cuts import Cut, WantedCut, cuts_of
from housewright.editing.operations.rooms.entries import Entry, entry_of, held_to
from housewright.editing.operations.rooms.joining import BUILT_OUT
from housewright.editing.operations.rooms.purposes import with_doors, with_kind_listed, words_for
from housewright.editing.operations.rooms.splitting import trials_of, usual_cells, with_entry
from housewright.editing.operations.storeys.digging import dug_under, with_ceiling, with_stairs_down
from housewright.editing.operations.whereabouts import room_named
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, OUTSIDE, AddRoom, AddStorey, Edit, Repurpose, Where
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.levels import above_ground, below_ground
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room

MOST_ANNEXES = 4  # of the ways to add a room, so that some are left for cuts
UNDER_SHARE = 0.6  # of the smaller of two rooms, that lies in line with the other if it is under it
DUG_M2 = (6.0, 16.0)  # the least and the most of a secret room that is dug, and so takes floor from no other
MOST_HOSTS = 6  # the rooms in which cuts are looked for

# The costs of a room to cut from.
WRONG_STOREY_COST = 4.0
WRONG_SIDE_COST = 16.0  # times the share of the building that lies between it and a side that was asked for
UNPARTNERED_COST = 1.5  # if it is not, and does not touch, a room that the new one serves or adjoins
PASSAGE_COST = 2.0
PINNED_COST = 4.0
NEIGHBOUR_COST = 3.0  # if the new room is for another
LOSS_COST = 5.0  # times the share of its floor that it would lose


def added(building: Building, edit: AddRoom, rng: Random) -> Iterator[Trial]:
    listed, where = with_kind_listed(building, edit.purpose), edit.where
    kind = listed.brief.kind(edit.purpose.kind)
    if where.level is not None:
        building.storey(where.level)  # refuses one that is missing
    if where.relation == "under" and (above := room_named(building, where.beside)):
        yield from _added_under(listed, above, edit, rng)
        return
    if edit.opens_from and not (where.beside or where.room):
        edit = replace(edit, where=(where := replace(where, beside=edit.opens_from)))
    entry, reasons = entry_of(listed, edit), []
    if where == ANYWHERE and (lacking := _lacking_storey(building, edit.purpose)):
        with suppress(HousewrightError):
            yield from islice(storeys.OPERATIONS[AddStorey, None].trials(listed, lacking, rng), MOST_ANNEXES)
    if _may_be_built_on(listed, kind, where):
        try:
            dug = replace(edit, purpose=replace(edit.purpose, area=DUG_M2))
            is_cramped = kind.secret and kind.area[0] < DUG_M2[0]
            for trial in islice(massing.annexes(listed, dug if is_cramped else edit, rng), MOST_ANNEXES):
                yield _finished(trial, entry, rng)
        except HousewrightError as misfit:
            reasons.append(misfit)
    if kind.kind in BUILT_OUT or (where.beside == OUTSIDE and not where.room):
        raise (
            reasons[0]
            if reasons
            else HousewrightError(f"There is no place outside for {words_for(edit.purpose)}.")
        )
    who = f"{where.room} can't" if where.room else "No room there can"
    cuts = sorted(_cuts(listed, edit, kind), key=lambda cut: cut.cost)
    refusal = f"{who} spare the floor for {words_for(edit.purpose)}."
    for trial in trials_of(listed, cuts, edit.purpose, refusal, rng, entry):
        yield from with_doors(building, held_to(entry, trial) if entry else trial, rng)


def _finished(trial: Trial, entry: Entry | None, rng: Random) -> Trial:
    """The trial of a room that has been built on, with its door and, in a cellar, its vault or its posts."""
    building, name = trial.building, min(trial.new_rooms)
    building = with_entry(building, name, entry, rng) if entry else building
    building = with_ceiling(building, name, rng) if building.storey_of(name).below_ground else building
    trial = trial._replace(building=building)
    return held_to(entry, trial) if entry else trial


def _added_under(building: Building, above: Room, edit: AddRoom, rng: Random) -> Iterator[Trial]:
    """Yields a room that is dug under another, or else cut from what lies there."""
    level, over = building.storey_of(above).level, set(above.cells())
    hosts = [room for room in building.under(level).rooms if not (room.void or over.isdisjoint(room.cells()))]
    if not above_ground(level):
        try:
            yield from dug_under(building, above, edit.purpose, edit.size, rng)
        except HousewrightError:
            if not hosts:
                raise
    kind = building.brief.kind(edit.purpose.kind)
    cuts = (cut for host in hosts for cut in _cuts(building, replace(edit, where=Where(host.id)), kind))
    under = (cut for cut in cuts if len(cut.cells & over) >= UNDER_SHARE * min(len(cut.cells), len(over)))
    refusal = f"No room under {above.id} can spare the floor for {words_for(edit.purpose)}."
    for trial in trials_of(building, sorted(under, key=lambda cut: cut.cost), edit.purpose, refusal, rng):
        trial = trial._replace(said=f"{trial.said}, under {above.id}")
        if not above_ground(level):
            yield from islice(with_stairs_down(trial, above, min(trial.new_rooms)), 1)
        yield trial


def nearest_additions(building: Building, edit: AddRoom) -> Iterator[Edit]:
    """Yields the same room with less asked of it, and then its purpose for a room that is there."""
    where = edit.where
    if where.relation == "under" and (above := room_named(building, where.beside)):
        below = building.under(building.storey_of(above).level)
        hosts = Counter(room.id for room in map(below.room_at.get, above.cells()) if room)
        yield from [replace(edit, size=None)] * bool(edit.size)
        yield from (Repurpose(name, edit.purpose) for name, _ in hosts.most_common(1))
        yield AddRoom(edit.purpose)
        return
    if edit.opens_from and where.beside:
        yield replace(edit, opens_from=None)
        edit = replace(edit, opens_from=None)
    if edit.purpose.kind in BUILT_OUT:
        yield from massing.annexes_near(building, edit)
        return
    if not where.room:
        yield from islice(massing.annexes_near(building, edit), 1)
    looser = [
        replace(edit, size=None),
        replace(edit, where=replace(where, sides=(), cell=None)),
        replace(edit, where=Where(beside=where.room) if where.room else where),
        AddRoom(edit.purpose),
    ]
    yield from (other for other in dict.fromkeys(looser) if other != edit)
    yield from (Repurpose(room.id, edit.purpose) for room in _hosts(building, where)[:2])


def _lacking_storey(building: Building, purpose: RoomKind) -> AddStorey | None:
    """The cellar or the attic that a room belongs in, if the building has none."""
    if purpose.in_cellar and not building.cellars:
        return AddStorey("cellar", (purpose,))
    return AddStorey("attic", (purpose,)) if purpose.in_attic and not building.attic else None


def _may_be_built_on(building: Building, kind: RoomKind, where: Where) -> bool:
    if kind.kind in BUILT_OUT:
        return True
    beside = room_named(building, where.beside)
    level = building.storey_of(beside).level if beside else where.level
    if kind.secret or (beside and beside.id in hidden_rooms(building)):  # only earth hides a room's walls
        return level is not None and below_ground(level) and not where.room
    if where.room or (where.cell and building.room_at(*where.cell, level or 0)):
        return False
    if where.beside == OUTSIDE:
        return True
    belongs_apart = kind.in_attic and building.attic
    is_within = kind.access in ("closet", "circulation") or (belongs_apart and level is None)
    return not is_within and (level is None or not building.storey(level).attic)


def _hosts(building: Building, where: Where) -> list[Room]:
    """The rooms from which one could be cut in some place."""
    if where.room:
        return [building.room(where.room)]
    rooms = [room for storey in building.picked(where.level) for room in storey.rooms]
    if beside := room_named(building, where.beside):
        rooms = [beside, *building.rooms_beside(beside)]
    if where.cell:
        rooms = [room for room in rooms if any(rect.has(where.cell) for rect in room.rects)]
    hidden = hidden_rooms(building) - {where.beside}
    return [room for room in rooms if not (room.void or room.id in hidden or room.kind in BUILT_OUT)]


def _cuts(building: Building, edit: AddRoom, kind: RoomKind) -> Iterator[Cut]:
    where = edit.where
    area = edit.size[0] * edit.size[1] if edit.size else usual_cells(kind, building.cell)
    costs = {room: _host_cost(building, room, edit, area) for room in _hosts(building, where)}
    for room in sorted(costs, key=costs.__getitem__)[:MOST_HOSTS]:
        beside = where.beside if where.beside != room.id and room_named(building, where.beside) else None
        sides = where.sides if room.id in (where.room, where.beside) else ()
        aim = max(1.0, min(area, room.area / 2))
        wanted = WantedCut(
            kind,
            building.brief.kind(room.kind),
            aim,
            sides,
            None,
            edit.size,
            where.cell,
            beside,
            () if where.room else where.sides,
        )
        yield from (cut._replace(cost=cut.cost + costs[room]) for cut in cuts_of(building, room, wanted))


def _host_cost(building: Building, room: Room, edit: AddRoom, area: float) -> float:
    storey, own = building.storey_of(room), building.brief.kind(room.kind)
    cost = LOSS_COST * min(area / room.area, 2)
    cost += WRONG_STOREY_COST * (storey.level not in edit.purpose.levels(len(building.main_storeys)))
    cost += PASSAGE_COST * (own.access == "circulation") + PINNED_COST * (room.pinned or not room.roofed)
    cost += NEIGHBOUR_COST * (edit.opens_from not in (None, room.id))
    if partners := {*edit.purpose.adjoins, *edit.purpose.serves}:
        cost += UNPARTNERED_COST * partners.isdisjoint(
            other.kind for other in (room, *building.rooms_beside(room))
        )
    bounds, whole = Rect.enclosing(room.rects), Rect.enclosing(storey.rects)
    for side in edit.where.sides:
        cost += WRONG_SIDE_COST * abs(bounds.side(side).line - whole.side(side).line) / whole.length(side)
    return cost
