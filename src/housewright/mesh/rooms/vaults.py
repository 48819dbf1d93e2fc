"""Vaults: segmental barrels, which cross as groins in square rooms and between piers.

A vault is the top of its room as a solid, with the barrels cut out of it. It springs above a walker's head, so it
takes no floor and needs no collider. A lunette is cut over each opening that is higher than that.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import block, cut, prism, profiled
from housewright.mesh.scene import Drape, Mesh, Node, Surface, normals_of, triangles_of
from housewright.model.geometry import Rect, Side
from housewright.model.heights import ceiling_level
from housewright.model.storey import Room
from housewright.rectangles.peel import maximal
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, outset
from housewright.solids.columns.sizes import SPRINGING_M
from housewright.solids.outlines import Outlines

CROWN_M = 0.03  # of masonry over a barrel
LEAST_RISE_M = 0.1
MOST_RISE = 0.35  # of a barrel's span
SEGMENTS = 8  # an even number, so that no face is level
SQUARE = 1.35  # a bay that is longer than this, for its width, has a barrel and no groins
LEAST_BARREL_CELLS = 2  # that it adds to those of larger barrels
LEAST_BAY_M = 0.5
LUNETTE_M = (0.08, 0.11)  # past each jamb, and over the head: clear of a frame
LUNETTE_RISE = 0.18  # of its width
OVERCUT_M = 0.01
LEVEL = 0.9999  # a face is level if its normal falls more than this
UPRIGHT = 0.1  # and upright if its normal rises or falls less than this


def vaults(below: Outlines, above: Outlines | None) -> Iterator[Node]:
    """Yields the vaults of a storey. A cellar's stop where the storey above it does."""
    storey, inward = below.storey, below.shell.walling.thickness.inward
    springing, top = storey.elevation + SPRINGING_M, ceiling_level(storey)
    solid = []
    for room in storey.rooms if top - springing > LEAST_RISE_M else ():
        if room.vaulted and room.covered and room.rects:
            plan = outset(below.floor([room]), -inward)
            if above:
                plan = (plan & above.footprint if storey.below_ground else plan) - above.hole
            solid += cut(prism(plan, springing, top), list(_hollows(below, room, springing, top - CROWN_M)))
    triangles = triangles_of(solid)
    normals = normals_of(triangles).astype(np.float64)
    curved, upright = (normals[:, 1] < -UPRIGHT) & (normals[:, 1] > -LEVEL), np.abs(normals[:, 1]) <= UPRIGHT
    x, _, y = (triangles.mean(axis=1) + OVERCUT_M * normals).T
    flat = (normals[:, 1] <= -LEVEL) | (upright & ~shapely.contains_xy(below.walls, x, y))
    if curved.any():
        # Courses run along each barrel, and go on unbroken from one of its faces to the next.
        grains = np.where(np.abs(normals[:, :1]) > np.abs(normals[:, 2:]), (0.0, 1.0), (1.0, 0.0))
        shading = normals[curved, None].repeat(3, axis=1)
        drape = Drape(Surface(finishes.VAULTING, triangles[curved]), shading, grains[curved])
        name = f"vaults-{storey.level + 1}"
        faces = Mesh.of(name, [Surface(finishes.VAULTING, triangles[flat])]).surfaces
        yield Node(name, Mesh(name, faces, drapes=(drape,)))


def _hollows(outlines: Outlines, room: Room, springing: float, crown: float) -> Iterator[Manifold]:
    building, storey = outlines.building, outlines.storey
    bays = [bay for rect in _barrel_rects(room) for bay in _bays(outlines, rect)]
    for bay, sides in bays:
        yield from (_arched(bay.seen_from(side), springing, crown, springing) for side in sides)
    for hole in outlines.shell.apertures:
        for side in (side for side in hole.opening.span.sides if hole.face(side).room == room):
            front, head = hole.seen_from(side), storey.elevation + hole.head + LUNETTE_M[1]
            if hole.opening.secret and hole.opening.swing is not side:
                continue  # a lunette would give it away
            if head > springing and bays:
                near = Box.about(front.at(front.width / 2, OVERCUT_M), OVERCUT_M)
                bay, sides = next((pair for pair in bays if pair[0].overlaps(near)), bays[0])
                along_barrel = all(each in side.across for each in sides)
                reach = max(bay.length(side) / 2 * along_barrel, min(front.width, bay.length(side) / 2))
                plan = front.part((-LUNETTE_M[0], front.width + LUNETTE_M[0]), (-OVERCUT_M, reach))
                rise = head + LUNETTE_RISE * plan.width
                yield _arched(plan, min(head, crown - 2 * OVERCUT_M), min(rise, crown - OVERCUT_M), springing)
    for stair in building.stairs_up(storey.level):
        for place in (stair.foot, *stair.cells()):
            yield block(Box.of(Rect(*place, 1, 1), building.cell), springing - 1, crown)


def _barrel_rects(room: Room) -> Iterator[Rect]:
    """The largest rectangles in a room, until they cover it. Where two cross, their barrels make groins."""
    left = set(room.cells())
    rects = [Rect(*box) for box in maximal(left)]
    while rects:
        best = max(rects, key=lambda rect: len(left.intersection(rect.cells())))
        if len(left.intersection(best.cells())) < LEAST_BARREL_CELLS:
            return
        left.difference_update(best.cells())
        yield best


def _bays(outlines: Outlines, rect: Rect) -> Iterator[tuple[Box, tuple[Side, ...]]]:
    """The parts of a rect between its walls and its rows of piers, each with the ways that its barrels run."""
    cell, inward = outlines.building.cell, outlines.shell.walling.thickness.inward
    whole = Box.of(rect, cell).widened(-inward)
    inner = whole.widened(-LEAST_BAY_M)
    piers = [(x * cell, y * cell, each.diameter) for each in outlines.storey.columns for x, y in [each.at]]
    piers = [pier for pier in piers if inner.holds(Box.about(pier[:2], 0))]
    half = min((pier[2] / 2 for pier in piers), default=0.0)

    def spans(axis: int) -> list[tuple[float, float]]:
        stops = [whole[axis] - half, *sorted({pier[axis] for pier in piers}), whole[axis + 2] + half]
        return [(near + half, far - half) for near, far in pairwise(stops) if far - near > LEAST_BAY_M + half]

    if not piers:
        way, other = sorted((Side.EAST, Side.SOUTH), key=whole.length, reverse=True)
        yield whole, (way, other) if whole.length(way) < SQUARE * whole.length(other) else (way,)
        return
    for west, east in spans(0):
        yield Box(west, whole.y0, east, whole.y1), (Side.SOUTH,)
    for north, south in spans(1):
        yield Box(whole.x0, north, whole.x1, south), (Side.EAST,)


def _arched(plan: Strip, springing: float, crown: float, bottom: float) -> Manifold:
    """The space under a segmental arch that spans a strip's face, and runs back through its depth."""
    half = plan.width / 2
    rise = min(crown - springing, MOST_RISE * plan.width)
    radius = (half * half + rise * rise) / (2 * rise)
    turns = (math.asin(half / radius) * (2 * index / SEGMENTS - 1) for index in range(SEGMENTS + 1))
    curve = [(half + radius * math.sin(t), springing + rise - radius * (1 - math.cos(t))) for t in turns]
    return profiled(plan, [(0, bottom - 1), *curve, (plan.width, bottom - 1)])
