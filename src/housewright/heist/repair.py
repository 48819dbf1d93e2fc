"""Keeps a heist through a change to its building, and proves it again.

Loot, keys and guards keep their names and values. A thing moves only if it can no longer be had, and a round changes
only where it is blocked. If the thief can then find no way past, the guards are posted again one by one, and one who
bars the way is started elsewhere on their round, or given another, or at last sent off.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.heist.capacity import challenges, difficulty_of
from housewright.heist.loot import Placement, loot_for
from housewright.heist.patrols import QUIET_TURNS, post_guards, staggered
from housewright.heist.premises import START_CELLS, Premises
from housewright.heist.rerouting import on_a_new_round, on_a_round
from housewright.heist.search import Watch, reach_of, way_through
from housewright.heist.stakes import hiding_place, locks_of, reached_with, within_reach
from housewright.model.building import Building
from housewright.model.heist import Guard, Heist, Place
from housewright.play import Board, Game, Sight

RETIMINGS = 3  # tries at starting a guard elsewhere on their round
NEW_ROUNDS = 4  # and then at giving them another about the same place
FAR_ROUNDS = 2  # and at last one of the whole house


def kept(building: Building, heist: Heist, standing: Building, rng: Random) -> Building:
    """The building with its heist and all its guards, changed as little as will let it be won.

    A heist that could not be won in `standing` either is left as it is, unless it can be mended.
    """
    game = Game(building)
    try:
        mended = fitted(premises := Premises(game.board), heist, rng)
        if mended == heist and _is_won(game):
            return building
        mended = proved(premises, mended, rng, sight=game.sight)
        if len(mended.guards) < len(heist.guards):
            raise DoesNotFit(
                "The heist can no longer be won with its loot and its guards. Redo the heist too."
            )
    except DoesNotFit:
        if standing.heist and _is_won(Game(standing)):
            raise
        return building
    return replace(building, heist=mended)


def _is_won(game: Game) -> bool:
    states = list(game.replay(game.heist.solution))
    return bool(states) and len(states) == len(game.heist.solution) and states[-1].won


def premises_of(building: Building) -> Premises:
    return Premises(Board(building))


def least_heist(premises: Premises) -> Heist:
    """A heist with nothing in it yet, which starts a few steps from a way in."""
    if not premises.entrances:
        raise DoesNotFit("No room can be walked to from outside. `housewright check` shows what is amiss.")
    _, doorstep = max(
        premises.entrances, key=lambda move: (premises.way_through(move) == "a door", move[1][2])
    )
    start = premises.nearest(doorstep, premises.bits.places(premises.ground_near(doorstep, START_CELLS)))
    return Heist(start, (), rules=challenges()[difficulty_of(premises.building)].rules)


def fitted(premises: Premises, heist: Heist, rng: Random, fixed: Collection[object] = ()) -> Heist:
    """The heist with its start, its things and its rounds fitted to a building, and with some loot if it had none.

    It is not yet proved. The loot, keys and guards that are `fixed` stay as they are.
    """
    if not premises.spaces:
        raise DoesNotFit("No room can be walked to from outside. `housewright check` shows what is amiss.")
    bits, start, locks = premises.bits, heist.start, locks_of(premises.building)
    if start not in premises.board.out or start not in premises.depth:
        start = premises.nearest(start, bits.places(premises.street))
    challenge, loot = challenges()[difficulty_of(premises.building)], heist.loot
    guards = tuple(g if g in fixed else on_a_round(premises, g, challenge, rng) for g in heist.guards)
    if not loot:
        reached = reached_with(premises, bits.of([start]), {}, ())
        loot = (
            loot_for(premises, hiding_place(premises, (), reached, set(heist.marked), rng), (), True, rng),
        )
    still = {guard.route[0][:3] for guard in guards if len({pose[:3] for pose in guard.route}) == 1}
    stakes = within_reach(premises, Placement(loot, heist.keys, locks), bits.of([start]), rng, fixed, still)
    return replace(heist, start=start, loot=stakes.loot, keys=stakes.keys, guards=guards)


def proved(
    premises: Premises, heist: Heist, rng: Random, fixed: Collection[object] = (), sight: Sight | None = None
) -> Heist:
    """A fitted heist with a solution. It raises `DoesNotFit` if there is no way past the `fixed` guards."""
    sight = sight or Sight(premises.board, heist.rules)
    firm = [guard for guard in heist.guards if guard in fixed]
    start = _unwatched(premises, sight, heist.start, firm)
    legs, steps = Placement(heist.loot, heist.keys, locks_of(premises.building)).legs(premises, start)

    def tried(guards: Sequence[Guard]) -> tuple[Watch, list[list[int]]] | None:
        reach = reach_of(watch := Watch(premises.bits, sight, guards), start, legs, steps)
        return (watch, reach) if reach else None

    if (won := tried(heist.guards)) is None:
        if (won := tried(firm)) is None:
            who = " and ".join(guard.name or guard.id for guard in firm)
            raise DoesNotFit(
                f"No thief could get past {who} there." if firm else "The heist would take too long."
            )
        for guard in sorted((g for g in heist.guards if g not in firm), key=lambda guard: not guard.pinned):
            posted = won[0].guards
            tries = (tried([*posted, each]) for each in _postings(premises, sight, guard, start, rng))
            won = next(filter(None, tries), won)
    watch, reach = won
    by_id, solution = {guard.id: guard for guard in watch.guards}, way_through(watch, start, legs, reach)
    guards = tuple(by_id[guard.id] for guard in heist.guards if guard.id in by_id)
    return replace(heist, start=start, guards=guards, solution=solution, tightness=watch.tightness(solution))


def _unwatched(premises: Premises, sight: Sight, start: Place, guards: Sequence[Guard]) -> Place:
    """The thief's start, or the nearest place to it in the street that some guards do not watch at first."""
    watch, seen = Watch(premises.bits, sight, guards), 0
    for turn in range(QUIET_TURNS):
        seen |= watch.danger(turn)
    is_safe = not premises.bits.holds(seen, start)
    return start if is_safe else premises.nearest(start, premises.bits.places(premises.street & ~seen))


def _postings(premises: Premises, sight: Sight, guard: Guard, start: Place, rng: Random) -> Iterator[Guard]:
    """Yields a guard as they are, then at other points of their round, and then on new rounds."""
    yield guard
    for _ in range(RETIMINGS if len(set(guard.route)) > 1 else 0):
        yield from staggered([guard], start, sight, rng)
    challenge = challenges()[difficulty_of(premises.building)]
    for draw in range(NEW_ROUNDS):
        yield (other := on_a_new_round(premises, guard, challenge.lingering(draw), rng))
        yield from staggered([other], start, sight, rng)
    for _ in range(FAR_ROUNDS if len(premises.patrolled) > 1 else 0):
        (drawn,) = post_guards(premises, sight, challenge.lingering(NEW_ROUNDS), 1, rng)
        yield from staggered([replace(guard, route=drawn.route)], start, sight, rng)
