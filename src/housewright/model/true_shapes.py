"""Fits true shapes to the grid: which cells a shape can hold, and the lines that give a storey that shape.

Shapes are in cells, with the inside on the right. A ring ends at its own first point. The rule is that a line may
cut a cell only where a body still stands in its middle, and passes from there to the middle of each cell beside it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, pairwise

from housewright.model.boundaries import Step, chain_of, leaving, rings_round
from housewright.model.geometry import Cell, Side, Span
from housewright.model.limits import HOME_CELL_M
from housewright.model.polylines import HAIR, Point, Polyline, foot, gap, without_straight_corners
from housewright.model.storey import Storey
from housewright.model.thickness import INNER_WALL_M
from housewright.model.wall_lines import BODY_RADIUS_M, WallLine

DECIMALS = 4  # of a cell, to which a line is saved
GRAZE = 0.02  # of a cell, which a line may take without being said to cut it
LEAST_STEPS = 3  # of a chain, that another storey must share for a part of its line to be built there


def clearance(cell_m: float) -> float:
    """How far a line keeps from the middle of a cell, in cells. On small cells a body shrinks as the walls do."""
    return (BODY_RADIUS_M + INNER_WALL_M / 2) / max(cell_m, HOME_CELL_M[0])


def cells_held(rings: Iterable[Sequence[Point]], cell_m: float) -> set[Cell]:
    """The cells that a shape can hold by the rule. Its rings are its outline and its holes, either way round."""
    pieces = [piece for ring in rings for piece in pairwise([*ring, ring[0]])]
    crossings = defaultdict(list)
    for (x0, y0), (x1, y1) in pieces:
        for row in range(math.ceil(min(y0, y1) - 0.5), math.ceil(max(y0, y1) - 0.5)):
            crossings[row].append(math.ceil(x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0) - 0.5))
    cells: set[Cell] = set()
    for row, columns in crossings.items():
        columns.sort()
        for west, east in zip(columns[::2], columns[1::2], strict=True):
            cells.update((column, row) for column in range(west, east))
    least = clearance(cell_m)
    near = [(cell, piece) for piece in pieces for cell in cells_near(piece, 1 + least) if cell in cells]
    room = {(cell, piece): foot(middle_of(cell), *piece)[0] for cell, piece in near}
    cells -= {cell for cell, piece in near if room[cell, piece] < least}
    for cell, piece in near:
        for other in (Side.EAST.of(cell), Side.SOUTH.of(cell)):
            if cell in cells and other in cells and gap((middle_of(cell), middle_of(other)), piece) < least:
                cells.remove(cell if room[cell, piece] <= room.get((other, piece), math.inf) else other)
    return cells


def middle_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_near(piece: tuple[Point, Point], reach: float) -> Iterator[Cell]:
    """Each cell whose middle is within some reach of a straight piece, and a few that are a little farther."""
    (x0, y0), (x1, y1) = piece
    for row in range(math.ceil(min(y0, y1) - reach - 0.5), math.floor(max(y0, y1) + reach - 0.5) + 1):
        shares = [(row + 0.5 + way - y0) / (y1 - y0) for way in (-reach, reach)] if y0 != y1 else [0, 1]
        west, east = sorted(x0 + (x1 - x0) * min(max(share, 0), 1) for share in shares)
        for column in range(math.ceil(west - reach - 0.5), math.floor(east + reach - 0.5) + 1):
            yield column, row


def cells_cut(piece: tuple[Point, Point]) -> Iterator[Cell]:
    """The cells through which a straight piece passes, by more than a graze."""
    for x, y in cells_near(piece, math.sqrt(0.5)):
        (west, east), (north, south) = ((at + GRAZE, at + 1 - GRAZE) for at in (x, y))
        diagonals = ((west, north), (east, south)), ((west, south), (east, north))
        ends_within = any(west < px < east and north < py < south for px, py in piece)
        if ends_within or any(gap(piece, diagonal) < HAIR for diagonal in diagonals):
            yield x, y


def lines_along(storey: Storey, points: Sequence[Point]) -> tuple[WallLine, ...]:
    """The lines that make a storey's outer walls follow a true outline, or a part of one.

    A part starts and ends on the square walls that go on from it. What lies on the grid's edges needs no line.
    """
    rings, line = _rings_of(storey), Polyline(points)
    if line.is_closed:
        ring = min(rings, key=lambda ring: _mismatch(ring, line))
        return tuple(_lines(ring, line))
    ring = min(rings, key=lambda ring: min(foot(points[0], *step)[0] for step in ring))
    first = min(range(len(ring)), key=lambda index: _misfit(points[0], *ring[index]))
    ring = ring[first:] + ring[:first]
    last = min(range(len(ring)), key=lambda index: _misfit(points[-1], *ring[index][::-1]))
    return tuple(_lines(ring[: last + 1], Polyline([ring[0].start, *points, ring[last].end])))


def lines_like(storey: Storey, model: Storey) -> tuple[WallLine, ...]:
    """The lines of one storey, or those parts of them, whose chains another storey has as outer edges too."""
    return lines_kept(storey, [(line, chain_of(line, model)) for line in model.lines])


def lines_kept(
    storey: Storey, chains: Sequence[tuple[WallLine, list[Step]]], lost: Set[Step] = frozenset()
) -> tuple[WallLine, ...]:
    """Some lines, or those parts of them, whose chains are outer edges of a storey and are not `lost`."""
    rings = _rings_of(storey) if chains else []
    before = {step: last for ring in rings for last, step in pairwise([ring[-1], *ring])}
    after = {last: step for step, last in before.items()}
    outer, lines = before.keys() - lost, list[WallLine]()
    for saved, chain in chains:
        if outer.issuperset(chain):
            lines += [saved] * bool(chain)
            continue
        line = Polyline(saved.points)
        first = chain.index(min(chain, key=outer.__contains__)) if line.is_closed else 0
        for is_shared, group in groupby(chain[first:] + chain[:first], outer.__contains__):
            if is_shared and len(steps := list(group)) >= LEAST_STEPS:
                start, end = leaving(line, before[steps[0]], True), leaving(line, after[steps[-1]], False)
                lines += lines_along(storey, line.between(start, end))
    return tuple(lines)


def _rings_of(storey: Storey) -> list[list[Step]]:
    return rings_round({cell for cell, room in storey.room_at.items() if room.indoors})


def _misfit(point: Point, start: Cell, end: Cell) -> tuple[float, bool, float]:
    """How ill a step suits a line that is to leave it at a point. The best is near, in line, and starts there."""
    distance, share = _rounded(foot(point, start, end))
    across = start[1] == end[1]
    return distance, abs(point[across] - start[across]) > HAIR, share


def _mismatch(ring: Sequence[Step], line: Polyline) -> float:
    """How far the bounds of a ring of steps are from those of a closed line."""
    own, other = zip(*(step.start for step in ring), strict=True), zip(*line.points, strict=True)
    return sum(abs(min(a) - min(b)) + abs(max(a) - max(b)) for a, b in zip(own, other, strict=True))


def _lines(chain: list[Step], line: Polyline) -> Iterator[WallLine]:
    """The lines for a chain of steps, which leave out those of its steps that lie on the line."""
    line = Polyline(without_straight_corners(map(_rounded, line.points)))
    if not line.pieces:
        return
    square = [(a, b) for a, b in line.pieces if a[0] == b[0] or a[1] == b[1]]
    kept = {step: any(all(foot(end, *piece)[0] < HAIR for end in step) for piece in square) for step in chain}
    for one, other in pairwise([*chain, chain[0]]):  # a wall that runs on past an inside corner is the line's
        if other.heading == one.outward and one.end == other.start and one.end not in line.points:
            kept[one] = kept[other] = False
    if line.is_closed and not any(kept.values()):
        yield WallLine(tuple(line.points), _spans(chain))
        return
    first = chain.index(max(chain, key=kept.__getitem__)) if line.is_closed else 0
    for is_kept, group in groupby(chain[first:] + chain[:first], kept.get):
        if not is_kept:
            steps = list(group)
            start, end = steps[0].start, steps[-1].end
            corners = line.between(line.nearest(start)[1], line.nearest(end)[1])[1:-1]
            yield WallLine((_rounded(start), *corners, _rounded(end)), _spans(steps))


def _spans(chain: Iterable[Step]) -> tuple[Span, ...]:
    straights = (list(steps) for _, steps in groupby(chain, lambda step: step.heading))
    return tuple(Step(steps[0].start, steps[-1].end).edge for steps in straights)


def _rounded(point: Point) -> Point:
    return round(point[0], DECIMALS) + 0.0, round(point[1], DECIMALS) + 0.0
