"""The heads of the walls round some cells that are to be roofed, as rings of straight stretches.

Rings run clockwise on the plan, so the roof lies to the right. They follow the storey's true walls. A storey
that has none, as one on a drawn footprint, may have oblique walls in steps, and each of those becomes one stretch.
"""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from housewright.model.boundaries import CORNER_CELLS, Step, chain_of, leaving, parting, rings_round
from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.polylines import HAIR, Point, Polyline, dot, heading
from housewright.model.storey import Storey
from housewright.shell import shell_of
from housewright.shell.panels import FACING

SLOT_CELLS = 3  # a gap between walls that is no wider than this has no room for full eaves
STEPS_DEEP_M = 2.8  # from the outermost corner of a stepped wall to the innermost
STEPS_PROUD_M = 1.0  # how far a corner may stand out from the line through the first and the last
LEAST_STEPS = (3, 2)  # that are taken for an oblique wall: in any plan, and on a footprint

# What lies beyond: the open air, a taller storey, or a terrace or another roof at the same height.
Beyond = Literal["air", "party", "pediment", "taller", "level"]


class Head(NamedTuple):
    start: Point  # in cells
    end: Point
    beyond: Beyond
    gap: float = math.inf  # to the wall that faces it, in cells
    proud: float = 0.0  # how far the corners of a stepped wall stand out from it, in cells
    on_line: bool = False  # it is that of a true wall

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def heading(self) -> Point:
        return heading(self.start, self.end)

    def turn(self, following: "Head") -> float:
        """The sine of the turn into the next, which is positive at an outer corner."""
        (ax, ay), (bx, by) = self.heading, following.heading
        return ax * by - ay * bx


def wall_heads(building: Building, level: int, cells: Set[Cell]) -> list[list[Head]]:
    storey, rings = building.storey(level), rings_round(cells)
    heads = dict(_heads(building, storey, [step for ring in rings for step in ring]))
    if storey.lines:
        chains = ((Polyline(line.points), chain_of(line, storey)) for line in storey.lines)
        lines = {step: (line, chain) for line, chain in chains for step in chain if line.pieces}
        heads |= {
            step: heads[step]._replace(beyond="air") for ring in rings for step in _returns(ring, heads)
        }
        return [_joined(list(_along_lines(ring, heads, lines))) for ring in rings]
    least = LEAST_STEPS[building.brief.footprint is not None or building.placement is not None]
    return [_straightened(_joined([heads[step] for step in ring]), building.cell, least) for ring in rings]


def _heads(building: Building, storey: Storey, steps: Sequence[Step]) -> Iterator[tuple[Step, Head]]:
    """Yields each of some steps, with its head as it would be on the grid."""
    shell, above = shell_of(building, storey), building.over(storey.level)
    party = {
        e
        for run in shell.square
        if "neighbour" in (run.left.exposure, run.right.exposure)
        for e in run.edges()
    }
    party.update(edge for edge, panel in shell.panel_at.items() if panel.left.exposure == "neighbour")
    crowned = {edge for pediment in storey.pediments for edge in pediment.span.edges()}
    # Eaves run on into the drum of a tower, as if it were not there.
    spires = (roof for roof in building.roofs if roof.spire and roof.level == storey.level)
    drums = {cell for roof in spires for cell in roof.cells()}.difference(step.inside for step in steps)

    def is_built(cell: Cell) -> bool:
        return storey.is_indoors(cell) and cell not in drums

    for step in steps:
        (x, y), (dx, dy), edge = step.inside, step.outward, step.edge
        x, y = x + dx, y + dy
        beyond: Beyond = "party" if edge in party else "air"
        if above.is_indoors((x, y)):
            beyond = "taller"
        elif is_built((x, y)):
            beyond = "level"
        elif edge in crowned:
            beyond = "pediment"
        ahead = (n for n in range(1, SLOT_CELLS + 1) if is_built((x + n * dx, y + n * dy)))
        yield step, Head(*step, beyond, next(ahead, math.inf))


def _returns(ring: list[Step], heads: Mapping[Step, Head]) -> Iterator[Step]:
    """Yields the last few steps of a front, which are blind only as a neighbour stands round the corner."""
    for _, side in groupby(ring, lambda step: step.heading):
        parts = [(beyond, list(steps)) for beyond, steps in groupby(side, lambda step: heads[step].beyond)]
        for beyond, steps in (parts[0], parts[-1]) if len(parts) > 1 else ():
            yield from steps if beyond == "party" and len(steps) < CORNER_CELLS else ()


def _along_lines(
    ring: list[Step], heads: Mapping[Step, Head], lines: Mapping[Step, tuple[Polyline, list[Step]]]
) -> Iterator[Head]:
    """Yields the heads of a ring, with the pieces of true walls in place of the steps that they stand for."""

    def kind(step: Step) -> tuple[Polyline | None, Beyond]:
        return lines[step][0] if step in lines else None, heads[step].beyond

    def place(line: Polyline, last: Step, step: Step) -> float:
        """The place on a line that stands for the grid point between two steps."""
        own = step if kind(step)[0] is line else last
        if kind(last)[0] is kind(step)[0]:
            return parting(line, step.start)
        if not line.is_closed and step.start in (lines[own][1][0].start, lines[own][1][-1].end):
            return 0.0 if own is step else line.length
        return leaving(line, last, at_its_end=True) if own is step else leaving(line, step, at_its_end=False)

    first = next((index for index, step in enumerate(ring) if kind(ring[index - 1]) != kind(step)), 0)
    groups = [(key, list(steps)) for key, steps in groupby(ring[first:] + ring[:first], kind)]
    corners: list[Head] = []  # each is a head whose end is yet to be known
    for index, ((line, beyond), steps) in enumerate(groups):
        last, following = groups[index - 1][1][-1], groups[(index + 1) % len(groups)][1][0]
        if line is None:
            corners += [heads[step] for step in steps]
            corners.append(corners[-1]._replace(start=steps[-1].end))
            continue
        points = line.points
        if len(groups) > 1:
            start, end = place(line, last, steps[0]), place(line, steps[-1], following)
            points = line.between(start, end)
            is_round = Polyline(points).length > line.length / 2 and len(steps) < len(lines[steps[0]][1]) / 4
            if is_round and line.is_closed:  # its ends came out in the wrong order
                continue
        for start_point, end_point in Polyline(points).pieces:
            middle = (start_point[0] + end_point[0]) / 2, (start_point[1] + end_point[1]) / 2
            abreast = [step for step in steps if dot(step.heading, heading(start_point, end_point)) > FACING]
            gap = heads[min(abreast or steps, key=lambda step: math.dist(step.middle, middle))].gap
            corners.append(Head(start_point, end_point, beyond, gap + 1, on_line=True))
        corners.append(heads[following]._replace(start=points[-1]))
    for head, following_head in pairwise([*corners, *corners[:1]]):
        if math.dist(head.start, following_head.start) > HAIR:
            yield head._replace(end=following_head.start)


def _joined(ring: list[Head]) -> list[Head]:
    """The ring with the heads that are in line and alike made one. A head that doubles back shortens the last."""
    heads: list[Head] = []

    def merged(last: Head, head: Head) -> list[Head] | None:
        (ax, ay), (bx, by) = last.heading, head.heading
        if abs(last.turn(head)) > HAIR or (last.beyond != head.beyond and ax * bx + ay * by > 0):
            return None
        longer, on_line = max(last, head, key=lambda each: each.length), last.on_line or head.on_line
        gap = longer.gap if on_line else min(last.gap, head.gap)
        whole = longer._replace(start=last.start, end=head.end, gap=gap, on_line=on_line)
        return [whole] * (whole.length > HAIR)

    for head in ring:
        heads.append(head)
        while len(heads) > 1 and (one := merged(*heads[-2:])) is not None:
            heads[-2:] = one
    while len(heads) > 3 and (one := merged(heads[-1], heads[0])) is not None:
        heads = [*one, *heads[1:-1]]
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
