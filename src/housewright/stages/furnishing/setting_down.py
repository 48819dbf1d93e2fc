"""Finds the place in a furnished room that costs least for one more piece, and sets down pieces that were lifted."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.stages.furnishing.arrangement import SERVED_FROM_BEHIND, Arrangement, Troubles
from housewright.stages.furnishing.floor import most_taken
from housewright.stages.furnishing.sets import taken_along

# The costs of a place for a piece, in cells of distance.
OFF_THE_WALL_COST = 12.0  # for one that had its back to a wall
TURNED_COST = 2.0
APPROACH_COST = 3.0  # for standing where one walks up to a door
HEMMED_COST = 6.0  # for one that stands in the open, times the share of the cells round it that are not free
OVER_A_PIECE_COST = 3.0  # for one that hangs
DISPLACED_COST = 6.0  # for each other piece that must make way
PARTED_COST = 1.0  # for each of its followers that can't keep its place beside it
LEFT_WALL_COST = 1.5  # for a follower that leaves the wall to stay beside its chief
FOLLOWING_COST = 3.0  # the most that a follower's place may cost, for it to count as still beside its chief
MOST_TESTS = 150  # of places for one piece, each of which may flood the room's floor

Priced = tuple[float, Rect, Side]  # a place, after its cost


class Spot(NamedTuple):
    piece: Furniture  # in its new place
    displaced: list[Furniture]  # the others that must make way for it
    cost: float  # of the place itself


class Lifted(NamedTuple):
    """A piece that is to be set down again."""

    wish: Furniture  # as it would best stand
    walled: bool  # it is to have its back to a wall


def turned(piece: Furniture, facing: Side) -> Furniture:
    """The piece facing another way, from the same north-west cell."""
    x, y, w, h = piece.rect
    is_across = facing not in (piece.facing, piece.facing.opposite)
    return replace(piece, rect=Rect(x, y, h, w) if is_across else piece.rect, facing=facing)


def places(
    room: Arrangement, piece: Furniture, facings: Iterable[Side] = Side
) -> Iterator[tuple[Rect, Side]]:
    """Yields each place that a piece could have in the bare room, as far as its walls, doors and stairs go."""
    floor = room.inside - room.clearance.barred - (room.clearance.doorways if piece.blocks else set())
    for facing in facings:
        _, _, w, h = turned(piece, facing).rect
        corners = floor
        for dx, dy in [(1, 0)] * (w - 1) + [(0, 1)] * (h - 1):
            corners = {(x, y) for x, y in corners if (x + dx, y + dy) in corners}
        yield from ((Rect(x, y, w, h), facing) for x, y in sorted(corners))


def awkwardness(room: Arrangement, piece: Furniture, others: Sequence[Furniture]) -> Callable[[Rect], float]:
    """Gives the cost of a place for being before a door, hemmed in though it belongs in the open, or over a piece."""
    free = room.free(others)
    approaches = room.clearance.approaches if piece.blocks else set()
    is_in_the_open, is_hung = piece.blocks and not room.suits_a_wall(piece), room.is_hung(piece)

    def cost(rect: Rect) -> float:
        if is_hung:
            return OVER_A_PIECE_COST * (not free.issuperset(room.cells_of(rect)))
        hemmed = 1 - len(free.intersection(rim := rect.rim())) / len(rim) if is_in_the_open else 0
        return HEMMED_COST * hemmed + APPROACH_COST * (not approaches.isdisjoint(room.cells_of(rect)))

    return cost


def near(
    room: Arrangement,
    lifted: Lifted,
    others: Sequence[Furniture],
    anywhere: bool = False,
    shapes: Iterable[Furniture] = (),
) -> list[Priced]:
    """The places for a lifted piece, priced by their distance from its wish.

    One that is to be against a wall leaves it only if it may stand `anywhere`. It may face any way, unless `shapes`
    gives the sizes and facings that it may have.
    """
    wish, priced, awkward = lifted.wish, [], awkwardness(room, lifted.wish, others)
    x, y, w, h = wish.rect
    for shape in list(shapes) or [turned(wish, facing) for facing in Side]:
        for rect, facing in places(room, shape, [shape.facing]):
            astray = lifted.walled and not room.has_wall_behind(rect, facing)
            if not astray or (anywhere and not room.is_hung(wish)):
                cost = abs(rect.x - x + (rect.w - w) / 2) + abs(rect.y - y + (rect.h - h) / 2)
                if cost or facing is not wish.facing:
                    cost += TURNED_COST * (facing is not wish.facing) + awkward(rect)
                is_shut_in = wish.kind in SERVED_FROM_BEHIND and room.has_wall_behind(rect, facing)
                astray = astray or (is_shut_in and not lifted.walled)
                priced.append((cost + OFF_THE_WALL_COST * astray, rect, facing))
    return priced


def cheapest(
    room: Arrangement,
    piece: Furniture,
    priced: Iterable[Priced],
    others: Sequence[Furniture],
    movable: Collection[str] = (),
    followers: Sequence[Furniture] = (),
    displaced_cost: float = DISPLACED_COST,
) -> Iterator[Spot]:
    """Yields the places that will do for a piece, the cheapest first. Only the `movable` others make way.

    The `followers` are as they stand beside the piece now. A place is tested only when no other can be cheaper.
    """
    order, troubles = count(), room.troubles(others)
    fixed = {other.id for other in others if other.id not in movable} | {piece.id}
    queue: list[tuple[float, int, float, Rect, Side, Spot | None]]
    queue = [(cost, next(order), cost, rect, facing, None) for cost, rect, facing in priced]
    heapify(queue)
    tests = 0
    while queue:
        bound, _, cost, rect, facing, spot = heappop(queue)
        if spot:
            yield spot
            continue
        moved = replace(piece, rect=rect, facing=facing)
        clashes = room.clashes(moved, others)
        if tests == MOST_TESTS or any(other.id in fixed for other in clashes) or any(room.flaws(moved)):
            continue
        along = (taken_along(follower, piece, moved) for follower in followers)
        parted = PARTED_COST * sum(bool(any(room.flaws(f)) or room.clashes(f, others)) for f in along)
        if (least := cost + parted + displaced_cost * len(clashes)) <= bound:
            tests += 1
            if (displaced := _displaced_by(room, moved, others, fixed, troubles)) is None:
                continue
            least, spot = (
                cost + parted + displaced_cost * len(displaced),
                Spot(moved, displaced, cost + parted),
            )
        heappush(queue, (least, next(order) * (-1 if spot else 1), cost, rect, facing, spot))


def _displaced_by(
    room: Arrangement, piece: Furniture, others: Sequence[Furniture], fixed: set[str], troubles: Troubles
) -> list[Furniture] | None:
    """The others that must make way for a piece, or None if it would bring new troubles even so."""
    displaced = room.in_the_way([*others, piece], fixed, troubles) if len(fixed) <= len(others) else []
    rest = [other for other in others if other not in displaced]
    is_sound = (
        all((each.id, "unusable") in troubles.flaws for each in room.unusable([*rest, piece]))
        and (not piece.blocks or room.splits([*rest, piece]) <= troubles.splits)
        and not room.pinches(piece, rest)
    )
    return displaced if is_sound else None


def lifted_from(room: Arrangement, piece: Furniture) -> Lifted:
    """A piece that is to be set down as near as can be to where it is."""
    is_walled = room.suits_a_wall(piece) and room.has_wall_behind(piece.rect, piece.facing)
    return Lifted(piece, is_walled and piece.kind != "bar")


def beside_chief(room: Arrangement, lifted: Lifted, others: Sequence[Furniture]) -> Furniture | None:
    """A follower in the place that it wishes for or close to that, or None if it has no such place."""
    wish = lifted.wish
    if any(room.is_on(wish, other) for other in others):
        return wish
    close = [place for place in near(room, Lifted(wish, False), others) if place[0] <= FOLLOWING_COST]
    priced = [(cost, rect, facing) for cost, rect, facing in close if room.has_wall_behind(rect, facing)]
    if not room.is_hung(wish):
        priced += [(cost + LEFT_WALL_COST * lifted.walled, rect, facing) for cost, rect, facing in close]
    return next((spot.piece for spot in cheapest(room, wish, priced, others)), None)


def set_down(
    room: Arrangement,
    pieces: Sequence[Furniture],
    lifted: Mapping[str, Lifted],
    fixed: Collection[str] = (),
    keep_all: bool = False,
) -> dict[str, Furniture | None]:
    """The new place of each lifted piece and of any that goes with it or makes way, by id. It is None if there is none.

    The strongest claims are met first. Unless it is to `keep_all`, a piece that is not pinned is given up rather than
    stood out in the room when it belongs against a wall, or crowded in beside another of its kind.
    """
    waiting, by_id = dict(lifted), {piece.id: piece for piece in pieces}
    standing = {id: piece for id, piece in by_id.items() if id not in waiting}
    placed: dict[str, Furniture | None] = {}
    while waiting:
        piece = max((by_id[id] for id in waiting), key=room.rank)
        own, precious = waiting.pop(piece.id), keep_all or piece.pinned
        along = [
            other
            for other in room.followers(piece, pieces)
            if other.id not in placed and other.id not in fixed
        ]
        others = [other for other in standing.values() if other not in along]
        is_spare = not precious and any(other.kind == piece.kind for other in others)
        movable = [
            other.id
            for other in (others if not (keep_all or is_spare) else ())
            if other.id not in fixed and other.id not in placed and room.rank(other) < room.rank(piece)
        ]
        spots = cheapest(room, piece, near(room, own, others, precious), others, movable, along)
        spot = None if is_spare and _crowds(room, piece, others) else next(spots, None)
        placed[piece.id] = spot and spot.piece
        if spot is None:
            continue
        for other in (*spot.displaced, *along):
            if standing.pop(other.id, None):
                waiting[other.id] = lifted_from(room, other)
        standing[piece.id] = spot.piece
        for other in along:
            wish = waiting[other.id]._replace(wish=taken_along(other, piece, spot.piece))
            if moved := beside_chief(room, wish, list(standing.values())):
                standing[other.id] = placed[other.id] = moved
                del waiting[other.id]
    return placed


def _crowds(room: Arrangement, piece: Furniture, others: Sequence[Furniture]) -> bool:
    """Whether a piece would leave less free floor than a room is ever furnished with."""
    left = len(room.free(others)) - piece.rect.area
    return piece.blocks and left < (1 - most_taken(room.building.cell)) * len(room.floor)
