"""A building's navmesh as one sheet of convex polygons, over the ground, the steps, the floors and the stairs.

Godot joins polygons by the ends of their edges, rounded to a quarter of a metre, and drops edges that then
coincide. So every corner is put on a lattice no finer than that. Open floor shrinks to the lattice. A passage that
is narrower than one of its strips becomes the strip that holds its middle.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from housewright.model.building import Stair, Storey
from housewright.model.geometry import Side
from housewright.model.thickness import Thickness
from housewright.navigation.routes import HORIZON_M, Routes
from housewright.navigation.underfoot import ground_heights, heights_on
from housewright.rectangles.optimal import solve
from housewright.rectangles.uneven import DECIMALS, Flags, Floats, UnevenGrid
from housewright.solids.boxes import Box, Ramp
from housewright.solids.ground.ramps import approaches, stair_ramps

LEAST_PITCH_M = 0.25
MOST_STRIPS = 8  # to a cell
FLAT_M = 0.06  # how far a polygon may be from what is underfoot
HAIR_M = 1e-6

Point = tuple[float, float, float]  # X, Y and Z in the model
Corner = tuple[int, int, float]  # a column and a row of the lattice, and a height


class Sheet(NamedTuple):
    vertices: list[Point]
    polygons: list[list[int]]  # each runs clockwise from above, and its second vertex is a true corner


class LatticePatch(NamedTuple):
    """A rectangle of the lattice, from a column and a row, with the height at each of its points."""

    column: int
    row: int
    heights: Floats

    def corner(self, column: int, row: int) -> Corner:
        return column, row, round(float(self.heights[row - self.row, column - self.column]), 3) + 0.0

    def corners(self) -> list[Corner]:
        west, north = self.column, self.row
        east, south = west + self.heights.shape[1] - 1, north + self.heights.shape[0] - 1
        return [self.corner(*at) for at in ((west, north), (east, north), (east, south), (west, south))]

    def box(self, xs: Floats, ys: Floats) -> Box:
        (west, north, _), _, (east, south, _), _ = self.corners()
        return Box(xs[west], ys[north], xs[east], ys[south])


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
    patches: list[LatticePatch] = []
    slopes: dict[int, list[Box]] = defaultdict(list)  # where a stair leaves each storey
    rests: dict[int, list[Box]] = defaultdict(list)  # and the floor that it leaves from
    for stair in routes.climbable():
        foot, *flight, head = _up(routes, stair, lattice)
        patches += flight
        for level, rest, slope in zip(stair.levels, (foot, head), (flight[0], flight[-1]), strict=True):
            rests[level].append(rest.box(xs, ys))
            slopes[level].append(slope.box(xs, ys))
    for storey in building.storeys:
        free, heights = _storey(routes, storey, lattice, plot)
        floor = lattice._replace(cells=free)
        walked = floor.painted(slopes[storey.level], False).painted(rests[storey.level])
        for x, y, width, depth in solve(walked.cells).rects.tolist():
            patches += _flattened(LatticePatch(x, y, heights[y : y + depth + 1, x : x + width + 1]))
    return _stitched(patches, xs, ys)


def _storey(routes: Routes, storey: Storey, lattice: UnevenGrid, plot: Box) -> tuple[Flags, Floats]:
    """Which squares of the lattice can be walked on, and the height at each of its points."""
    building, radius, (_, xs, ys) = routes.building, routes.agent_radius, lattice
    heights = np.broadcast_to(storey.elevation, (len(ys), len(xs)))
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
        strips = _strips(exact[column[::2]], exact[column[1::2]], lines)
        for at, start, end in zip(row[::2], *strips, strict=True):
            moved[at : at + depth, start:end] = True
    return moved


def _strips(starts: Floats, ends: Floats, lines: Floats) -> tuple[list[int], list[int]]:
    """The first and last lines within each stretch, or those round its middle if it holds no whole strip."""
    first, last = lines.searchsorted(starts - HAIR_M), lines.searchsorted(ends + HAIR_M) - 1
    middle = lines.searchsorted((starts + ends) / 2 + HAIR_M) - 1
    return np.where(first < last, first, middle).tolist(), np.where(first < last, last, middle + 1).tolist()


def _up(routes: Routes, stair: Stair, lattice: UnevenGrid) -> list[LatticePatch]:
    """Along a stair's walking line: the floor at its foot, each run and landing, and the floor at its head."""
    building, (_, xs, ys) = routes.building, lattice
    ramps, cell = stair_ramps(building, stair), building.cell
    half = np.array([max(cell / 2 - Thickness.of(building).inward - routes.agent_radius, 0)])

    def square(x: int, y: int) -> Box:
        """The part of a cell that is clear of its sides, in lines of the lattice."""
        (west,), (east,) = _strips((x + 0.5) * cell - half, (x + 0.5) * cell + half, xs)
        (north,), (south,) = _strips((y + 0.5) * cell - half, (y + 0.5) * cell + half, ys)
        return Box(west, north, east, south)

    def patch(box: Box, heading: Side, low: float, high: float) -> LatticePatch:
        west, north, east, south = map(int, box)
        columns, rows = np.arange(west, east + 1.0), np.arange(north, south + 1.0)
        return LatticePatch(west, north, heights_on(Ramp(box, heading, low, high), columns, rows))

    # Each slope runs from one level square to the next, and so is a little longer and gentler than its ramp.
    rests = [(stair.foot, ramps[0].low)]
    parts = zip(stair.parts(), ramps, strict=True)
    rests += [(run.rect[:2], ramp.low) for run, ramp in parts if not run.sloping]
    rests.append((stair.head, ramps[-1].high))
    patches = [patch(square(*stair.foot), Side.NORTH, ramps[0].low, ramps[0].low)]
    for (place, low), (onward, high) in pairwise(rests):
        heading = Side.between(place, stair.path[stair.path.index(place) + 1])
        here, there = square(*place), square(*onward)
        gap = math.dist(here.middle, there.middle) - here.length(heading)
        slope = here.strip(heading, -gap, 0)
        patches += patch(slope, heading, low, high), patch(there, heading, high, high)
    return patches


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


def _stitched(patches: list[LatticePatch], xs: Floats, ys: Floats) -> Sheet:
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
    return Sheet([(float(xs[column]), height, float(ys[row])) for column, row, height in corners], polygons)
