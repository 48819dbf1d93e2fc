"""Converts between shapely's geometry and a town's outlines, which are kept to the centimetre."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.model.town import Point, Street
from housewright.readers.footprint.polygons import polygons_in


def rounded(x: float, y: float, places: int = 2) -> Point:
    return round(float(x), places) + 0.0, round(float(y), places) + 0.0


def points_of(line: BaseGeometry) -> tuple[Point, ...]:
    return tuple(rounded(x, y) for x, y in line.coords)


def outline_of(shape: BaseGeometry) -> tuple[Point, ...]:
    """The corners of a shape's largest part, without any holes."""
    return points_of(largest(shape).exterior)[:-1]


def lines_in(shape: BaseGeometry) -> Iterator[LineString]:
    return (part for part in shapely.get_parts(shape) if isinstance(part, LineString) and part.length > 0.1)


def largest(shape: BaseGeometry) -> Polygon:
    return max(polygons_in(shape), key=lambda part: part.area, default=Polygon())


def band(line: BaseGeometry, width: float) -> BaseGeometry:
    """The ground that a street or a wall of some width covers along a line."""
    return line.buffer(width / 2, cap_style="flat", join_style="mitre")


def paving(street: Street) -> BaseGeometry:
    return band(LineString(street.line), street.width)


def longest_side(line: Iterable[Point]) -> Point:
    """The direction of a line's longest side, as a step of one metre."""
    side = max((complex(*end) - complex(*start) for start, end in pairwise(line)), key=abs)
    return side.real / abs(side), side.imag / abs(side)
