"""Locks or hides all the ways into a room at once, and undoes that."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.openings.changes import with_opening, without_openings
from housewright.editing.operations import stairs as stair_changes
from housewright.editing.operations.openings.fitting import pairs_joined
from housewright.editing.operations.openings.securing import made_secret, new_lock, what_it_hides, with_lock
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Convert, Edit, Hide, Lock
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import Thing, exchanged, things_in
from housewright.model.ways import rooms_reached, ways_of


class WaysIn(NamedTuple):
    """The ways by which one comes into a room from outside, and not those that only lead on from it."""

    doors: list[Opening]
    stairs: dict[str, Stair]  # by their ids


def _ways_into(building: Building, room: str) -> WaysIn:
    storey, held = building.storey_of(room), building.contents(room)
    outside = rooms_reached(way for way in ways_of(building) if room not in way.rooms) | {OUTSIDE}
    doors = [
        w for w in held.doors if any(room in pair and pair & outside for pair in pairs_joined(storey, w))
    ]
    stairs = {
        name: stair
        for name, at in things_in(building).items()
        if isinstance(stair := at.thing, Stair) and stair in held.stairs
        if _beyond(building, stair, storey) in outside
    }
    if not (doors or stairs):
        raise HousewrightError(f"{room} has no way in.")
    return WaysIn(doors, stairs)


def _beyond(building: Building, stair: Stair, storey: Storey) -> str:
    """The id of the room at the end of a stair that is not on one storey."""
    level = stair.levels[stair.levels[0] == storey.level]
    room = building.room_at(*stair.end_on(level), level)
    return room.id if room else OUTSIDE


def _with_one_way_each(building: Building, room: str) -> Building:
    """The building with a room's open stretches walled up, but for the widest to each neighbour."""
    storey, seen, spare = building.storey_of(room), set[frozenset[str]](), []
    for way in sorted(_ways_into(building, room).doors, key=lambda way: (way.is_wall_less, -way.span.length)):
        if way.is_wall_less and pairs_joined(storey, way) <= seen:
            spare.append(way.id)
        seen |= pairs_joined(storey, way)
    return without_openings(building, storey.level, *spare)


def _room_locked(building: Building, edit: Lock, rng: Random) -> Iterator[Trial]:
    (doors, stairs), level = _ways_into(building, edit.id), building.storey_of(edit.id).level
    if not edit.locked:
        unlocked = [replace(door, lock=None, pinned=True) for door in doors if door.lock is not None]
        said = f"Unlocked {', '.join(door.id for door in unlocked)}" if unlocked else f"{edit.id} has no lock"
        yield Trial(with_opening(building, level, *unlocked), said)
        return
    if not doors:
        raise HousewrightError(
            f"{edit.id} is reached only by {' and '.join(stairs)}, and only a door has a lock."
        )
    lock = next((door.lock for door in doors if door.lock), None) or new_lock(building)
    done = _with_one_way_each(building, edit.id)
    names = [door.id for door in _ways_into(done, edit.id).doors if door.lock is None]
    for name in names:
        done = with_lock(done, name, lock)
    shut = [replace(way, opens=False, pinned=True) for way in done.contents(edit.id).windows if way.opens]
    said = f"Locked {', '.join(names)} with {lock}" if names else f"The doors of {edit.id} are locked already"
    said += "".join(f", and shut {window.id} fast" for window in shut)
    said += f". One can still come in by {' and '.join(stairs)}, which can't be locked" if stairs else ""
    yield Trial(with_opening(done, level, *shut), said)


def _room_hidden(building: Building, edit: Hide, rng: Random) -> Iterator[Trial]:
    if (edit.id in hidden_rooms(building)) == edit.hidden and not edit.disguise:
        yield Trial(building, f"{edit.id} is {'hidden already' if edit.hidden else 'not hidden'}")
    if not edit.hidden:
        yield _revealed(building, edit.id)
        return
    done = _with_one_way_each(building, edit.id)
    doors, stairs = _ways_into(done, edit.id)
    for door in doors:
        is_inner = not any(OUTSIDE in pair for pair in pairs_joined(done.storey_of(edit.id), door))
        done = made_secret(done, door.id, edit.disguise if is_inner else None, edit.id)
    for name in stairs:
        done = _under_a_trapdoor(done, name, edit.id, rng)
    ways = ", ".join([*(door.id for door in doors), *(f"a trapdoor over {name}" for name in stairs)])
    yield Trial(done, f"Hid {edit.id} behind {ways}{what_it_hides(building, done, edit.id)}")


def _under_a_trapdoor(building: Building, name: str, room: str, rng: Random) -> Building:
    """The building with a stair into a room made secret, for which it may have to be rebuilt."""
    for trial in stair_changes.OPERATIONS[Hide, Stair].trials(building, Hide(name), rng):
        return trial.building
    raise HousewrightError(f"{name} leads into {room}, and no trapdoor can close it.")


def _revealed(building: Building, room: str) -> Trial:
    doors, stairs = _ways_into(building, room)
    changes: dict[str, Thing | None] = {
        door.id: replace(door, secret=False, disguise="wall", pinned=True) for door in doors if door.secret
    }
    changes |= {name: replace(s, secret=False, pinned=True) for name, s in stairs.items() if s.secret}
    if room in hidden_rooms(done := exchanged(building, changes)):
        raise HousewrightError(f"{room} lies behind another hidden room.")
    return Trial(done, f"{room} is no longer hidden, as {' and '.join(changes)} can be seen")


def _nearest_for_room(building: Building, edit: Lock | Hide) -> Iterator[Edit]:
    storey, (doors, stairs) = building.storey_of(edit.id), _ways_into(building, edit.id)
    if isinstance(edit, Hide):
        if edit.disguise:
            yield replace(edit, disguise=None)
        if not edit.hidden:
            yield from (Hide(room.id, False) for room in building.rooms_joined_to(edit.id))
        yield from (Convert(name, "ladder") for name in stairs)
    else:
        rooms = (_beyond(building, stair, storey) for stair in stairs.values())
        yield from (Lock(room) for room in rooms if room)
        yield Hide(edit.id)
    yield from (replace(edit, id=door.id) for door in doors)


OPERATIONS: Operations = {
    (Lock, Room): Operation(_room_locked, _nearest_for_room),
    (Hide, Room): Operation(_room_hidden, _nearest_for_room),
}
