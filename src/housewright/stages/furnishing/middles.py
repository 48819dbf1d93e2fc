"""Sets groups out in the open: in the middle of a room or of each of its bays, or in rows."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter
from random import Random

from housewright.model.geometry import Rect
from housewright.stages.furnishing.figures import GroupMasks, beside, mask_of
from housewright.stages.furnishing.floor import RoomFloor

ASTRAY_M = 1.6  # from the middle, at most
MOST_HEMMED = 0.3  # of the cells round a group in the middle, those that may be wall or furniture
MOST_HEMMED_RUG = 0.45  # round one that has free floor of its own
FULL = 0.7  # of the rect round it: a room with so much floor is taken as a whole
WIDEST_CELLS = 40  # of the floor that rows are set out on

# The costs of a place in the middle of a bay. The place that costs least is tried first.
CROSSWISE_COST = 1.2  # for lying across a long bay
AREA_COST = 0.05  # for each cell that the group takes
ASTRAY_COST = 2  # for each cell between it and the middle
HEMMED_COST = 3  # times the share of the cells round it that are not free
INNER_COST = 1e-3  # breaks a tie toward the outer place, so that bays mirror each other


def in_the_middle(floor: RoomFloor, figures: Sequence[GroupMasks], count: int, rng: Random) -> int:
    """Sets down up to `count`, in as many equal bays, and says how many. Each arm of a room has its share."""
    if len(figures[0].members) > 2:
        first = rng.choice(figures).facing
        figures = sorted(figures, key=lambda figure: figure.facing is not first)
    if floor.area >= FULL * floor.bounds.area:
        return _in_bays(floor, figures, Rect(0, 0, floor.bounds.w, floor.bounds.h), count)
    arms = [rect for rect in floor.rects if floor.is_on_axis(rect)] or floor.rects
    placed, area = 0, sum(rect.area for rect in arms)
    for rect in sorted(arms, key=lambda rect: -rect.area):
        if placed < count:
            share = math.ceil((count - placed) * rect.area / area - 0.4) or 1
            placed += _in_bays(floor, figures, rect, share)
        area -= rect.area
    return placed


def _in_bays(floor: RoomFloor, figures: Sequence[GroupMasks], field: Rect, count: int) -> int:
    x, y, w, h = field
    short = max(1, round(math.sqrt(count * min(w, h) / max(w, h)) - 0.1))
    across, down = (count // short, short) if w >= h else (short, count // short)
    middles = product(
        [x + w * (column + 0.5) / across for column in range(across)],
        [y + h * (row + 0.5) / down for row in range(down)],
    )
    return sum(_centred(floor, figures, middle, w / across - h / down) for middle in middles)


def _centred(
    floor: RoomFloor, figures: Sequence[GroupMasks], middle: tuple[float, float], oblong: float
) -> bool:
    """`oblong` is by how much the bay is wider than deep."""
    ranked, stride, reach = [], floor.stride, ASTRAY_M / floor.cell
    if not floor.bare & mask_of(int(middle[0]), int(middle[1]), 1, 1, stride):
        return False  # something else is the centrepiece
    outward = middle[0] - floor.bounds.w / 2, middle[1] - floor.bounds.h / 2
    axial = floor.axis is not None and outward[floor.axis.x is None] == 0
    seen = set()
    for figure in figures:
        if (shape := (figure.box, figure.solid, figure.clear)) in seen:
            continue
        seen.add(shape)
        rim, most = beside(figure.box, stride), MOST_HEMMED if figure.solid == figure.box else MOST_HEMMED_RUG
        west, north = middle[0] - figure.w / 2, middle[1] - figure.h / 2
        own = CROSSWISE_COST * ((figure.w - figure.h) * oblong < 0) + AREA_COST * figure.w * figure.h
        for x, y in product(_around(west, reach), _around(north, reach)):
            at = y * stride + x
            if floor.vacant >> at & figure.solid != figure.solid:
                continue
            if axial and not floor.is_on_axis(Rect(x, y, figure.w, figure.h)):
                continue
            hemmed = (rim & ~(floor.free >> at)).bit_count() / rim.bit_count()
            if hemmed <= most:
                lean = INNER_COST * ((x - west) * outward[0] + (y - north) * outward[1])
                cost = own + ASTRAY_COST * (abs(x - west) + abs(y - north)) + HEMMED_COST * hemmed - lean
                ranked.append((cost, figure, x, y))
    ranked.sort(key=itemgetter(0))
    return any(floor.put(figure, x, y, aisle=True) for _, figure, x, y in ranked)


def _around(middle: float, reach: float) -> range:
    return range(max(0, math.ceil(middle - reach)), math.floor(middle + reach) + 1)


def in_rows(floor: RoomFloor, figures: Sequence[GroupMasks], count: int, ranks: bool) -> int:
    """On the lattice that holds most. Ranks are close behind one another, and face the room's first piece."""
    field = floor.main if ranks else Rect(0, 0, *floor.bounds[2:])
    field = Rect(field.x, field.y, min(field.w, WIDEST_CELLS), min(field.h, WIDEST_CELLS))
    focus = field.x + field.w / 2, field.y + field.h / 2
    if ranks and floor.members:
        _, (x, y, w, h), facing = floor.members[len(floor.members) // 2]
        focus = x - floor.bounds.x + w / 2, y - floor.bounds.y + h / 2
        figures = [figure for figure in figures if figure.facing is facing.opposite]
    best: tuple[float, list[tuple[GroupMasks, int, int]]] = 0, []
    for figure in {(figure.w, figure.h): figure for figure in reversed(figures)}.values():
        for places in _lattices(floor, figure, field, ranks):
            middles = [(x + figure.w / 2, y + figure.h / 2) for x, y in places]
            lopsided = math.dist(focus, [sum(axis) / len(places) for axis in zip(*middles, strict=True)])
            if (score := min(len(places), count) + 1 / (2 + lopsided)) > best[0]:
                nearest = sorted(zip([math.dist(focus, at) for at in middles], places, strict=True))
                best = score, [(figure, x, y) for _, (x, y) in nearest]
    placed = 0
    for figure, x, y in best[1]:
        placed += placed < count and floor.put(figure, x, y, aisle=not ranks)
    return placed


def _lattices(
    floor: RoomFloor, figure: GroupMasks, field: Rect, ranks: bool
) -> Iterator[list[tuple[int, int]]]:
    dx, dy = figure.facing.step if ranks else (0, 0)
    pitch_x, pitch_y = figure.w + (not dx), figure.h + (not dy)
    rim = 0 if ranks else beside(figure.box, floor.stride)
    furniture = floor.inside & ~floor.free
    lattices: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for y in range(field.y, field.south - figure.h + 1):
        for x in range(field.x, field.east - figure.w + 1):
            if floor.admits(figure, x, y) and not furniture >> y * floor.stride + x & rim:
                lattices.setdefault((x % pitch_x, y % pitch_y), []).append((x, y))
    yield from lattices.values()
