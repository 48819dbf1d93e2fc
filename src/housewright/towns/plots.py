"""Turns lots into plots: the ends of rows get windows, gardens share out the blocks, and neighbours differ.

Each plot reaches out behind and beside the ground that its house needs. Where two would overlap, both are cut along
one straight line, midway between their houses and square to one of them. So plots stay convex, and fences straight.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from housewright.model.geometry import Side
from housewright.model.town import Order, Plot, Point
from housewright.model.town_charter import Pattern
from housewright.towns.lot_requests import PARTY_WALLS, fabric_of
from housewright.towns.lots import Lot
from housewright.towns.seeds import seed_at
from housewright.towns.shapes import largest, outline_of, rounded

LIGHT_M = 2.0  # beside a wall that is to have windows
NEIGHBOURS_M = 12.0  # houses so near each other try to differ in colour

Colours = dict[str, str]  # for a cladding's name, its variant

DEEPEST_GARDEN_M = 15.0  # behind the yard
WIDEST_VERGE_M = 5.0  # that a plot within the limits takes in, to its side
Points = NDArray[np.float64]


def plots_of(lots: list[Lot], patterns: Mapping[str, Pattern], seed: int, rng: Random) -> tuple[Plot, ...]:
    claims = [lot.claim() for lot in lots]
    tree = shapely.STRtree(claims)
    for lot in lots:
        _open_ends(lot, tree)
    lands = _with_gardens(lots, claims)
    colours: list[Colours] = []
    counts: Counter[str] = Counter()
    plots = []
    for lot, claim, land in zip(lots, claims, lands, strict=True):
        near = [(lots[i], colours[i]) for i in tree.query(claim, "dwithin", NEIGHBOURS_M) if i < len(colours)]
        colours.append(_colours(lot, patterns[lot.request.brief], near, rng))
        counts[lot.request.brief] += 1
        plots.append(_plot(lot, f"{lot.request.brief}-{counts[lot.request.brief]}", land, colours[-1], seed))
    return tuple(plots)


def _open_ends(lot: Lot, claims: shapely.STRtree) -> None:
    """Gives a terraced house a margin, and so windows, on each side where no neighbour stands."""
    left, right, _ = lot.extent
    frontage = lot.frontage
    for side, edge, way in ((Side.WEST, left, -1), (Side.EAST, right, 1)) if lot.request.terraced else ():
        strip = frontage.box(edge + way * 0.01, edge + way * LIGHT_M, 0.1, lot.back + LIGHT_M)
        if not len(claims.query(strip, "intersects")) and (strip & frontage.block.barred).is_empty:
            lot.margins[side] = 1


def _colours(lot: Lot, pattern: Pattern, near: list[tuple[Lot, Colours]], rng: Random) -> Colours:
    """The colour variant of each cladding that the lot's house may have.

    It is not that of a like house in the same street, and is then as far as it can be from any other house that has
    it.
    """

    def is_twin(other: Lot) -> bool:
        abreast = math.cos(math.radians(other.frontage.bearing - lot.frontage.bearing)) > 0.5
        alike = (other.request.brief, other.request.stack) == (request.brief, request.stack)
        return abreast and alike and other.size == lot.size

    def clash(name: str, variant: str) -> tuple[bool, float]:
        same = [other for other, colours in near if colours.get(name) == variant]
        return any(map(is_twin, same)), sum(1 / math.dist(other.middle, lot.middle) for other in same)

    request, claddings = lot.request, fabric_of(pattern).claddings
    names = [walling.cladding for walling in request.stack] or pattern.brief.cladding or claddings
    return {
        name: min(rng.sample(variants, len(variants)), key=partial(clash, name))
        for name in dict.fromkeys(names)
        if (variants := list(claddings[name].variants))
    }


def _plot(lot: Lot, id: str, land: Polygon, variants: Colours, seed: int) -> Plot:
    request = lot.request
    size = rounded(lot.width, lot.size[1] * request.cell, 6)
    at = rounded(*lot.frontage.point(lot.left, lot.back), 3)
    north, east, south, west = (lot.margins[side] for side in Side)
    order = Order(
        size if request.sized else None,
        request.storeys,
        tuple(side for side in request.blind if not (side in PARTY_WALLS and lot.margins[side])),
        (north, east, south, west),
        tuple(walling.construction for walling in request.stack),
        tuple(walling.cladding for walling in request.stack),
        variants,
    )
    gods = request.temple.gods if request.temple else ()
    name = "Temple of " + " and ".join(filter(None, (", ".join(gods[:-1]), gods[-1]))) if gods else None
    outline, bearing = outline_of(land.simplify(0.02)), round(lot.frontage.bearing, 3)
    return Plot(id, request.brief, seed_at(seed, at), outline, at, bearing, size, name, gods, order)


def _with_gardens(lots: Sequence[Lot], claims: Sequence[Polygon]) -> list[Polygon]:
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
