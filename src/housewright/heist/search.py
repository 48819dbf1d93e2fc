"""Proves that a heist can be won, by a search over place and time, with keys and loot taken in a fixed order."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import islice
from operator import or_
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.heist.bitsets import Bitsets, Ways, rings_from, spread, step_between
from housewright.model.heist import MAX_TURNS, Guard, Key, Loot, Place
from housewright.play import Sight, pose_at

# The costs of the thief's moves, which choose among the ways that win equally soon.
STEP, TURNING, CRAWLING = 12, 1, 2
WAIT_IN_LIGHT, WAIT_IN_DARK, WAIT_HIDDEN = 3, 2, 0
GUESSED_STEP = STEP + TURNING  # the cost that is guessed for each step still to take
PATIENCE = 2  # the most turns that a leg may take, as a multiple of the longest leg and round together
CLOSE_STEPS = 3  # from a guard's sight


class HeistLeg(NamedTuple):
    """The way to the next thing to take, or at last to the outside."""

    goal: int
    ways: Ways  # with the keys that are held by then


class Watch:
    """The places where the thief must not be, at each turn."""

    def __init__(self, bits: Bitsets, sight: Sight, guards: Sequence[Guard]) -> None:
        self.bits, self.sight, self.guards = bits, sight, guards
        self._cone = cache(lambda pose: bits.of([pose[:3], *sight.cone(pose)]))

    def seen(self, turn: int) -> int:
        """Returns, as bits, the places that the guards see or stand in at a turn."""
        return reduce(or_, (self._cone(pose_at(guard, turn)) for guard in self.guards), 0)

    def danger(self, turn: int) -> int:
        """Returns, as bits, the places that the thief must keep out of at a turn.

        They are those that are seen; the place that each guard has left, so that the thief never swaps with one; and
        the two before each guard, screened or not, so that the solution survives a game that is stricter about doors
        and hiding.
        """
        near: list[Place] = []
        for guard in self.guards:
            level, x, y, facing = pose_at(guard, turn)
            dx, dy = facing.step
            near += [pose_at(guard, turn - 1)[:3], (level, x + dx, y + dy), (level, x + 2 * dx, y + 2 * dy)]
        return self.seen(turn) | self.bits.of(place for place in near if place in self.bits.index)

    def tightness(self, solution: Sequence[Place]) -> float:
        """The share of turns that are close calls: the thief is a few steps from being seen."""
        bits = self.bits
        close = sum(
            bool(sum(islice(rings_from(bits.of([place]), bits.ways), CLOSE_STEPS + 1)) & self.seen(turn))
            for turn, place in enumerate(solution)
        )
        return round(close / len(solution), 3)


def legs_of(
    bits: Bitsets, things: Iterable[Loot | Key], locks: Mapping[str, str], start: Place, floor: int = -1
) -> tuple[list[HeistLeg], list[int]]:
    """Returns the legs, each to the nearest thing that the keys in hand allow and the last out, and their lengths.

    `locks` has the key of each locked door, by their ids. Things are taken from some `floor`, or from anywhere.
    """
    board, held = bits.board, set[str]()
    goals = {thing: bits.of(board.within_reach(thing.at)) & floor for thing in things}
    legs: list[HeistLeg] = []
    place, steps = start, []
    while True:
        ways = bits.without_doors({door for door, key in locks.items() if key not in held})
        is_leaving = not any(isinstance(thing, Loot) for thing in goals)
        goal = bits.of(board.out) if is_leaving else reduce(or_, goals.values())
        if not (path := bits.walk(place, goal, ways)):
            raise DoesNotFit("Some of the loot cannot be reached. `housewright check` shows what is amiss.")
        place = path[-1]
        steps.append(len(path) - 1)
        if is_leaving:
            return [*legs, HeistLeg(goal, ways)], steps
        thing = next(thing for thing, goal in goals.items() if bits.holds(goal, place))
        legs.append(HeistLeg(goals.pop(thing), ways))
        if isinstance(thing, Key):
            held.add(thing.id)


def prove(watch: Watch, start: Place, legs: Sequence[HeistLeg], steps: Sequence[int]) -> tuple[Place, ...]:
    """Returns a solution, as the thief's place at each turn, or () if some leg takes too long."""
    reach = reach_of(watch, start, legs, steps)
    return way_through(watch, start, legs, reach) if reach else ()


def way_through(
    watch: Watch, start: Place, legs: Sequence[HeistLeg], reach: list[list[int]]
) -> tuple[Place, ...]:
    """Returns the thief's place at each turn of a win that `reach_of` has found."""
    winning = _winning(reach, legs)
    path = [start]
    for leg, places in zip(legs, winning, strict=True):
        path += _natural_path(watch, path[-1], len(path) - 1, leg, places)
    return tuple(path)


def reach_of(watch: Watch, start: Place, legs: Sequence[HeistLeg], steps: Sequence[int]) -> list[list[int]]:
    """Returns, for each turn until the first win, where the thief can be with each number of legs done, or else []."""
    patience = PATIENCE * (max(steps) + max((len(guard.route) for guard in watch.guards), default=0))
    now = [watch.bits.of([start]), *(0 for _ in legs)]
    reach = []
    done = since = 0
    for turn in range(MAX_TURNS):
        safe = ~watch.danger(turn)
        for index, leg in enumerate(legs):
            now[index] &= safe
            now[index + 1] |= now[index] & leg.goal
        further = 0
        for index in reversed(range(len(legs))):  # to be in the same place with less done is no use
            further |= now[index + 1]
            now[index] &= ~further
        reach.append(now)
        if now[-1]:
            return reach
        while any(now[done + 1 :]):
            done, since = done + 1, turn
        if turn - since > patience or not any(now):
            break
        now = [*(bits and spread(bits, leg.ways) for bits, leg in zip(now, legs, strict=False)), 0]
    return []


def _winning(reach: list[list[int]], legs: Sequence[HeistLeg]) -> list[list[int]]:
    """Returns, for each leg and turn, the places from which the rest can be done by the turn of the first win."""
    after = [now[-1] for now in reach]
    winning = []
    for index, leg in reversed(list(enumerate(legs))):
        places, later = [], 0
        for now, done in zip(reversed(reach), reversed(after), strict=True):
            later = (later and spread(later, leg.ways) & now[index]) | (done & leg.goal)
            places.append(later)
        after = places[::-1]
        winning.append(after)
    return winning[::-1]


def _natural_path(
    watch: Watch, start: Place, since: int, leg: HeistLeg, winning: Sequence[int]
) -> list[Place]:
    """The way through the winning places that takes few steps, and waits in cover: an A* search."""
    bits, board, lit = watch.bits, watch.bits.board, watch.sight.lit
    anywhere = reduce(or_, winning)
    rings = enumerate(rings_from(leg.goal & anywhere, leg.ways, anywhere))
    distance = {place: steps for steps, ring in rings for place in bits.places(ring)}
    came: dict[tuple[int, Place], Place] = {}
    queue = [(0, -since, 0, start, start)]
    while True:
        _, back, cost, place, before = heappop(queue)
        if (turn := -back, place) in came:
            continue
        came[turn, place] = before
        if distance[place] == 0:
            break
        wait = WAIT_HIDDEN if place in board.hiding else WAIT_IN_LIGHT if place in lit else WAIT_IN_DARK
        heading = step_between(before, place)
        for other in (place, *bits.onward(place, leg.ways)):
            if (turn + 1, other) not in came and bits.holds(winning[turn + 1], other):
                turning, crawling = step_between(place, other) != heading, other in board.hiding
                total = cost + (wait if other == place else STEP + TURNING * turning + CRAWLING * crawling)
                heappush(queue, (total + GUESSED_STEP * distance[other], back - 1, total, other, place))
    path = []
    for when in range(turn, since, -1):
        path.append(place)
        place = came[when, place]
    return path[::-1]
