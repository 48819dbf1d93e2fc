"""Keeps loot and keys that are there already where a thief can have them, and gives each lock its key."""

from collections.abc import Collection, Container, Iterable, Mapping
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from housewright.errors import DoesNotFit, shown
from housewright.heist.bitsets import flood
from housewright.heist.loot import Placement, by_appeal, spot_in
from housewright.heist.premises import Premises
from housewright.model.building import Building
from housewright.model.heist import Guard, Key, Loot, Place
from housewright.model.plan import Ids

Thing = TypeVar("Thing", Loot, Key)


def locks_of(building: Building) -> dict[str, str]:
    """The id of each locked door, with that of its key."""
    openings = (way for storey in building.storeys for way in storey.openings)
    return {way.id: way.lock for way in openings if way.has_leaf and way.lock is not None}


def reached_with(premises: Premises, origin: int, locks: Mapping[str, str], keys: Container[str]) -> int:
    """Returns, as bits, the floor from which a thief could take things, with the keys of some ids."""
    shut = {door for door, key in locks.items() if key not in keys}
    return flood(origin, premises.bits.without_doors(shut)) & premises.level_floor


def can_be_had(premises: Premises, at: Place, reached: int) -> bool:
    return bool(premises.bits.of(premises.board.within_reach(at)) & reached)


def within_reach(
    premises: Premises,
    stakes: Placement,
    origin: int,
    rng: Random,
    fixed: Collection[object] = (),
    sat_on: Collection[Place] = (),
) -> Placement:
    """The loot and the keys, each where it can be had with the keys that can be had first, and a key for every lock.

    The thief sets out from `origin`. A thing moves only if it must, and a pinned key only if no other will do. It
    raises `DoesNotFit` rather than move one that is `fixed`. Nothing is left at a place that a guard has `sat_on`.
    """
    bits, locks = premises.bits, stakes.locks
    taken = {*sat_on, *(thing.at for thing in stakes.loot), *(key.at for key in stakes.keys)}

    def is_had(thing: Loot | Key, reached: int) -> bool:
        return thing.at not in sat_on and can_be_had(premises, thing.at, reached)

    def brought(thing: Thing, reached: int) -> Thing:
        if is_had(thing, reached):
            return thing
        if thing in fixed:
            why = (
                "a locked door whose key can't be had first"
                if premises.board.within_reach(thing.at)
                else "furniture"
            )
            raise DoesNotFit(f"No thief could get at {shown(thing.name or 'the key')} there, behind {why}.")
        taken.add(at := premises.nearest(thing.at, (at for at in bits.places(reached) if at not in taken)))
        return replace(thing, at=at)

    given, found = {key.id: key for key in stakes.keys}, dict[str, Key]()
    ids = list(dict.fromkeys([*given, *locks.values()]))
    while waiting := [id for id in ids if id not in found]:
        reached = reached_with(premises, origin, locks, found)
        if had := {id: given[id] for id in waiting if id in given and is_had(given[id], reached)}:
            found |= had
            continue
        ways = premises.board.openings.items()
        met = {locks.get(door.id) for (here, _), door in ways if bits.holds(reached, here)}
        id = min(
            waiting,
            key=lambda id: (given.get(id) in fixed, id not in met, id in given and 1 + given[id].pinned),
        )
        doors = [door for door, lock in locks.items() if lock == id]
        key = given.get(id) or Key(
            id, hiding_place(premises, doors, reached, taken, rng), key_name(premises, doors)
        )
        found[id] = brought(key, reached)
    reached = reached_with(premises, origin, locks, found)
    return Placement(
        tuple(brought(piece, reached) for piece in stakes.loot), tuple(map(found.__getitem__, ids)), locks
    )


def hiding_place(
    premises: Premises, doors: Container[str], reached: int, taken: set[Place], rng: Random
) -> Place:
    """Returns a place for the key to some doors, or for loot, among those `reached`, and adds it to `taken`.

    It is in a room that has nothing else, away from the doors. If no room is open, it is on the ground near them.
    """
    board = premises.board
    ends = [here for (here, _), door in board.openings.items() if door.id in doors]
    busy = [board.room(place) for place in (*taken, *ends)]
    spaces = [space for space in by_appeal(premises, rng) if premises.bits.holds(reached, space.floor[0])]
    if spaces:
        space = min(spaces, key=lambda each: (each.access == "circulation" or each.hidden, each.room in busy))
        return spot_in(premises, space, taken, rng)
    free = [place for place in premises.bits.places(reached) if place not in taken and place not in ends]
    taken.add(place := premises.nearest(min(ends or free), free))
    return place


def key_name(premises: Premises, doors: Container[str]) -> str | None:
    """A name for the key to some doors, after the room that most of them lead into."""
    ends = (here for (here, _), door in premises.board.openings.items() if door.id in doors)
    spaces = [space for space in map(premises.space_at.get, ends) if space]
    inner = max(spaces, key=lambda s: (spaces.count(s), s.access != "circulation", s.depth), default=None)
    return f"{inner.label} key" if inner else None


def pinned_in(building: Building) -> tuple[Placement, tuple[Guard, ...]]:
    """What a new heist is to keep: the pinned loot, keys and guards, and the locks of pinned doors and pinned keys."""
    heist, locks = building.heist, locks_of(building)
    loot, keys, guards = (
        (_pinned(heist.loot), _pinned(heist.keys), _pinned(heist.guards)) if heist else ((), (), ())
    )
    doors = {way.id for storey in building.storeys for way in storey.openings if way.pinned}
    ids = {key.id for key in keys} | {lock for door, lock in locks.items() if door in doors}
    return Placement(loot, keys, {door: lock for door, lock in locks.items() if lock in ids}), guards


Pinnable = TypeVar("Pinnable", Loot, Key, Guard)


def _pinned(things: Iterable[Pinnable]) -> tuple[Pinnable, ...]:
    return tuple(thing for thing in things if thing.pinned)


def joined(premises: Premises, own: Placement, drawn: Placement, rng: Random) -> Placement:
    """The user's own loot, keys and locks, with as many of those newly drawn as make up the number and go with them."""
    places = {*(piece.at for piece in own.loot), *(key.at for key in own.keys)}
    has_prize, names = any(piece.prize for piece in own.loot), {piece.name for piece in own.loot}
    loot = [
        p for p in drawn.loot if p.at not in places and p.name not in names and not (p.prize and has_prize)
    ]
    loot = [*own.loot, *loot[: max(len(drawn.loot) - len(own.loot), not has_prize)]]
    settled = {way.id for storey in premises.building.storeys for way in storey.openings if way.pinned}
    keys, locks = list(own.keys), dict(own.locks)
    ids = Ids([*locks.values(), *(key.id for key in keys)])
    for key in drawn.keys:
        doors = [door for door, lock in drawn.locks.items() if lock == key.id]
        if len(set(locks.values())) < len(drawn.keys) and not any(d in settled or d in locks for d in doors):
            trial = replace(key, id=ids.next("key"))
            more = Placement(tuple(loot), (*keys, trial), locks | dict.fromkeys(doors, trial.id))
            if within_reach(premises, more, premises.street, rng).keys[: len(own.keys)] == own.keys:
                keys, locks = list(more.keys), more.locks
    return within_reach(premises, Placement(tuple(loot), tuple(keys), locks), premises.street, rng)
