"""Traces the outline of the dark squares of a drawing or an image."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon

from housewright.errors import HousewrightError, warn
from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.footprint.raster import Mask, runs

MAX_CORNERS = 50_000
MIN_WING_M = 1.5  # a stroke thinner than this holds no room, so it is a line
MIN_WING_PIXELS = 1.2
FATTEN_PIXELS = 0.25
MAX_SPECK_M2 = 0.2
ENCLOSING_RATIO = 1.1  # the area within the strokes ÷ their own, over which they surround something
SLENDER = 0.05  # a stroke's thickness ÷ the side of what it surrounds, below which it may be a line


def trace(built: Mask, name: str, pixel: float | None, cell: float) -> FootprintShape:
    """The outline, in columns and rows. A pixel is one cell unless it is given."""
    side = pixel or cell
    shape = _solid(_dark_polygons(built), side, name)
    return FootprintShape(shape, None, ((side, 0.0), (0.0, -side)), "drawing")


def _dark_polygons(built: Mask) -> list[Polygon]:
    padded = np.pad(built, 1)
    corners = padded[1:, 1:] ^ padded[1:, :-1] ^ padded[:-1, 1:] ^ padded[:-1, :-1]
    pinches = (padded[1:, 1:] != padded[1:, :-1]) & (padded[1:, 1:] != padded[:-1, 1:])
    if np.count_nonzero(corners | pinches) > MAX_CORNERS:
        raise HousewrightError(
            f"The drawing is past the limit of {MAX_CORNERS:,} corners. "
            "Fill the building in one solid tone, with no hatching or speckle, or scale it down."
        )
    edges = np.concatenate((_horizontal_edges(padded), _horizontal_edges(padded.T)[..., ::-1]))
    faces = shapely.get_parts(shapely.polygonize(np.asarray(shapely.linestrings(edges))))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    return list(faces[built[y, x]])


def _horizontal_edges(padded: Mask) -> NDArray[np.float64]:
    """The two ends of each straight, horizontal stretch of the boundary."""
    above, below = padded[:-1], padded[1:]
    row, start, stop = np.hstack((runs(above & ~below), runs(below & ~above)))
    return np.column_stack((start - 1, row, stop - 1, row)).reshape(-1, 2, 2).astype(float)


def _solid(polygons: list[Polygon], side: float, name: str) -> MultiPolygon:
    """The drawn shape, filled in if the building is drawn only as a thin line of walls."""
    drawn = MultiPolygon(polygons)
    # The squares of a slanting line may touch only at their corners, so they are fattened until they join.
    strokes = polygons_in(shapely.union_all(shapely.buffer(polygons, FATTEN_PIXELS, join_style="mitre")))
    ink = MultiPolygon(_despeckled(strokes, MAX_SPECK_M2 / side**2))
    if ink.is_empty:
        return drawn
    thickness = 2 * ink.area / ink.length - 2 * FATTEN_PIXELS
    is_line = thickness < max(MIN_WING_PIXELS, MIN_WING_M / side)
    shells = shapely.union_all([Polygon(stroke.exterior) for stroke in ink.geoms])
    filled = shells.buffer(-FATTEN_PIXELS, join_style="mitre")
    encloses = shells.area > ENCLOSING_RATIO * ink.area
    if encloses and is_line:
        warn(
            f"{name}: The drawing is a thin line, so all inside it is built on. Draw solid wings to keep a yard."
        )
        return MultiPolygon(polygons_in(filled))
    if encloses and thickness < SLENDER * math.sqrt(filled.area):
        warn(
            f"{name}: The drawing is read as wings {thickness * side:.1f} m wide round a yard. "
            "If that is only its outer wall, fill it in.",
        )
    elif is_line and ink.area < ink.convex_hull.area / 2:
        warn(f"{name}: The drawing is a thin line that encloses nothing. Close its gaps, or fill it in.")
    return drawn


def _despeckled(strokes: list[Polygon], speck: float) -> list[Polygon]:
    """The strokes without a scan's dust and pinholes, which would make a solid shape measure as a thin one."""
    return [
        Polygon(stroke.exterior, [ring for ring in stroke.interiors if Polygon(ring).area > speck])
        for stroke in strokes
        if stroke.area > speck
    ]
