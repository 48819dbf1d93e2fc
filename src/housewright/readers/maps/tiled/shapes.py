"""Whether a tile's own collision shapes amount to its whole cell."""

from collections.abc import Sequence

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from housewright.readers.maps.tiled.document import Shape

SLACK_PX = 0.5  # shapes are drawn by hand, and often with no snapping


def fills(shapes: Sequence[Shape], cell: tuple[float, float, float, float]) -> bool:
    """`cell` is x0, y0, x1, y1 in the pixels of the tile's image."""
    if any(shape.ellipse or shape.capsule for shape in shapes):
        return False
    box = shapely.box(*cell)
    slack = min(SLACK_PX, (cell[2] - cell[0]) / 16, (cell[3] - cell[1]) / 16)
    area = shapely.union_all([_area(shape) for shape in shapes])
    return area.buffer(slack, join_style="mitre").covers(box) and box.buffer(
        slack, join_style="mitre"
    ).covers(area)


def _area(shape: Shape) -> BaseGeometry:
    outline: BaseGeometry
    if corners := [(point.x, point.y) for point in shape.polygon or shape.polyline]:
        is_closed = len(corners) > 2 and (bool(shape.polygon) or corners[0] == corners[-1])
        outline = shapely.Polygon([*corners, corners[0]]) if is_closed else shapely.MultiPoint(corners)
    else:
        outline = shapely.box(0, 0, shape.width, shape.height)
    turned = affinity.rotate(shapely.make_valid(outline), shape.rotation, origin=(0, 0))
    return shapely.make_valid(affinity.translate(turned, shape.x, shape.y))
