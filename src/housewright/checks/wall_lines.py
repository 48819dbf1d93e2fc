"""Checks true outer walls: that each line stands for a chain of outer edges, and that what the grid proves stays true.

A line keeps near its chain, crosses no other, and leaves a body room in the middle of every cell and on the way from
one cell to the next. It has room for the openings in its chain, and an upper one stands on the storey below.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.limits import MAX_PROJECTION_M
from housewright.model.polylines import HAIR, Point, foot, gap, heading, turn
from housewright.model.storey import Storey
from housewright.model.thickness import INNER_WALL_M, Thickness, door_width, slimness
from housewright.model.wall_lines import BODY_RADIUS_M, FARTHEST_CELLS, WallLine

TOLERANCE_CELLS = 0.01  # lets a line be written to two places
BEHIND_CELLS = 3  # the farthest that a line may lie from an edge of its chain
MOST_LENGTH = 8  # of all of a storey's lines, for each cell of its grid and of the margin round that
ARC_DEGREES = 31.0  # an opening may lie across a corner that turns less than this
LEDGE_M = 0.15  # by which a wall may stand out from the one that bears it

Piece = tuple[Point, Point]
Step = tuple[Cell, Cell]  # from one grid point to the next, with indoors on the right


def malformed(building: Building) -> Iterator[Fault]:
    """Yields the faults that make a line impossible to draw or to check. It lists no span's edges, so it is quick."""
    width, depth = building.size
    reach = Rect(0, 0, width, depth).grown(FARTHEST_CELLS)
    for storey in (storey for storey in building.storeys if storey.lines):
        points = [point for line in storey.lines for point in line.points]
        spans = [span for line in storey.lines for span in line.spans]
        flaw = None
        if not all(reach.x <= x <= reach.east and reach.y <= y <= reach.south for x, y in points):
            flaw = f"reaches over {FARTHEST_CELLS} cells past the grid"
        elif not all(Span(0, 0, width, depth).holds(span) and _is_straight(span) for span in spans):
            flaw = "has a span that is not along one line of the grid, from its west or north end"
        elif any(math.dist(*piece) <= HAIR for line in storey.lines for piece in pairwise(line.points)):
            flaw = "has the same point twice running"
        if flaw:
            yield Fault("wall-line", f"a line {flaw}", storey.level)
            continue
        length = sum(math.dist(*piece) for line in storey.lines for piece in pairwise(line.points))
        if max(length, len(points), sum(span.length for span in spans)) > MOST_LENGTH * reach.area:
            yield Fault("heaped", "there are far more lines than the grid has room for", storey.level)


def _is_straight(span: Span) -> bool:
    return (span.x0 == span.x1 and span.y0 < span.y1) or (span.y0 == span.y1 and span.x0 < span.x1)


def faults(survey: Survey) -> Iterator[Fault]:
    building = survey.building
    readings = {storey.level: _Lines(storey) for storey in building.storeys if storey.lines}
    judged = set()
    for level, lines in readings.items():
        storey = lines.storey
        # Most storeys have the lines and the cells of the one below, and need not be judged again.
        if (alike := (storey.lines, frozenset(filter(storey.is_indoors, storey.room_at)))) not in judged:
            found = list(_chains(lines)) or [*_strays(lines), *_crossings(lines), *_cramped(lines, building)]
            yield from found
            if found:
                continue
            judged.add(alike)
        yield from _openings(lines, building)
        if storey.above_ground and (below := survey.storeys.get(level - 1)):
            yield from _borne(lines, readings.get(level - 1) or _Lines(below), building)


class _Lines:
    """A storey's lines, each with its chain, and their pieces indexed by the cells that they pass near."""

    def __init__(self, storey: Storey) -> None:
        self.storey = storey
        self.chains = {line: self._chain(line) for line in storey.lines}
        self._index: defaultdict[Cell, set[Piece]] = defaultdict(set)
        for piece in (piece for line in storey.lines for piece in pairwise(line.points)):
            for x, y in _samples(piece):
                self._index[math.floor(x), math.floor(y)].add(piece)

    def _chain(self, line: WallLine) -> list[Step]:
        """The steps of a line's spans, or none if one of them is no outer edge."""
        chain: list[Step] = []
        for span in line.spans:
            sides = {tuple(map(self.storey.is_indoors, pair)) for pair in span.flanks()}
            if sides not in ({(True, False)}, {(False, True)}):
                return []
            steps = [(edge[:2], edge[2:]) for edge in span.edges()]
            is_onward = sides.pop()[1] is span.horizontal
            chain += steps if is_onward else [(end, start) for start, end in reversed(steps)]
        return chain

    def near(self, point: Point, reach: int) -> set[Piece]:
        """The pieces that come within some whole cells of a point, and a few more."""
        square = Rect(math.floor(point[0]), math.floor(point[1]), 1, 1).grown(reach + 1)
        return {piece for cell in square.cells() if cell in self._index for piece in self._index[cell]}

    def is_within(self, point: Point) -> bool:
        """Whether a point is indoors, by the cells and by how each line winds round what it adds or takes away."""
        (x, y), winding = point, 0
        for line, chain in self.chains.items():
            loop = [*line.points, *(end for _, end in reversed(chain)), *(start for start, _ in chain[:1])]
            for (x0, y0), (x1, y1) in pairwise([*loop, loop[0]]):
                if (y0 <= y) != (y1 <= y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0):
                    winding += 1 if y1 > y0 else -1
        return winding + self.storey.is_indoors((math.floor(x), math.floor(y))) > 0


def _samples(piece: Piece) -> list[Point]:
    """Points along a piece, from end to end, that are no more than a cell apart."""
    (x0, y0), (x1, y1) = piece
    count = math.ceil(math.dist(*piece))
    return [(x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count) for n in range(count + 1)]


def _inside(step: Step) -> Cell:
    (x0, y0), (x1, y1) = step
    return min(x0, x1) - (y1 > y0), min(y0, y1) - (x1 < x0)


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def _fault(rule: str, flaw: str, storey: Storey, line: WallLine, place: Cell | None = None) -> Fault:
    x, y = line.points[0]
    return Fault(rule, f"the line from [{x:g}, {y:g}] {flaw}", storey.level, place or line.spans[0][:2])


def _chains(lines: _Lines) -> Iterator[Fault]:
    taken: set[Step] = set()
    for line in lines.storey.lines:
        chain, (first, *_, last), flaw = lines.chains[line], line.points, None
        if not chain:
            flaw = "has a span that is not all outer wall"
        elif any(one[1] != other[0] for one, other in pairwise(chain)):
            flaw = "has spans that do not follow one another, with the rooms on their right"
        elif len(set(chain)) < len(chain) or not taken.isdisjoint(chain):
            flaw = "stands for an edge that a line already stands for"
        elif (first, last) != (chain[0][0], chain[-1][1]) and (first, chain[0][0]) != (last, chain[-1][1]):
            flaw = "does not start and end where its spans do"
        taken.update(chain)
        if flaw:
            yield _fault("wall-line", flaw, lines.storey, line)


def _strays(lines: _Lines) -> Iterator[Fault]:
    for line, chain in lines.chains.items():
        pieces, corners = set(pairwise(line.points)), {point for step in chain for point in step}
        for step in chain:
            near = pieces & lines.near(step[0], 1) or pieces & lines.near(step[0], BEHIND_CELLS)
            if min((foot(step[0], *piece)[0] for piece in near), default=math.inf) > BEHIND_CELLS:
                flaw = f"lies over {BEHIND_CELLS} cells from an edge that it stands for"
                yield _fault("wall-line-astray", flaw, lines.storey, line, _inside(step))
                break
        else:
            for x, y in (point for piece in pairwise(line.points) for point in _samples(piece)):
                squares = (Rect(round(x), round(y), 1, 1).grown(reach) for reach in (1, FARTHEST_CELLS))
                if all(corners.isdisjoint(square.cells()) for square in squares):
                    flaw = f"strays over {FARTHEST_CELLS} cells from its spans"
                    yield _fault("wall-line-astray", flaw, lines.storey, line)
                    break


def _crossings(lines: _Lines) -> Iterator[Fault]:
    for line in lines.chains:
        for piece in pairwise(line.points):
            near = {other for point in _samples(piece)[::2] for other in lines.near(point, 1)}
            others = (other for other in near if _may_meet(piece, other) and set(piece).isdisjoint(other))
            if any(gap(piece, other) < HAIR for other in others):
                yield _fault("wall-line-crossing", "crosses itself or another line", lines.storey, line)
                return


def _may_meet(one: Piece, other: Piece) -> bool:
    """Whether the boxes round two pieces touch. That is far quicker to find than the gap between them."""
    ((ax, ay), (bx, by)), ((cx, cy), (dx, dy)) = one, other
    in_x = min(ax, bx) - HAIR <= max(cx, dx) and min(cx, dx) - HAIR <= max(ax, bx)
    return in_x and min(ay, by) - HAIR <= max(cy, dy) and min(cy, dy) - HAIR <= max(ay, by)


def _cramped(lines: _Lines, building: Building) -> Iterator[Fault]:
    least = (BODY_RADIUS_M + INNER_WALL_M / 2) * slimness(building) / building.cell - TOLERANCE_CELLS
    storey = lines.storey
    for line, chain in lines.chains.items():
        cramped = next(_too_near(line, storey, least), None)
        if cramped is None and not lines.is_within(_middle(_inside(chain[0]))):
            cramped = _inside(chain[0])
        if cramped is not None:
            flaw = (
                f"leaves no room for a body of radius {BODY_RADIUS_M:g} m to stand in this cell and pass on"
            )
            yield _fault("wall-line-cuts", flaw, storey, line, cramped)


def _too_near(line: WallLine, storey: Storey, least: float) -> Iterator[Cell]:
    """Yields each cell whose middle a line comes too near, or the way from there to the next cell."""
    for piece in pairwise(line.points):
        near = {
            c for x, y in _samples(piece) for c in Rect(math.floor(x), math.floor(y), 1, 1).grown(1).cells()
        }
        for cell in sorted(filter(storey.is_indoors, near)):
            if (distance := foot(_middle(cell), *piece)[0]) < least + 0.5:
                onward = filter(storey.is_indoors, (side.of(cell) for side in Side))
                if distance < least or any(gap((_middle(cell), _middle(to)), piece) < least for to in onward):
                    yield cell


def _openings(lines: _Lines, building: Building) -> Iterator[Fault]:
    """Yields a fault for an opening that has no straight or gently curved wall near it with its width to spare."""
    storey, thickness, cell = lines.storey, Thickness.of(building), building.cell
    line_of = {Span(*min(step), *max(step)): line for line, chain in lines.chains.items() for step in chain}
    faces = {line: list(_faces(line)) for line in lines.chains}
    face_of = {piece: (line, n) for line in faces for n, face in enumerate(faces[line]) for piece in face}
    spare = {(line, n): _length(face) * cell for line in faces for n, face in enumerate(faces[line])}
    wanted = []
    for opening in storey.openings:
        span = opening.span
        if any(edge in line_of for edge in span.edges()):
            middle = (span.x0 + span.x1) / 2, (span.y0 + span.y1) / 2
            near = sorted((foot(middle, *piece)[0], piece) for piece in lines.near(middle, 2))
            reached = list(dict.fromkeys(face_of[piece] for distance, piece in near if distance <= 2))
            wanted.append((opening, reached))
    for opening, reached in sorted(wanted, key=lambda each: len(each[1])):
        width = door_width(opening.span.length, cell, thickness) + thickness.inward
        face = next((face for face in reached if spare[face] >= width), None)
        if face is None or not opening.has_lintel:
            flaw = (
                f"has no {width:.2f} m of its true wall to stand in"
                if face is None
                else "can't be in a true wall"
            )
            yield Fault("wall-line-opening", f"{named(opening)} {flaw}", storey.level, opening.span[:2])
        else:
            spare[face] -= width


def _faces(line: WallLine) -> Iterator[list[Piece]]:
    """Yields the pieces of a line from each sharp corner to the next."""
    pieces = list(pairwise(line.points))
    turns = (abs(turn(heading(*pieces[n - 1]), heading(*piece))) for n, piece in enumerate(pieces))
    corners = [n for n, angle in enumerate(turns) if angle > math.radians(ARC_DEGREES)]
    if line.points[0] != line.points[-1] or not corners:
        corners = sorted({0, *corners})
    for first, last in pairwise([*corners, corners[0] + len(pieces)]):
        yield [pieces[n % len(pieces)] for n in range(first, last)]


def _length(pieces: Iterable[Piece]) -> float:
    return sum(math.dist(*piece) for piece in pieces)


def _borne(lines: _Lines, below: _Lines, building: Building) -> Iterator[Fault]:
    """Yields a fault for each line that stands out past the storey below, unless a room that projects is behind it."""
    storey = lines.storey
    for line, chain in lines.chains.items():
        if line not in below.chains:
            projects = any(storey.room_at[_inside(step)].projects for step in chain)
            reach = (MAX_PROJECTION_M + building.cell if projects else LEDGE_M) / building.cell
            points = (point for piece in pairwise(line.points) for point in _samples(piece))
            if not all(_is_over(point, below, reach) for point in points):
                yield _fault(
                    "wall-line-overhang", "stands out past the walls of the storey below", storey, line
                )


def _is_over(point: Point, below: _Lines, reach: float) -> bool:
    (x, y), cells = point, math.ceil(reach)
    around: Sequence[Cell] = Rect(math.floor(x), math.floor(y), 1, 1).grown(cells).cells()
    beside = (
        max(cx - x, x - cx - 1, cy - y, y - cy - 1) for cx, cy in filter(below.storey.is_indoors, around)
    )
    pieces = (foot(point, *piece)[0] for piece in below.near(point, cells))
    return min((*beside, *pieces), default=math.inf) <= reach or below.is_within(point)
