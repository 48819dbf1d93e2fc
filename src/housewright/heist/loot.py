"""Where the loot lies, which rooms are locked, and where their keys are."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec import Struct

from housewright import data
from housewright.errors import HousewrightError, suggestion
from housewright.heist.bitsets import flood
from housewright.heist.capacity import Challenge
from housewright.heist.premises import HeistRoom, Premises
from housewright.heist.search import HeistLeg, legs_of
from housewright.model.geometry import neighbours
from housewright.model.heist import Key, Loot, Place
from housewright.model.room_names import lineage

VALUE_SPREAD = 0.25  # either side of the listed value
PRIZE_CHOICES = 3  # the prize lies in the deepest of so many likely rooms
ROOMS_PER_LOCK = 5

# The weights of a room's appeal as a place for loot.
PRIVACY = {"circulation": 0.02, "outside": 0.5, "shared": 1.0, "private": 2.0, "closet": 2.0}
DEAD_END = 2.0  # how much likelier a room with one way in is to hold loot
SAMENESS = 1.5  # the power by which appeal falls with each further room of the same hoard


class Hoard(Struct, frozen=True, forbid_unknown_fields=True):
    """The loot of some kinds of room, by name with its value, and how strongly those rooms attract loot."""

    appeal: float
    loot: dict[str, int]
    prizes: dict[str, int]
    rooms: tuple[str, ...] = ()


class LootTable(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of loot.toml: the furniture that holds things, the guards' names, and the hoards."""

    holders: tuple[str, ...]
    guards: tuple[str, ...]
    outside_guard: str
    secret: Hoard
    hoards: tuple[Hoard, ...]

    def hoard(self, space: HeistRoom) -> Hoard:
        if _is_cache(space):
            return self.secret
        suited = (hoard for kind in lineage(space.room.kind) for hoard in self.hoards if kind in hoard.rooms)
        return next(suited, self.hoards[-1])


def _is_cache(space: HeistRoom) -> bool:
    """Whether a room is a secret one that things are kept in, and not a secret way or a vault."""
    return space.hidden and space.access != "circulation" and space.room.kind != "vault"


@cache
def loot_table() -> LootTable:
    return data.read("loot.toml", LootTable)


class Placement(NamedTuple):
    loot: tuple[Loot, ...]
    keys: tuple[Key, ...]
    locks: dict[str, str]  # the id of each locked door, with that of its key

    def legs(self, premises: Premises, start: Place) -> tuple[list[HeistLeg], list[int]]:
        """Returns the legs of the thief's way from the start to every thing and out, and their lengths."""
        return legs_of(premises.bits, [*self.keys, *self.loot], self.locks, start, premises.level_floor)


def place_loot(premises: Premises, challenge: Challenge, rng: Random) -> Placement:
    spaces = by_appeal(premises, rng)
    prize = _prize_space(premises, spaces)
    spaces.sort(key=lambda space: (space.room.kind != "vault", space is not prize))
    count = min(max(round(len(spaces) / challenge.rooms_per_loot), challenge.loot[0]), challenge.loot[1])
    locks = min(challenge.locks, max(len(spaces) // ROOMS_PER_LOCK, 1))
    kept = _lock_up(premises, spaces, count, locks, challenge.chained, rng)
    needed = dict.fromkeys([prize, *kept, *filter(_is_cache, spaces)])
    looted = list(dict.fromkeys([*needed, *spaces]))[: max(count, min(len(needed), challenge.loot[1]))]
    taken: set[Place] = set()
    loot: list[Loot] = []
    for space in looted:
        loot.append(loot_for(premises, spot_in(premises, space, taken, rng), loot, not loot, rng))
    keys, locked = [], dict[str, str]()
    for number, (space, keeper) in enumerate(kept.items(), 1):
        name = _key_name(space, list(kept))
        keys.append(Key(f"key-{number}", spot_in(premises, keeper, taken, rng), name))
        locked |= {door.id: keys[-1].id for door in premises.doors(space)}
    return Placement(tuple(loot), tuple(keys), locked)


def by_appeal(premises: Premises, rng: Random) -> list[HeistRoom]:
    """Returns the rooms in a weighted shuffle: deep, private and dead-end ones early, but not all the bedrooms."""
    waits: dict[HeistRoom, float] = {}
    alike: Counter[int] = Counter()
    for space in sorted(premises.spaces, key=lambda space: -space.depth):
        hoard = loot_table().hoard(space)
        alike[id(hoard)] += 1
        appeal = hoard.appeal * PRIVACY[space.access] * space.depth / alike[id(hoard)] ** SAMENESS
        waits[space] = rng.expovariate(appeal * (DEAD_END if len(space.beyond) == 1 else 1))
    return sorted(waits, key=waits.__getitem__)


def _prize_space(premises: Premises, spaces: Sequence[HeistRoom]) -> HeistRoom:
    wanted = premises.building.brief.prize_room
    if wanted is None:
        vaults = [space for space in spaces if space.room.kind == "vault"]
        lockable = [space for space in spaces[:PRIZE_CHOICES] if premises.doors(space) or _is_cache(space)]
        return max(vaults or lockable or spaces[:1], key=lambda space: space.depth)
    rooms = [room for storey in premises.building.storeys for room in storey.rooms if not room.void]
    names = {room.id: [name for name in (room.id, room.name, room.kind) if name] for room in rooms}
    ids = {id for id, known in names.items() if wanted.strip().casefold() in map(str.casefold, known)}
    if not ids:
        choices = {name for room in rooms for name in (room.name, room.kind) if name}
        if any(letter.isdigit() for letter in wanted):
            choices |= names.keys()
        raise HousewrightError(
            f"prize_room is {wanted!r}, and this building has no such room. {suggestion(wanted, choices)}"
        )
    for space in spaces:
        if space.room.id in ids:
            return space
    raise HousewrightError(f"prize_room is {wanted!r}, which has no floor to walk to. Name another room.")


def _lock_up(
    premises: Premises, spaces: list[HeistRoom], looted: int, most: int, chained: bool, rng: Random
) -> dict[HeistRoom, HeistRoom]:
    """Returns the rooms to lock, each with the room of its key. They can be opened from the last to the first."""
    locked: list[HeistRoom] = []
    for space in spaces:
        if len(locked) == most:
            break
        inner = None not in space.beyond or space is spaces[0]
        apart = set(space.beyond).isdisjoint(locked)  # as a door has one lock
        lockable = (
            inner
            and apart
            and space.access != "circulation"
            and not _is_cache(space)
            and premises.doors(space)
        )
        if lockable and _open_with(premises, [*locked, space]):
            locked.append(space)
    kept: dict[HeistRoom, HeistRoom] = {}
    for index, space in enumerate(locked):
        open_then = _open_with(premises, locked[: index + 1])
        if chained and index == 0 and (strong := [other for other in open_then if other in locked]):
            kept[space] = rng.choice(strong)
            continue
        busy = {*spaces[:looted], *locked, *kept.values(), *space.beyond}
        kept[space] = min(
            open_then, key=lambda other: (other.access == "circulation", other in busy, spaces.index(other))
        )
    return kept


def _open_with(premises: Premises, locked: list[HeistRoom]) -> list[HeistRoom]:
    """The rooms that can be walked right through while some are locked."""
    bits = premises.bits
    shut = {door.id for space in locked for door in premises.doors(space)}
    reached = flood(premises.street, bits.without_doors(shut), premises.open_floor)
    return [space for space in premises.spaces if all(bits.holds(reached, door) for door, _ in space.exits)]


def spot_in(premises: Premises, space: HeistRoom, taken: set[Place], rng: Random) -> Place:
    """Returns the best place for a thing in a room, and adds it to `taken`."""
    taken.add(spot := spots_in(premises, space, taken, rng)[0])
    return spot


def spots_in(premises: Premises, space: HeistRoom, taken: set[Place], rng: Random) -> list[Place]:
    """Returns a room's places for a thing: on the best furniture, then in far corners, and last those `taken`."""
    board, holders, floor = premises.board, loot_table().holders, set(space.floor)

    def rank(place: Place) -> tuple[bool, bool]:
        return place in taken, any((place[0], *cell) in board.flights for cell in neighbours(place[1:]))

    shelved = [
        (holders.index(piece.kind), place)
        for piece in board.storeys[space.level].furniture
        if piece.kind in holders
        for place in ((space.level, x, y) for x, y in piece.rect.cells())
        if board.room(place) is space.room and not floor.isdisjoint(board.within_reach(place))
    ]
    spots = [place for _, place in sorted(shelved, key=lambda entry: (entry[0], rng.random()))]
    spots += sorted(space.floor, key=lambda place: (len(board.moves[place]), -premises.depth[place]))
    return sorted(spots, key=rank)


def loot_for(premises: Premises, at: Place, laid: Sequence[Loot], prize: bool, rng: Random) -> Loot:
    """Returns a piece of loot that suits the room of a place, and is unlike those `laid` already if it can be."""
    room = premises.board.room(at)
    space = next((space for space in premises.spaces if space.room is room), None)
    hoard, used = (
        loot_table().hoard(space) if space else loot_table().hoards[-1],
        {piece.name for piece in laid},
    )
    values = hoard.prizes if prize else hoard.loot
    name = rng.choice([name for name in values if name not in used] or list(values))
    value = 5 * round(values[name] * rng.uniform(1 - VALUE_SPREAD, 1 + VALUE_SPREAD) / 5)
    if not prize:
        return Loot(at, value, name)
    return Loot(at, value, (premises.building.brief.prize or "").strip() or name, prize=True)


def _key_name(space: HeistRoom, locked: list[HeistRoom]) -> str:
    alike = [other for other in locked if other.label == space.label]
    return f"{space.label} key" + (f" {alike.index(space) + 1}" if len(alike) > 1 else "")
