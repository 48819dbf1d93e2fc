"""Locks or hides a door, or all the ways into a room, and undoes that."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.openings.hanging import as_it_hangs
from housewright.editing.openings.siting import with_opening, without_openings
from housewright.editing.operations import stairs as stair_changes
from housewright.editing.operations.openings.fitting import Fitter, converted_within, opening_of, pairs_joined
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddOpening, Convert, Edit, Hide, Lock, Remove, Where
from housewright.model.geometry import Side
from housewright.model.plan import Ids
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair
from housewright.model.storey import Disguise, Opening, Room, Storey
from housewright.model.things import Thing, exchanged, pinned, things_in
from housewright.model.ways import rooms_reached, ways_of
from housewright.stages.features.secrets.doors import DISGUISES, LEAST_DISGUISED_M

MOST_NAMED = 4  # hidden rooms, in what is said of a change


class WaysIn(NamedTuple):
    """The ways by which one comes into a room from outside, and not those that only lead on from it."""

    doors: list[Opening]
    stairs: dict[str, Stair]  # by their ids


def new_lock(building: Building) -> str:
    """The id of a key that no door and no key has. In a heist, the repairs then put that key where it can be had."""
    locks = (way.lock for storey in building.storeys for way in storey.openings if way.lock)
    return Ids([*things_in(building), *locks]).next("key")


def refuse_disguise(building: Building, door: Opening) -> None:
    if door.secret and door.disguise != "wall" and door.span.length * building.cell < LEAST_DISGUISED_M:
        raise HousewrightError(
            f"A door that passes for a {door.disguise} must be {LEAST_DISGUISED_M:g} m wide, "
            "or nobody could get past it when it is open."
        )


def with_leaf(building: Building, name: str, widest: int | None = None) -> Building:
    """The building with a door in the place of an arch or an open stretch, in a wall if that was wider."""
    storey, way = opening_of(building, name)
    if way.has_leaf:
        return building
    if not way.passable:
        raise HousewrightError(f"{way.id} is no way through. That can be done only to a door.")
    fitter = Fitter(building, storey.level, way)
    for done, _ in fitter.each_of(converted_within(fitter, way, "door", widest)):
        return done
    raise fitter.refusal(f"{way.id} can't be given a door")


def with_lock(building: Building, name: str, lock: str | None) -> Building:
    storey, door = opening_of(building := with_leaf(building, name), name)
    return with_opening(building, storey.level, replace(door, lock=lock, pinned=True))


def _locked(building: Building, edit: Lock, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    if way.is_glazed:
        state = "is shut fast" if edit.locked else "opens"
        if way.opens != edit.locked:
            yield Trial(building, f"{way.id} {state} already")
        window = replace(way, opens=not edit.locked, pinned=True)
        yield Trial(
            with_opening(building, storey.level, window), f"{way.id} now {state}".replace("now is", "is now")
        )
    elif (way.lock is not None) == edit.locked:
        yield Trial(
            building, f"{way.id} {f'is locked with {way.lock} already' if way.lock else 'has no lock'}"
        )
    elif edit.locked:
        lock, lead = (
            new_lock(building),
            f"Locked {way.id}" if way.has_leaf else f"Made {way.id} a door, locked",
        )
        yield Trial(with_lock(building, way.id, lock), f"{lead} with {lock}")
    else:
        yield Trial(
            with_opening(building, storey.level, replace(way, lock=None, pinned=True)), f"Unlocked {way.id}"
        )


def made_secret(
    building: Building, name: str, disguise: Disguise | None, behind: str | None = None
) -> Building:
    """The building with a way made a secret door, which opens into the room that is `behind` it if it can."""
    storey, door = opening_of(building := with_leaf(building, name, widest=1), name)
    door = replace(as_it_hangs(building, storey, door), secret=True, disguise=disguise or door.disguise)
    refuse_disguise(building, door)
    plain = with_opening(building, storey.level, pinned(door))
    if door.disguise == "wall":
        return plain
    hidden = hidden_rooms(plain) | {behind}

    def rank(side: Side) -> tuple[bool, bool, bool]:
        """How well a side suits the door to swing toward, which leaves the disguise on the other."""
        host = storey.room_at.get(door.span.cells_on(side.opposite)[0])
        if not (host and host.indoors):
            return False, False, False
        suits = any(door.disguise in DISGUISES.get(kind, ()) for kind in lineage(host.kind))
        return host.id not in hidden, suits, side is door.swing

    swing, fitter = max(door.span.sides, key=rank), Fitter(building, storey.level, door)
    if not rank(swing)[0] and not all(cell in storey.room_at for cell in door.span.beside()):
        raise HousewrightError(
            f"{name} is seen from out of doors, where it can't pass for a {door.disguise}."
        )
    for done, _ in fitter.each_of([replace(door, swing=swing)], lambda each: each.swing is swing):
        return done
    raise fitter.refusal(f"{name} can't open away from a {door.disguise}")


def _hidden(building: Building, edit: Hide, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    if way.secret == edit.hidden and (not way.secret or edit.disguise in (None, way.disguise)):
        yield Trial(building, f"{way.id} is {'secret already' if way.secret else 'not secret'}")
    elif edit.hidden:
        done = made_secret(building, way.id, edit.disguise)
        looks = f" that passes for a {edit.disguise}" if edit.disguise else ""
        yield Trial(done, f"{way.id} is now a secret door{looks}{_what_it_hides(building, done)}")
    else:
        plain = replace(way, secret=False, disguise="wall", pinned=True)
        yield Trial(with_opening(building, storey.level, plain), f"{way.id} is no longer secret")


def _what_it_hides(before: Building, after: Building, but: str | None = None) -> str:
    rooms = sorted(hidden_rooms(after) - hidden_rooms(before) - {but})
    names = ", ".join(rooms) if len(rooms) <= MOST_NAMED else counted(len(rooms), "room")
    return f". That {'also ' * bool(but)}hides {names} from the players" if rooms else ""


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
    yield Trial(done, f"Hid {edit.id} behind {ways}{_what_it_hides(building, done, edit.id)}")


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


def _nearest_for_opening(building: Building, edit: Lock | Hide) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    if isinstance(edit, Hide) and edit.disguise:
        yield replace(edit, disguise=None)
    if way.is_window:
        yield Remove(way.id)
    for room in dict.fromkeys(storey.rooms_beside(way.span)):
        yield AddOpening("door", Where(room.id), secret=isinstance(edit, Hide), locked=isinstance(edit, Lock))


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
    (Lock, Opening): Operation(_locked, _nearest_for_opening),
    (Hide, Opening): Operation(_hidden, _nearest_for_opening),
    (Lock, Room): Operation(_room_locked, _nearest_for_room),
    (Hide, Room): Operation(_room_hidden, _nearest_for_room),
}
