"""Mends a guard's round where a change to the building has broken it, or plans a new one about a place."""

from functools import cache
from itertools import islice, pairwise
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.heist.bitsets import rings_from
from housewright.heist.capacity import Challenge
from housewright.heist.patrols import GuardPost, path_between, post_in, route_through, views_from
from housewright.heist.premises import HeistRoom, Premises
from housewright.model.geometry import Side
from housewright.model.heist import Guard, Place, Pose

NEAR_ROOMS = 5  # the nearest to a place, among which a round about it has its posts
MOST_NEAR_POSTS = 3
STROLL_STEPS = 14  # to the far end of a round that has no rooms to go to
DETOUR_TURNS = 6  # of a round that are given up on each side of a break, so that the way round it is direct


def on_a_round(premises: Premises, guard: Guard, challenge: Challenge, rng: Random) -> Guard:
    """The guard on their own round, mended if need be, or on a new one near it if that is past mending."""
    try:
        return _rerouted(premises, guard)
    except DoesNotFit:
        return on_a_new_round(premises, guard, challenge, rng)


def on_a_new_round(premises: Premises, guard: Guard, challenge: Challenge, rng: Random) -> Guard:
    """The guard on a new round, which starts where the old one did, or as near to there as a guard can stand."""
    floor = sorted(premises.walked.difference(premises.board.flights))
    return replace(
        guard, route=round_about(premises, premises.nearest(guard.route[0][:3], floor), challenge, rng)
    )


def round_about(
    premises: Premises, place: Place, challenge: Challenge, rng: Random, facing: Side | None = None
) -> tuple[Pose, ...]:
    """Returns a round that starts with a pause at a place where a guard may walk, and takes in some rooms near it.

    Out of doors, or where there is no other room, it is a stroll out and back.
    """
    bits, own = premises.bits, premises.space_at.get(place)
    within = premises.open_floor & (-1 if own else premises.outdoors)
    rings = list(islice(rings_from(bits.of([place]), premises.guard_ways, within), STROLL_STEPS + 1))
    near: dict[HeistRoom, None] = {}
    for ring in rings_from(rings[0], premises.guard_ways, within) if own else ():
        spaces = map(premises.space_at.get, bits.places(ring))
        near |= {
            space: None for space in spaces if space and space is not own and space in premises.patrolled
        }
        if len(near) >= NEAR_ROOMS:
            break
    rooms = [space for space in near if space.access != "circulation"] or list(near)
    chosen = rng.sample(rooms, min(len(rooms), rng.randint(2, MOST_NEAR_POSTS)))
    posts = [post_in(premises, space, challenge, rng) for space in rooms if space in chosen]
    if not posts:
        end = rng.choice(list(bits.places(rings[-1])))
        posts = [GuardPost(end, (rng.choice(list(Side)),) * challenge.pause[1])]
    looks = (
        facing or views_from(set(bits.places(sum(rings[: challenge.rules.sight]))), place)[0],
    ) * challenge.pause[0]
    route = route_through(premises, [*posts, GuardPost(place, looks)], None if own else within)
    return (*route[-len(looks) :], *route[: -len(looks)])


def _rerouted(premises: Premises, guard: Guard) -> Guard:
    """The guard on the same round, with its pauses, and a new way past each place where it is now blocked.

    It raises `DoesNotFit` if there is no such way.
    """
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
    nearest = cache(lambda place: premises.nearest(place, sorted(premises.walked)))
    stops: list[Pose] = []
    for turn, (place, pose) in enumerate(zip(places, route, strict=True)):
        is_post = places[turn - 1] in (place, places[(turn + 1) % count])  # a pause, or a turning back
        if is_post or turn not in given_up or (turn == 0 and len(given_up) == count):
            stop = place if is_floor(place) else nearest(place)
            stops.append((*stop, pose[3]))
    if len({stop[:3] for stop in stops}) < min(2, len(set(places))):
        raise DoesNotFit("Nothing is left of a guard's round.")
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
        raise DoesNotFit("A guard can no longer walk their round.")
    return [(*there, Side.between(here[1:], there[1:])) for here, there in pairwise(path)]
