"""Plants trees on a piece of ground, and gives each its kind, for the map and the 3D model alike."""

import math
from random import Random
from typing import Literal

import shapely
from shapely import Polygon

from housewright.model.fabric import Terrain
from housewright.model.town import Tree
from housewright.towns.shapes import rounded

TreeKind = Literal["broadleaf", "conifer", "palm"]

KINDS: dict[Terrain, tuple[TreeKind, ...]] = {  # each is as common as it is often named
    "arable": ("broadleaf",),
    "arid": ("palm", "palm", "broadleaf"),
    "forest": ("conifer", "broadleaf"),
    "plateau": ("broadleaf",),
    "upland": ("conifer", "conifer", "conifer", "broadleaf"),
}
CROWN_M = (1.6, 3.4)  # its radius


def planted(ground: Polygon, area_to_a_tree: float, rng: Random) -> list[Tree]:
    """Trees scattered over some ground. Each crown is wholly over the ground, and hardly over another."""
    west, north, east, south = ground.bounds
    tries = math.floor((east - west) * (south - north) / area_to_a_tree + rng.random())
    places = [rounded(rng.uniform(west, east), rng.uniform(north, south)) for _ in range(tries)]
    shapely.prepare(ground)
    edge, trees = ground.boundary, list[Tree]()
    for x, y in (place for place in places if shapely.contains_xy(ground, *place)):
        radius = round(min(rng.uniform(*CROWN_M), edge.distance(shapely.Point(x, y)) - 0.05), 1)
        if radius >= CROWN_M[0] and all(
            math.hypot(x - t.x, y - t.y) > 0.8 * (radius + t.radius) for t in trees
        ):
            trees.append(Tree(x, y, radius))
    return trees


def kind_of(tree: Tree, terrain: Terrain) -> TreeKind:
    return Random(f"{tree.x:.2f}/{tree.y:.2f}").choice(KINDS[terrain])
