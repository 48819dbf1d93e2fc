"""A town's wall: curtains with battlements, towers, and an arch over each gate."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold
from shapely import LineString, Polygon

from housewright.mesh import finishes
from housewright.mesh.bars import BOTTOM, Bars, Plane, centred
from housewright.mesh.bodies import obstacle
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, Surface, finished, normals_of
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Gate, Point, Tower, Town, TownWall
from housewright.towns.shapes import band

FOOTING_M = 4.0  # under the ground
WADING_M = 2.0  # under the water, however high the shore
STRIDE_M = 4.0  # between the corners at which a wall follows the ground
PARAPET_M = (0.5, 0.9)  # its thickness and its height
MERLON_M = (1.0, 0.8)  # its width and its height
CRENEL_M = 0.75
TOWER_FACETS = 16
BATTER_M = (0.45, 2.5)  # how far a tower's foot spreads, and from what height
CORBEL_M = 0.4  # how far its parapet stands out
LOOP_M = (0.16, 1.2)  # an arrow loop's width and height
ARCH_SEGMENTS = 12
SPRINGING_M = 3.4  # of a gate's arch, over the road
CROWN_M = 1.4  # of masonry over it
WIDEST_GATE = 4.0  # between its towers' middles, in widths of its road


def wall(town: Town, plan: TownWall, surface: LandSurface, colour: str) -> Iterator[Node]:
    stone = finishes.RUBBLE._replace(colour=colour)
    corners = shapely.multipoints([at for line in plan.curtains for at in line])
    inside = Polygon(town.limits) if town.limits else corners.convex_hull
    bed = town.water.level - WADING_M if town.water else math.inf
    for number, curtain in enumerate(plan.curtains, 1):
        yield obstacle(f"curtain-{number}", _curtain(LineString(curtain), plan, inside, surface, stone, bed))
    for number, tower in enumerate(plan.towers, 1):
        origin = (tower.at[0], float(surface.at(np.array(tower.at))), tower.at[1])
        surfaces = _tower(tower, stone, max(FOOTING_M, origin[1] - bed))
        yield replace(obstacle(f"tower-{number}", surfaces), origin=origin)
    for number, gate in enumerate(town.gates, 1):
        if surfaces := _arch(gate, plan, surface):
            yield obstacle(f"gate-{number}", surfaces)


def _curtain(
    line: LineString,
    plan: TownWall,
    inside: shapely.Geometry,
    surface: LandSurface,
    stone: Finish,
    bed: float,
) -> list[Surface]:
    """Its battlements are on the side away from the town."""
    thickness = min(PARAPET_M[0], plan.thickness / 2)
    sides = (line.offset_curve(way * (plan.thickness - thickness) / 2, join_style="mitre") for way in (1, -1))
    outer = min(sides, key=lambda side: side.intersection(inside).length)
    body = surface.upstanding(band(line, plan.thickness), -FOOTING_M, plan.height, STRIDE_M, bed)
    up, top = normals_of(body)[:, 1] > 0.5, plan.height + PARAPET_M[1]
    # The parapet stands a little out, as a string course does, so that it is not in the plane of the face below.
    parapet = surface.upstanding(band(outer, thickness + 0.2), plan.height - 0.2, top, STRIDE_M)
    bars = Bars()
    for start, end in (side for part in shapely.get_parts(outer) for side in pairwise(part.coords)):
        for plane in _merlons(start, end):
            bars.plane = plane._replace(y=float(surface.at(np.array([plane.x, plane.z]))) + top)
            _merlon(bars, stone, MERLON_M[0], thickness)
    walk = Surface(finishes.FLOORS["flagstones"], body[up])
    return [walk, Surface(stone, body[~up]), Surface(stone, parapet), *bars.surfaces()]


def _merlons(start: Point, end: Point) -> Iterator[Plane]:
    """Yields the middle of each merlon, evenly along a line."""
    (x, z), length = start, math.dist(start, end)
    count = int(length / (MERLON_M[0] + CRENEL_M))
    for along in (length * (index + 0.5) / count for index in range(count)):
        dx, dz = (end[0] - x) / length, (end[1] - z) / length
        yield Plane(x + dx * along, 0, z + dz * along, dx, dz)


def _merlon(bars: Bars, stone: Finish, width: float, thickness: float) -> None:
    """It starts inside its parapet, which may slope, and so is thinner."""
    depth = -0.45 * thickness, 0.45 * thickness
    bars.bar(stone, centred(width), (-MERLON_M[1] / 2, MERLON_M[1]), depth, BOTTOM)


def _tower(tower: Tower, stone: Finish, footing: float) -> list[Surface]:
    """About the ground at its middle. Its parapet is corbelled out, and its foot is battered."""
    radius, floor, (thickness, parapet) = tower.radius, tower.height, PARAPET_M
    foot, rim, shaft = radius + BATTER_M[0], radius + CORBEL_M, max(floor - 2 * CORBEL_M, 0.6 * floor)
    profile = [(0, -footing), (foot, -footing), (foot, 0), (radius, min(BATTER_M[1], floor / 2))]
    profile += [(radius, shaft), (rim, (shaft + floor) / 2), (rim, floor + parapet)]
    profile += [(max(rim - thickness, rim / 2), height) for height in (floor + parapet, floor)] + [(0, floor)]
    body = Manifold.revolve(CrossSection([np.array(profile, np.float64)]), TOWER_FACETS)
    merlons, loops, half = Bars(), Bars(flat=True), math.pi / TOWER_FACETS
    for facet in range(TOWER_FACETS):
        east, south = math.cos((2 * facet + 1) * half), math.sin((2 * facet + 1) * half)
        if facet % 2:
            out = (rim - thickness / 2) * math.cos(half)
            merlons.plane = Plane(east * out, floor + parapet, south * out, south, -east)
            _merlon(merlons, stone, 2 * out * math.tan(half), thickness)
        else:
            out = radius * math.cos(half)
            loops.plane = Plane(east * out, floor * (0.42 if facet % 4 else 0.68), south * out, south, -east)
            loops.bar(finishes.GLOOM, centred(LOOP_M[0]), (0, LOOP_M[1]), (0, 0.02))
    return [*finished([body], stone), *merlons.surfaces(), *loops.surfaces()]


def _arch(gate: Gate, plan: TownWall, surface: LandSurface) -> list[Surface]:
    """Between the two towers that are nearest a gate, if it lies between them."""
    pair = sorted(plan.towers, key=lambda tower: math.dist(tower.at, gate.at))[:2]
    if len(pair) < 2:
        return []
    (start, end), reach = (tower.at for tower in pair), min(tower.radius for tower in pair)
    length = math.dist(start, end)
    between = max(math.dist(tower.at, gate.at) for tower in pair) < length
    if not (between and 2 * reach < length < WIDEST_GATE * gate.width + 2 * reach):
        return []
    road, half = float(surface.at(np.array(gate.at))), length / 2 - 0.9 * reach
    rise = min(half, gate.width / 2)
    top = road + SPRINGING_M + rise + CROWN_M + PARAPET_M[1]
    angles = np.linspace(math.pi, 0, ARCH_SEGMENTS + 1)
    soffit = np.column_stack([length / 2 + half * np.cos(angles), road + SPRINGING_M + rise * np.sin(angles)])
    profile = np.vstack([soffit, [(soffit[-1, 0], top), (soffit[0, 0], top)]])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = start[0] - dy * plan.thickness / 2, start[1] + dx * plan.thickness / 2
    placing = np.array([[dx, 0, dy, x], [dy, 0, -dx, y], [0, 1, 0, 0]])
    arch = Manifold.extrude(CrossSection([profile]), plan.thickness).transform(placing)
    bars = Bars()
    for plane in _merlons(start, end):
        bars.plane = plane._replace(y=top)
        _merlon(bars, finishes.DRESSED_STONE, MERLON_M[0], plan.thickness)
    return [*finished([arch], finishes.DRESSED_STONE), *bars.surfaces()]
