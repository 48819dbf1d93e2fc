"""What a body collides with on a stair: smooth slopes in place of steps, and solid walls in place of rails."""

import math
from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold

from housewright.mesh.carving import prism, wedge
from housewright.mesh.scene import Triangles, triangles_of
from housewright.mesh.stairs.spirals import band, landing_bar, newel
from housewright.model.building import Building, Stair, Storey
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.thickness import slimness
from housewright.solids.boxes import Ramp
from housewright.solids.ground.ramps import stair_ramps
from housewright.solids.stairs.rails import RAIL_WIDTH_M, flight_rails, hole_rails, is_stacked
from housewright.solids.stairs.round_rails import Arc, is_continued, round_rails
from housewright.solids.stairs.spirals import BODY_RADIUS_M, Spiral, spiral_of
from housewright.solids.stairs.treads import MAX_RISER_M
from housewright.solids.stairs.wells import landing_round

LEAST_M = 0.001
# A stair's ramp starts before its foot and levels out before its head, or a capsule catches on the floor's edge.
TOE_M, CREST_M = 0.15, 0.05
EASING = math.radians(3)  # the same, for a spiral
RAKE_M = 0.15  # of a rail's end. In Godot a capsule on a slope sticks to an upright edge
CHORD = math.radians(10)


def stair_hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    """Yields the convex parts of the stairs that go up from a storey and of the rails on it, each with its kind."""
    for stair in building.stairs_up(storey.level):
        if stair.form == "flight":
            yield from (("stair", hull) for hull in _flight(building, storey, stair))
            yield from (
                ("rail", _raked(rail, storey, MAX_RISER_M + RAIL_M)) for rail in flight_rails(building, stair)
            )
        elif stair.form == "spiral":
            spiral, floor = spiral_of(building, stair), storey.elevation
            yield "stair", newel(spiral, _core(spiral), floor, floor + spiral.rise + RAIL_M)
            if not is_continued(building, stair):
                yield (
                    "rail",
                    landing_bar(
                        spiral, (0, spiral.radius), (floor + spiral.rise, floor + spiral.rise + RAIL_M)
                    ),
                )
    yield from (("rail", _raked(rail, storey, RAIL_M)) for rail in hole_rails(building, storey))


def spiral_skin(building: Building, stair: Stair) -> Triangles:
    """A spiral's twisted slope, its curved rails and the floor round its well. No few hulls would be as smooth."""
    spiral, floor = spiral_of(building, stair), building.storey(stair.levels[0]).elevation
    top = floor + spiral.rise

    def slope(turn: float) -> float:
        return floor + spiral.height(turn + EASING)

    turns = Arc(spiral.start - EASING, spiral.end - EASING, 0, 0, True).turns(CHORD)
    inner = min(max(spiral.climbing_radius, 2 * spiral.newel), spiral.walking_radius)
    radii = spiral.newel, inner, (inner + spiral.radius) / 2, spiral.radius
    lots = [band(spiral, [*turns, spiral.end], radii, lambda turn: slope(turn) - SLAB_M, slope)]
    lots += (_wall(spiral, arc, floor) for arc in round_rails(building, stair))
    return np.concatenate([*lots, triangles_of(prism(landing_round(spiral), top - SLAB_M, top))])


def _wall(spiral: Spiral, arc: Arc, floor: float) -> Triangles:
    """A rail, just outside the well, which leaves a body all of the treads' width."""
    radii = spiral.radius, spiral.radius + RAIL_WIDTH_M * spiral.slimness

    def foot(turn: float) -> float:
        return floor + arc.base(spiral, turn)

    return band(spiral, arc.turns(CHORD), radii, foot, lambda turn: foot(turn) + arc.lift + RAIL_M)


def _core(spiral: Spiral) -> float:
    """The radius of a newel that is stout enough to keep a body off the part of the slope that is too steep."""
    body = BODY_RADIUS_M * spiral.slimness
    ahead = body / math.sqrt(2)  # a capsule touches the slope so far before its middle
    reach = min(spiral.climbing_radius, spiral.walking_radius)
    return max(spiral.newel, math.sqrt(max(reach**2 - ahead**2, 0)) - body + 0.01)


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
