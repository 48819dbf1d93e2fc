"""Makes the land under a town: generated hills, or a piece of the user's heightmap."""

import math
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.model.heightmap import Heightmap
from housewright.model.town import Land, Point, Town
from housewright.model.town_charter import Charter
from housewright.rectangles.cover import cover

PIXEL_M = 4.0
MAX_SIDE_SAMPLES = 500
STEEPEST_STREET = 0.5  # rise ÷ run: that of an easy flight of steps
MAX_ALTITUDE_M = 9000.0
KNOLLS = 9
SUMMIT_RADII = 0.55  # from the town's middle
SHORE_M = 1.5  # over the sea
BEACH_RADII = 0.9  # inland, where hills reach their full height

Bounds = tuple[float, float, float, float]
Heights = NDArray[np.float64]


def generated(
    bounds: Bounds, radius: float, slope: float, sea: BaseGeometry | None, inland: float, rng: Random
) -> Land:
    """Land with one hill in the town, and lesser knolls and hollows round it. `slope` is in per cent."""
    x, y = np.meshgrid(*(np.arange(bounds[axis], bounds[axis + 2] + PIXEL_M, PIXEL_M) for axis in (0, 1)))
    radius = max(radius, 70.0)

    def knoll(way: float, distance: float, spread: float) -> Heights:
        east, south = x - radius * distance * math.cos(way), y - radius * distance * math.sin(way)
        shape: Heights = np.exp(-(east**2 + south**2) / (2 * (radius * spread) ** 2))
        return shape

    heights = knoll(inland + rng.uniform(-0.9, 0.9), SUMMIT_RADII, 0.42)
    for number in range(KNOLLS):
        way = math.tau * (number + rng.random()) / KNOLLS
        heights += rng.uniform(-0.35, 0.45) * knoll(way, rng.uniform(1.0, 1.9), rng.uniform(0.25, 0.45))
    heights -= heights.min()
    if sea is not None:
        shore = np.minimum(shapely.distance(sea, shapely.points(x, y)) / (BEACH_RADII * radius), 1)
        heights *= shore * shore * (3 - 2 * shore)
    heights *= slope / 100 / np.hypot(*np.gradient(heights, PIXEL_M)).max()
    return _land(bounds[:2], PIXEL_M, heights + (SHORE_M if sea is not None else 0))


def anchor(charter: Charter, relief: Heightmap) -> Point:
    """Where the town's (0, 0) lies on the heightmap."""
    return charter.heightmap_at or (relief.size[0] / 2, relief.size[1] / 2)


def surveyed(bounds: Bounds, relief: Heightmap, at: Point) -> Land:
    """The land under a town, cut from a heightmap.

    Its samples are the heightmap's own, or every so many of them. Past the heightmap's edge, the edge's height goes
    on.
    """
    longest = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    stride = math.ceil(longest / relief.pixel / MAX_SIDE_SAMPLES)
    pixel, samples = stride * relief.pixel, np.asarray(relief.samples)
    picked, origin = [], []
    for axis in (0, 1):
        first, last = ((bounds[end] + at[axis]) / pixel for end in (axis, axis + 2))
        indices = np.arange(math.floor(first), math.ceil(last) + 1) * stride
        picked.append(indices.clip(0, samples.shape[1 - axis] - 1))
        origin.append(round(math.floor(first) * pixel - at[axis], 6))
    heights = samples[np.ix_(picked[1], picked[0])].astype(np.float64) * relief.scale
    if np.abs(heights).max() > MAX_ALTITUDE_M:
        raise HousewrightError(
            f"The heightmap lies from {heights.min():g} to {heights.max():g} m under the town, past the limit of "
            f"{MAX_ALTITUDE_M:,g} m. Check heightmap_scale, and fill any samples that stand for no data."
        )
    return _land((origin[0], origin[1]), pixel, heights)


def refuse_off_the_map(town: Town, relief: Heightmap) -> None:
    places = np.array([plot.middle for plot in town.plots]) + anchor(town.charter, relief)
    (west, north), (east, south), (width, depth) = places.min(axis=0), places.max(axis=0), relief.size
    if min(west, north, width - east, depth - south) < 0:
        raise HousewrightError(
            f"The heightmap covers {width:g} × {depth:g} m, and the town reaches off it: its buildings stand from "
            f"{west:.0f},{north:.0f} to {east:.0f},{south:.0f}. Ask for fewer houses, move it with heightmap_at, "
            f"or set heightmap_pixel, which is now {relief.pixel:g} m."
        )


def lowest_way(relief: Heightmap, at: Point, radius: float) -> float:
    """The direction of the lowest ground round a town, where its sea goes, in radians from east toward south."""
    (x, y), ways = at, [math.tau * (4 + step) / 16 for step in range(16)]
    return min(ways, key=lambda way: relief.at(x + radius * math.cos(way), y + radius * math.sin(way)))


def cliffs(land: Land | None) -> BaseGeometry:
    """The ground that is too steep for a street or a plot."""
    if land is None:
        return shapely.Polygon()
    heights = np.array(land.heights)
    east, south = np.abs(np.diff(heights, axis=1)), np.abs(np.diff(heights, axis=0))
    rise = np.hypot(np.maximum(east[:-1], east[1:]), np.maximum(south[:, :-1], south[:, 1:]))
    if not (steep := rise > STEEPEST_STREET * land.pixel).any():
        return shapely.Polygon()
    x, y, w, h = cover(steep, "scanner").rects.T
    boxes = shapely.union_all(shapely.box(x, y, x + w, y + h))
    return shapely.transform(boxes, lambda points: points * land.pixel + land.origin)


def _land(origin: Point, pixel: float, heights: Heights) -> Land:
    return Land(origin, pixel, tuple(map(tuple, (heights.round(2) + 0.0).tolist())))
