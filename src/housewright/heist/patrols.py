"""The guards' rounds: of the rooms, out and back through the house, and round the outside."""

import math
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.heist.bitsets import flood, step_between
from housewright.heist.capacity import REMOTE_SHARE, Challenge
from housewright.heist.loot import loot_table
from housewright.heist.premises import HeistRoom, Premises
from housewright.model.geometry import Rect, Side
from housewright.model.heist import Guard, Place, Pose
from housewright.play import Sight
from housewright.play.board import MARGIN_CELLS

MOST_ROOMS = 14  # on one round
GLANCE_CELLS = 9  # a room of no more floor is looked into from its door
WINDOW_CHANCE = 0.4
MINOR_APPEAL = 0.5  # a room of less is the first to be left off the rounds
BEAT_FROM = 3  # with so many guards indoors, one of them walks out and back
ORDER_NOISE, BEAT_NOISE = 1.3, 2.0  # the most by which chance stretches a distance or an area, in a choice
QUIET_TURNS = 4  # for which nobody looks at the start
WALK_CELLS = 2  # from the walls, of the way round the outside


class GuardPost(NamedTuple):
    """A place at which a guard's round stops."""

    place: Place
    looks: tuple[Side, ...] = ()  # the way that the guard faces at each turn of the pause


def post_guards(
    premises: Premises, sight: Sight, challenge: Challenge, count: int, rng: Random
) -> tuple[Guard, ...]:
    outside = _round_outside(premises, challenge, rng) if challenge.outside and count > 1 else []
    indoors = count - bool(outside)
    routes = [_beat(premises, challenge, rng)] if indoors >= BEAT_FROM else []
    rails = _rails(premises, sight)
    for spaces in _share_out(premises, challenge, indoors - len(routes), rails, rng):
        posts = [post_in(premises, space, challenge, rng, rails.get(space, ())) for space in spaces]
        routes.append(route_through(premises, posts))
    staff = rng.sample(loot_table().guards, len(loot_table().guards))
    names = [*staff, *(f"guard {number}" for number in range(len(staff) + 1, count + 1))][:indoors]
    if outside:
        routes.append(outside)
        names.append(loot_table().outside_guard)
    return tuple(
        Guard(f"guard-{number}", tuple(route), name)
        for number, (route, name) in enumerate(zip(routes, names, strict=True), 1)
    )


def _rails(premises: Premises, sight: Sight) -> dict[HeistRoom, list[Pose]]:
    """Returns the galleries, each with the poses from which a guard looks down into a hall."""
    rails = {}
    for space in (space for space in premises.patrolled if space.room.id in sight.overlooks):
        void = premises.board.storeys[space.level].void_cells
        if poses := [pose for pose in _lookouts(premises, space) if pose[3].of(pose[1:3]) in void]:
            rails[space] = poses
    return rails


def _lookouts(premises: Premises, space: HeistRoom) -> list[Pose]:
    """Returns the poses in which a guard looks out of a room, through a window or over a rail."""
    floor = set(space.floor)
    return [
        (space.level, *cell, side)
        for opening in premises.board.storeys[space.level].openings
        if opening.traits.sight and not opening.passable
        for edge in opening.span.flanks()
        for cell, side in zip(edge, reversed(opening.span.sides), strict=True)
        if (space.level, *cell) in floor
    ]


def _share_out(
    premises: Premises, challenge: Challenge, count: int, galleries: Container[HeistRoom], rng: Random
) -> list[list[HeistRoom]]:
    """Returns the rooms of each of `count` guards, as stretches of one walk through the whole house."""
    order = _walk_through(premises, rng)
    remote = [space for space in order if premises.is_remote(space)]
    skipped = rng.sample(remote, max(0, min(int(len(remote) * (1 - REMOTE_SHARE)), len(order) - 2 * count)))
    order = [space for space in order if space not in skipped]
    # A hall is crossed on the way to the rooms, and needs no post. A gallery is the best post of all.
    halls = [space for space in order if space.access == "circulation" and space not in galleries]
    wanted = max(round(len(order) * challenge.patrolled) - len(halls), 2 * count)
    ranks = {
        space: (space not in galleries, space in halls, _is_minor(space), rng.random()) for space in order
    }
    chosen = set(sorted(order, key=ranks.__getitem__)[:wanted])
    order = [space for space in order if space in chosen]
    rounds = [order[len(order) * n // count : len(order) * (n + 1) // count] for n in range(count)]
    if all(len({space.level for space in spaces}) == 1 for spaces in rounds):
        for spaces, following in pairwise(rounds):
            if spaces[-1].level != following[0].level:
                spaces.append(following[0])
                break
    for spaces in rounds:
        del spaces[MOST_ROOMS:]
        while len(spaces) < 2:
            spaces.append(rng.choice([space for space in premises.patrolled if space not in spaces]))
        if rng.random() < 0.5:
            spaces.reverse()
    return rounds


def _is_minor(space: HeistRoom) -> bool:
    return loot_table().hoard(space).appeal < MINOR_APPEAL


def _walk_through(premises: Premises, rng: Random) -> list[HeistRoom]:
    """Returns the rooms in depth-first order, with a room's dead ends first, and its storey before the stairs."""
    order: dict[HeistRoom, None] = {}
    stack = premises.patrolled[::-1]
    while stack:
        if (space := stack.pop()) not in order:
            order[space] = None
            door = space.floor[0]
            stack += sorted(
                (other for other in space.beyond if other and other.floor and other.patrolled),
                key=lambda other: (
                    other.level == space.level,
                    len(other.beyond) == 1,
                    -math.dist(door, other.floor[0]) * rng.uniform(1, ORDER_NOISE),
                ),
            )
    return list(order)


def post_in(
    premises: Premises, space: HeistRoom, challenge: Challenge, rng: Random, rails: Sequence[Pose] = ()
) -> GuardPost:
    """Returns a post in a room: at one of its `rails` or a window, in the middle, or at a small room's door."""
    turns, floor, door = rng.randint(*challenge.pause), set(space.floor), space.floor[0]
    if len(floor) <= GLANCE_CELLS and not rails:
        return GuardPost(door, (views_from(floor, door)[0],) * challenge.pause[0])
    if rails or ((windows := _lookouts(premises, space)) and rng.random() < WINDOW_CHANCE):
        pose = rng.choice(rails or windows)
        return GuardPost(pose[:3], (pose[3],) * turns)
    middle = [sum(axis) / len(floor) for axis in zip(*space.floor, strict=True)]
    place = min(space.floor, key=lambda place: 2 * math.dist(place, middle) + math.dist(place, door))
    first, second, *_ = views_from(floor, place)
    return GuardPost(place, (first,) * (turns - turns // 2) + (second,) * (turns // 2))


def views_from(floor: set[Place], place: Place) -> list[Side]:
    """Returns the four sides, from the one that has most of a room's floor ahead of a place."""

    def ahead(side: Side) -> int:
        (dx, dy), (_, x, y) = side.step, place
        offsets = ((u - x, v - y) for _, u, v in floor)
        return sum(u * dx + v * dy >= max(abs(u * dy + v * dx), 1) for u, v in offsets)

    return sorted(Side, key=ahead, reverse=True)


def _beat(premises: Premises, challenge: Challenge, rng: Random) -> list[Pose]:
    """Returns a round out and back between two large rooms, well apart.

    One within the halls would never leave them clear.
    """
    rooms = [space for space in premises.patrolled if space.access not in ("circulation", "outside")]
    rooms = [space for space in rooms if not premises.is_remote(space)]
    rooms = rooms if len(rooms) > 1 else premises.patrolled
    first = max(rooms, key=lambda space: len(space.floor) * rng.uniform(1, BEAT_NOISE))
    last = max(
        (space for space in rooms if space is not first),
        key=lambda space: (
            abs(space.level - first.level) == 1,
            len(space.floor) > GLANCE_CELLS,
            math.dist(space.floor[0], first.floor[0]) * rng.uniform(1, BEAT_NOISE),
        ),
    )
    start, end = (post_in(premises, space, challenge, rng) for space in (first, last))
    path = path_between(premises, start.place, end.place, premises.open_floor & ~premises.outdoors)
    return _poses([(path, end), (path[::-1], start)])


def _round_outside(premises: Premises, challenge: Challenge, rng: Random) -> list[Pose]:
    """Returns a round of the outside, from corner to corner, with a pause before each outer door.

    Where neighbours leave no way round, it keeps to the front, and pauses at the corners to turn back.
    """
    bits, board = premises.bits, premises.board
    doors = [move for move in premises.entrances if premises.way_through(move) == "a door"]
    outdoors = premises.outdoors & premises.open_floor
    front = max((outside for _, outside in doors or premises.entrances), key=lambda place: place[2])
    grounds = flood(bits.of([front]), bits.ways, outdoors) & premises.street
    x, y, w, h = walk = board.bounds.grown(WALK_CELLS - MARGIN_CELLS)
    ground = list(bits.places(grounds))
    posts = {}
    for corner in ((0, x, y), (0, x + w - 1, y), (0, x + w - 1, y + h - 1), (0, x, y + h - 1)):
        place = min(ground, key=lambda place: math.dist(place, corner))
        if not board.next_door:
            posts[place] = GuardPost(place)
        elif math.dist(place, corner) <= MARGIN_CELLS:
            back = Side.EAST if corner[1] == x else Side.WEST
            posts[place] = GuardPost(place, (back,) * rng.randint(*challenge.pause))
    for inside, outside in {board.openings[move].id: move for move in doors}.values():
        if near := premises.ground_near(outside, WALK_CELLS - 1) & grounds:
            inward = Side.between(outside[1:], inside[1:])
            place = max(bits.places(near), key=lambda place: _out_from(place, inside, inward))
            posts[place] = GuardPost(place, (inward,) * rng.randint(*challenge.pause))
    sense = rng.choice((1, -1))
    ordered = sorted(posts.values(), key=lambda post: sense * _bearing(post.place, walk))
    first = next((index for index, post in enumerate(ordered) if post.looks), 0) + 1
    return route_through(premises, ordered[first:] + ordered[:first], outdoors)


def _out_from(place: Place, door: Place, inward: Side) -> int:
    """Returns how many cells a place lies out in front of a door."""
    dx, dy = step_between(place, door)
    return dx * inward.step[0] + dy * inward.step[1]


def _bearing(place: Place, rect: Rect) -> float:
    return math.atan2(place[2] + 0.5 - rect.y - rect.h / 2, place[1] + 0.5 - rect.x - rect.w / 2)


def route_through(premises: Premises, posts: Sequence[GuardPost], within: int | None = None) -> list[Pose]:
    within = premises.open_floor & ~premises.outdoors if within is None else within
    legs = pairwise([posts[-1], *posts])
    return _poses([(path_between(premises, before.place, post.place, within), post) for before, post in legs])


def path_between(premises: Premises, start: Place, end: Place, within: int) -> list[Place]:
    """Returns a shortest way, `within` some places if it can be. A stable may be reached only from outside."""
    bits, goal = premises.bits, premises.bits.of([end])
    return (
        bits.walk(start, goal, premises.guard_ways, within)
        or bits.walk(start, goal, premises.guard_ways, premises.open_floor)
        # A round that was written by hand may take a ladder.
        or bits.walk(start, goal, bits.without(premises.board.thief_only), premises.open_floor)
    )


def _poses(legs: Sequence[tuple[list[Place], GuardPost]]) -> list[Pose]:
    """Returns a guard's pose at each turn of some legs: facing each step, and turning back only after a pause."""
    poses: list[Pose] = []
    for path, post in legs:
        for here, there in pairwise(path):
            if len(poses) > 2 and poses[-2][:3] == there and poses[-3][:3] != there:
                poses.pop()
            else:
                poses.append((*there, Side.between(here[1:], there[1:])))
        poses += [(*post.place, side) for side in post.looks]
    return poses


def staggered(guards: Iterable[Guard], start: Place, sight: Sight, rng: Random) -> tuple[Guard, ...]:
    """Returns the guards, each started at a random point of their round from which they do not see the start."""
    found = []
    for guard in guards:
        route = guard.route
        for turn in rng.sample(range(len(route)), len(route)):
            route = guard.route[turn:] + guard.route[:turn]
            if not any(sight.sees(pose, start) or start == pose[:3] for pose in route[:QUIET_TURNS]):
                break
        found.append(replace(guard, route=route))
    return tuple(found)
