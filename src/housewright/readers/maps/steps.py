"""Approximates a tile's slopes and round shapes by steps of upright boxes, for where only rectangles will do."""

from collections.abc import Iterator
from math import ceil, floor

import shapely

from housewright.readers.maps.shapes import DECIMALS, Box, Point, TileOutline

LEAST_OVERLAP = 1e-9  # in square steps: less is a shape that only touches a row


def stepped(outline: TileOutline, step_px: Point) -> Iterator[Box]:
    """Yields boxes, each one step high and whole steps wide, that together cover all of an outline."""
    points = outline.traced() / step_px
    is_line = outline.form == "polyline"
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
