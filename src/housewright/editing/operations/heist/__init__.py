"""Changes to loot, keys and guards. The repairs then prove the heist again."""

from collections.abc import Iterator
from itertools import islice, takewhile
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.heist.siting import GuardPlaces, LootPlaces
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted, shown
from housewright.heist.capacity import challenges, difficulty_of
from housewright.heist.loot import by_appeal, loot_for, loot_table
from housewright.heist.rerouting import round_about
from housewright.heist.stakes import key_name, locks_of
from housewright.model.building import Building
from housewright.model.edits import (
    ANYWHERE,
    AddGuard,
    AddKey,
    AddLoot,
    Edit,
    Move,
    Remove,
    Revalue,
    Turn,
    Where,
)
from housewright.model.heist import MAX_THINGS, MAX_VALUE, Guard, Heist, Key, Loot, Place
from housewright.model.limits import MAX_GUARDS
from housewright.model.plan import Ids
from housewright.model.storey import Opening, Room
from housewright.model.things import exchanged, new_ids, pinned, things_in

MOST_PLACES = 2  # that are tried for one thing
ROUNDS = 4  # that are tried for a guard at each
LOOK_TURNS = 3  # for which a guard who is turned in mid-stride stops to look


def _loot_added(building: Building, edit: AddLoot, rng: Random) -> Iterator[Trial]:
    sites = LootPlaces(building)
    heist = _with_room_for_a_thing(sites.heist)
    _refuse_a_wrong_value(edit.value or 0)
    others = tuple(replace(piece, prize=False) for piece in heist.loot) if edit.prize else heist.loot
    for at in islice(sites.places(edit.where, None, "Loot", rng), MOST_PLACES):
        usual = loot_for(sites.premises, at, heist.loot, edit.prize, rng)
        value = usual.value if edit.value is None else edit.value
        loot = Loot(at, value, edit.name or usual.name, edit.prize, pinned=True)
        changed = replace(building, heist=replace(heist, loot=(*others, loot)))
        id = next(id for id, found in things_in(changed).items() if found.thing is loot)
        said = f"Added {id}, {shown(loot.name)} worth {value:,}, {_at(building, at)}"
        yield Trial(changed, said + _begun(building, "this as its only loot"))


def _revalued(building: Building, edit: Revalue, rng: Random) -> Iterator[Trial]:
    _refuse_a_wrong_value(edit.value)
    loot = things_in(building)[edit.id].thing
    assert isinstance(loot, Loot)
    changed = exchanged(building, {edit.id: replace(loot, value=edit.value, pinned=True)})
    yield Trial(changed, f"{edit.id}, {shown(loot.name)}, is worth {edit.value:,}")


def _refuse_a_wrong_value(value: int) -> None:
    if not 0 <= value <= MAX_VALUE:
        raise HousewrightError(f"Loot is worth from 0 to {MAX_VALUE:,}.")


def _key_added(building: Building, edit: AddKey, rng: Random) -> Iterator[Trial]:
    locked, doors, id = _locked(building, edit, rng)
    sites = LootPlaces(locked, id)
    old = next((key for key in sites.heist.keys if key.id == id), None)
    if old and edit.where == ANYWHERE and not edit.name:
        yield Trial(building, f"{id} opens {doors[0]} already, and is {_at(building, old.at)}")
        return
    heist = sites.heist if old else _with_room_for_a_thing(sites.heist)
    name = edit.name or (old.name if old else key_name(sites.premises, doors))
    for at in islice(sites.places(edit.where, old.at if old else None, "The key", rng), MOST_PLACES):
        new = Key(id, at, name, pinned=True)
        keys = tuple(new if key is old else key for key in heist.keys) if old else (*heist.keys, new)
        said = f"{'Put' if old else 'Added'} {id} {_at(building, at)}. It opens {', '.join(doors)}"
        yield Trial(
            replace(locked, heist=replace(heist, keys=keys)), said + _begun(building, "one piece of loot")
        )


def _locked(building: Building, edit: AddKey, rng: Random) -> tuple[Building, list[str], str]:
    """The building with the doors locked that a new key is to open, with their ids and that of the key."""
    locks, things = locks_of(building), things_in(building)
    if edit.door is None:
        doors = _doors_to_lock(building, edit.where, rng)
    elif isinstance(thing := things[edit.door].thing, Room):
        doors = [way for way in building.contents(thing).doors if way.has_leaf]
    else:
        doors = [thing] if isinstance(thing, Opening) and thing.has_leaf else []
    if not doors:
        raise HousewrightError(f"A key opens a door, and {edit.door or 'the building'} has no door to lock.")
    id = doors[0].lock or Ids([*things, *locks.values()]).next("key")
    locked = exchanged(
        building, {door.id: replace(door, lock=id, pinned=True) for door in doors if door.lock != id}
    )
    return locked, [door for door, lock in locks_of(locked).items() if lock == id], id


def _doors_to_lock(building: Building, where: Where, rng: Random) -> list[Opening]:
    """A door whose lock has no key, or else the doors of the room best worth locking, other than the key's own."""
    sites = LootPlaces(building)
    premises, keys = sites.premises, {key.id for key in sites.heist.keys}
    doors = [door for door in premises.board.openings.values() if door.has_leaf]
    if keyless := [door for door in doors if door.lock is not None and door.lock not in keys]:
        return keyless[:1]
    own = premises.board.room(next(sites.places(where, None, "The key", rng))) if where != ANYWHERE else None
    looted = [premises.board.room(piece.at) for piece in sites.heist.loot]
    spaces = [space for space in by_appeal(premises, rng) if space.room is not own and not space.hidden]
    spaces.sort(key=lambda space: (len(space.beyond) > 1, space.room not in looted))
    unlocked = (ways for ways in map(premises.doors, spaces) if all(way.lock is None for way in ways))
    return next(filter(None, unlocked), [door for door in doors if door.lock is None][:1])


def _guard_added(building: Building, edit: AddGuard, rng: Random) -> Iterator[Trial]:
    posts = GuardPlaces(building)
    heist = posts.heist
    if len(heist.guards) >= MAX_GUARDS:
        raise HousewrightError(
            f"The heist has {len(heist.guards)} guards, which is the most that it may have."
        )
    names = (name for name in loot_table().guards if all(name != guard.name for guard in heist.guards))
    id, name = new_ids(building).next("guard"), edit.name or next(names, None)
    for guard in _rounds(posts, Guard(id, (), name), edit.where, rng):
        said = f"Added {id}{f', {shown(name)},' * bool(name)} {_at(building, guard.route[0][:3])}"
        changed = replace(building, heist=replace(heist, guards=(*heist.guards, guard), solution=()))
        yield Trial(changed, said + _begun(building, "one piece of loot"))


def _rounds(posts: GuardPlaces, guard: Guard, where: Where, rng: Random) -> Iterator[Guard]:
    """Yields a guard on new rounds about a place, with longer pauses in each, which leave a thief more time."""
    challenge, home = challenges()[difficulty_of(posts.building)], guard.route[0][:3] if guard.route else None
    for place in islice(posts.places(where, home, guard.id if home else "A guard", rng), MOST_PLACES):
        for draw in range(ROUNDS):
            route = round_about(posts.premises, place, challenge.lingering(draw), rng)
            yield replace(guard, route=route, pinned=True)


def _moved(building: Building, edit: Move, rng: Random) -> Iterator[Trial]:
    thing, sites, where, home = _move_of(building, edit)
    if isinstance(sites, GuardPlaces) and isinstance(thing, Guard):
        for guard in _rounds(sites, thing, where, rng):
            said = f"{edit.id} now starts {_at(building, guard.route[0][:3])}, on a new round"
            yield Trial(_unproved(exchanged(building, {edit.id: guard})), said)
    elif isinstance(thing, Loot | Key):
        for at in islice(sites.places(where, home, edit.id, rng), MOST_PLACES):
            moved = exchanged(building, {edit.id: replace(thing, at=at, pinned=True)})
            yield Trial(moved, f"{edit.id} is {'already' if at == home else 'now'} {_at(building, at)}")


def _move_of(building: Building, edit: Move) -> tuple[object, LootPlaces, Where, Place]:
    """What a move is of, the places that it may have, where it is to go, and where it is."""
    thing, level, (x, y) = things_in(building)[edit.id]
    sites = (
        GuardPlaces(building, thing.id)
        if isinstance(thing, Guard)
        else LootPlaces(building, thing.id if isinstance(thing, Key) else None)
    )
    dx, dy = edit.toward.steps(edit.cells) if edit.toward else (0, 0)
    where = Where(level=level, cell=(x + dx, y + dy)) if edit.toward else edit.to
    return thing, sites, where, (level, x, y)


def _turned(building: Building, edit: Turn, rng: Random) -> Iterator[Trial]:
    guard = things_in(building)[edit.id].thing
    if not isinstance(guard, Guard):
        yield Trial(building, f"{edit.id} has no front, and is the same any way round")
        return
    level, x, y, faces = guard.route[0]
    facing = edit.facing or faces.turned(edit.quarters)
    pause = len(list(takewhile(lambda pose: pose[:3] == (level, x, y), guard.route)))
    looks = ((level, x, y, facing),) * (pause if pause > 1 or len(guard.route) == 1 else LOOK_TURNS)
    turned = pinned(guard if facing is faces else replace(guard, route=(*looks, *guard.route[pause:])))
    changed = exchanged(building, {edit.id: turned})
    said = f"{edit.id} faces {facing} at the start of their round"
    yield Trial(changed if facing is faces else _unproved(changed), said)


def _removed(building: Building, edit: Remove, rng: Random) -> Iterator[Trial]:
    thing, heist = things_in(building)[edit.id].thing, building.heist
    assert heist
    if isinstance(thing, Loot) and len(heist.loot) == 1:
        yield _ended(building, heist, edit.id)
        return
    changed, said = exchanged(building, {edit.id: None}), f"Removed {edit.id}"
    if isinstance(thing, Key):
        locks = locks_of(building)
        doors = [door for door, lock in locks.items() if lock == thing.id]
        changed = changed.with_locks({door: lock for door, lock in locks.items() if door not in doors})
        said += f", and unlocked {', '.join(doors)}" * bool(doors)
    yield Trial(_unproved(changed), said)


def _ended(building: Building, heist: Heist, loot: str) -> Trial:
    """The building without its heist, once its last loot is taken out. Only pinned doors stay locked."""
    own = [key.id for key in heist.keys if key.pinned] + [each.id for each in heist.guards if each.pinned]
    if own:
        raise HousewrightError(
            f"{loot} is the last loot, and the heist would end with it, but {own[0]} is pinned. "
            f"Add other loot first, or remove {' and '.join(own)}."
        )
    doors = (way for storey in building.storeys for way in storey.openings if way.pinned)
    ended = building.with_locks({door.id: door.lock for door in doors if door.lock is not None})
    seeds = {stage: seed for stage, seed in building.brief.seeds.items() if stage != "heist"}
    gone = f"{counted(len(heist.guards), 'guard')} and {counted(len(heist.keys), 'key')}"
    return Trial(
        replace(ended, heist=None, brief=replace(building.brief, heist=None, seeds=seeds)),
        f"Removed {loot}. It was the last loot, so the heist has ended, with its {gone}",
    )


def _unproved(building: Building) -> Building:
    assert building.heist
    return replace(building, heist=replace(building.heist, solution=()))


def _with_room_for_a_thing(heist: Heist) -> Heist:
    if len(heist.loot) + len(heist.keys) >= MAX_THINGS:
        raise HousewrightError(
            f"The heist has {MAX_THINGS} pieces of loot and keys, which is the most that it may have."
        )
    return heist


def _at(building: Building, place: Place) -> str:
    level, x, y = place
    room = building.room_at(x, y, level)
    return f"{f'in {room.id}' if room else 'outside'}, at {x},{y}"


def _begun(building: Building, loot: str) -> str:
    return "" if building.heist else f". The building had no heist, so it now has a small one, with {loot}"


def _near_addition(building: Building, edit: AddLoot | AddKey | AddGuard) -> Iterator[Edit]:
    if isinstance(edit, AddKey):
        locked, _, id = _locked(building, edit, Random(0))
        sites = LootPlaces(locked, id)
    else:
        sites = GuardPlaces(building) if isinstance(edit, AddGuard) else LootPlaces(building)
    if isinstance(edit, AddLoot) and edit.value is not None and not 0 <= edit.value <= MAX_VALUE:
        yield replace(edit, value=min(max(edit.value, 0), MAX_VALUE))
    yield from (replace(edit, where=where) for where in sites.others(edit.where, None))


def _near_value(building: Building, edit: Revalue) -> Iterator[Edit]:
    yield replace(edit, value=min(max(edit.value, 0), MAX_VALUE))


def _near_move(building: Building, edit: Move) -> Iterator[Edit]:
    _, sites, where, home = _move_of(building, edit)
    yield from (Move(edit.id, other) for other in sites.others(where, home))


def _near_turn(building: Building, edit: Turn) -> Iterator[Edit]:
    yield from (Turn(edit.id, quarters=quarters) for quarters in (1, 2, 3))


def _near_removal(building: Building, edit: Remove) -> Iterator[Edit]:
    yield Move(edit.id)


OPERATIONS: Operations = {
    (AddLoot, None): Operation(_loot_added, _near_addition),
    (Revalue, Loot): Operation(_revalued, _near_value),
    (AddKey, None): Operation(_key_added, _near_addition),
    (AddGuard, None): Operation(_guard_added, _near_addition),
    **{(Move, sort): Operation(_moved, _near_move) for sort in (Loot, Key, Guard)},
    **{(Turn, sort): Operation(_turned, _near_turn) for sort in (Loot, Key, Guard)},
    **{(Remove, sort): Operation(_removed, _near_removal) for sort in (Loot, Key, Guard)},
}
