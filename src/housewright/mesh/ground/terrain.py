"""Uneven ground as a block of earth with few triangles, open where the building stands.

Grid points are added, the worst of each triangle at a time, until the surface is near them all: the greedy
insertion of Garland and Heckbert.
"""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.scene import Surface, in_space, sizeable
from housewright.model.geometry import Rect
from housewright.model.ground import Ground
from housewright.rectangles.uneven import Floats

TOLERANCE_M = 0.02  # near the building and its steps
LOOSENING = 0.03  # of the tolerance, in metres for each metre further off
MAX_POINTS = 3000
MAX_SAMPLES = 40_000  # of a larger ground, every second or third point is looked at
EARTH_M = 0.6  # under the lowest ground


def terrain(
    ground: Ground, cell: float, built: BaseGeometry, hole: BaseGeometry, margin: float, floor: float
) -> list[Surface]:
    """The turf and the earth under it, out to a margin in metres round what is built, and down past a floor."""
    x0, y0, x1, y1 = (np.array(built.bounds) + np.array([-1, -1, 1, 1]) * margin) / cell
    plot = Rect.around([(math.floor(x0), math.floor(y0)), (math.ceil(x1) - 1, math.ceil(y1) - 1)])
    points = _samples(ground, plot.overlap(ground.rect) or ground.rect, cell)
    places = np.asarray(shapely.points(points[:, :2]))
    shapely.prepare(built)
    tolerance = TOLERANCE_M + LOOSENING * np.maximum(shapely.distance(built, places) - cell, 0)
    tolerance[shapely.contains(hole.buffer(-cell), places)] = np.inf
    facets = _fitted(points, places, tolerance)
    turf = upward(_pierced(facets, hole))
    return [
        Surface(finishes.GRASS, sizeable(in_space(turf))),
        Surface(finishes.FLOORS["earth"], sizeable(in_space(earth_under(turf, floor)))),
    ]


def _samples(ground: Ground, plot: Rect, cell: float) -> Floats:
    """Rows of x, y and height, in metres."""
    stride = math.ceil(math.sqrt(plot.area / MAX_SAMPLES))
    xs, ys = (np.r_[start:end:stride, end] for start, end in ((plot.x, plot.east), (plot.y, plot.south)))
    x, y = (axis.ravel() for axis in np.meshgrid(xs, ys))
    heights = np.array(ground.heights)[y - ground.origin[1], x - ground.origin[0]]
    return np.column_stack([x * cell, y * cell, heights])


def _fitted(points: Floats, places: NDArray[np.object_], tolerance: Floats) -> Floats:
    """Triangles, as (n, 3, 3), through as few of the points as keep the rest within their tolerance."""
    plan = points[:, :2]
    chosen = ((plan == plan.min(axis=0)) | (plan == plan.max(axis=0))).all(axis=1)
    tree = shapely.STRtree(places)
    while True:
        shapes = shapely.get_parts(shapely.delaunay_triangles(shapely.multipoints(points[chosen])))
        facets = shapely.get_coordinates(shapes, include_z=True).reshape(-1, 4, 3)[:, :3]
        facet, point = tree.query(shapes, predicate="intersects")
        errors = np.abs(_heights(facets[facet], plan[point]) - points[point, 2]) / tolerance[point]
        order = np.lexsort((point, -errors.round(6), facet))
        worst = order[np.unique(facet[order], return_index=True)[1]]
        added = point[worst[errors[worst] > 1]]
        if chosen[added].all() or chosen.sum() >= MAX_POINTS:
            return facets
        chosen[added] = True


def _heights(facets: Floats, plan: Floats) -> Floats:
    """The height of each facet's plane, at a point for each."""
    a, b, c = facets.transpose(1, 0, 2)
    normal = np.cross(b - a, c - a)
    heights: Floats = a[:, 2] - ((plan - a[:, :2]) * normal[:, :2]).sum(axis=1) / normal[:, 2]
    return heights


def _pierced(facets: Floats, hole: BaseGeometry) -> Floats:
    shapes = np.asarray(shapely.polygons(facets[:, :, :2]))
    shapely.prepare(hole)
    met = shapely.intersects(hole, shapes)
    pieces, _ = laid_on(facets[met], shapely.difference(shapes[met], hole))
    return np.concatenate([facets[~met], pieces])


def laid_on(facets: Floats, shapes: NDArray[np.object_]) -> tuple[Floats, NDArray[np.intp]]:
    """Each shape as triangles in the plane of its facet, and the shape that each triangle is of."""
    pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(shapes), return_index=True)
    plan = shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    heights = _heights(facets[np.repeat(owners, 3)], plan)
    return np.column_stack([plan, heights]).reshape(-1, 3, 3), owners


def upward(facets: Floats) -> Floats:
    a, b, c = facets.transpose(1, 0, 2)
    return np.where(np.cross(b - a, c - a)[:, 2, None, None] > 0, facets, facets[:, ::-1])


def edges_of(facets: Floats) -> Floats:
    """The three edges of each facet, as (n, 2, 3)."""
    return np.stack([facets, np.roll(facets, -1, axis=1)], axis=2).reshape(-1, 2, 3)


def hung(edges: Floats, bottoms: Floats | float) -> Floats:
    """Faces straight down from some edges of a top, given as (n, 2, 3) in the order of the top's own corners."""
    under = edges.copy()
    under[..., 2] = bottoms
    (start, end), (under_start, under_end) = edges.transpose(1, 0, 2), under.transpose(1, 0, 2)
    return np.stack([end, start, under_start, end, under_start, under_end], axis=1).reshape(-1, 3, 3)


def earth_under(turf: Floats, floor: float) -> Floats:
    """Faces from the turf's outer edges straight down, and the bottom between them, which is under some floor."""
    edges = edges_of(turf)
    (x0, y0, lowest), (x1, y1, _) = edges.min(axis=(0, 1)), edges.max(axis=(0, 1))
    on_rim = (edges[:, :, [0, 1, 0, 1]] == [x0, y0, x1, y1]).all(axis=1).any(axis=1)
    base = min(lowest, floor) - EARTH_M
    nw, ne, se, sw = ((x, y, base) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))
    return np.concatenate([hung(edges[on_rim], base), np.array([(nw, se, ne), (nw, sw, se)])])
