"""Rails as a joiner makes them: two posts, a kerb and a handrail, with balusters between."""

import math
from collections.abc import Iterator

from manifold3d import Manifold

from housewright.mesh.carving import Solid, block, united, wedge
from housewright.mesh.scene import Triangles
from housewright.mesh.stairs.balusters import balusters
from housewright.model.building import Building, Storey
from housewright.model.openings import RAIL_M
from housewright.model.thickness import slimness
from housewright.solids.boxes import Ramp
from housewright.solids.stairs.rails import RAIL_WIDTH_M, flight_rails, hole_rails
from housewright.solids.stairs.treads import MAX_RISER_M

HANDRAIL_M = 0.06
KERB_M = 0.06  # the board in which the balusters stand
NEWEL_CAP_M = 0.08  # how far a post stands above its handrail
BALUSTER_SPACING_M = 0.15
SHAFT = ((0.25, 0.0), (0.25, 1.0))  # the profile of a baluster


def balustrades(building: Building, storey: Storey) -> tuple[Solid, Triangles]:
    """The frames and the balusters of the rails on a storey's floor and on the stairs that go up from it."""
    width = RAIL_WIDTH_M * slimness(building)
    # A flight's rail is lifted by a riser, so that its kerb clears the nosings.
    lifted = [(rail, 0.0) for rail in hole_rails(building, storey)] + [
        (rail, MAX_RISER_M)
        for stair in building.stairs_up(storey.level)
        for rail in flight_rails(building, stair)
    ]
    frames = united(bar for rail, lift in lifted for bar in _frame(rail, storey.elevation, lift, width))
    feet = [foot for rail, lift in lifted for foot in _feet(rail, storey.elevation + lift, width)]
    return frames, balusters(SHAFT, width, RAIL_M - (KERB_M + HANDRAIL_M) / 2, feet)


def _frame(rail: Ramp, floor: float, lift: float, width: float) -> Iterator[Manifold]:
    start, length = rail.heading.opposite, rail.length
    for near, far in ((0, width), (length - width, length)):
        top = rail.height(far) + lift + RAIL_M + NEWEL_CAP_M
        yield block(rail.box.strip(start, near, far), floor + rail.height(near), floor + top)
    between = rail.box.strip(start, width, length - width)
    low, high = floor + rail.height(width), floor + rail.height(length - width)
    for bottom, top in ((0, lift + KERB_M), (lift + RAIL_M - HANDRAIL_M, lift + RAIL_M)):
        yield wedge(between, rail.heading, (low + bottom, high + bottom), (low + top, high + top))


def _feet(rail: Ramp, floor: float, width: float) -> Iterator[tuple[float, float, float]]:
    """Where each baluster stands, as X, Y and Z."""
    bays = math.ceil((rail.length - width) / BALUSTER_SPACING_M)
    (x, y), (dx, dy) = rail.box.strip(rail.heading.opposite, 0, 0).middle, rail.heading.step
    for index in range(1, bays):
        along = width / 2 + (rail.length - width) * index / bays
        yield x + dx * along, floor + rail.height(along) + KERB_M / 2, y + dy * along
