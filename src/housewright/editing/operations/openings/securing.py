"""Locks or hides a door, and undoes that."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.openings.changes import with_opening
from housewright.editing.openings.hanging import as_it_hangs
from housewright.editing.operations.openings.fitting import Fitter, converted_within, opening_of
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import AddOpening, Edit, Hide, Lock, Remove, Where
from housewright.model.geometry import Side
from housewright.model.plan import Ids
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Disguise, Opening
from housewright.model.things import exchanged, pinned, things_in
from housewright.stages.features.secrets.doors import DISGUISES, LEAST_DISGUISED_M

MOST_NAMED = 4  # hidden rooms, in what is said of a change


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
        if way.opens != edit.locked:
            yield Trial(building, f"{way.id} {'is shut fast' if edit.locked else 'opens'} already")
        said = f"{way.id} {'is now shut fast' if edit.locked else 'now opens'}"
        yield Trial(exchanged(building, {way.id: replace(way, opens=not edit.locked, pinned=True)}), said)
    elif (way.lock is not None) == edit.locked:
        yield Trial(
            building, f"{way.id} {f'is locked with {way.lock} already' if way.lock else 'has no lock'}"
        )
    elif edit.locked:
        lock = new_lock(building)
        lead = f"Locked {way.id}" if way.has_leaf else f"Made {way.id} a door, locked"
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
        yield Trial(done, f"{way.id} is now a secret door{looks}{what_it_hides(building, done)}")
    else:
        plain = replace(way, secret=False, disguise="wall", pinned=True)
        yield Trial(with_opening(building, storey.level, plain), f"{way.id} is no longer secret")


def what_it_hides(before: Building, after: Building, but: str | None = None) -> str:
    rooms = sorted(hidden_rooms(after) - hidden_rooms(before) - {but})
    names = ", ".join(rooms) if len(rooms) <= MOST_NAMED else counted(len(rooms), "room")
    return f". That {'also ' * bool(but)}hides {names} from the players" if rooms else ""


def _nearest_for_opening(building: Building, edit: Lock | Hide) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    if isinstance(edit, Hide) and edit.disguise:
        yield replace(edit, disguise=None)
    if way.is_window:
        yield Remove(way.id)
    for room in dict.fromkeys(storey.rooms_beside(way.span)):
        yield AddOpening("door", Where(room.id), secret=isinstance(edit, Hide), locked=isinstance(edit, Lock))


OPERATIONS: Operations = {
    (Lock, Opening): Operation(_locked, _nearest_for_opening),
    (Hide, Opening): Operation(_hidden, _nearest_for_opening),
}
