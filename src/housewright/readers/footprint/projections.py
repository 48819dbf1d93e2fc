"""How a map's coordinates measure on the ground.

Over one building any map is as good as flat, so one 2 × 2 matrix, taken at the building's middle, turns its
coordinates into metres. That covers a projection's unit, its scale and the direction of its axes alike.
"""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError
from housewright.readers.files import is_confined
from housewright.readers.footprint.footprint import Matrix

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

Points = NDArray[np.float64]

METRES = "metres"
LONGITUDE_LATITUDE = "OGC:CRS84"
WGS84_RADIUS_M = 6_378_137.0
WGS84_ECCENTRICITY_SQUARED = 0.00669437999014
MAX_SPAN_DEGREES = 0.5  # tens of kilometres: anything wider was not meant as degrees
AREA_OF_USE_MARGIN_DEGREES = 1.0
NAME_IT = "Name their projection, as in --set projection=EPSG:3067, or use --set projection=metres."

# The usual names of longitude and latitude, which are known without loading pyproj.
_WGS84 = re.compile(r"(.*\b(crs:?84|epsg\b.*\b4326)|4326|wgs ?-?84)", re.IGNORECASE)
# Web Mercator's codes from before it had one of EPSG's.
_WEB_MERCATOR = re.compile(r"(.*[:/])?(900913|102100|102113)")


def measure(points: Points, projection: str) -> tuple[str | None, Matrix, bool]:
    """The projection's plain name, the matrix to metres east and north, and whether these are degrees."""
    projection = projection.strip()
    if projection.lower() in (METRES, "meters", "metre", "meter", "m"):
        return None, ((1.0, 0.0), (0.0, 1.0)), False
    if _WGS84.fullmatch(projection):
        return LONGITUDE_LATITUDE, _of_degrees(points), True
    name, crs, to_globe = _looked_up("EPSG:3857" if _WEB_MERCATOR.fullmatch(projection) else projection)
    if to_globe is None:
        return name, _of_degrees(points), True
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return name, _of_projection(middle, name, crs, to_globe), False


def unprojection(projection: str, place: Points) -> Callable[[Points], Points]:
    """A function that turns points near `place`, in a projection, into longitudes and latitudes."""
    if projection == LONGITUDE_LATITUDE:
        return lambda points: points
    from pyproj import Transformer

    _, crs, _ = _looked_up(projection)
    transformer = Transformer.from_crs(crs, "EPSG:4326", always_xy=True)
    order = [1, 0] if crs.is_projected and _is_swapped(place, crs, transformer) else [0, 1]
    return lambda points: np.column_stack(transformer.transform(*points.T[order]))


@lru_cache(maxsize=8)
def _looked_up(projection: str) -> "tuple[str, CRS, Transformer | None]":
    """A projection's plain name, its definition, and its transformer to degrees (None if it is in degrees)."""
    from pyproj import CRS, Transformer
    from pyproj.exceptions import ProjError

    if is_confined() and re.search(r"[=\[{]", projection):  # a whole definition can name files of grids
        raise HousewrightError("Give the projection as metres, or as a code such as EPSG:3067.")
    try:
        crs = CRS(re.sub(r"(?i)^(?:epsg[ :_-]*|\S+/epsg\.xml#)?(\d+)$", r"EPSG:\1", projection)).to_2d()
        if crs.is_projected:
            return crs.to_string(), crs, Transformer.from_crs(crs, "EPSG:4326", always_xy=True)
        if crs.is_geographic and crs.axis_info[0].unit_name.lower().startswith("degree"):
            return crs.to_string(), crs, None
    except ProjError:
        pass
    raise HousewrightError(
        f"{projection[:80]!r} is not a known projection. Give its code, as in --set projection=EPSG:3067, "
        "or use --set projection=metres."
    )


def _of_degrees(points: Points) -> Matrix:
    """The matrix from degrees to metres at these points. Refuses what can't be longitude and latitude."""
    longitudes, latitudes = points.T
    x, y = points[0]
    width = min(np.ptp(longitudes), np.ptp(longitudes % 360))
    span = max(width, np.ptp(latitudes))
    if np.abs(latitudes).max() >= 90 or np.abs(longitudes).max() > 360:
        swapped = abs(x) < 90 and abs(y) <= 180 and span <= MAX_SPAN_DEGREES
        way_out = "If latitude comes first, swap them." if swapped else NAME_IT
        raise HousewrightError(f"Coordinates like {x:.10g}, {y:.10g} are not longitude, latitude. {way_out}")
    if span > MAX_SPAN_DEGREES:
        raise HousewrightError(
            f"As longitude and latitude, the coordinates span {span:.3g}°, too far for a building. {NAME_IT}"
        )
    east, north = _metres_in_a_degree((latitudes.min() + latitudes.max()) / 2)
    return (east, 0.0), (0.0, north)


def _metres_in_a_degree(latitude: float) -> tuple[float, float]:
    """The metres in a degree of longitude and in one of latitude, on the WGS 84 ellipsoid."""
    flattened = 1 - WGS84_ECCENTRICITY_SQUARED * math.sin(math.radians(latitude)) ** 2
    across = math.radians(WGS84_RADIUS_M) / math.sqrt(flattened)
    return across * math.cos(math.radians(latitude)), across * (1 - WGS84_ECCENTRICITY_SQUARED) / flattened


def _of_projection(middle: Points, name: str, crs: "CRS", to_globe: "Transformer") -> Matrix:
    """The matrix from a projection's units to metres, measured by two unit steps from `middle`."""
    probes = middle + np.array([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)])
    order = [1, 0] if _is_swapped(middle, crs, to_globe) else [0, 1]
    places = np.column_stack(to_globe.transform(*probes.T[order]))
    if np.isfinite(places).all():
        steps = ((places[1:] - places[0] + 180) % 360 - 180) * _metres_in_a_degree(places[0, 1])
        if abs(np.linalg.det(steps)) > 1e-6:
            return _to_map_north(steps.T)
    raise HousewrightError(
        f"The point {middle[0]:.10g}, {middle[1]:.10g} is off the map of {name}. {NAME_IT}"
    )


def _is_swapped(place: Points, crs: "CRS", to_globe: "Transformer") -> bool:
    """Whether a point has its northing first, as in the few files that follow a projection's official order."""
    given, swapped = (np.array(to_globe.transform(*order)) for order in (place, place[::-1]))
    return (
        crs.axis_info[0].direction == "north"
        and not _is_in_area_of_use(crs, given)
        and _is_in_area_of_use(crs, swapped)
    )


def _is_in_area_of_use(crs: "CRS", place: Points) -> bool:
    """Whether a longitude and latitude lie in the part of the world that the projection is meant for."""
    if crs.area_of_use is None or not np.isfinite(place).all():
        return False
    west, south, east, north = crs.area_of_use.bounds
    margin = AREA_OF_USE_MARGIN_DEGREES
    along = (place[0] - west + margin) % 360
    return bool(along <= (east - west) % 360 + 2 * margin and south - margin <= place[1] <= north + margin)


def _to_map_north(matrix: Points) -> Matrix:
    """The matrix without the small angle between true north and the map's axes, so square stays square."""
    lean = math.remainder(math.atan2(matrix[0, 1], matrix[1, 1]), math.pi / 2)
    cos, sin = math.cos(lean), math.sin(lean)
    (a, b), (c, d) = (np.array([(cos, -sin), (sin, cos)]) @ matrix).round(6).tolist()
    return (a, b), (c, d)
