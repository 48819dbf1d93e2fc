"""Gives rooms other purposes, with the roof, the floor and the doors that those need."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import with_voids_fitted
from housewright.editing.floors.fittings import walls_between
from housewright.editing.floors.flaws import flaw_in, public_rooms_beside
from housewright.editing.operations import openings
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddOpening, Edit, Hide, Repurpose, Swap, Where
from housewright.model.geometry import steps_between
from housewright.model.kinds import RoomKind, basic_kinds
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room
from housewright.model.things import exchanged, new_ids, things_in
from housewright.model.usual_rooms import OF_THE_KIND

VOID = "void"  # the kind of a room that has no floor


def repurposed(building: Building, edit: Repurpose, rng: Random) -> Iterator[Trial]:
    room, purpose = building.room(edit.id), edit.purpose
    if (room.kind, room.name) == (purpose.kind, purpose.name):
        yield Trial(building, f"{room.id} is {words_for(purpose)} already")
        return
    after = with_purpose(with_kind_listed(building, purpose), room.id, purpose.kind, purpose.name)
    renewed = frozenset([room.id] if room.kind != purpose.kind else [])
    yield from with_doors(
        building, Trial(after, f"{room.id} is now {words_for(purpose)}", renewed, renewed), rng
    )


def nearest_purposes(building: Building, edit: Repurpose) -> Iterator[Edit]:
    """Yields the same purpose for the rooms that could have it, the nearest first."""
    listed = with_kind_listed(building, edit.purpose)
    for other in nearest_rooms(building, edit.id):
        with suppress(HousewrightError):
            with_purpose(listed, other.id, edit.purpose.kind, None)
            yield replace(edit, id=other.id)
    yield Repurpose(
        edit.id, replace(building.brief.kind(building.room(edit.id).kind), name=edit.purpose.kind)
    )


def swapped(building: Building, edit: Swap, rng: Random) -> Iterator[Trial]:
    one, other = building.room(edit.id), building.room(edit.other)
    if one is other:
        raise HousewrightError(f"{one.id} can't be swapped with itself.")
    after = building
    for room, model in ((one, other), (other, one)):
        after = with_purpose(after, room.id, model.kind, model.name)
        after = exchanged(after, {room.id: replace(after.room(room.id), notes=model.notes)})
    said = f"{one.id} is now {words_for(other)}, and {other.id} {words_for(one)}"
    renewed = frozenset([one.id, other.id] if one.kind != other.kind else [])
    yield from with_doors(building, Trial(after, said, renewed, renewed), rng)


def nearest_swaps(building: Building, edit: Swap) -> Iterator[Edit]:
    for moved, stays in ((edit.other, edit.id), (edit.id, edit.other)):
        room = building.room(stays)
        alike = (r for r in nearest_rooms(building, moved) if (r.roofed, r.void) == (room.roofed, room.void))
        if found := next((other for other in alike if other.kind != room.kind), None):
            yield Swap(stays, found.id)


def nearest_rooms(building: Building, name: str) -> list[Room]:
    """The other rooms that are neither passages nor secret, by how near they are to one."""
    things = things_in(building)
    _, level, cell = things[name]

    def distance(room: Room) -> tuple[int, int]:
        at = things[room.id]
        return abs(at.level - level), steps_between(at.cell, cell)

    hidden = hidden_rooms(building)
    others = (room for room in building.rooms if room.id != name and not (room.void or room.id in hidden))
    return sorted(
        (room for room in others if building.brief.kind(room.kind).access != "circulation"), key=distance
    )


def words_for(purpose: RoomKind | Room) -> str:
    """The words for a room of some purpose, such as "an armoury", or "a snug called 'The Pit'"."""
    label = f" called {shown(purpose.name)}" if purpose.name else ""
    return f"{'an' if purpose.kind[0].lower() in 'aeiou' else 'a'} {purpose.kind}{label}"


def with_kind_listed(building: Building, purpose: RoomKind) -> Building:
    """The building with an optional entry in its brief for a kind that it would not otherwise know as it is meant."""
    brief, known = building.brief, building.brief.kind(purpose.kind)
    is_as_meant = all(getattr(known, key) == getattr(purpose, key) for key in (*OF_THE_KIND, "secret"))
    if known in brief.rooms or (is_as_meant and purpose.kind in basic_kinds()):
        return building
    entry = replace(purpose, name=None, count=1, optional=True, per=None, storey="any", adjoins=(), serves=())
    return replace(building, brief=replace(brief, rooms=(*brief.rooms, entry)))


def with_purpose(building: Building, name: str, kind: str, label: str | None) -> Building:
    """The building with a room of another kind, and pinned. It gains or loses its roof or its floor to suit."""
    storey, room = building.storey_of(name), building.room(name)
    new = replace(room, kind=kind, name=label, pinned=True)
    if kind != room.kind:
        new = replace(new, roofed=building.brief.kind(kind).roofed, void=kind == VOID)
    if new.roofed and not room.roofed and not room.construction:
        model = next(
            (other for other in (*building.rooms_beside(room), *building.rooms) if other.roofed), room
        )
        new = replace(new, construction=model.construction, cladding=model.cladding)
    after = exchanged(building, {name: new})
    if (new.roofed, new.void) == (room.roofed, room.void):
        return after
    if storey.attic or storey.below_ground:
        raise HousewrightError(
            f"{name} is in {'an attic' if storey.attic else 'a cellar'}, and must stay enclosed."
        )
    if flaw := flaw_in(building, after, storey.level):
        raise HousewrightError(flaw)
    return with_voids_fitted(_with_sides_suited(after, new), storey.level)


def _with_sides_suited(building: Building, room: Room) -> Building:
    """The building with walls round a room that has been closed in, or rails round one that has been laid open."""
    storey, cells = building.storey_of(room), set(room.cells())

    def is_kept(way: Opening) -> bool:
        if cells.isdisjoint(way.span.beside()):
            return True
        is_outer = any(not storey.is_indoors(cell) for cell in way.span.beside() if cell not in cells)
        if room.void:
            return way.is_window
        if room.roofed:
            return not way.is_railed
        return not (is_outer and way.is_window)

    kept = list(filter(is_kept, storey.openings))
    if room.void:
        passages = public_rooms_beside(building, room)
        walls = [wall for other in passages for wall in walls_between(storey, room.id, other.id)]
    else:
        walls = walls_between(storey, room.id, None) if storey.above_ground and not room.roofed else []
    taken, ids = {edge for way in kept for edge in way.span.edges()} | storey.lined_edges, new_ids(building)
    rails = (span for wall in walls for span in wall.clear_of(building.flight_cells(storey.level), taken))
    return building.with_openings(
        {storey.level: [*kept, *(Opening(ids.next("rail"), "rail", s) for s in rails)]}
    )


def with_doors(before: Building, trial: Trial, rng: Random) -> Iterator[Trial]:
    """Yields a trial with the doors that the purposes of its new rooms call for, and then without them."""
    building, was = trial.building, {room.id: before.brief.kind(room.kind) for room in before.rooms}
    for name in sorted(trial.new_rooms):
        building = with_doors_changed(
            building, list(_door_edits(building, building.room(name), was.get(name))), rng
        )
    if building is not trial.building:
        yield trial._replace(building=building)
    yield trial


def _door_edits(building: Building, room: Room, was: RoomKind | None) -> Iterator[Edit]:
    storey, kind = building.storey_of(room), building.brief.kind(room.kind)
    doors = building.contents(room).doors
    leads_out = [not all(map(storey.is_indoors, door.span.beside())) for door in doors]
    if kind.secret:
        if room.id not in hidden_rooms(building):
            yield Hide(room.id)
    elif was and was.secret and room.id in hidden_rooms(building):
        yield Hide(room.id, hidden=False)
    if kind.outside_door != "none" and storey.on_ground and not any(leads_out):
        width = kind.door_cells(building.cell)
        yield AddOpening("arch" if kind.outside_door == "arch" else "door", Where(room.id, OUTSIDE), width)
    if was and was.access == "outside" and kind.access != "outside" and all(leads_out):
        ways = [other for other in building.rooms_beside(room) if building.brief.kind(other.kind).passable]
        ways.sort(key=lambda other: building.brief.kind(other.kind).access != "circulation")
        yield from (AddOpening("door", Where(room.id, other.id)) for other in ways[:1])


def with_doors_changed(building: Building, edits: Iterable[Edit], rng: Random) -> Building:
    """The building with such of some changes to its doors as can be made. They are not the user's, and pin nothing."""
    pins = {way.id for storey in building.storeys for way in storey.openings if way.pinned}
    for edit in edits:
        operation = openings.OPERATIONS[type(edit), Room if isinstance(edit, Hide) else None]
        with suppress(HousewrightError, StopIteration):
            made = next(iter(operation.trials(building, edit, rng))).building
            building = made.with_openings(
                {s.level: [replace(way, pinned=way.id in pins) for way in s.openings] for s in made.storeys}
            )
    return building
