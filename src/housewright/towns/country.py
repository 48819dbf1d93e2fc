"""Lays out what is not built on: fields round the town, and trees in gardens, on spare land and in copses."""

import math
from collections.abc import Sequence
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.model.fabric import Terrain
from housewright.model.town import Area, Plot, Point, Tree
from housewright.readers.footprint.polygons import polygons_in
from housewright.towns.groundwork import Groundwork
from housewright.towns.lots import Lot
from housewright.towns.shapes import outline_of, paving, rounded

HEADLAND_M = 1.2  # round a field
LEAST_FIELD_M = 10.0  # across
LEAST_FIELD_M2 = 250.0
COMMON_M = 9.0  # land between gardens that is narrower than twice this is not farmed
# The chances that a bay outside the town is a field, a meadow, a copse or waste.
USES: dict[Terrain, tuple[float, float, float, float]] = {
    "arable": (6, 2, 1, 1),
    "arid": (2, 0, 0.5, 6),
    "forest": (2, 1, 6, 1),
    "plateau": (2, 4, 0.5, 3),
    "upland": (1, 4, 2, 3),
}
TREE_M2 = {"copse": 40.0, "waste": 900.0, "garden": 45.0}  # of ground, to each tree that is tried
SPARSENESS: dict[Terrain, float] = {"arid": 2.5, "plateau": 1.5}  # of the trees in gardens

CROWN_M = (1.6, 3.4)  # its radius


def greenery(
    ground: Groundwork, lots: Sequence[Lot], plots: Sequence[Plot], terrain: Terrain, rng: Random
) -> tuple[list[Area], list[Tree]]:
    """The town's fields and meadows, and its trees.

    Fields come up to the wall, or else to the gardens, and spare land among those has trees.
    """
    ways = shapely.union_all([ground.forum, *map(paving, ground.streets)])
    lands = shapely.union_all([ways, *(Polygon(plot.outline) for plot in plots)])
    settled = lands.buffer(COMMON_M, 2).buffer(-COMMON_M, 2) | lands
    if ground.wall:
        settled |= ground.limits
    fields, trees = _countryside(ground.bays, ground.frame - (settled | ground.barred), terrain, rng)
    taken = shapely.union_all([ways, ground.barred, *(lot.claim() for lot in lots)])
    for part in polygons_in((settled & ground.frame) - taken):
        trees += planted(part, TREE_M2["garden"] * SPARSENESS.get(terrain, 1), rng)
    return fields, trees


def _countryside(
    bays: Sequence[Sequence[Point]], free: BaseGeometry, terrain: Terrain, rng: Random
) -> tuple[list[Area], list[Tree]]:
    areas, trees = [], []
    shapely.prepare(free)
    for bay in filter(free.intersects, (Polygon(corners).buffer(0) for corners in bays)):
        land = bay.buffer(-HEADLAND_M, 1)
        if not free.contains(bay):  # its thin ends are left as waste
            land = (bay & free).buffer(-LEAST_FIELD_M / 2, 2).buffer(LEAST_FIELD_M / 2 - HEADLAND_M, 3)
        for part in polygons_in(land):
            if part.area >= LEAST_FIELD_M2 and not part.interiors:
                (use,) = rng.choices(("field", "meadow", "copse", "waste"), USES[terrain])
                if use in TREE_M2:
                    trees += planted(part, TREE_M2[use], rng)
                else:
                    outline = outline_of(part.simplify(0.2))
                    areas.append(Area("field" if use == "field" else "meadow", outline))
    return areas, trees


def planted(ground: Polygon, area_to_a_tree: float, rng: Random) -> list[Tree]:
    """Trees scattered over some ground. Each crown is wholly over the ground, and hardly over another."""
    west, north, east, south = ground.bounds
    tries = math.floor((east - west) * (south - north) / area_to_a_tree + rng.random())
    places = [rounded(rng.uniform(west, east), rng.uniform(north, south)) for _ in range(tries)]
    shapely.prepare(ground)
    edge, trees = ground.boundary, list[Tree]()
    for x, y in (place for place in places if shapely.contains_xy(ground, *place)):
        radius = round(min(rng.uniform(*CROWN_M), edge.distance(shapely.Point(x, y)) - 0.05), 1)
        apart = (math.hypot(x - t.x, y - t.y) > 0.8 * (radius + t.radius) for t in trees)
        if radius >= CROWN_M[0] and all(apart):
            trees.append(Tree(x, y, radius))
    return trees
