"""Cuts the land between a town's streets into blocks, and finds their fronts, along which houses stand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from housewright.model.town import Point, Street
from housewright.readers.footprint.polygons import polygons_in
from housewright.towns.shapes import band, largest, paving

# How far steps may stand out on each kind of street. Each keeps 3 m clear down its middle.
STOOP_M = {"forum": 2.0, "quay": 2.0, "main": 2.0, "street": 1.0}
CLEAR_M = 3.0
GANGWAY_M = 2.0  # that steps keep clear down the middle of a side street, where it runs in aslant
LEAST_FRONT_M = 6.0
STRAIGHT_M = 0.04  # a front that strays less is one front


@dataclass(eq=False)
class StreetBlock:
    """A piece of land between streets, which is divided into lots."""

    land: Polygon
    free: BaseGeometry  # the land that no lot has claimed yet
    outside: bool  # it lies beyond the town's limits
    barred: BaseGeometry  # what lies near it that nobody walks on: wall, water and cliffs
    gangways: shapely.STRtree  # the clear strips down the middles of all the streets


@dataclass(eq=False)
class StreetFront:
    """A straight side of a block, on a street. Seen from the street, it runs from left to right."""

    block: StreetBlock
    start: Point
    along: Point  # a step of one metre along the front
    length: float
    rank: str  # of its street, or "forum"
    stoop: float  # how far steps may stand out into the street, in metres

    @property
    def bearing(self) -> float:
        """The bearing, in degrees, of a building that stands on this front and faces the street."""
        return math.degrees(math.atan2(self.along[1], self.along[0])) % 360

    def point(self, along: float, back: float) -> Point:
        """The point that lies some metres along the front, and some metres back from the street."""
        (x, y), (east, south) = self.start, self.along
        return x + along * east + back * south, y + along * south - back * east

    def box(self, left: float, right: float, near: float, far: float) -> Polygon:
        corners = ((left, near), (right, near), (right, far), (left, far))
        box: Polygon = shapely.polygons([self.point(*corner) for corner in corners])
        return box

    def stoop_between(self, left: float, right: float) -> float:
        """How far, in metres, steps may stand out into the street before a part of the front.

        They may not in an inside corner of the block, where those of the next front could meet them.
        """
        if (
            not self.stoop
            or self.block.gangways.query(self.box(left, right, -self.stoop, 0), "intersects").size
        ):
            return 0.0
        beside = self.box(
            left - max(STOOP_M.values()), right + max(STOOP_M.values()), -self.stoop, -self.stoop / 2
        )
        return 0.0 if self.block.land.intersects(beside) else self.stoop

    def gaps(self, depth: float) -> Iterator[tuple[float, float]]:
        """Yields the start and the end of each part of the front behind which the land is free to some depth."""
        taken = self.box(0, self.length, 2 * STRAIGHT_M, depth) - self.block.free
        parts = (part for part in polygons_in(taken) if part.area > 1e-4)
        spans = ((shapely.get_coordinates(part) - self.start) @ self.along for part in parts)
        reached = 0.0
        for left, right in sorted((float(span.min()), float(span.max())) for span in spans):
            if left > reached:
                yield reached, left
            reached = max(reached, right)
        yield reached, self.length


def divide(
    inside: BaseGeometry,
    outside: BaseGeometry,
    barred: BaseGeometry,
    streets: Sequence[Street],
    forum: Polygon,
) -> list[StreetFront]:
    """The street fronts of all the blocks that may be built on, within the limits and beyond them."""
    paved = [forum, *map(paving, streets)]
    ranks = [("forum", math.inf), *((street.rank, street.width) for street in streets)]
    tree, ways = shapely.STRtree(paved), shapely.union_all(paved)
    gangways = shapely.STRtree([band(LineString(street.line), GANGWAY_M) for street in streets])
    frontages = []
    for beyond, land in enumerate((inside, outside)):
        for part in polygons_in(land - barred - ways):
            polygon = orient(largest(part.simplify(STRAIGHT_M)), sign=-1)
            block = StreetBlock(polygon, polygon, bool(beyond), barred & part.envelope.buffer(5), gangways)
            for ring in (polygon.exterior, *polygon.interiors):
                for (x0, y0), (x1, y1) in pairwise(ring.coords):
                    if (length := math.dist((x0, y0), (x1, y1))) < LEAST_FRONT_M:
                        continue
                    along = (x1 - x0) / length, (y1 - y0) / length
                    side = StreetFront(block, (x0, y0), along, length, "", 0)
                    if len(met := tree.query(shapely.Point(side.point(length / 2, -0.5)), "intersects")):
                        side.rank, width = ranks[met.min()]
                        side.stoop = min(STOOP_M.get(side.rank, 0), (width - CLEAR_M) / 2)
                        frontages.append(side)
    return frontages
