"""Makes one valid shape from the polygons or lines of a GeoJSON or WKT feature."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.projections import measure

MAX_POINTS = 10_000
MAX_COORDINATE = 1e8
# The limit on length ÷ span for an outline that crosses itself, as mending a scribble takes minutes.
MAX_TANGLE = 100


def outline_of(shapes: Sequence[BaseGeometry], kind: str, projection: str) -> FootprintShape:
    """The ground that the polygons cover or, if there are none, that the lines enclose."""
    members = list(pieces(shapes))
    walls: list[BaseGeometry] = [member for member in members if isinstance(member, Polygon)]
    walls = walls or [member for member in members if isinstance(member, LineString)]
    if not walls:
        raise HousewrightError(f"This {kind} has no outline. A footprint is a polygon or a closed line.")
    whole: BaseGeometry = shapely.GeometryCollection(walls)
    points = shapely.get_coordinates(whole)
    refuse_too_many_points(len(points))
    if not (np.abs(points) <= MAX_COORDINATE).all():
        raise HousewrightError(
            "A coordinate is NaN, or too large for any map. Check the numbers and their units."
        )

    crs, to_metres, on_globe = measure(points, projection)
    if on_globe and np.ptp(points[:, 0]) > 180:  # it lies across the 180th meridian
        whole = shapely.transform(whole, lambda xy: np.column_stack((xy[:, 0] % 360, xy[:, 1])))
    shape = _mended(whole)
    if shape.is_empty:
        raise HousewrightError(
            f"This {kind} encloses no ground. Give it three corners or more, and end it where it starts."
        )
    return FootprintShape(shape, crs, to_metres, "globe" if on_globe else "plane")


def refuse_too_many_points(count: int) -> None:
    if count > MAX_POINTS:
        raise HousewrightError(
            f"The outline is past the limit of {MAX_POINTS:,} points. "
            "Simplify it, or make each building a feature of its own."
        )


def pieces(shapes: Iterable[BaseGeometry]) -> Iterator[BaseGeometry]:
    """Yields the single polygons, lines and points of some shapes, taking any collections apart."""
    for shape in shapes:
        if hasattr(shape, "geoms"):
            yield from pieces(shape.geoms)
        elif not shape.is_empty:
            yield shape


def polygons_in(shape: BaseGeometry) -> list[Polygon]:
    return [piece for piece in pieces([shape]) if isinstance(piece, Polygon)]


def _mended(whole: BaseGeometry) -> MultiPolygon:
    """The ground that the geometry encloses, as a valid shape even if its outline crosses itself."""
    polygons = polygons_in(whole)
    if polygons and (shape := MultiPolygon(polygons)).is_valid:
        return shape
    west, south, east, north = whole.bounds
    if whole.length > MAX_TANGLE * max(east - west, north - south):
        raise HousewrightError("The outline crosses itself over and over. List its points in order round it.")
    if polygons:
        ground = shapely.union_all(shapely.make_valid(polygons, method="structure", keep_collapsed=False))
    else:
        ground = shapely.build_area(shapely.union_all(whole))
    return MultiPolygon(polygons_in(ground))
