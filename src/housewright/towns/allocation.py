"""Gives each building of a town a lot.

Temples choose first, then great houses and inns, and the rest fill the rows outward.
"""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.model.geometry import Side
from housewright.model.town import Land, Point
from housewright.towns.blocks import STRAIGHT_M, StreetFront
from housewright.towns.lot_requests import LotRequest
from housewright.towns.lots import Lot, LotFitter, flank

# The weights in the cost of a site, which is otherwise a distance or a height in metres.
# A front's distance from the forum is multiplied by this, for the rank of its street.
RANK_WEIGHTS = {"forum": 0.0, "quay": 0.6, "main": 0.75, "street": 1.0, "alley": 1.1, "road": 1.0}
TIE_WEIGHT = 1e-4  # of the distance from the forum, which decides between summits that are as high
EXTRAMURAL_M = 32.0  # the best distance from a gate to a temple outside it
APART_M = 70.0  # such a temple pays for each metre that it is nearer than this to another

STATION_M = 4.0  # between the places that are weighed for a temple, a great house or an inn
SNAP_M = 7.0  # a building that would leave less beside it moves up to the corner or the neighbour
LOOKAHEAD = 6  # in the queue, for one that fits the end of a row
EVEN_M = 1.0  # a house keeps its neighbour's setback, if that is no more past its own
FORECOURT_M = 5.0  # before a temple, about
FEW_GRAND = (6, 0.03)  # great houses choose their sites if they are so few, or so small a share
SUBURB = (0.55, 1.0)  # the houses outside the limits and the most that may be, to the square root of all
SUBURB_FROM_HOUSES = 30

Points = NDArray[np.float64]


class LotAllocator:
    """Hands out the lots of a town, and keeps those that are taken in `lots`."""

    def __init__(self, frontages: list[StreetFront], land: Land | None, forum: Polygon, rng: Random) -> None:
        self.frontages, self.forum, self.rng = frontages, forum, rng
        self.middle: Point = forum.centroid.x, forum.centroid.y
        self.fitter = LotFitter(land)
        self.lots: list[Lot] = []
        self._full: dict[object, set[StreetFront]] = {}  # the fronts with no room, by kind of building
        self._stations = [
            (frontage, float(along))
            for frontage in frontages
            for along in np.arange(0, frontage.length, STATION_M)
        ]
        places = [frontage.point(along, 0) for frontage, along in self._stations]
        self._places = np.array(places).reshape(-1, 2)
        self._outside = np.array([frontage.block.outside for frontage, _ in self._stations], dtype=bool)

    def place_temple(self, request: LotRequest, gates: Sequence[Point], quay: BaseGeometry | None) -> bool:
        """Gives a temple a lot on the kind of site that it asks for, and returns whether one was found."""
        assert request.temple
        width, depth = (cells * request.cell for cells in request.sizes[0])
        if request.temple.site == "summit":
            middles = (frontage.point(along, depth / 2 + FORECOURT_M) for frontage, along in self._stations)
            heights = np.array([self.fitter.height(middle) for middle in middles])
            cost = TIE_WEIGHT * self._distances(self.middle) - heights
            if lot := self._take_best(request, cost, ~self._outside):
                self.fitter.ceiling = self.fitter.height(lot.middle)
        elif request.temple.site == "forum":
            facing = self._distances_to_shape(self.forum) < 2 * STRAIGHT_M
            lot = self._take_best(request, self._distances(self.middle), facing)
        elif request.temple.site == "harbour" and quay is not None:
            distance = self._distances_to_shape(quay)
            lot = self._take_best(request, distance, self._outside & (distance < 2 * EXTRAMURAL_M + width))
        else:
            beyond = np.abs(np.min([self._distances(gate) for gate in gates], axis=0) - EXTRAMURAL_M)
            crowding = sum(np.maximum(APART_M - self._distances(other.middle), 0) for other in self.lots)
            lot = self._take_best(request, beyond + crowding, self._outside)
        return lot is not None

    def place_houses(
        self, requests: Sequence[LotRequest], landmarks: Sequence[Point], radius: float
    ) -> list[LotRequest]:
        """Gives each house a lot, and returns the requests that found no room."""
        queue, waiting = [], list(landmarks)
        rare = sum(request.grand for request in requests) <= max(FEW_GRAND[0], FEW_GRAND[1] * len(requests))
        for request in requests:
            cost = None
            if request.grand and rare:
                way, reach = self.rng.uniform(0, math.tau), radius * math.sqrt(request.place)
                cost = self._distances((reach * math.cos(way), reach * math.sin(way)))
            elif request.landmark and waiting:
                cost = self._distances(waiting.pop(0))
            if cost is None or not self._take_best(request, cost, ~self._outside, snap=True):
                queue.append(request)
        has_suburb = len(requests) >= SUBURB_FROM_HOUSES
        least, most = (round(share * math.sqrt(len(requests))) * has_suburb for share in SUBURB)
        split = max(len(queue) - least, 0)
        left = self._fill(queue[:split], outside=False) + queue[split:]
        if len(left) > most:
            return left[: len(left) - least]
        return self._fill(self._fill(left, outside=True, near=landmarks), outside=False)

    def _distances(self, point: Point) -> Points:
        distances: Points = np.hypot(*(self._places - point).T)
        return distances

    def _distances_to_shape(self, shape: BaseGeometry) -> Points:
        return np.asarray(shapely.distance(shape, shapely.points(self._places)))

    def _take_best(
        self, request: LotRequest, cost: Points, allowed: NDArray[np.bool_], snap: bool = False
    ) -> Lot | None:
        """Takes and returns the free lot with the lowest cost, or None.

        `cost` and `allowed` have a value for each station, which is a place along a front. With `snap`, the lot may
        move up to a corner or a neighbour.
        """
        half = request.sizes[0][0] * request.cell / 2 + flank(request, Side.WEST)
        full = self._full.setdefault((request.brief, request.temple), set())
        for index in np.flatnonzero(allowed)[np.argsort(cost[allowed], kind="stable")]:
            frontage, along = self._stations[index]
            if frontage in full:
                continue
            start = max(0.0, along - half)
            if lot := self.fitter.fit(request, frontage, start):
                if lot.extent[0] < start + STATION_M:
                    earlier = self.fitter.fit(request, frontage, max(0, start - SNAP_M)) if snap else None
                    return self._take(earlier or lot)
            elif not self.fitter.fit(request, frontage):
                full.add(frontage)
        return None

    def _fill(self, queue: list[LotRequest], outside: bool, near: Sequence[Point] = ()) -> list[LotRequest]:
        """Lines the fronts with houses from the queue, the nearest fronts first, and returns those that are left."""

        def remoteness(frontage: StreetFront) -> float:
            middle = frontage.point(frontage.length / 2, 0)
            distance = min(math.dist(middle, point) for point in near or [self.middle])
            return RANK_WEIGHTS[frontage.rank] * distance

        for frontage in sorted((f for f in self.frontages if f.block.outside == outside), key=remoteness):
            start, setback = 0.0, 0.0
            while queue and (lot := self._next(queue, frontage, start, setback)):
                self._take(lot)
                start, setback = lot.extent[1], lot.setback * bool(lot.request.blind)
        return queue

    def _next(
        self, queue: list[LotRequest], frontage: StreetFront, start: float, setback: float
    ) -> Lot | None:
        """The lot of the first request near the head of the queue that fits at `start`, which leaves the queue."""
        tried = set()
        for index, request in enumerate(queue[:LOOKAHEAD]):
            if (request.brief, request.blind) not in tried:
                tried.add((request.brief, request.blind))
                if lot := self.fitter.fit(request, frontage, start):
                    if request.blind and 0 < setback - lot.setback <= EVEN_M:
                        even = self.fitter.fit(request, frontage, start, setback)
                        lot = even if even and even.left == lot.left else lot
                    del queue[index]
                    return lot
        return None

    def _take(self, lot: Lot) -> Lot:
        block = lot.frontage.block
        block.free -= lot.claim()
        self.lots.append(lot)
        return lot
