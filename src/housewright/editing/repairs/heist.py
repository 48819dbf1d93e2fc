"""Mends a heist, and proves it again."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Follower, Mending, Repair
from housewright.errors import DoesNotFit, HousewrightError
from housewright.heist.capacity import refuse_too_large_a_building
from housewright.heist.repair import fitted, premises_of, proved
from housewright.heist.stakes import locks_of
from housewright.model.building import Building
from housewright.model.geometry import steps_between
from housewright.model.heist import MAX_THINGS, MAX_TURNS, Guard, Heist, Key, Loot, Place
from housewright.model.limits import MAX_GUARDS
from housewright.model.plan import Ids
from housewright.model.things import things_in

Thing = TypeVar("Thing", Loot, Key)
Numbered = TypeVar("Numbered", Key, Guard)

RULES = (
    "heist-place", "heist-start", "heist-loot", "heist-sat-on", "heist-unreachable", "heist-route", "heist-solution",
    "lock", "limits", "duplicate-id",
)  # fmt: skip


def _followed(building: Building, mending: Mending) -> Building:
    """The building without the keys whose last locks have gone, and with its loot and keys still in their rooms."""
    heist, before = building.heist, mending.before
    if heist is None or before.heist is None or mending.by_hand:
        return building
    unlocked = set(locks_of(before).values()) - set(locks_of(building).values())
    old = {*before.heist.loot, *before.heist.keys}

    def housed(thing: Thing) -> Thing:
        return replace(thing, at=_in_its_room(building, before, thing.at)) if thing in old else thing

    keys = tuple(housed(key) for key in heist.keys if key.id not in unlocked or key.id in mending.held)
    followed = replace(heist, loot=tuple(map(housed, heist.loot)), keys=keys)
    return building if followed == heist else replace(building, heist=followed)


def _in_its_room(building: Building, before: Building, at: Place) -> Place:
    """The place for a thing that a wall has passed over, that a stair now covers, or whose room has gone."""
    level, x, y = at
    was, now = (each.over(level - 1).room_at.get((x, y)) for each in (before, building))
    on_a_stair = (x, y) in building.flight_cells(level) - before.flight_cells(level)
    is_cut_off = now is not None and not now.void and all(now.id != room.id for room in before.rooms)
    if was is None or (not on_a_stair and (is_cut_off or (now and now.id == was.id))):
        return at
    floored = [(storey, room) for storey in building.storeys for room in storey.rooms if not room.void]
    own = [(storey, room) for storey, room in floored if room.id == was.id]
    if now and not now.void and not (own or on_a_stair):
        return at
    taken = {(s.level, *cell) for s in building.storeys for cell in building.flight_cells(s.level)}
    taken.update((s.level, *cell) for s in building.storeys for cell in s.blocked_cells())
    taken.update(building.heist.marked if building.heist else ())
    places = ((storey.level, *cell) for storey, room in own or floored for cell in room.cells())
    free = (place for place in places if place not in taken)
    return min(free, key=lambda to: (abs(to[0] - level), steps_between(to[1:], (x, y))), default=at)


def _mended(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    heist = building.heist
    if heist is None or len(heist.guards) > MAX_GUARDS or len(heist.loot) + len(heist.keys) > MAX_THINGS:
        return building  # which of them to give up is the user's choice
    try:
        refuse_too_large_a_building(building)
    except HousewrightError as refusal:
        raise DoesNotFit(str(refusal)) from None
    fixed = [at.thing for id, at in things_in(building).items() if id in mending.held]
    if any(fault.rule == "lock" for fault in faults):
        building = building.with_locks(locks_of(building))
    heist = _well_formed(heist, fixed)
    premises = premises_of(replace(building, heist=heist))
    return replace(
        building, heist=proved(premises, fitted(premises, heist, mending.rng, fixed), mending.rng, fixed)
    )


def _well_formed(heist: Heist, fixed: Sequence[object]) -> Heist:
    """The heist with one prize at most, with no id used twice, and with no round that is past the limit."""
    prizes = [index for index, piece in enumerate(heist.loot) if piece.prize]
    first = max(prizes, key=lambda index: (heist.loot[index] in fixed, heist.loot[index].value), default=None)
    loot = tuple(replace(piece, prize=index == first) for index, piece in enumerate(heist.loot))
    guards = [
        replace(guard, route=guard.route[: MAX_TURNS // 2]) if len(guard.route) > MAX_TURNS else guard
        for guard in heist.guards
    ]
    return replace(heist, loot=loot, keys=_renumbered(heist.keys, "key"), guards=_renumbered(guards, "guard"))


def _renumbered(things: Sequence[Numbered], stem: str) -> tuple[Numbered, ...]:
    """The things, with a new id for each that has the id of an earlier one."""
    old = [thing.id for thing in things]
    ids = Ids(old)
    return tuple(t if old.index(t.id) == n else replace(t, id=ids.next(stem)) for n, t in enumerate(things))


REPAIRS = (Repair(RULES, _mended),)
FIRST: tuple[Follower, ...] = (_followed,)
