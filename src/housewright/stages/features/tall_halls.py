"""Raises the chief room through the storey over it, which gets a void and a gallery in place of some rooms.

The part of that storey which is given up is a rectangle over the hall. Its edges are the hall's own walls, or walls
upstairs, so that few rooms are cut. The gallery is a strip along some of its sides, and the void is the rest. The
choices are ranked by a quick cost, and the first that leaves a sound storey is taken.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.geometry import Rect, Side, cells_of
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import Mirror
from housewright.model.plan import Draft
from housewright.model.storey import Room, Storey
from housewright.stages.features.galleries import UpperStorey

GALLERY_M = (1.9, 1.0)  # wide: what is best, and what will do
LEAST_VOID_M = 2.0  # each way
LEAST_HALL_M2 = 12.0
LEAST_USUAL_HALL_M2 = 30.0  # where the user did not ask for a tall hall
MOST_USUAL_SHARE = 0.45  # of the upper storey, that such a hall may take
MOST_TRIALS = 150

# The costs of a choice. First, those of its hall. Another room will do only if a tall hall was asked for.
HALL_COSTS = {"great hall": 0, "taproom": 0, "nave": 0, "sanctuary": 0, "salon": 1, "ballroom": 1, "hall": 2}
OTHER_ROOM_COST = 9.0
PAIR_COST = 3.0  # for each mirror image of the hall, which must be tall too
COVER_COST = 6.0  # times the share of the hall that keeps its ceiling
CUT_ROOM_COST = 0.5  # for each room upstairs that is cut in part
LAST_OF_KIND_COST = 0.8  # for each room that is cut and is the only one of its kind
NO_GALLERY_COST = 2.2  # where one sees down only from a landing beside the hall
NARROW_COST = 1.6
REMOTE_COST = 1.2  # for a gallery that is reached only through other rooms
OUTER_SIDE_COST = 0.6  # for a gallery along an outer wall, where it hides the upper lights
NOISE = 0.5


class Choice(NamedTuple):
    cost: float
    hall: Room
    taken: Rect  # the void and its gallery
    void: Rect


def add_tall_hall(draft: Draft, wish: Wish, rng: Random) -> Draft:
    building, plan = draft
    ground, above = building.ground_storey, building.over(building.ground_storey.level)
    if not above.rooms:
        raise DoesNotFit(
            "A tall hall rises through two storeys, and this building has one. "
            "Give it storeys = 2, or set tall_hall = false."
        )
    if building.modules:
        raise DoesNotFit("A kit's modules are each one storey high. Use another layout for a tall hall.")
    upper, mirrors = UpperStorey(draft, above), (Mirror(), *plan.mirrors)
    listed = {entry.kind for entry in building.brief.rooms if HALL_COSTS.get(entry.kind) == 0}
    halls = [room for room in ground.rooms if room.kind in listed] or ground.rooms
    choices = [choice for hall in halls for choice in _choices(draft, upper, hall, wish, rng)]
    for _, hall, taken, void in sorted(choices, key=lambda choice: choice.cost)[:MOST_TRIALS]:
        after = upper.cut(
            set(cells_of(mirror.rect(taken) for mirror in mirrors)),
            _images(void, mirrors),
            {mirror.cell(cell) for mirror in mirrors for cell in hall.cells()},
        )
        if after:
            wanted = tuple(_carried_over(plan.wanted, above, after))
            return Draft(building.with_storeys(after), replace(plan, wanted=wanted))
    raise DoesNotFit(
        "No room can rise through the storey over it, and leave that its stairs, the rooms that the brief requires and "
        "a way to each. Make the building larger, require fewer rooms upstairs, or set tall_hall = false."
    )


def _images(rect: Rect, mirrors: Sequence[Mirror]) -> list[Rect]:
    return list(dict.fromkeys(mirror.rect(rect) for mirror in mirrors))


def _hall_cost(draft: Draft, room: Room, wish: Wish) -> float | None:
    """The cost of making a room and its mirror images tall, or None if they can't be."""
    building, plan = draft
    ground, brief = building.ground_storey, building.brief
    images = {ground.room_at.get(mirror.cell(room.rects[0][:2]), room) for mirror in plan.mirrors} - {room}
    for each in (room, *images):
        kind = brief.kind(each.kind)
        if not (each.indoors and kind.passable) or kind.side == "back" or each.kind in OPEN_SIDED:
            return None
    is_large = room.area * building.cell**2 >= (LEAST_HALL_M2 if wish.firm else LEAST_USUAL_HALL_M2)
    if not is_large or not (wish.firm or room.kind in HALL_COSTS):
        return None
    return HALL_COSTS.get(room.kind, OTHER_ROOM_COST) + PAIR_COST * len(images)


def _choices(draft: Draft, upper: UpperStorey, hall: Room, wish: Wish, rng: Random) -> Iterator[Choice]:
    """Yields each way to open the greater part of a hall to the storey above."""
    if (hall_cost := _hall_cost(draft, hall, wish)) is None:
        return
    building, plan = draft
    storey, cell, mirrors = upper.storey, building.cell, (Mirror(), *plan.mirrors)
    kinds = Counter(room.kind for each in building.storeys for room in each.rooms)
    widths = list(dict.fromkeys(max(1, round(width / cell)) for width in GALLERY_M))
    # A void keeps a cell away from a stair in the hall itself, whose well would otherwise need a wall in the air.
    stairs = [rect.grown(1) for stair in building.stairs for rect in stair.rects if _shared(hall, rect)]
    posts = [column.at for each in (building.ground_storey, storey) for column in each.columns]
    passages = {room.id for room in storey.rooms if upper.kind(room.kind).access == "circulation"}
    copies = len(_images(Rect.enclosing(hall.rects), mirrors))
    for taken in _rects_over(hall, storey):
        overlaps = {room: _shared(room, taken) for room in storey.rooms}
        cut = [room for room, shared in overlaps.items() if shared]
        if sum(overlaps.values()) < taken.area or not all(map(upper.may_cut, cut)):
            continue
        if not wish.firm and taken.area * copies > MOST_USUAL_SHARE * len(storey.room_at):
            continue
        has_column = any(taken.x < x < taken.east and taken.y < y < taken.south for x, y in posts)
        if has_column or len(_images(taken, mirrors)) > copies:
            continue
        cost = hall_cost
        for room in cut:
            if room.id not in passages:
                cost += CUT_ROOM_COST * (overlaps[room] < room.area)
                cost += LAST_OF_KIND_COST * (kinds[room.kind] == 1)
        outer = {side for side in Side if not any(map(storey.is_indoors, taken.beyond(side).cells()))}
        served = {
            side
            for side in Side
            for cell_beside in taken.beyond(side).cells() + taken.strip(side).cells()
            if (room_beside := storey.room_at.get(cell_beside)) and room_beside.id in passages
        }
        for sides, width, void in _voids(taken, widths):
            if 2 * void.area <= hall.rects[0].area or min(void.w, void.h) * cell < LEAST_VOID_M:
                continue
            others = _images(void, mirrors)[1:]
            if len(others) < copies and not any(map(void.overlap, [*stairs, *(r.grown(1) for r in others)])):
                own = COVER_COST * (1 - void.area / hall.area)
                own += OUTER_SIDE_COST * len(outer.intersection(sides))
                own += NARROW_COST * (width < widths[0]) if sides else NO_GALLERY_COST
                own += REMOTE_COST * served.isdisjoint(sides or Side)
                yield Choice(cost + own + NOISE * rng.random(), hall, taken, void)


def _shared(room: Room, rect: Rect) -> int:
    """How many cells a room has in a rect."""
    return sum(overlap.area for own in room.rects if (overlap := own.overlap(rect)))


def _rects_over(hall: Room, storey: Storey) -> Iterator[Rect]:
    """Yields the rects within a hall, over half its main body in area, whose edges follow its walls or those above."""
    bounds = Rect.enclosing(hall.rects)
    parts = [*hall.rects, *filter(None, map(bounds.overlap, storey.rects))]
    xs = sorted({x for part in parts for x in (part.x, part.east)})
    ys = sorted({y for part in parts for y in (part.y, part.south)})
    for (west, east), (north, south) in product(combinations(xs, 2), combinations(ys, 2)):
        rect = Rect(west, north, east - west, south - north)
        if 2 * rect.area > hall.rects[0].area and _shared(hall, rect) == rect.area:
            yield rect


def _voids(taken: Rect, widths: Sequence[int]) -> Iterator[tuple[tuple[Side, ...], int, Rect]]:
    """Yields the sides that have a gallery, from none to three, with its width and the void that it leaves."""
    yield (), 0, taken
    for count, width in product((1, 2, 3), widths):
        for sides in combinations(Side, count):
            north, east, south, west = (width * (side in sides) for side in Side)
            void = Rect(taken.x + west, taken.y + north, taken.w - west - east, taken.h - north - south)
            yield sides, width, void


def _carried_over(
    pairs: Sequence[tuple[str, str]], before: Storey, after: Storey
) -> Iterator[tuple[str, str]]:
    """Yields the pairs of rooms that are to have a door, with a gallery in place of each room that it has taken in."""
    heirs: dict[str, str | None] = {}
    staying = {room.id for room in after.rooms}
    for room in before.rooms:
        if room.id not in staying:
            floor = (after.room_at[cell].id for cell in room.cells() if cell not in after.void_cells)
            heirs[room.id] = next(floor, None)
    for pair in pairs:
        one, other = (heirs.get(name, name) for name in pair)
        if one and other and one != other:
            yield one, other
