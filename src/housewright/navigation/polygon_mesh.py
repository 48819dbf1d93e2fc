"""A building's navmesh as one sheet of convex polygons, over the ground, the steps, the floors and the stairs.

Godot joins polygons by the ends of their edges, rounded to a quarter of a metre, and drops edges that then
coincide. So every corner is put on a lattice no finer than that. Open floor shrinks to the lattice. A passage that
is narrower than one of its strips becomes the strip that holds its middle.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from housewright.model.storey import Storey
from housewright.navigation.crossings import Crosser
from housewright.navigation.lattice import HAIR_M, LEAST_PITCH_M, Corner, LatticePatch, Point, strips
from housewright.navigation.routes import HORIZON_M, Routes
from housewright.navigation.underfoot import ground_heights
from housewright.rectangles.optimal import solve
from housewright.rectangles.uneven import DECIMALS, Flags, Floats, UnevenGrid
from housewright.solids.boxes import Box
from housewright.solids.ground.ramps import approaches

MOST_STRIPS = 8  # to a cell
FLAT_M = 0.06  # how far a polygon may be from what is underfoot


class Sheet(NamedTuple):
    vertices: list[Point]
    polygons: list[list[int]]  # each runs clockwise from above, and its second vertex is a true corner
    ladders: list[tuple[Point, Point]]  # the foot and the head of each, which no polygons join


def sheet_of(routes: Routes, plot: Box) -> Sheet:
    """Out of doors it keeps within a plot."""
    building = routes.building
    pitch = building.cell / min(int(building.cell / LEAST_PITCH_M), MOST_STRIPS)
    start = (building.cell - pitch) / 2  # so that a strip runs through the middle of each cell
    xs, ys = (
        (start + pitch * np.arange((low - start) // pitch, (high - start) // pitch + 2)).round(DECIMALS)
        for low, high in ((plot.x0, plot.x1), (plot.y0, plot.y1))
    )
    lattice = UnevenGrid(np.zeros((len(ys) - 1, len(xs) - 1), bool), xs, ys)
    crosser = Crosser(building, routes.agent_radius, xs, ys)
    patches: list[LatticePatch] = []
    quads, ladders = list[list[Point]](), list[tuple[Point, Point]]()
    taken: dict[int, list[Box]] = defaultdict(list)  # where a link leaves each storey
    rests: dict[int, list[LatticePatch]] = defaultdict(list)  # and the floor that it leaves from
    for link in routes.links:
        crossing = crosser.crossing(link)
        patches += crossing.patches
        quads += crossing.quads
        for end, rest in zip((link.line[0], link.line[-1]), crossing.rests, strict=True):
            rests[end.level].append(rest)
        for level, patch in crossing.taken.items():
            taken[level].append(patch.box(xs, ys))
        if not crossing.patches:
            foot, head = (rest.middle(xs, ys) for rest in crossing.rests)
            ladders.append((foot, head))
    for storey in building.storeys:
        free, heights = _storey(routes, storey, lattice, plot)
        for column, row, level_floor in rests[storey.level]:  # out of doors, the ground must come to meet it
            heights[row : row + len(level_floor), column : column + len(level_floor.T)] = level_floor
        floor = lattice._replace(cells=free).painted(taken[storey.level], False)
        walked = floor.painted([rest.box(xs, ys) for rest in rests[storey.level]])
        for x, y, width, depth in solve(walked.cells).rects.tolist():
            patches += _flattened(LatticePatch(x, y, heights[y : y + depth + 1, x : x + width + 1]))
    vertices, polygons = _stitched(patches, xs, ys)
    numbers = {vertex: number for number, vertex in enumerate(vertices)}
    polygons += [[numbers.setdefault(corner, len(numbers)) for corner in quad] for quad in quads]
    return Sheet(list(numbers), polygons, ladders)


def _storey(routes: Routes, storey: Storey, lattice: UnevenGrid, plot: Box) -> tuple[Flags, Floats]:
    """Which squares of the lattice can be walked on, and the height at each of its points."""
    building, radius, (_, xs, ys) = routes.building, routes.agent_radius, lattice
    heights = np.full((len(ys), len(xs)), float(storey.elevation))
    # A piece takes its whole cells, or the gap between two would be widened into them.
    shut = [Box.of(piece.rect, building.cell) for piece in storey.furniture if piece.blocks]
    if storey.on_ground:
        ways = approaches(building, storey)
        heights = ground_heights(building, ways, routes.floors(storey), xs, ys)
        shut += ways.brinks
    inner = plot.widened(-radius)
    # A passage that the agent only just fits is a box of no width.
    free = routes.mesh(storey, HORIZON_M).boxes + HAIR_M * np.array([-1, -1, 1, 1])
    boxes, shut_boxes = (
        np.reshape(lot, (-1, 4)).clip(inner[:2] * 2, inner[2:] * 2)
        for lot in (free, [box.widened(radius) for box in shut])
    )
    exact = UnevenGrid.ruled(inner, boxes, shut_boxes).painted(boxes).painted(shut_boxes, False)
    return _on_lines(_on_lines(exact.cells, exact.xs, xs).T, exact.ys, ys).T, heights


def _on_lines(cells: Flags, exact: Floats, lines: Floats) -> Flags:
    """Moves the ends of each row's runs on to the lattice. What two rows share stays shared."""
    moved = np.zeros((len(cells), len(lines) - 1), bool)
    for depth, rows in ((1, cells), (2, cells[:-1] & cells[1:])):
        row, column = np.nonzero(np.diff(rows, prepend=False, append=False))
        moved_ends = strips(exact[column[::2]], exact[column[1::2]], lines)
        for at, start, end in zip(row[::2], *moved_ends, strict=True):
            moved[at : at + depth, start:end] = True
    return moved


def _flattened(patch: LatticePatch) -> Iterator[LatticePatch]:
    """Cut where it is furthest from straight, until each part is nearly a plane."""
    column, row, heights = patch
    down, across = (
        abs(lot - np.linspace(lot[0], lot[-1], len(lot))).max(axis=1) for lot in (heights, heights.T)
    )
    if max(down.max(), across.max()) <= FLAT_M:
        twist = abs(heights[0, 0] + heights[-1, -1] - heights[0, -1] - heights[-1, 0]) / 4
        if twist <= FLAT_M or heights.shape == (2, 2):
            yield patch
            return
        down, across = (np.minimum(np.arange(count), np.arange(count)[::-1]) for count in heights.shape)
    if down.max() > across.max():
        at = int(down.round(6).argmax())
        yield from _flattened(LatticePatch(column, row, heights[: at + 1]))
        yield from _flattened(LatticePatch(column, row + at, heights[at:]))
    else:
        at = int(across.round(6).argmax())
        yield from _flattened(LatticePatch(column, row, heights[:, : at + 1]))
        yield from _flattened(LatticePatch(column + at, row, heights[:, at:]))


def _stitched(patches: list[LatticePatch], xs: Floats, ys: Floats) -> tuple[list[Point], list[list[int]]]:
    """Each side has a vertex wherever another patch has a corner on it, so that neighbours share whole edges."""
    corners = sorted({corner for patch in patches for corner in patch.corners()})
    numbers = {corner: number for number, corner in enumerate(corners)}
    on_line: dict[tuple[int, float], list[Corner]] = defaultdict(list)
    for corner in corners:
        on_line[0, corner[0]].append(corner)
        on_line[1, corner[1]].append(corner)
    polygons = []
    for patch in patches:
        ring: list[Corner] = []
        for start, end in pairwise([*patch.corners(), patch.corners()[0]]):
            axis = int(start[1] == end[1])
            line = on_line[axis, start[axis]]
            between = line[bisect_right(line, min(start, end)) : bisect_left(line, max(start, end))]
            met = [corner for corner in between if corner == patch.corner(*corner[:2])]
            ring += [start, *(met if start < end else met[::-1])]
        polygons.append([numbers[corner] for corner in (ring[-1], *ring[:-1])])
    return [(float(xs[column]), height, float(ys[row])) for column, row, height in corners], polygons
