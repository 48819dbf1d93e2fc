"""What a body collides with on a spiral.

A twisted slope of many facets will not do: in Godot a capsule touches the edges of the facets just ahead of it, at
over 45°, and stops as at a wall. So the slope is five plane ramps, in a U round half an octagon, each with a level top
that fills the turn to the next. The newel is made stout enough that a body never touches their inner edges.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, starmap, zip_longest

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh.carving import block, prism, snapped
from housewright.mesh.scene import Triangles, triangles_of
from housewright.mesh.stairs.spirals import band, landing_bar, newel
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box
from housewright.solids.stairs.rails import RAIL_WIDTH_M
from housewright.solids.stairs.round_rails import MOUTH, Arc, is_continued, round_rails
from housewright.solids.stairs.spirals import BODY_RADIUS_M, STEEPEST, Spiral, spiral_of
from housewright.solids.stairs.wells import landing_round

RAMP_TURN = math.radians(45)  # from each ramp to the next
TOE_M = 0.05  # of a ramp, which lies under the one before
CREST_M = 0.05  # of level top, before the floor at the head, or a capsule catches on the floor's edge
OFFSET_M = 0.13  # the least from the ramps' inner edges to a body's middle
LEEWAY_M = 0.08  # the least that a body has between the newel and the walking line
THICKNESS_M = 0.05
CHORD = math.radians(15)


def spiral_hulls(building: Building, stair: Stair) -> Iterator[tuple[str, Manifold]]:
    """Yields the convex parts of a spiral, each with its kind."""
    spiral, floor = spiral_of(building, stair), building.storey(stair.levels[0]).elevation
    top, (apothem, sides) = floor + spiral.rise, _inner_edges(spiral)
    gradient, low = spiral.rise / sum(side.width for side in sides), floor
    for side, plan in zip(sides, _plans(spiral, sides, apothem), strict=True):
        yield "stair", _ramp(side, plan, low, gradient)
        low += gradient * side.width
    # Beside the ways on and off the rails run straight, as a capsule on a slope would stick to a post.
    half, width = spiral.radius * math.cos(MOUTH), RAIL_WIDTH_M * spiral.slimness
    for side, bottom, height in (
        (sides[0], floor, spiral.height(math.pi / 2)),
        (sides[-1], floor + spiral.height(math.pi), spiral.rise),
    ):
        (x, y), (dx, dy) = spiral.centre, spiral.open_side.step
        line = Strip((x + dx * half / 2, y + dy * half / 2), side.along, side.outward, half, 0)
        rail = line.part((0, half), (spiral.radius, spiral.radius + width))
        yield "rail", block(rail, bottom, floor + height + RAIL_M)
    core = max(spiral.newel, apothem + (OFFSET_M - BODY_RADIUS_M) * spiral.slimness)
    yield "stair", newel(spiral, core, floor, top + RAIL_M)
    if not is_continued(building, stair):
        yield "rail", landing_bar(spiral, (0, spiral.radius), (top, top + RAIL_M))


def spiral_skin(building: Building, stair: Stair) -> Triangles:
    """The parts of a spiral that are not convex: its curved rails, and the floor round its well."""
    spiral, floor = spiral_of(building, stair), building.storey(stair.levels[0]).elevation
    top, (apothem, (*_, last)) = floor + spiral.rise, _inner_edges(spiral)
    way_off = shapely.Polygon(last.part((0, last.width + spiral.radius), (-apothem, spiral.radius)).corners())
    landing = prism(landing_round(spiral, CHORD) - way_off, top - SLAB_M, top)
    return np.concatenate(
        [triangles_of(landing), *(_wall(spiral, arc, floor) for arc in round_rails(building, stair))]
    )


def _inner_edges(spiral: Spiral) -> tuple[float, list[Strip]]:
    """The octagon's apothem, and each ramp's inner edge from its foot to its head, facing away from the newel.

    The ramps start and end with the treads where they can, and nearer the open side where they would be too steep.
    """
    going, per_apothem = spiral.rise / STEEPEST, 8 * math.tan(RAMP_TURN / 2)
    arm, offset = spiral.walking_radius * math.cos(spiral.start), OFFSET_M * spiral.slimness
    widest = spiral.walking_radius - LEEWAY_M * spiral.slimness - offset
    apothem = max(min((going - 2 * arm) / per_apothem, widest), spiral.newel + offset)
    arm = min(max(arm, (going - per_apothem * apothem) / 2), spiral.radius - CREST_M * spiral.slimness)
    first = (math.pi + RAMP_TURN) / 2
    turn, radius = math.atan2(apothem, arm), math.hypot(apothem, arm)
    bends = spiral.arc(first, math.tau - first, apothem / math.cos(RAMP_TURN / 2), RAMP_TURN)
    edges = starmap(Strip.between, pairwise([spiral.at(turn, radius), *bends, spiral.at(-turn, radius)]))
    x, y = spiral.centre
    return apothem, [edge.facing((edge.middle[0] - x, edge.middle[1] - y)) for edge in edges]


def _plans(spiral: Spiral, sides: list[Strip], apothem: float) -> Iterator[BaseGeometry]:
    """The plan of each ramp with its level top. The first and the last take all the width of the ways on and off."""
    reach = spiral.radius
    square = shapely.box(*Box.about(spiral.centre, reach))
    well = shapely.Polygon(spiral.arc(0, math.tau, reach, CHORD))

    def beside(side: Strip, along: tuple[float, float], out: tuple[float, float]) -> BaseGeometry:
        return shapely.Polygon(side.part(along, out).corners())

    for side, onward in zip_longest(sides, sides[1:]):
        plan = beside(side, (-TOE_M, side.width + reach), (0, reach))
        if onward:
            plan &= beside(onward, (-4 * reach, TOE_M), (-4 * reach, 4 * reach))
        if side in (sides[0], sides[-1]):
            along = (-TOE_M, side.width - apothem) if onward else (apothem, side.width + reach)
            yield plan.union(beside(side, along, (-apothem, 0))).convex_hull & square
        else:
            yield plan & well


def _ramp(side: Strip, plan: BaseGeometry, low: float, gradient: float) -> Manifold:
    """A slab on a convex plan, that climbs along a side and then runs on level."""
    reach = plan.length
    ridge = shapely.LineString([side.at(side.width, -reach), side.at(side.width, reach)]) & plan
    points = shapely.get_coordinates([plan, ridge])
    heights = low + gradient * np.minimum((points - side.at(0, 0)) @ side.along, side.width)
    return Manifold.hull_points(
        snapped(np.vstack([np.c_[points, heights - under] for under in (0, THICKNESS_M)]))
    )


def _wall(spiral: Spiral, arc: Arc, floor: float) -> Triangles:
    """A rail, just outside the well so as to leave a body all of the treads' width, less what runs straight."""
    radii = spiral.radius, spiral.radius + RAIL_WIDTH_M * spiral.slimness

    def foot(turn: float) -> float:
        return floor + arc.base(spiral, turn)

    start = max(arc.start, math.pi / 2) if arc.start >= MOUTH else arc.start
    arc = arc._replace(start=start, end=max(start, min(arc.end, 1.5 * math.pi)))
    return band(spiral, arc.turns(CHORD), radii, foot, lambda turn: foot(turn) + arc.lift + RAIL_M)
