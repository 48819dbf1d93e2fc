"""What a body collides with on a stair: smooth slopes in place of steps, and solid walls in place of rails."""

from collections.abc import Iterator

from manifold3d import Manifold

from housewright.mesh.carving import wedge
from housewright.mesh.stairs.spiral_hulls import spiral_hulls
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Ramp
from housewright.solids.ground.ramps import stair_ramps
from housewright.solids.stairs.rails import flight_rails, hole_rails, is_stacked
from housewright.solids.stairs.treads import MAX_RISER_M

LEAST_M = 0.001
# A stair's ramp starts before its foot and levels out before its head, or a capsule catches on the floor's edge.
TOE_M, CREST_M = 0.15, 0.09  # the floor reaches 0.07 m over the head where a wall stands under it
RAKE_M = 0.15  # of a rail's end. In Godot a capsule on a slope sticks to an upright edge


def stair_hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    """Yields the convex parts of the stairs that go up from a storey and of the rails on it, each with its kind."""
    for stair in building.stairs_up(storey.level):
        if stair.form == "flight":
            yield from (("stair", hull) for hull in _flight(building, storey, stair))
            yield from (
                ("rail", _raked(rail, storey, MAX_RISER_M + RAIL_M)) for rail in flight_rails(building, stair)
            )
        elif stair.form == "spiral":
            yield from spiral_hulls(building, stair)
    yield from (("rail", _raked(rail, storey, RAIL_M)) for rail in hole_rails(building, storey))


def _flight(building: Building, storey: Storey, stair: Stair) -> Iterator[Manifold]:
    """A flight is solid down to the floor, unless another comes up under it."""
    stacked = is_stacked(building, stair)
    for box, up, low, high in stair_ramps(building, stair):
        under = (low, high) if stacked else (storey.elevation, storey.elevation)
        hull = wedge(box, up, (under[0] - SLAB_M, under[1] - SLAB_M), (low, high))
        if high > low:
            toe, crest = (length * slimness(building) for length in (TOE_M, CREST_M))
            eased = box.grown(up.opposite, toe).grown(up, -crest)
            surface = wedge(eased, up, (low - LEAST_M, high - LEAST_M), (low, high))
            hull = Manifold.batch_hull([hull, surface])
        yield hull


def _raked(rail: Ramp, storey: Storey, height: float) -> Manifold:
    rake = min(RAKE_M, rail.length / 3)
    edges = []
    for (box, up, low, high), over in ((rail, 0), (rail.shortened(rake, rake), height)):
        ends = storey.elevation + over + low, storey.elevation + over + high
        edges.append(wedge(box, up, (ends[0] - LEAST_M, ends[1] - LEAST_M), ends))
    return Manifold.batch_hull(edges)
