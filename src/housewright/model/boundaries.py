"""The boundary of some cells as rings of steps, and the chain of steps that a true wall stands for."""

from collections import defaultdict
from collections.abc import Set
from itertools import pairwise
from typing import NamedTuple

from housewright.model.geometry import Cell, Side, Span
from housewright.model.polylines import Crossing, Point, Polyline
from housewright.model.storey import Storey
from housewright.model.wall_lines import WallLine

LEAST_SQUARENESS = 0.5  # a square wall runs straight on to a true one that it meets at 30° or more
RUN_ON_CELLS = 2.0  # and no farther than this
CORNER_CELLS = 2.5  # a party wall that ends so near to a corner of its line is taken to end there


class Step(NamedTuple):
    """An edge of the grid, walked with a cell on its right."""

    start: Cell  # a grid point
    end: Cell

    @staticmethod
    def along(cell: Cell, side: Side) -> "Step":
        (x, y), (dx, dy) = cell, side.step
        start = x + (1 + dx + dy) // 2, y + (1 + dy - dx) // 2
        return Step(start, (start[0] - dy, start[1] + dx))

    @property
    def heading(self) -> Cell:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    @property
    def outward(self) -> Cell:
        """The direction to its left."""
        return self.end[1] - self.start[1], self.start[0] - self.end[0]

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def inside(self) -> Cell:
        (x, y), (dx, dy) = self.start, self.outward
        return x - (1 + dx + dy) // 2, y - (1 + dy - dx) // 2

    @property
    def edge(self) -> Span:
        return Span(*min(self), *max(self))


def rings_round(cells: Set[Cell]) -> list[list[Step]]:
    """The boundary of some cells, each ring from its least point. Where two corners touch, it joins them."""
    steps = sorted(Step.along(cell, side) for side in Side for cell in cells if side.of(cell) not in cells)
    leaving: defaultdict[Cell, list[Step]] = defaultdict(list)
    for step in steps:
        leaving[step.start].append(step)
    waiting, rings = set(steps), []
    for step in steps:
        ring = []
        while step in waiting:
            waiting.remove(step)
            ring.append(step)
            ways = leaving[step.end]
            step = ways[len(ways) > 1 and ways[1].heading == step.outward]
        if ring:
            rings.append(ring)
    return rings


def chain_of(line: WallLine, storey: Storey) -> list[Step]:
    """The steps that a line stands for. There are none unless its spans are one chain of the storey's outer edges."""
    chain: list[Step] = []
    for span in line.spans:
        if span.length > len(storey.room_at):
            return []
        steps = []
        for before, after in span.flanks():
            if storey.is_indoors(before) is storey.is_indoors(after):
                return []
            inside, outside = (before, after) if storey.is_indoors(before) else (after, before)
            steps.append(Step.along(inside, Side.between(inside, outside)))
        chain += steps[::-1] if steps and min(steps[0].heading) < 0 else steps
    is_chain = all(one.end == other.start for one, other in pairwise(chain)) and len(set(chain)) == len(chain)
    return chain if is_chain else []


def meeting(line: Polyline, point: Point, way: Point, cell: float = 1.0) -> Crossing | None:
    """Where a square wall that ends at a grid point would meet a line, if it meets it fairly.

    The distance is past that point, and is negative if the wall is cut back. `cell` is in the line's unit.
    """
    half = cell / 2
    found = line.crossing((point[0] - way[0] * half, point[1] - way[1] * half), way)
    if not found or found.distance - half > RUN_ON_CELLS * cell:
        return None
    is_fair = found.squareness >= LEAST_SQUARENESS or found.distance <= half
    return found._replace(distance=found.distance - half) if is_fair else None


def parting(line: Polyline, point: Point, cell: float = 1.0) -> float:
    """The place on a line that stands for a point of its chain at which no wall meets it: a corner, if one is near."""
    along = line.nearest(point)[1]
    corner = min(line.stops, key=lambda stop: abs(stop - along))
    return corner if abs(corner - along) <= CORNER_CELLS * cell else along


def leaving(line: Polyline, step: Step, at_its_end: bool) -> float:
    """The place on a line where a ring comes to it or leaves it, by a step that is not of its chain."""
    point, (dx, dy) = step[at_its_end], step.heading
    found = meeting(line, point, (dx, dy) if at_its_end else (-dx, -dy))
    return found.along if found else line.nearest(point)[1]
