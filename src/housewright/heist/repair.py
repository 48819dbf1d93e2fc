"""Keeps a heist through a change to its building, and proves it again.

Loot, keys and guards keep their names and values. A thing moves only if it can no longer be had, a round changes
only where it is blocked, and the rounds are drawn again only if the thief can find no way past them.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.heist.bitsets import flood
from housewright.heist.capacity import challenges, difficulty_of
from housewright.heist.loot import Placement
from housewright.heist.patrols import path_between, post_guards, staggered
from housewright.heist.premises import Premises
from housewright.heist.search import Watch, prove
from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.heist import Guard, Heist, Key, Loot, Place, Pose
from housewright.model.storey import Room
from housewright.play import Game, Sight

DETOUR_TURNS = 6  # of a round that are given up on each side of a break, so that the way round it is direct
RETIMINGS = 3  # tries at starting the guards elsewhere on their rounds, before the rounds are drawn again

Thing = TypeVar("Thing", Loot, Key)


def kept(building: Building, heist: Heist, standing: Building, rng: Random) -> Building:
    """The building with its heist, changed as little as will let it be won.

    A heist that could not be won in `standing` either is left as it is, unless it can be mended.
    """
    try:
        return replace(building, heist=_mended(Game(building), rng))
    except DoesNotFit:
        if _is_won(Game(standing), heist.solution):
            raise
        return building


def _mended(game: Game, rng: Random) -> Heist:
    heist, board = game.heist, game.board
    premises = Premises(board)
    if not premises.patrolled:
        raise DoesNotFit("No room can be walked to from outside. `housewright check` shows what is amiss.")
    start = heist.start
    if start not in board.out or start not in premises.depth:
        start = _nearest(premises, start, premises.bits.places(premises.street))
    stakes = _reachable_things(premises, heist, start)
    guards = tuple(_rerouted(premises, guard) for guard in heist.guards)
    mended = replace(heist, start=start, loot=stakes.loot, keys=stakes.keys, guards=guards)
    if mended == heist and _is_won(game, heist.solution):
        return heist
    legs, steps = stakes.legs(premises, start)
    for posted in _postings(premises, mended, game.sight, rng):
        watch = Watch(premises.bits, game.sight, posted)
        if solution := prove(watch, start, legs, steps):
            return replace(mended, guards=posted, solution=solution, tightness=watch.tightness(solution))
    raise DoesNotFit("The heist can no longer be won with its loot and its guards. Redo the heist too.")


def _is_won(game: Game, solution: tuple[Place, ...]) -> bool:
    states = list(game.replay(solution))
    return bool(states) and len(states) == len(solution) and states[-1].won


def _postings(premises: Premises, heist: Heist, sight: Sight, rng: Random) -> Iterator[tuple[Guard, ...]]:
    """Yields the guards as they are, then at other points of their rounds, and then on new rounds."""
    yield heist.guards
    for _ in range(RETIMINGS):
        yield staggered(heist.guards, heist.start, sight, rng)
    if heist.guards and len(premises.patrolled) > 1:
        drawn = post_guards(
            premises, sight, challenges()[difficulty_of(premises.building)], len(heist.guards), rng
        )
        guards = (replace(guard, route=new.route) for guard, new in zip(heist.guards, drawn, strict=True))
        yield staggered(guards, heist.start, sight, rng)


def _reachable_things(premises: Premises, heist: Heist, start: Place) -> Placement:
    """The loot and the keys, each where it can be had with the keys that can be had first."""
    bits, board = premises.bits, premises.board
    locks, taken = board.locks, set(heist.marked)

    def reached_with(held: Iterable[str]) -> int:
        shut = locks.keys() - {door for key in held for door, lock in locks.items() if lock == key}
        return flood(bits.of([start]), bits.without_doors(shut)) & premises.level_floor

    def can_be_had(thing: Loot | Key, reached: int) -> bool:
        return bool(bits.of(board.within_reach(thing.at)) & reached)

    def brought(thing: Thing, reached: int) -> Thing:
        if can_be_had(thing, reached):
            return thing
        at = _nearest(premises, thing.at, (place for place in bits.places(reached) if place not in taken))
        taken.add(at)
        return replace(thing, at=at)

    found: dict[str, Key] = {}
    while waiting := [key for key in heist.keys if key.id not in found]:
        reached = reached_with(found)
        key = next((key for key in waiting if can_be_had(key, reached)), waiting[-1])
        found[key.id] = brought(key, reached)
    reached = reached_with(found)
    loot = tuple(brought(piece, reached) for piece in heist.loot)
    return Placement(loot, tuple(found[key.id] for key in heist.keys), locks)


def _nearest(premises: Premises, place: Place, choices: Iterable[Place]) -> Place:
    """The nearest of some places, and in the same room if any is."""
    room: Room | None = premises.board.room(place)

    def distance(other: Place) -> tuple[bool, bool, float]:
        there = premises.board.room(other)
        return there is not room, (there is None) is not (room is None), math.dist(place, other)

    if (nearest := min(choices, key=distance, default=None)) is None:
        raise DoesNotFit("The heist has no free floor left. `housewright check` shows what is amiss.")
    return nearest


def _rerouted(premises: Premises, guard: Guard) -> Guard:
    """The guard on the same round, with its pauses, and a new way past each place where it is now blocked."""
    route = guard.route
    places, count = [pose[:3] for pose in route], len(route)

    def is_floor(place: Place) -> bool:
        space = premises.space_at.get(place)
        return (
            place in premises.board.moves
            and place not in premises.board.cramped
            and not (space and space.hidden)
        )

    breaks = [
        turn
        for turn, place in enumerate(places)
        if not is_floor(place) or not _is_step(premises, place, places[turn - 1])
    ]
    if not breaks:
        return guard
    given_up = {(turn + by) % count for turn in breaks for by in range(-DETOUR_TURNS, DETOUR_TURNS)}
    stops: list[Pose] = []
    for turn, (place, pose) in enumerate(zip(places, route, strict=True)):
        is_post = places[turn - 1] in (place, places[(turn + 1) % count])  # a pause, or a turning back
        if is_post or turn not in given_up or (turn == 0 and len(given_up) == count):
            stop = place if is_floor(place) else _nearest(premises, place, sorted(premises.walked))
            stops.append((*stop, pose[3]))
    poses: list[Pose] = []
    for before, after in pairwise([stops[-1], *stops]):
        poses += _walk(premises, before[:3], after)
    return replace(guard, route=tuple(poses))


def _is_step(premises: Premises, here: Place, there: Place) -> bool:
    """Whether a guard may go from one place to another in a turn."""
    return there in (here, *premises.board.moves[here]) and (here, there) not in premises.board.thief_only


def _walk(premises: Premises, start: Place, stop: Pose) -> list[Pose]:
    """Returns the poses from one stop of a round to the next, without the first.

    It keeps indoors, or out, if it can.
    """
    end = stop[:3]
    if _is_step(premises, start, end):
        return [stop]
    outdoors = premises.board.room(start) is None and premises.board.room(end) is None
    within = premises.open_floor & (premises.outdoors if outdoors else ~premises.outdoors)
    if not (path := path_between(premises, start, end, within)):
        raise DoesNotFit("A guard can no longer walk their round. Redo the heist too.")
    return [(*there, Side.between(here[1:], there[1:])) for here, there in pairwise(path)]
