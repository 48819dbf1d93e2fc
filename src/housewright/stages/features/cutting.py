"""Cuts the floor of a cellar or an attic into pieces along grid lines, and lays a passage through it."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

from housewright.model.geometry import Cell, Rect, Span, is_connected, neighbours, regions
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of

NARROWEST_M = 1.8  # of a room that a cut makes
SMALLEST_M2 = 4.0
PASSAGE_M = 0.9  # wide, at least
END_ROOM_M = 3.0  # deep, where a passage stops short of the end wall
PASSAGE_NOISE = 3.0  # the cells by which the seed may move a passage from the middle
TO_SPARE = 1.15  # times the area aimed at for a listed room, as a cut seldom falls just there
VARIETY = (0.6, 1.4)  # the factors between which the seed varies a size

# The costs of a cut.
OFF_WALL_COST = 1.2  # if no part of it stands on a line that is preferred
UNEVEN_COST = 2.0  # times the share by which it misses the sizes aimed at
LONG_COST = 0.5  # for each piece, times its length ÷ its width
CUT_NOISE = 0.5

Piece = frozenset[Cell]
# For a grid line, as (0, x) or (1, y), the places along it that have a wall.
WallLines = defaultdict[tuple[int, int], set[int]]


class Landing(NamedTuple):
    """A stair's own cells and the floor at its end, which stay in one room."""

    cells: Set[Cell]
    kind: str | None = None  # of the listed room that it must be in. With none, any that is passed through
    leads_in: bool = True  # false if the household does not come by it, as with a stair that goes on down


class Expanse(NamedTuple):
    """A floor that is to be divided. Each separate part of it needs a landing that leads in."""

    cells: Set[Cell]
    landings: Sequence[Landing]
    walls: Collection[Span] = ()  # on which walls had best stand
    lit: Set[Cell] | None = None  # the cells that could have a window; None for all
    blocked: Set[Cell] = frozenset()  # the cells that no door may open on, such as those of the stairs


def passage_through(floor: Expanse, cell: float, rng: Random) -> Piece:
    """Returns a strip along the floor that takes in a landing, and any slivers beside it. It may be empty."""
    landing = next((each for each in floor.landings if each.leads_in and not each.kind), None)
    if landing is None:
        return frozenset()
    bounds, well = Rect.around(floor.cells), Rect.around(landing.cells)
    axis = int(bounds.w * rng.uniform(*VARIETY) >= bounds.h)  # the coordinate that is the same all along it
    width = math.ceil(PASSAGE_M / cell)
    lines = range(well[axis] - width, well[axis] + well[axis + 2] + 1)
    middle = bounds[axis] + (bounds[axis + 2] - width) / 2
    line = min(lines, key=lambda at: abs(at - middle) + PASSAGE_NOISE * rng.random())
    # It may stop short of either end, where a room then takes the whole width.
    first = min(bounds[1 - axis] + rng.choice((0, round(END_ROOM_M / cell))), well[1 - axis])
    last = max(
        bounds[1 - axis] + bounds[3 - axis] - rng.choice((0, round(END_ROOM_M / cell))),
        well[1 - axis] + well[3 - axis],
    )
    strip = {at for at in floor.cells if line <= at[axis] < line + width and first <= at[1 - axis] < last}
    strip |= floor.cells & set(well.cells())
    for other in floor.landings:
        if not strip.isdisjoint(other.cells):
            strip |= other.cells
    strip = next(part for part in regions(sorted(strip)) if not part.isdisjoint(landing.cells))
    for part in regions(sorted(floor.cells - strip)):
        roomy = sum(rect.area for rect in rects_in(frozenset(part)) if min(rect[2:]) >= _narrowest(cell))
        if roomy * cell**2 < SMALLEST_M2 and any(not strip.isdisjoint(neighbours(at)) for at in part):
            strip |= part
    return frozenset(strip)


def _narrowest(cell: float) -> int:
    return max(2, round(NARROWEST_M / cell)) if cell < NARROWEST_M else 1


def cut_up(
    floor: Expanse,
    walls: WallLines,
    passage: Piece,
    count: int,
    wanted: Sequence[RoomKind],
    cell: float,
    rng: Random,
) -> list[Piece]:
    """Returns the floor, less the passage, in up to `count` pieces. Each has a share of the areas aimed at."""
    parts = [frozenset(part) for part in regions(sorted(floor.cells - passage))]
    mean = sum(map(len, parts)) / count
    aims = [rng.uniform(entry.area[0], sum(entry.area) / 2) * TO_SPARE / cell**2 for entry in wanted[:count]]
    rest = max((mean * count - sum(aims)) / max(count - len(aims), 1), SMALLEST_M2 / cell**2)
    aims += [rest * rng.uniform(*VARIETY) for _ in range(count - len(aims))]
    shares: dict[Piece, list[float]] = {part: [] for part in parts}
    for aim in sorted(aims, reverse=True) if parts else ():
        shares[max(parts, key=lambda part: len(part) - sum(shares[part]))].append(aim)
    pieces, waiting = [], list(shares.items())
    while waiting:
        piece, share = waiting.pop()
        rng.shuffle(share)
        first, second = share[: len(share) // 2], share[len(share) // 2 :]
        if first and (halves := _halves(piece, sum(first) / sum(share), floor, walls, cell, rng)):
            waiting += zip(halves, (first, second), strict=True)
        else:
            pieces.append(piece)
    return pieces


def _halves(
    piece: Piece, share: float, floor: Expanse, walls: WallLines, cell: float, rng: Random
) -> tuple[Piece, Piece] | None:
    """Returns a piece in two, the first about a share of it, or None if no wall could stand in it."""
    bounds, least, size = Rect.around(piece), _narrowest(cell), len(piece)
    wells = [Rect.around(each.cells) for each in floor.landings if not piece.isdisjoint(each.cells)]
    smallest, cuts = SMALLEST_M2 / cell**2, []
    for axis in (0, 1):
        start, length, across = bounds[axis], bounds[axis + 2], bounds[3 - axis]
        along = range(bounds[1 - axis], bounds[1 - axis] + across)
        rows = Counter(map(itemgetter(axis), piece)) if size < bounds.area else {}
        crossed = {line for well in wells for line in range(well[axis] + 1, well[axis] + well[axis + 2])}
        before = 0
        for first in range(1, length - least + 1):
            line = start + first
            before += rows.get(line - 1, across)
            if first >= least and line not in crossed and smallest <= before <= size - smallest:
                second = length - first
                cost = UNEVEN_COST * abs(before / size - share) + CUT_NOISE * rng.random()
                cost += OFF_WALL_COST * (1 - len(walls[axis, line].intersection(along)) / across)
                cost += LONG_COST * sum(max(each / across, across / each) for each in (first, second))
                cuts.append((cost, axis, line))
    for _, axis, line in sorted(cuts):
        half = frozenset([at for at in piece if at[axis] < line])
        if all(_is_room(each, floor.blocked, least) for each in (half, piece - half)):
            return half, piece - half
    return None


def _is_room(piece: Piece, blocked: Set[Cell], least: int) -> bool:
    """Whether a piece's free floor is all joined up, and it is so many cells wide somewhere."""
    is_plain = len(rects_in(piece)) == 1 and piece.isdisjoint(blocked)
    return width_of(piece) >= least and (is_plain or is_connected(piece - blocked))


def width_of(piece: Piece) -> int:
    """The width in cells of a piece's widest rect."""
    return max(min(rect.w, rect.h) for rect in rects_in(piece))


@lru_cache(maxsize=256)
def rects_in(piece: Piece) -> tuple[Rect, ...]:
    """A piece as rects. Most pieces are one, and are asked about several times."""
    bounds = Rect.around(piece)
    return (bounds,) if bounds.area == len(piece) else rects_of(piece)


def wall_lines(spans: Iterable[Span]) -> WallLines:
    """Indexes some walls by the grid lines that they stand on."""
    walls: WallLines = defaultdict(set)
    for x0, y0, x1, y1 in spans:
        if y0 == y1:
            walls[1, y0].update(range(x0, x1))
        else:
            walls[0, x0].update(range(y0, y1))
    return walls
