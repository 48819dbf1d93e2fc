"""Places a Tiled tile's collision shapes about its cell, scaled, flipped and offset as Tiled draws the tile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from housewright.readers.maps.shapes import DECIMALS, Box, Point, TileOutline, TileShape
from housewright.readers.maps.tiled.document import TiledObject
from housewright.readers.maps.tiled.encodings import DIAGONAL, HORIZONTAL, VERTICAL
from housewright.rectangles.uneven import Floats, UnevenGrid

# Shapes are drawn by hand, and often with no snapping.
SLACK_PX = 0.5  # a point so near a cell's side is on it
MOST_SLACK = 1 / 16  # of a cell
SNAP_PX = 0.5  # the sides of rectangles are rounded to this
CAPSULE_SEGMENTS = 4  # to a quarter turn


class ImagePlacement(NamedTuple):
    """How a tile's image is drawn. It is centred in a space that stands on its cell's lower left corner."""

    cell: tuple[int, int]
    image: tuple[int, int]
    space: tuple[int, int]
    scale: Point
    flips: int

    def placed(self, points: Floats) -> Floats:
        """The points, which are in the pixels of the image, in the pixels of the cell."""
        centred, (width, height) = (points - np.divide(self.image, 2)) * self.scale, self.space
        if self.flips & DIAGONAL:
            centred, width, height = centred[:, ::-1], height, width
        signs = [-1 if self.flips & flip else 1 for flip in (HORIZONTAL, VERTICAL)]
        placed: Floats = centred * signs + (width / 2, self.cell[1] - height / 2)
        sides = np.round(placed / self.cell) * self.cell
        slack = min(SLACK_PX, MOST_SLACK * min(self.cell))
        return np.where(abs(placed - sides) <= slack, sides, placed).round(DECIMALS) + 0.0


def tile_shape(shapes: Sequence[TiledObject], frame: ImagePlacement) -> TileShape:
    """What a tile's collision shapes block: boxes wherever their sides are all upright, and otherwise outlines."""
    outlines = [_outline(shape, frame) for shape in shapes]
    areas = [_area(outline) for outline in outlines]
    if all(outline.form == "polygon" for outline in outlines) and (whole := _boxes(shapely.union_all(areas))):
        return TileShape(whole)
    each = [_boxes(area) for area in areas]
    rest = (outline for outline, boxes in zip(outlines, each, strict=True) if not boxes)
    return TileShape(tuple(box for boxes in each for box in boxes), tuple(rest))


def _outline(shape: TiledObject, frame: ImagePlacement) -> TileOutline:
    def placed(points: Floats) -> tuple[Point, ...]:
        turned = affinity.rotate(shapely.MultiPoint(points), shape.rotation, origin=(0, 0))
        moved = np.add(shapely.get_coordinates(turned), (shape.x, shape.y))
        return tuple((x, y) for x, y in frame.placed(moved).tolist())

    if corners := [(point.x, point.y) for point in shape.polygon or shape.polyline]:
        is_ring = corners[0] == corners[-1]
        is_closed = (is_ring or shape.polygon) and shapely.MultiPoint(corners).convex_hull.area > 0
        points = np.array(corners[:-1] if is_closed and is_ring else corners)
        return TileOutline("polygon" if is_closed else "polyline", placed(points))
    width, height = shape.width, shape.height
    box = np.array([(0, 0), (width, 0), (width, height), (0, height)]) - (0, height if shape.gid else 0)
    if not width or not height:
        return TileOutline("polyline", placed(box[::2]))
    if shape.ellipse and shape.rotation % 90 and width != height:
        return TileOutline("polygon", placed(TileOutline("ellipse", ((0, 0), (width, height))).traced()[::4]))
    if shape.ellipse:
        if shape.rotation % 90:  # a circle, whose middle alone is moved by the turn
            middle = affinity.rotate(shapely.Point(width / 2, height / 2), shape.rotation, origin=(0, 0))
            x, y = shape.x + middle.x - width / 2, shape.y + middle.y - height / 2
            return _outline(TiledObject(x, y, width, height, ellipse=True), frame)
        (x0, x1), (y0, y1) = map(sorted, zip(*placed(box[::2]), strict=True))
        return TileOutline("ellipse", ((x0, y0), (x1, y1)))
    if shape.capsule:
        radius = min(abs(width), abs(height)) / 2
        spine = shapely.LineString([(radius, radius), (width - radius, height - radius)])
        return TileOutline(
            "polygon", placed(shapely.get_coordinates(spine.buffer(radius, CAPSULE_SEGMENTS))[:-1])
        )
    return TileOutline("polygon", placed(box))


def _area(outline: TileOutline) -> BaseGeometry:
    """The area within a polygon, with its points rounded. It is empty for an ellipse or a line."""
    if outline.form != "polygon":
        return shapely.Polygon()
    snapped = np.round(np.array(outline.points) / SNAP_PX) * SNAP_PX
    return shapely.make_valid(shapely.Polygon(snapped))


def _boxes(area: BaseGeometry) -> tuple[Box, ...]:
    """The fewest boxes that make up an area, or none if any of its sides slants or any part has no breadth."""
    parts = shapely.get_parts(area)
    if area.is_empty or not shapely.area(parts).all():
        return ()
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(parts))]
    edges = np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings])
    if (edges[:, :2] != edges[:, 2:]).all(axis=1).any():
        return ()
    return tuple(
        (x0, y0, x1, y1) for x0, y0, x1, y1 in UnevenGrid.ruled(edges).enclosed(edges).boxes().tolist()
    )
