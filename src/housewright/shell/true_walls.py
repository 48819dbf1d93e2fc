"""Puts a storey's lines in place of the square walls that they stand for.

An inner wall that ends on a line's chain stays square, and runs on or is cut back to meet the line. Where running
on would leave a long thin wedge, or cross the next such wall, it turns a square corner first.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from housewright.model.boundaries import Step, chain_of, meeting, parting
from housewright.model.geometry import Cell, Span
from housewright.model.polylines import HAIR, Point, Polyline, dot, gap, heading, turn
from housewright.model.storey import Storey
from housewright.model.wall_lines import FARTHEST_CELLS, WallLine
from housewright.shell.panels import Panel, face_middle, panels_of
from housewright.shell.runs import Face, Run, WallRules

ROOMY_CELLS = 1.2  # of true wall, that a room is left for a window if an inner wall can turn to leave it
APART_CELLS = 0.25  # the least gap between two inner walls where they have run on


class TrueWalls(NamedTuple):
    square: tuple[Run, ...]  # the runs that are left on the grid, and what joins them to the true walls
    panels: tuple[Panel, ...]


class Junction(NamedTuple):
    """Where a line is parted, as an inner wall meets it or it comes to an end."""

    step: int  # the index of the first step of the chain after it
    along: float  # the line, in metres
    way: Point | None  # the direction in which the inner wall comes to it
    after: Face | None = None  # the room beyond it, where that has no step of the chain


def true_walls(storey: Storey, runs: Sequence[Run], walling: WallRules) -> TrueWalls:
    """A storey's walls, given its square ones. It passes over a line that an edit has left without its chain."""
    chains: list[tuple[WallLine, list[Step]]] = []
    taken: set[Span] = set()
    for line in storey.lines:
        chain = chain_of(line, storey)
        if chain and taken.isdisjoint(step.edge for step in chain) and _is_about(line, chain):
            chains.append((line, chain))
            taken.update(step.edge for step in chain)
    joiner = _Joiner(runs, taken, walling)
    panels = [panel for line, chain in chains for panel in joiner.panels(line, chain)]
    return TrueWalls(tuple(run for run in joiner.runs if run.length > HAIR), tuple(panels))


def _is_about(line: WallLine, chain: Sequence[Step]) -> bool:
    """Whether a line has some length, and lies within reach of the bounds of its chain."""
    own, other = zip(*line.points, strict=True), zip(*(step.middle for step in chain), strict=True)
    reach = FARTHEST_CELLS + 1
    near = all(min(b) - reach <= min(a) and max(a) <= max(b) + reach for a, b in zip(own, other, strict=True))
    return near and Polyline(line.points).length > HAIR


class _Joiner:
    """Holds the square runs while their ends are moved to meet the lines."""

    def __init__(self, runs: Sequence[Run], taken: set[Span], walling: WallRules) -> None:
        self._walling, self._cell = walling, walling.cell
        self.runs: list[Run] = []
        self._faces: dict[Span, tuple[Face, Face]] = {}  # of each edge that is taken: outside, then inside
        self._ending: defaultdict[Cell, list[int]] = defaultdict(list)  # the runs that end at each grid point
        for run in runs:
            parts = run.spans
            if run.is_outer and (edges := taken.intersection(run.spans[0].edges())):
                faces = (run.left, run.right) if run.right.exposure == "room" else (run.right, run.left)
                self._faces.update(dict.fromkeys(edges, faces))
                parts = tuple(run.spans[0].clear_of(frozenset(), edges))
            for span in parts:
                for point in (span[:2], span[2:]):
                    self._ending[point].append(len(self.runs))
                self.runs.append(
                    Run(self._metres(span[:2]), self._metres(span[2:]), run.left, run.right, (span,))
                )

    def _metres(self, point: Point) -> Point:
        return point[0] * self._cell, point[1] * self._cell

    def panels(self, saved: WallLine, chain: list[Step]) -> Iterator[Panel]:
        is_closed = chain[0].start == chain[-1].end and Polyline(saved.points).is_closed
        points = saved.points if is_closed else (chain[0].start, *saved.points, chain[-1].end)
        line = Polyline(map(self._metres, points))
        face_at = partial(face_middle, line, self._cell)
        junctions = list(self._junctions(line, chain, is_closed))
        if not is_closed:
            junctions = [Junction(0, 0, None), *junctions, Junction(len(chain), line.length, None)]
        else:
            junctions = junctions or [self._sharpest_corner(line, chain)]
            junctions.append(junctions[0]._replace(step=junctions[0].step + len(chain)))
        for first, last in pairwise(junctions):
            steps = [chain[index % len(chain)] for index in range(first.step, last.step)]
            if steps or abs(last.along - first.along) > HAIR:
                before = self._beside(line, first, chain[0].start, arriving=True)
                after = self._beside(line, last, chain[-1].end, arriving=False)
                outer, inner = self._faces[chain[first.step % len(chain)].edge]
                part = Polyline(line.between(first.along, last.along))
                yield from self._parted(part, steps, (outer, first.after or inner), (before, after), face_at)

    def _sharpest_corner(self, line: Polyline, chain: Sequence[Step]) -> Junction:
        """Where to start a closed line that no inner wall meets."""
        ways = [heading(*piece) for piece in line.pieces]
        corner = max(range(len(ways)), key=lambda index: round(abs(turn(ways[index - 1], ways[index])), 2))
        distances = [math.dist(self._metres(step.start), line.points[corner]) for step in chain]
        return Junction(distances.index(min(distances)), line.stops[corner], None)

    def _beside(self, line: Polyline, junction: Junction, end: Cell, arriving: bool) -> Point:
        """The direction of a room's wall on its way to a junction, or on its way from one."""
        if junction.way:
            return junction.way if arriving else (-junction.way[0], -junction.way[1])
        if line.is_closed:
            along = (junction.along + (-2 * HAIR if arriving else 2 * HAIR)) % line.length
            return heading(*line.pieces[line.piece_at(along)])
        own = heading(*line.pieces[0 if arriving else -1])
        ways = [self._from(index, end).direction for index in self._ending[end]]
        if arriving:
            return max(((-dx, -dy) for dx, dy in ways), key=lambda way: turn(way, own), default=own)
        return max(ways, key=lambda way: turn(own, way), default=own)

    def _from(self, index: int, point: Cell) -> Run:
        """One of the square runs, walked from the end that was at a grid point."""
        run = self.runs[index]
        return run if run.spans[0][:2] == point else run.reversed()

    def _move(self, index: int, point: Cell, to: Point) -> None:
        run = self.runs[index]
        self.runs[index] = run._replace(start=to) if run.spans[0][:2] == point else run._replace(end=to)

    def _junctions(self, line: Polyline, chain: Sequence[Step], is_closed: bool) -> Iterator[Junction]:
        """Brings each wall that ends on a chain to its line, and yields where."""
        joins: list[tuple[Point, Point]] = []
        last: list[Point] = []  # where the junction before this one is
        for index in range(0 if is_closed else 1, len(chain)):
            before, step = chain[index - 1], chain[index]
            if not (ending := self._ending.get(step.start)):
                continue
            point = self._metres(step.start)
            # From the room before the junction to the room after it.
            ending = sorted(ending, key=lambda i: -turn(before.heading, self._from(i, step.start).direction))
            walls = [self._from(each, step.start) for each in ending]
            ways = [(-wall.direction[0], -wall.direction[1]) for wall in walls]
            indoors = walls[0].left.exposure == "room"
            outward = ways if indoors else [wall.direction for wall in walls]
            met = [meeting(line, point, way, self._cell) for way in outward]
            if all(found and (found.distance <= HAIR or not indoors) for found in met):  # each is cut back
                for each, wall, way, found in zip(ending, walls, ways, filter(None, met), strict=True):
                    self._move(each, step.start, line.at(found.along))
                    last = [line.at(found.along)]
                    between = wall.left if indoors and wall is not walls[-1] else None
                    yield Junction(index, found.along, way, between)
                continue
            near = [chain[(index + offset) % len(chain)] for offset in (-2, -1, 1, 2)]
            near = [each for each in near if each.start != step.start and self._ending.get(each.start)]
            others = [(self._metres(each.start),) * 2 for each in near] + joins[:1] + joins[-2:]
            # A wall that ends on a straight stretch of the chain can only run straight on.
            fixed = (each for each in near if chain[chain.index(each) - 1].heading == each.heading)
            hits = (meeting(line, self._metres(each.start), each.outward, self._cell) for each in fixed)
            ends = [*last, *(line.at(hit.along) for hit in hits if hit)]
            along = self._way_on(line, point, (ways, [before.outward, step.outward]), others, ends)
            last = [end := line.at(along)]
            if math.dist(point, end) <= HAIR:
                for each in ending:
                    self._move(each, step.start, end)
                yield Junction(index, along, ways[0])
                continue
            joins.append((point, end))
            if len(walls) == 1 and abs(dot(heading(point, end), ways[0])) > 1 - HAIR:
                self._move(ending[0], step.start, end)
            else:
                self.runs.append(Run(point, end, walls[0].right, walls[-1].left, ()))
            yield Junction(index, along, heading(point, end))

    def _way_on(
        self,
        line: Polyline,
        point: Point,
        choices: Sequence[Sequence[Point]],
        others: Sequence[tuple[Point, Point]],
        ends: Sequence[Point],
    ) -> float:
        """The place on a line to which the inner walls that end at a point run on, by the first of some ways.

        It keeps clear of some other walls and, if it can, a window's width from where those end.
        """
        clear = [
            along
            for ways in choices
            for distance, along, _ in sorted(
                filter(None, (meeting(line, point, way, self._cell) for way in ways))
            )
            if distance > -HAIR
            and all(gap((point, line.at(along)), other) >= APART_CELLS * self._cell for other in others)
        ]
        roomy = (
            at for at in clear if all(math.dist(line.at(at), end) >= ROOMY_CELLS * self._cell for end in ends)
        )
        return next(roomy, clear[0] if clear else line.nearest(point)[1])

    def _parted(
        self,
        line: Polyline,
        steps: Sequence[Step],
        faces: tuple[Face, Face],
        beside: tuple[Point, Point],
        face_at: Callable[[Point], Point],
    ) -> Iterator[Panel]:
        """The panels of one room's length of a line, which is parted too where a party wall starts or ends."""
        groups = [(outer, list(own)) for outer, own in groupby(steps, lambda step: self._faces[step.edge][0])]
        stops = [0.0]
        for outer, own in groups[1:] if line.pieces else ():
            point = self._metres(own[0].start)
            places = parting(line, point, self._cell), line.nearest(point)[1]
            # Where the two differ, the wall that faces the air is the longer.
            place = min(places) if outer.exposure == "air" else max(places)
            stops.append(max(place, stops[-1]))
        extents = pairwise([*stops, line.length])
        for (outer, own), (start, end) in zip(groups or [(faces[0], [])], extents, strict=False):
            if end - start > 2 * HAIR:
                before = heading(*line.pieces[line.piece_at(start - HAIR)]) if start else beside[0]
                after = heading(*line.pieces[line.piece_at(end + HAIR)]) if end < line.length else beside[1]
                part = Polyline(line.between(start, end))
                yield from panels_of(part, own, (outer, faces[1]), (before, after), face_at, self._walling)
