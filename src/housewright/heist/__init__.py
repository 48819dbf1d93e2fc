"""Adds a heist to a building (loot, locks, keys and guards), and proves that it can be won."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.heist.capacity import Challenge, challenges, difficulty_of, guards_for, refuse_unfit
from housewright.heist.loot import Placement, loot_table, place_loot
from housewright.heist.patrols import post_guards, staggered
from housewright.heist.premises import START_CELLS, Premises
from housewright.heist.rerouting import on_a_round
from housewright.heist.search import HeistLeg, Watch, prove
from housewright.heist.stakes import joined, pinned_in
from housewright.model.building import Building
from housewright.model.heist import Guard, Heist, Place
from housewright.model.plan import Ids
from housewright.play import Board, Sight

DRAWS = 6  # of the guards' rounds


def plot(building: Building, rng: Random) -> Building:
    """Returns the building with a new heist at its brief's level.

    The loot, keys and guards that are pinned in the heist that it has are part of the new one, and count toward its
    numbers. So are the locks of pinned doors and of pinned keys. Any other lock is taken off.
    """
    difficulty, (own, own_guards) = difficulty_of(building), pinned_in(building)
    challenge, building = challenges()[difficulty], replace(building, heist=None).with_locks({})
    refuse_unfit(building, difficulty)
    premises = Premises(Board(building))
    if len(premises.patrolled) < 2:
        raise HousewrightError(
            "A heist needs two rooms that can be walked to from outside. `housewright check` shows what is amiss."
        )
    count = max(guards_for(premises, challenge) - len(own_guards), 0)
    stakes = place_loot(premises, challenge, rng)
    if any(own):
        stakes = joined(premises, own, stakes, rng)
    own_guards = tuple(on_a_round(premises, guard, challenge, rng) for guard in own_guards)
    heist = _proved(premises, challenge, count, stakes, own_guards, rng)
    if (
        heist is None
        and building.brief.guards is None
        and count + len(own_guards) > 1 + challenge.outside
        and count
    ):
        count -= 1  # a few great rooms can give less cover than their floor promises
        heist = _proved(premises, challenge, count, stakes, own_guards, rng)
    if heist is None and own_guards:
        raise DoesNotFit(
            f"No way was found past the pinned guards and {counted(count, 'other')}. Unpin or move "
            f"{' or '.join(guard.id for guard in own_guards)}, or choose an easier level or another seed."
        )
    if heist is None:
        raise DoesNotFit(
            f"No way past {count} guards was found in this building. Set fewer with --set guards=N, "
            "or choose an easier level or another seed."
        )
    return replace(building.with_locks(stakes.locks), heist=replace(heist, level=difficulty))


def _proved(
    premises: Premises,
    challenge: Challenge,
    count: int,
    stakes: Placement,
    own: tuple[Guard, ...],
    rng: Random,
) -> Heist | None:
    """Returns a heist with `count` guards besides the user's `own` and a way past them, or None if a few draws fail."""
    sight = Sight(premises.board, challenge.rules)
    start, legs, steps = _best_start(premises, stakes, rng)
    heist = None
    for _ in range(DRAWS):
        guards = staggered(post_guards(premises, sight, challenge, count, rng), start, sight, rng)
        guards = (*own, *_unlike(own, guards)) if own else guards
        watch = Watch(premises.bits, sight, guards)
        if not (solution := prove(watch, start, legs, steps)):
            challenge = challenge.lingering()
            continue
        tightness = watch.tightness(solution)
        heist = Heist(start, stakes.loot, stakes.keys, guards, solution, challenge.rules, tightness=tightness)
        if not (guards and challenge.hinders) or len(solution) - 1 > sum(steps):
            break
    return heist


def _unlike(own: tuple[Guard, ...], drawn: tuple[Guard, ...]) -> Iterator[Guard]:
    """Yields some new guards, with ids and names that the user's own do not have."""
    ids, names = Ids(guard.id for guard in own), {guard.name for guard in (*own, *drawn)}
    spare = (name for name in loot_table().guards if name not in names)
    for guard in drawn:
        is_taken = any(guard.name == other.name for other in own)
        yield replace(guard, id=ids.next("guard"), name=next(spare, None) if is_taken else guard.name)


def _best_start(
    premises: Premises, stakes: Placement, rng: Random
) -> tuple[Place, list[HeistLeg], list[int]]:
    """Returns the thief's first place, with the legs from it and their lengths.

    One way in of each sort is tried, such as a door, a window and a hatch. The start is on the ground, a few steps
    from the one that makes the whole heist shortest.
    """
    ways_in = [move for move in premises.entrances if premises.space_at[move[0]].access != "outside"]
    doorsteps: dict[str, list[Place]] = {}
    for move in ways_in or premises.entrances:
        doorsteps.setdefault(premises.way_through(move), []).append(move[1])
    grounds = [premises.ground_near(rng.choice(places), START_CELLS) for places in doorsteps.values()]
    starts = [rng.choice(list(premises.bits.places(ground))) for ground in grounds]
    return min(((start, *stakes.legs(premises, start)) for start in starts), key=lambda way: sum(way[2]))
