"""Cuts shapes on the plan into few boxes, each of which lies along one of the directions of a storey's walls."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from housewright.model.polylines import Point
from housewright.rectangles.uneven import DECIMALS, Floats, UnevenGrid
from housewright.shell.runs import Run
from housewright.solids.boxes import Box, outset

HAIR_M = 1e-5


class Axes(NamedTuple):
    """The plan's axes, turned anticlockwise from above by up to a right angle, in radians."""

    turn: float

    @staticmethod
    def along(direction: Point) -> "Axes":
        """The axes of which one lies along a direction."""
        right_angles = round(math.atan2(-direction[1], direction[0]) / (math.pi / 2), 10) % 1
        return Axes(round(right_angles, 10) * math.pi / 2)

    @property
    def matrix(self) -> Floats:
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return np.array([[cos, sin], [-sin, cos]])

    def bounds(self, points: ArrayLike) -> Box:
        """The box round some points of the plan, in these axes."""
        own = np.asarray(points) @ self.matrix
        return Box(*own.min(axis=0).tolist(), *own.max(axis=0).tolist())

    def grid(self, shape: BaseGeometry, boxes: Sequence[Box] = (), pitch: float | None = None) -> UnevenGrid:
        """The cells within a shape, in these axes, with a line through each of its corners and along each box.

        Where the shape has edges that lie aslant, further lines at some pitch let the cells follow them.
        """
        shape = shapely.transform(shape, lambda points: points @ self.matrix)
        outlines = shapely.get_rings(shapely.get_parts(shape))
        points, rings = shapely.get_coordinates(outlines, return_index=True)
        edges = np.hstack([points[:-1], points[1:]]).compress(rings[:-1] == rings[1:], axis=0).round(DECIMALS)
        if (edges[:, :2] == edges[:, 2:]).any(axis=1).all():
            return UnevenGrid.ruled(edges, boxes).enclosed(edges)
        x0, y0, x1, y1 = shape.bounds
        steps = np.arange(0, max(x1 - x0, y1 - y0), pitch or math.inf)[:, None]
        grid = UnevenGrid.ruled(edges.round(6), boxes, np.minimum(np.add((x0, y0), steps), (x1, y1)).round(6))
        xs, ys, inside = grid.xs, grid.ys, outset(shape, HAIR_M)
        shapely.prepare(inside)
        # Most cells have a corner outside, which is far quicker to find than whether the shape covers them.
        at = shapely.intersects_xy(inside, xs, ys[:, None])
        cells = at[:-1, :-1] & at[:-1, 1:] & at[1:, :-1] & at[1:, 1:]
        rows, columns = cells.nonzero()
        squares = shapely.box(xs[columns], ys[rows], xs[columns + 1], ys[rows + 1])
        cells[rows, columns] = shapely.covers(inside, squares)
        return grid._replace(cells=cells)

    def boxes(self, grid: UnevenGrid) -> Iterator[Box]:
        """The fewest boxes that cover a grid's cells, each as it lies on the plan before it is turned."""
        for row in grid.boxes().tolist() if grid.cells.any() else ():
            if min((box := Box(*row)).size) > HAIR_M:
                yield self.placed(box)

    def placed(self, box: Box) -> Box:
        """A box of these axes, moved so that its middle is where it belongs on the plan."""
        dx, dy = (self.matrix @ box.middle - box.middle).tolist()
        return Box(box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy)


def by_direction(shape: BaseGeometry, runs: Sequence[Run], reach: float) -> dict[Axes, BaseGeometry]:
    """For each direction of some runs, the part of a shape that is near them. With one direction, that is all of it."""
    lines: defaultdict[Axes, list[tuple[Point, Point]]] = defaultdict(list)
    for run in runs:
        lines[Axes.along(run.direction)].append((run.start, run.end))
    if len(lines) == 1:
        return dict.fromkeys(lines, shape)
    return {
        axes: shape & shapely.union_all(shapely.buffer(shapely.linestrings(own), reach, cap_style="square"))
        for axes, own in lines.items()
    }
