"""Cuts a new room off an old one."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over, with_voids_fitted
from housewright.editing.floors.fittings import walls_between, with_openings_refitted
from housewright.editing.floors.flaws import flaw_in
from housewright.editing.operations.rooms.cuts import Cut, WantedCut, cuts_of
from housewright.editing.operations.rooms.entries import Entry
from housewright.editing.operations.rooms.purposes import (
    nearest_rooms,
    with_doors,
    with_doors_changed,
    with_kind_listed,
    with_purpose,
    words_for,
)
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddOpening, AddRoom, Edit, Repurpose, Split, Where
from housewright.model.geometry import Side
from housewright.model.kinds import RoomKind
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Furniture, Opening, Room
from housewright.model.things import exchanged, new_ids, pinned
from housewright.stages.features.secrets.doors import busy_cells, secret_door

MOST_CUTS = 24  # that are looked at closely
REFURNISHED_FROM = 0.3  # a room that loses this share of its floor is furnished afresh
MOST_SPREAD = 4  # a kind's most area counts as no more than so many times its least
USUAL_SHARE = 0.35  # of the way from a kind's least area to its most, at which a new room aims


def split(building: Building, edit: Split, rng: Random) -> Iterator[Trial]:
    room, listed = building.room(edit.id), building
    for purpose in filter(None, (edit.new, edit.rest)):
        listed = with_kind_listed(listed, purpose)
    if edit.rest:
        listed = with_purpose(listed, room.id, edit.rest.kind, edit.rest.name)
    listed = exchanged(listed, {room.id: pinned(listed.room(room.id))})
    is_listed = any((entry.kind, entry.name) == (room.kind, room.name) for entry in building.brief.rooms)
    purpose = edit.new or replace(listed.brief.kind(room.kind), name=room.name if is_listed else None)
    new, rest = listed.brief.kind(purpose.kind), listed.brief.kind(listed.room(room.id).kind)
    area = room.area / 2
    if edit.new and edit.rest:
        area = room.area * usual_cells(new, 1) / (usual_cells(new, 1) + usual_cells(rest, 1))
    elif edit.new:
        area = min(area, usual_cells(new, building.cell))
    cuts = cuts_of(listed, listed.room(room.id), WantedCut(new, rest, area, edit.sides, edit.cells))
    changed = frozenset([room.id] * (rest.kind != room.kind))
    for trial in trials_of(listed, cuts, purpose, f"{room.id} has no room for another wall there.", rng):
        trial = trial._replace(new_rooms=trial.new_rooms | changed, to_furnish=trial.to_furnish | changed)
        yield from with_doors(building, trial, rng)


def nearest_splits(building: Building, edit: Split) -> Iterator[Edit]:
    if edit.sides or edit.cells is not None:
        yield (
            replace(edit, cells=None)
            if edit.sides and edit.cells is not None
            else Split(edit.id, edit.new, edit.rest)
        )
    if edit.new:
        yield AddRoom(edit.new, Where(level=building.storey_of(edit.id).level))
        yield Repurpose(edit.id, edit.new)
    yield Split(edit.id, building.brief.kind("closet"))
    large = (room for room in nearest_rooms(building, edit.id) if room.area > building.room(edit.id).area)
    yield from (Split(room.id, edit.new) for room in large)


def usual_cells(kind: RoomKind, cell: float) -> float:
    """The area at which a new room of some kind aims."""
    least, most = kind.area
    return max(1.0, (least + USUAL_SHARE * (min(most, MOST_SPREAD * least) - least)) / cell**2)


def trials_of(
    building: Building,
    cuts: Iterable[Cut],
    purpose: RoomKind,
    refusal: str,
    rng: Random,
    entry: Entry | None = None,
) -> Iterator[Trial]:
    """Yields a trial for each cut that leaves two good rooms. If none does, it refuses, with the best one's flaw."""
    reasons, is_found = [], False
    for cut in islice(cuts, MOST_CUTS):
        try:
            yield _made(building, cut, purpose, entry, rng)
            is_found = True
        except HousewrightError as flaw:
            reasons.append(str(flaw))
    if not is_found:
        raise HousewrightError(" ".join([refusal, *reasons[:1]]))


def _made(building: Building, cut: Cut, purpose: RoomKind, entry: Entry | None, rng: Random) -> Trial:
    host, level, kind = cut.room, building.storey_of(cut.room).level, building.brief.kind(purpose.kind)
    if host.void:
        raise HousewrightError(f"{host.id} has no floor.")
    name = new_ids(building).next(purpose.kind)
    new = replace(host, id=name, rects=(), name=None, notes="", pinned=True, contents_pinned=False)
    after = handed_over(building, level, dict.fromkeys(sorted(cut.cells), new))
    entry = entry or (Entry(host, only=True, hidden=True) if kind.secret else None)
    is_dead_end = bool(entry and entry.only)
    after, _ = with_openings_refitted(building, after, level, same_rooms=is_dead_end)
    after = with_purpose(after, name, purpose.kind, purpose.name)
    if flaw := flaw_in(building, after, level):
        raise HousewrightError(flaw)
    if entry:
        after = with_entry(after, name, entry, rng)
    elif kind.passable and building.brief.kind(host.kind).passable:  # people crossed it, and so still may
        after = with_doors_changed(after, [AddOpening("door", Where(name, host.id))], rng)
    after = _with_ways_in(after, [host.id, *[name] * (not is_dead_end)], rng)
    is_changed = len(cut.cells) >= REFURNISHED_FROM * host.area and not host.contents_pinned
    said = f"Cut {words_for(purpose)}, {name}, out of {host.id}"
    return Trial(
        with_voids_fitted(after, level), said, frozenset([name]), frozenset([name, *[host.id] * is_changed])
    )


def _with_ways_in(building: Building, names: list[str], rng: Random) -> Building:
    """The building with a door from a passage to each of some rooms that opens only on private ones."""
    kind, hidden = building.brief.kind, hidden_rooms(building)
    for room in map(building.room, names):
        is_served = any(kind(other.kind).passable for other in building.rooms_joined_to(room))
        if not (is_served or room.id in hidden or kind(room.kind).access in ("closet", "outside")):
            passages = [
                other for other in building.rooms_beside(room) if kind(other.kind).access == "circulation"
            ]
            building = with_doors_changed(
                building, [AddOpening("door", Where(room.id, p.id)) for p in passages[:1]], rng
            )
    return building


def with_entry(building: Building, name: str, entry: Entry, rng: Random) -> Building:
    """The building with a door into a new room from the one that it is to open from."""
    room, held = building.room(name), building.contents(name)
    joined = {other.id for other in building.rooms_joined_to(room)}
    is_secret = building.brief.kind(room.kind).secret
    if entry.only and (held.stairs or joined - {entry.room.id} or (is_secret and held.doors)):
        way = held.doors[0].id if held.doors else "A stair"
        raise HousewrightError(
            f"{way} would {f'give {name} away' if entry.hidden else f'lead into {name} too'}."
        )
    if entry.hidden:
        gone: list[Opening | Furniture] = [*held.windows, *held.furniture]
        building = exchanged(building, {thing.id: None for thing in gone if not thing.pinned})
    if is_secret:
        return _with_secret_door(building, room, entry.room, rng)
    doors = [AddOpening("door", Where(name, entry.room.id))] * (entry.room.id not in joined)
    return with_doors_changed(building, doors, rng)


def _with_secret_door(building: Building, room: Room, host: Room, rng: Random) -> Building:
    storey = building.storey_of(room)
    busy, flights = busy_cells(building, storey), building.flight_cells(storey.level)
    edges = [edge for wall in walls_between(storey, room.id, host.id) for edge in wall.edges()]
    for edge in sorted(edges, key=lambda edge: not busy.isdisjoint(edge.beside())):
        before, within = sorted(edge.beside(), key=lambda cell: storey.room_at[cell].id == room.id)
        bare = storey.with_furniture(())
        if before not in flights and (
            door := secret_door(building, bare, before, Side.between(before, within), rng)
        ):
            return building.with_openings(
                {storey.level: [*storey.openings, replace(door, id=new_ids(building).next("door"))]}
            )
    raise HousewrightError(f"A secret door would have no room to open in {room.id}.")
