"""Finds the narrow lanes that lead from the street to footprints within a block.

The open ground is cut into triangles between points on the walls. The middles of their sides lie along the
middle of each lane, and the cheapest walk over those middles is the way in.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.town import Point

LEAST_LANE_M = 0.95  # between two footprints. A narrower gap is no way to a door
ROOMY_LANE_M = 1.8  # a narrower lane takes ground from the buildings beside it, so it is used sparingly
CLEAR_M = 0.7  # to each side of a lane's middle, no cell is built on: room for the thickest wall and a walker
SAMPLE_M = 0.8  # between points on a wall
FRONTAGE_POINTS = 16  # of a narrow lane, that are kept beside the building that it leads to: some 6 m
OFF_MIDDLE_M = 0.2  # a place that is so much nearer another footprint is beside that one
LEAST_WIDTH_SHARE = 0.9  # of the way in. The middles also branch into each corner, where they are narrower

# The one weight in the cost of a walk, which is otherwise its length.
NARROW_COST = 3.0  # of a metre of narrow lane, against one of a roomy lane

Walks = dict[int, tuple[float, int | None]]  # to each place: the cost, and the place before it


class Lanes:
    """The cheapest walks from the street to all the open ground of a block. Lengths are in metres."""

    def __init__(self, footprints: Sequence[BaseGeometry], street: BaseGeometry) -> None:
        walls = shapely.segmentize([street.envelope, *footprints], SAMPLE_M)
        corners = shapely.multipoints(np.unique(shapely.get_coordinates(walls).round(3), axis=0))
        triangles = shapely.get_coordinates(shapely.delaunay_triangles(corners)).reshape(-1, 4, 2)
        middles = (triangles[:, :-1] + triangles[:, 1:]) / 2
        places, sides = np.unique(middles.reshape(-1, 2), axis=0, return_inverse=True)
        points = np.asarray(shapely.points(places))
        built = shapely.STRtree(footprints)
        _, clearances = built.query_nearest(points, return_distance=True, all_matches=False)
        self.places: list[Point] = list(map(tuple, places.tolist()))
        self.clearances: list[float] = clearances.tolist()
        self.widths: list[float] = np.minimum(2 * clearances, ROOMY_LANE_M).tolist()
        self.tree = shapely.STRtree(points)
        onward = defaultdict(list)
        for triangle in sides.reshape(-1, 3).tolist():
            for here, there in permutations((s for s in triangle if self.widths[s] >= LEAST_LANE_M), 2):
                onward[here].append(there)
        self.walks = self._walks(self.tree.query(street, "contains").tolist(), onward)

    def _walks(self, starts: Sequence[int], onward: Mapping[int, list[int]]) -> Walks:
        """The cheapest walk to each place that can be reached, by Dijkstra's method."""
        walks: Walks = {}
        queue = [(0.0, start, start) for start in sorted(starts)]
        while queue:
            cost, here, before = heapq.heappop(queue)
            if here not in walks:
                walks[here] = cost, None if before == here else before
                for there in onward.get(here, ()):
                    rate = NARROW_COST if self.widths[there] < ROOMY_LANE_M else 1
                    step = rate * math.dist(self.places[here], self.places[there])
                    heapq.heappush(queue, (cost + step, there, here))
        return walks

    def way_to(self, footprint: BaseGeometry, courts: BaseGeometry, reach: float) -> list[int]:
        """The places where the way to a footprint ends: in one of its courts, or else within reach of its walls."""
        in_court = self._nearest_first(self.tree.query(courts, "contains").tolist())
        return in_court[:1] or self._along(footprint, reach)

    def steps_to(self, ends: Iterable[int]) -> shapely.STRtree:
        """An index of the steps of the walks to some places, each a line that is listed once."""
        steps = {}
        for place in ends:
            while place not in steps and (before := self.walks[place][1]) is not None:
                steps[place], place = (self.places[place], self.places[before]), before
        lines = shapely.linestrings(np.reshape(sorted(steps.values()), (-1, 2, 2)))
        return shapely.STRtree(np.asarray(lines))

    def _along(self, footprint: BaseGeometry, reach: float) -> list[int]:
        """The places in the middle of the lanes beside a footprint: all of a roomy lane, or the nearest few."""
        beside = [
            place
            for place in self._nearest_first(self.tree.query(footprint, "dwithin", reach).tolist())
            if footprint.distance(self.tree.geometries[place]) <= self.clearances[place] + OFF_MIDDLE_M
        ]
        if not beside:
            return []
        width = min(self.widths[place] for place in self._way(beside[0]))
        beside = [place for place in beside if self.widths[place] >= LEAST_WIDTH_SHARE * width]
        return beside if width >= ROOMY_LANE_M else beside[:FRONTAGE_POINTS]

    def _nearest_first(self, places: Sequence[int]) -> list[int]:
        return sorted(self.walks.keys() & places, key=lambda each: (self.walks[each][0], each))

    def _way(self, end: int) -> list[int]:
        way = [end]
        while (before := self.walks[way[-1]][1]) is not None:
            way.append(before)
        return way


def kept_clear(steps: shapely.STRtree, around: BaseGeometry) -> BaseGeometry:
    """The ground along the lanes within an area on which no cell may be built."""
    if not (near := sorted(steps.query(around, "intersects").tolist())):
        return shapely.Polygon()
    line = shapely.line_merge(shapely.MultiLineString(list(steps.geometries[near])))
    return line.simplify(0.02).buffer(CLEAR_M, quad_segs=3)
