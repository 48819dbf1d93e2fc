"""Adds a heist to a building (loot, locks, keys and guards), and proves that it can be won."""

from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError
from housewright.heist.capacity import Challenge, challenges, difficulty_of, guards_for, refuse_unfit
from housewright.heist.loot import Placement, place_loot
from housewright.heist.patrols import post_guards, staggered
from housewright.heist.premises import Premises
from housewright.heist.search import HeistLeg, Watch, prove
from housewright.model.building import Building
from housewright.model.heist import Heist, Place
from housewright.play import Board, Sight

DRAWS = 6  # of the guards' rounds
LINGER_TURNS = 2  # added to the pauses after a draw with no way past, so that the halls stay clear
START_CELLS = 3  # from a doorstep


def plot(building: Building, rng: Random) -> Building:
    """Returns the building with a new heist at its brief's level, and with only that heist's locks."""
    difficulty = difficulty_of(building)
    challenge, building = challenges()[difficulty], replace(building, heist=None).with_locks({})
    refuse_unfit(building, difficulty)
    premises = Premises(Board(building))
    if len(premises.patrolled) < 2:
        raise HousewrightError(
            "A heist needs two rooms that can be walked to from outside. `housewright check` shows what is amiss."
        )
    count = guards_for(premises, challenge)
    stakes = place_loot(premises, challenge, rng)
    heist = _proved(premises, challenge, count, stakes, rng)
    if heist is None and building.brief.guards is None and count > 1 + challenge.outside:
        count -= 1  # a few great rooms can give less cover than their floor promises
        heist = _proved(premises, challenge, count, stakes, rng)
    if heist is None:
        raise DoesNotFit(
            f"No way past {count} guards was found in this building. Set fewer with --set guards=N, "
            "or choose an easier level or another seed."
        )
    return replace(building.with_locks(stakes.locks), heist=replace(heist, level=difficulty))


def _proved(
    premises: Premises, challenge: Challenge, count: int, stakes: Placement, rng: Random
) -> Heist | None:
    """Returns a heist with `count` guards and a way past them, or None if a few draws of their rounds give none."""
    sight = Sight(premises.board, challenge.rules)
    start, legs, steps = _best_start(premises, stakes, rng)
    heist = None
    for _ in range(DRAWS):
        guards = staggered(post_guards(premises, sight, challenge, count, rng), start, sight, rng)
        watch = Watch(premises.bits, sight, guards)
        if not (solution := prove(watch, start, legs, steps)):
            least, most = challenge.pause
            challenge = replace(challenge, pause=(least + LINGER_TURNS, most + LINGER_TURNS))
            continue
        tightness = watch.tightness(solution)
        heist = Heist(start, stakes.loot, stakes.keys, guards, solution, challenge.rules, tightness=tightness)
        if not (guards and challenge.hinders) or len(solution) - 1 > sum(steps):
            break
    return heist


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
