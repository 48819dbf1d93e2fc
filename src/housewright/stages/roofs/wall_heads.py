"""The heads of the walls round some cells that are to be roofed, as rings of straight stretches.

Rings run clockwise on the plan, so the roof lies to the right. A wall that is oblique, and was snapped to the
grid in steps, becomes one stretch again.
"""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from typing import Literal, NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.shell import shell_of

SLOT_CELLS = 3  # a gap between walls that is no wider than this has no room for full eaves
STEPS_DEEP_M = 2.8  # from the outermost corner of a stepped wall to the innermost
STEPS_PROUD_M = 1.0  # how far a corner may stand out from the line through the first and the last
LEAST_STEPS = (3, 2)  # that are taken for an oblique wall: in any plan, and on a footprint

# What lies beyond: the open air, a taller storey, or a terrace or another roof at the same height.
Beyond = Literal["air", "party", "pediment", "taller", "level"]


class Head(NamedTuple):
    start: Cell  # a grid point
    end: Cell
    beyond: Beyond
    gap: float = math.inf  # to the wall that faces it, in cells
    proud: float = 0.0  # how far the corners of a stepped wall stand out from it, in cells

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def heading(self) -> tuple[float, float]:
        length = self.length
        return (self.end[0] - self.start[0]) / length, (self.end[1] - self.start[1]) / length

    def turn(self, following: "Head") -> float:
        """The sine of the turn into the next, which is positive at an outer corner."""
        (ax, ay), (bx, by) = self.heading, following.heading
        return ax * by - ay * bx


def wall_heads(building: Building, level: int, rects: Sequence[Rect], cells: Set[Cell]) -> list[list[Head]]:
    least = LEAST_STEPS[building.brief.footprint is not None or building.placement is not None]
    rings = _rings(list(_edges(building, level, rects, cells)))
    return [_straightened(_joined(ring), building.cell, least) for ring in rings]


def _edges(building: Building, level: int, rects: Sequence[Rect], cells: Set[Cell]) -> Iterator[Head]:
    """Yields the head of each edge round some cells."""
    storey = building.storey(level)
    runs = shell_of(building, storey).runs
    party = {e for run in runs if "neighbour" in (run.left.exposure, run.right.exposure) for e in run.edges()}
    above = building.over(level)
    crowned = {edge for pediment in storey.pediments for edge in pediment.span.edges()}
    for rect in rects:
        for side in Side:
            dx, dy = side.step
            for x, y in rect.beyond(side).cells():
                if (x, y) in cells:
                    continue
                edge = Span.between((x, y), (x - dx, y - dy))
                beyond: Beyond = "party" if edge in party else "air"
                if above.is_indoors((x, y)):
                    beyond = "taller"
                elif storey.is_indoors((x, y)):
                    beyond = "level"
                elif edge in crowned:
                    beyond = "pediment"
                ahead = (n for n in range(1, SLOT_CELLS + 1) if storey.is_indoors((x + n * dx, y + n * dy)))
                start = x + (1 - dx + dy) // 2, y + (1 - dy - dx) // 2
                yield Head(start, (start[0] - dy, start[1] + dx), beyond, next(ahead, math.inf))


def _rings(edges: list[Head]) -> Iterator[list[Head]]:
    """Where two corners touch, the roof is joined across them."""
    leaving: dict[Cell, list[Head]] = {}
    for edge in edges:
        leaving.setdefault(edge.start, []).append(edge)
    waiting = set(edges)
    for edge in sorted(edges):
        ring = []
        while edge in waiting:
            waiting.remove(edge)
            ring.append(edge)
            ways = leaving[edge.end]
            edge = min(ways, key=edge.turn) if len(ways) > 1 else ways[0]
        if ring:
            yield ring


def _joined(ring: list[Head]) -> list[Head]:
    """The ring starts at a corner, as it starts at its least point."""
    heads = []
    for _, run in groupby(ring, lambda e: (e.end[0] - e.start[0], e.end[1] - e.start[1], e.beyond)):
        edges = list(run)
        heads.append(edges[0]._replace(end=edges[-1].end, gap=min(edge.gap for edge in edges)))
    return heads


def _straightened(ring: list[Head], cell: float, least: int) -> list[Head]:
    """A step is two stretches with an inner corner between them, and an outer corner at each end."""
    count = len(ring)
    turns = [head.turn(ring[(index + 1) % count]) for index, head in enumerate(ring)]

    def is_step(index: int) -> bool:
        first, second = index % count, (index + 1) % count
        free = {ring[first].beyond, ring[second].beyond} <= {"air", "party"}
        return free and turns[first - 1] > 0 > turns[first] and turns[second] > 0

    firsts = (index for index in range(count) if not (is_step(index - 1) or is_step(index - 2)))
    if (index := next(firsts, None)) is None:
        return ring
    heads: list[Head] = []
    stop = index + count
    while index < stop:
        flight = []
        while index < stop and is_step(index):
            flight += [ring[index % count], ring[(index + 1) % count]]
            index += 2
        if flight:
            heads += _chords(flight, cell, least)
        else:
            heads.append(ring[index % count])
            index += 1
    return heads


def _chords(flight: list[Head], cell: float, least: int) -> list[Head]:
    """Steps as one stretch, or else parted at the outer corner that is farthest from it (Douglas and Peucker)."""
    if len(flight) < 2 * least:
        return flight
    shared = all(head.beyond == "party" for head in flight)
    chord = Head(flight[0].start, flight[-1].end, "party" if shared else "air")
    (x0, y0), (dx, dy) = chord.start, chord.heading
    out = [(head.start[0] - x0) * dy - (head.start[1] - y0) * dx for head in flight]
    if max(out) * cell <= STEPS_PROUD_M and (max(out) - min(out)) * cell <= STEPS_DEEP_M:
        return [chord._replace(proud=max(out))]
    part = max(range(2, len(flight), 2), key=lambda index: abs(out[index]))
    return _chords(flight[:part], cell, least) + _chords(flight[part:], cell, least)
