"""Fits a building's lot along a street front, with room before it for the steps that the slope will need."""

import math
from dataclasses import dataclass
from itertools import product

from shapely import Polygon

from housewright.model.geometry import Side
from housewright.model.plan import GROUND_FLOOR_M
from housewright.model.town import Land, Point
from housewright.stages.ground.descents import HEAD_M, run_for
from housewright.stages.ground.hillside_steps import DOORSTEPS_M
from housewright.stages.ground.levelling import PLINTH_M
from housewright.towns.blocks import STRAIGHT_M, StreetFront
from housewright.towns.lot_requests import LEAST_GARDEN_CELLS, LotRequest, Size, steps_cells

JOINT_M = 0.025  # beside a party wall, for the drip of its roof
KERB_M = 0.6  # from the street to the grid, for the front wall's thickness
YARD_M = (3.0, 2.0)  # behind a house that stands free, and behind one in a terrace
# Each pair is the limit for a house, and then for a great house or a temple.
MAX_FALL_M = (4.5, 7.0)  # of the ground under the building
MAX_FLIGHT_M = (7.0, 13.0)  # straight out from its front door
DOUBT_M = 0.06  # added to a drop, as that is judged from only a few points
STRIDE_M = 5.0  # along a front, past ground that will not do
TRIES = 6


@dataclass(eq=False)
class Lot:
    """The ground that one building is given on a street front. Lengths are in metres."""

    request: LotRequest
    frontage: StreetFront
    size: Size
    left: float  # of the building's grid, along the frontage
    setback: float
    margins: dict[Side, int]  # in cells. A blind side has none

    @property
    def width(self) -> float:
        return self.size[0] * self.request.cell

    @property
    def back(self) -> float:
        """The distance from the street to the back of the building."""
        return self.setback + self.size[1] * self.request.cell

    @property
    def middle(self) -> Point:
        return self.frontage.point(self.left + self.width / 2, (self.setback + self.back) / 2)

    @property
    def extent(self) -> tuple[float, float, float]:
        """The left, the right and the depth of the land that it needs."""
        request = self.request
        depth = self.back + (yard(request) * request.cell or flank(request, Side.NORTH))
        west, east = flank(request, Side.WEST), flank(request, Side.EAST)
        return self.left - west, self.left + self.width + east, depth

    def claim(self) -> Polygon:
        """The land that the lot needs, as a polygon on the map."""
        left, right, depth = self.extent
        return self.frontage.box(left, right, -0.1, depth)


def flank(request: LotRequest, side: Side) -> float:
    """The metres that a building needs on one side: for its party wall if that side is blind, or else its garden."""
    return request.wall + JOINT_M if side in request.blind else request.garden * request.cell


def yard(request: LotRequest) -> int:
    """The depth of the yard behind a building, in cells."""
    if Side.NORTH in request.blind:
        return 0
    steps = 0 if request.temple else steps_cells(request.podium, request.cell)
    return max(LEAST_GARDEN_CELLS, round(YARD_M[request.terraced] / request.cell), steps)


class LotFitter:
    """Finds where a lot would fit on the land. It claims no ground itself."""

    def __init__(self, land: Land | None) -> None:
        self.land = land
        self.ceiling = math.inf  # no house within the limits may stand higher

    def height(self, point: Point) -> float:
        return self.land.at(*point) if self.land else 0.0

    def fit(
        self, request: LotRequest, frontage: StreetFront, start: float = 0, setback: float = 0
    ) -> Lot | None:
        """The first lot that fits on a front from `start` on, or None.

        It has the preferred depth, or else the least.
        """
        setback = max(setback, request.forecourt, KERB_M, request.wall + PLINTH_M + STRAIGHT_M)
        for depth in dict.fromkeys((request.sizes[0][1], min(depth for _, depth in request.sizes))):
            sizes = [size for size in request.sizes if size[1] == depth]
            if lot := self._fit_at_one_depth(request, sizes, frontage, start, setback):
                return lot
        return None

    def _fit_at_one_depth(
        self, request: LotRequest, sizes: list[Size], frontage: StreetFront, start: float, setback: float
    ) -> Lot | None:
        cell, sides = request.cell, flank(request, Side.WEST) + flank(request, Side.EAST)
        narrowest = min(width for width, _ in sizes) * cell + sides
        margins = {side: 0 if side in request.blind else request.garden for side in Side}
        margins[Side.NORTH] = yard(request)
        lot = Lot(request, frontage, sizes[0], 0, setback, margins)
        for _ in range(TRIES):
            if frontage.length - start < narrowest:
                return None
            gaps = ((max(left, start), right) for left, right in frontage.gaps(lot.extent[2]))
            if not (gap := next(((left, right) for left, right in gaps if right - left >= narrowest), None)):
                return None
            room = gap[1] - gap[0] - sides
            fitting = [size for size in sizes if size[0] * cell <= room + 1e-6]
            last_of_a_row = room - fitting[0][0] * cell < narrowest
            lot.size = max(fitting) if last_of_a_row else fitting[0]
            lot.left = gap[0] + flank(request, Side.WEST)
            stoop = frontage.stoop_between(lot.left, lot.left + lot.width)
            if (flight := self._flight_length(lot)) is None:
                start = gap[0] + STRIDE_M
            elif flight - stoop > lot.setback + 1e-6:
                lot.setback = flight - stoop
            else:
                margins[Side.SOUTH] = int((lot.setback + stoop) / cell + 1e-6) + 1
                return lot
        return None

    def _flight_length(self, lot: Lot) -> float | None:
        """The length of the steps at the lot's front, or None if the ground is too steep or too high for it."""
        request, point = lot.request, lot.frontage.point
        across = [lot.left + share * lot.width for share in (0, 0.5, 1)]
        rows = (lot.setback, (lot.setback + lot.back) / 2, lot.back)
        under = [self.height(point(*place)) for place in product(across, rows)]
        great = request.grand or request.podium > DOORSTEPS_M
        lofty = self.height(lot.middle) > self.ceiling and not (request.temple or lot.frontage.block.outside)
        if lofty or max(under) - min(under) > MAX_FALL_M[great]:
            return None

        # Where the hill gives a podium its height, it is raised no further.
        front = max(under[:: len(rows)])
        floor = max(max(under) + GROUND_FLOOR_M, front + request.podium) + DOUBT_M * bool(self.land)

        def drop(ahead: float) -> float:
            return floor - min(self.height(point(along, lot.setback - ahead)) for along in across)

        if drop(request.cell) <= DOORSTEPS_M:
            return 0
        lengths = (cells * request.cell for cells in range(2, int(MAX_FLIGHT_M[great] / request.cell) + 1))
        return next((length for length in lengths if length >= HEAD_M + run_for(drop(length))), None)
