"""Shares out the land of a block among its plots.

Each plot reaches out behind and beside the ground that its house needs. Where two would overlap, both are cut along
one straight line, midway between their houses and square to one of them. So plots stay convex, and fences straight.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from housewright.model.town import Point
from housewright.towns.lots import Lot
from housewright.towns.shapes import largest

DEEPEST_GARDEN_M = 15.0  # behind the yard
WIDEST_VERGE_M = 5.0  # that a plot within the limits takes in, to its side

Points = NDArray[np.float64]


def with_gardens(lots: Sequence[Lot], claims: Sequence[Polygon]) -> list[Polygon]:
    """The land of each lot: the ground that it has claimed, with its share of the block round that."""
    reaches = []
    for lot in lots:
        (left, right, depth), verge = lot.extent, 0 if lot.frontage.block.outside else WIDEST_VERGE_M
        reaches.append(lot.frontage.box(left - verge, right + verge, -0.1, depth + DEEPEST_GARDEN_M))
    pairs = [
        (one, other)
        for one, other in shapely.STRtree(reaches).query(reaches, "intersects").T.tolist()
        if one < other and lots[one].frontage.block is lots[other].frontage.block
    ]
    pairs.sort(key=lambda pair: (round(claims[pair[0]].distance(claims[pair[1]]), 2), pair))
    for one, other in pairs:
        if reaches[one].intersects(reaches[other]):
            normal, offset = _fence(*(shapely.get_coordinates(claims[index]) for index in (one, other)))
            reaches[one] = _cut(reaches[one], normal, offset)
            reaches[other] = _cut(reaches[other], -normal, -offset)
    return [
        largest(shapely.intersection(reach, lot.frontage.block.land, grid_size=0.01))
        for lot, reach in zip(lots, reaches, strict=True)
    ]


def _fence(one: Points, other: Points) -> tuple[Points, float]:
    """The normal and the offset of the line in the middle of the widest gap between two rectangles.

    The normal points toward the second.
    """
    sides = np.concatenate([np.diff(one, axis=0), np.diff(other, axis=0)])
    normals = sides / np.hypot(*sides.T)[:, None]
    near, far = (one @ normals.T).max(axis=0), (other @ normals.T).min(axis=0)
    widest = (far - near).round(4).argmax()
    return normals[widest], float(near[widest] + far[widest]) / 2


def _cut(convex: Polygon, normal: Points, offset: float) -> Polygon:
    """The part of a convex polygon that lies behind a line."""
    corners = shapely.get_coordinates(convex)
    kept: list[Point] = []
    for (start, before), (end, after) in pairwise(zip(corners, corners @ normal - offset, strict=True)):
        if before <= 0:
            kept.append(start)
        if before * after < 0:
            kept.append(start + (end - start) * before / (before - after))
    return Polygon(kept)
