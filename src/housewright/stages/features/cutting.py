"""Cuts the floor of a cellar or an attic into pieces along grid lines, and lays a passage through it."""

import math
from collections import Counter
from collections.abc import Sequence, Set
from random import Random
from typing import TYPE_CHECKING

from housewright.model.geometry import Cell, Rect, is_connected, neighbours, regions
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of

if TYPE_CHECKING:
    from housewright.stages.features.partitions import Expanse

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


def passage_through(floor: "Expanse", cell: float, rng: Random) -> Piece:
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
    roomy = {at for rect in rects_of(floor.cells - strip, _narrowest(cell)) for at in rect.cells()}
    for part in regions(sorted(floor.cells - strip)):
        if len(part & roomy) * cell**2 < SMALLEST_M2 and any(
            not strip.isdisjoint(neighbours(at)) for at in part
        ):
            strip |= part
    return frozenset(strip)


def _narrowest(cell: float) -> int:
    return max(2, round(NARROWEST_M / cell)) if cell < NARROWEST_M else 1


def cut_up(
    floor: "Expanse", passage: Piece, count: int, wanted: Sequence[RoomKind], cell: float, rng: Random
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
        if first and (halves := _halves(piece, sum(first) / sum(share), floor, cell, rng)):
            waiting += zip(halves, (first, second), strict=True)
        else:
            pieces.append(piece)
    return pieces


def _halves(
    piece: Piece, share: float, floor: "Expanse", cell: float, rng: Random
) -> tuple[Piece, Piece] | None:
    """Returns a piece in two, the first about a share of it, or None if no wall could stand in it."""
    bounds, least = Rect.around(piece), _narrowest(cell)
    wells = [Rect.around(each.cells) for each in floor.landings if not piece.isdisjoint(each.cells)]
    cuts = []
    for axis in (0, 1):
        start, length, across = bounds[axis], bounds[axis + 2], bounds[3 - axis]
        rows = Counter(at[axis] for at in piece)
        for line in range(start + least, start + length - least + 1):
            if any(well[axis] < line < well[axis] + well[axis + 2] for well in wells):
                continue
            before = sum(rows[row] for row in range(start, line))
            if min(before, len(piece) - before) * cell**2 < SMALLEST_M2:
                continue
            edges = bounds.cut(line - start, not axis)[0].wall_with(bounds.cut(line - start, not axis)[1])
            cost = UNEVEN_COST * abs(before / len(piece) - share) + CUT_NOISE * rng.random()
            if floor.walls and edges:
                cost += OFF_WALL_COST * (1 - len(floor.walls & set(edges.edges())) / across)
            cost += LONG_COST * sum(
                max(n / across, across / n) for n in (line - start, start + length - line)
            )
            cuts.append((cost, axis, line))
    for _, axis, line in sorted(cuts):
        first = frozenset(at for at in piece if at[axis] < line)
        if all(_is_room(half, floor.blocked, least) for half in (first, piece - first)):
            return first, piece - first
    return None


def _is_room(piece: Piece, blocked: Set[Cell], least: int) -> bool:
    """Whether a piece's free floor is all joined up, and it is so many cells wide somewhere."""
    if len(piece) == (bounds := Rect.around(piece)).area and blocked.isdisjoint(piece):
        return min(bounds[2:]) >= least
    return is_connected(piece - blocked) and bool(rects_of(piece, least))
