"""The collision shapes of tiles that block more or less than their own cell. Lengths are in pixels."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.uneven import Floats

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # x0, y0, x1, y1

DECIMALS = 6  # of a pixel, so that sums which should agree do
ELLIPSE_POINTS = 64
LEAST_OVERLAP = 1e-9  # in square steps: less is a shape that only touches a row


class TileOutline(NamedTuple):
    """A slope, a round shape or a line, which no upright rectangles can make."""

    form: Literal["polygon", "polyline", "ellipse"]
    points: tuple[Point, ...]  # of an ellipse, the north-west and south-east corners of its box

    def traced(self) -> Floats:
        """The outline's points as an (n, 2) array. For an ellipse, they are those of a polygon that follows it."""
        points = np.array(self.points)
        if self.form != "ellipse":
            return points
        angles = np.linspace(0, 2 * np.pi, ELLIPSE_POINTS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        traced: Floats = circle * (points[1] - points[0]) / 2 + points.mean(axis=0)
        return traced

    def stepped(self, step_px: Point) -> Iterator[Box]:
        """Yields boxes, each one step high and whole steps wide, that together cover all of the outline."""
        import shapely  # slow to load, and most maps have no outline

        points = self.traced() / step_px
        is_line = self.form == "polyline"
        shape = shapely.LineString(points) if is_line else shapely.make_valid(shapely.Polygon(points))
        west, north, east, south = shape.bounds
        for row in range(floor(north) - 1, ceil(south) + 1):
            parts = shape.intersection(shapely.box(west - 1, row, east + 1, row + 1))
            for part in shapely.get_parts(parts):
                if (part.length if is_line else part.area) > LEAST_OVERLAP:
                    left, _, right, _ = (round(side, DECIMALS) for side in part.bounds)
                    first, last = floor(left), ceil(right)
                    if first == last:  # a line with no width, between two columns
                        first, last = first - 1, last + 1
                    yield first * step_px[0], row * step_px[1], last * step_px[0], (row + 1) * step_px[1]


class TileShape(NamedTuple):
    """What one tile blocks, measured from the north-west corner of its cell. It may reach into other cells."""

    boxes: tuple[Box, ...] = ()
    outlines: tuple[TileOutline, ...] = ()

    def moved(self, dx: float, dy: float) -> "TileShape":
        return TileShape(
            tuple((x0 + dx, y0 + dy, x1 + dx, y1 + dy) for x0, y0, x1, y1 in self.boxes),
            tuple(
                TileOutline(form, tuple((x + dx, y + dy) for x, y in points))
                for form, points in self.outlines
            ),
        )


class ShapedTiles(NamedTuple):
    """The solid tiles of a layer that have one shape and one kind."""

    shape: TileShape
    kind: int  # a place among the map's kinds
    cells: NDArray[np.intp]  # (n, 2): x and y in the map's array, in reading order

    def boxes(self, tile_px: tuple[int, int]) -> Floats:
        """The boxes of all these tiles, as rows of x0, y0, x1, y1. Those that touch along a row are merged."""
        corners = self.cells * tile_px
        starts_run = np.append(True, (np.diff(self.cells, axis=0) != (1, 0)).any(axis=1))
        each, runs = (corners, corners), (corners[starts_run], corners[np.roll(starts_run, -1)])
        lots = [np.hstack(runs if box[2] - box[0] >= tile_px[0] else each) + box for box in self.shape.boxes]
        return np.vstack([np.empty((0, 4)), *lots]).round(DECIMALS)
