"""Finds a footprint's main axis, and the turn that squares it to the grid."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.raster import Floats, walls_of

SPREAD_DEGREES = 4.0  # walls this close in direction count as parallel
SQUARE_DEGREES = 0.01
MAX_DEPTH_RATIO = 1.3  # depth ÷ width, past which the long side is turned to the front
STEP_PIXELS = 1.5  # how far the steps of a drawn slanting wall stray from its line
MIN_STEPPED_CORNERS = 24  # a drawing with fewer corners than this is taken as drawn, and never as slanting
MIN_SLANT_DEGREES = 0.5
MAX_SAMPLED_POINTS = 4000  # the points of a drawing's outline that its slant is judged by
MIN_SLANTING_SHARE = 0.7  # of a drawing's walls, for it to be turned


def bearing_of(outline: FootprintShape) -> float:
    """The direction of the grid's north, in degrees clockwise from the map's."""
    shape = transformed(outline.shape, np.array(outline.to_metres), np.array(outline.shape.bounds[:2]))
    if outline.source == "drawing":
        bearing = _slant(shape, math.sqrt(outline.unit_area))
    elif outline.source == "plane" and _is_square(outline.shape):
        bearing = 0.0
    else:
        bearing, _ = main_axis(shape)
    if abs(bearing) < SQUARE_DEGREES and outline.source != "globe":
        return 0.0
    width, depth = np.ptp(shapely.get_coordinates(shape) @ turn(bearing).T, axis=0)
    bearing = round(bearing, 3)
    if depth > MAX_DEPTH_RATIO * width:
        bearing += -90 if bearing > 0 else 90
    return round(bearing, 3) + 0.0


def turn(bearing: float) -> Floats:
    """The matrix that takes east and north on the map to east and south on a grid with this bearing."""
    cos, sin = math.cos(math.radians(bearing)), math.sin(math.radians(bearing))
    return np.array([(cos, -sin), (-sin, -cos)])


def transformed(shape: BaseGeometry, matrix: Floats, origin: Floats) -> BaseGeometry:
    """The shape measured from `origin`, and then multiplied by the matrix."""
    return shapely.transform(shape, lambda points: (points - origin) @ matrix.T)


def _directions(shape: BaseGeometry) -> tuple[Floats, Floats]:
    """Each wall's bearing, give or take quarter turns, and its share of all the walls' length."""
    starts, ends = walls_of(shape)
    east, north = (ends - starts).T
    lengths = np.hypot(east, north)
    return _least_turn(np.degrees(np.arctan2(east, north))), lengths / lengths.sum()


def _least_turn(degrees: Floats) -> Floats:
    """The angles brought within 45° of zero by whole quarter turns."""
    return (degrees + 45) % 90 - 45


def _is_square(shape: BaseGeometry) -> bool:
    """Whether at least half of the walls' length already runs along the map's axes."""
    bearings, shares = _directions(shape)
    return bool(shares[np.abs(bearings) < SQUARE_DEGREES].sum() >= 0.5)


def main_axis(shape: BaseGeometry) -> tuple[float, float]:
    """The bearing along or across which the most wall runs, and the share that does.

    It is the median of the fullest bundle of directions, so a slanting wall elsewhere doesn't pull on it.
    """
    bearings, shares = _directions(shape)
    trials = np.arange(-45.0, 45.0)
    nearness = (1 - (_least_turn(bearings - trials[:, None]) / SPREAD_DEGREES) ** 2).clip(0)
    peak = trials[np.argmax((nearness * shares).sum(axis=1).round(6))]
    leans = _least_turn(bearings - peak)
    bundle = np.flatnonzero(np.abs(leans) < SPREAD_DEGREES)
    bundle = bundle[np.argsort(leans[bundle], kind="stable")]
    totals = shares[bundle].cumsum()
    return float(bearings[bundle[np.searchsorted(totals, totals[-1] / 2)]]), float(totals[-1])


def _slant(shape: BaseGeometry, pixel: float) -> float:
    """The main axis of a drawing whose walls are stairs of pixels, or 0 if it is square as it stands."""
    body = max(shapely.get_parts(shape), key=lambda part: part.area)
    smooth = body.simplify(STEP_PIXELS * pixel)
    if shapely.get_num_coordinates(body) < max(MIN_STEPPED_CORNERS, 3 * shapely.get_num_coordinates(smooth)):
        return 0.0
    bearing, share = main_axis(smooth)
    if share < MIN_SLANTING_SHARE:
        return 0.0
    points = shapely.get_coordinates(body.segmentize(pixel)) / pixel
    points = points[:: 1 + len(points) // MAX_SAMPLED_POINTS]
    # The smoothed walls run from step to step, so they are a degree or two out. Refine on the pixels themselves.
    trials = round(bearing, 1) + np.linspace(-SPREAD_DEGREES, SPREAD_DEGREES, 81)
    bearing = float(_least_turn(trials)[np.argmax([_alignment(points, trial) for trial in trials])])
    return bearing if abs(bearing) > MIN_SLANT_DEGREES else 0.0


def _alignment(points: Floats, bearing: float) -> int:
    """How closely points, in pixels, bunch into rows and columns when seen along a bearing."""
    total = 0
    for places in turn(bearing) @ points.T:
        counts = np.bincount(((places - places.min()) * 8).astype(int))  # in eighths of a pixel
        total += int((np.convolve(counts, np.ones(12, dtype=int)) ** 2).sum())
    return total
