"""Chimneys: a stack, a course that stands out from it, and two pots."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import block
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, Surface, Triangles, part, triangles_of
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box
from housewright.solids.outlines import STACK_M, chimney_plan

COURSE_M = (0.063, 0.131, 0.107)  # how far it stands out, its height, and how far it is under the top
POT_M = (0.125, 0.095, 0.37)  # its radius at the foot and at the mouth, and its height
POT_FACETS = 8


def chimneys(building: Building, storey: Storey, light: bool = False) -> Iterator[Node]:
    """Those on top of a storey. They start inside the roof, so none needs cutting to fit."""
    scale, top = slimness(building), storey.elevation + storey.height
    surfaces = []
    for chimney in dict.fromkeys(stack for stack in building.chimneys if stack.level == storey.level):
        plan = chimney_plan(building, chimney)
        (x, y), stack = plan.middle, block(plan, top - SLAB_M / 2, top + chimney.height)
        surfaces.append(Surface(_masonry(building), triangles_of([stack])))
        place = np.array([x, top + chimney.height, y], np.float32)
        surfaces += [Surface(finish, place + np.float32(scale) * lot) for finish, lot in _head(light)]
    return part(f"chimneys-{storey.level + 1}", surfaces)


@cache
def _head(light: bool) -> tuple[tuple[Finish, Triangles], ...]:
    """About the middle of a stack's top. A light one has a single square pot."""
    (width, depth), (proud, course, drop), (foot, mouth, height) = STACK_M, COURSE_M, POT_M
    band = block(Box(-width, -depth, width, depth).widened(proud), -drop - course, -drop)
    if light:
        pots = triangles_of([block(Box.about((0, 0), foot), 0, height)])
    else:
        pot = Manifold.cylinder(height, foot, mouth, POT_FACETS)
        pots = triangles_of([pot.translate((side * width / 2, 0, 0)) for side in (-1, 1)])
    soot = np.all(pots[:, :, 1] > height / 2, axis=1)
    return (
        (finishes.FREESTONE, triangles_of([band])),
        (finishes.TILES, pots[~soot]),
        (finishes.IRON, pots[soot]),
    )


def _masonry(building: Building) -> Finish:
    """The cladding of the lowest room that is clad in masonry, or else dressed stone."""
    for storey in building.storeys:
        for room in storey.rooms:
            if (cladding := building.cladding(room.cladding)) and cladding.family == "masonry":
                return finishes.cladding(building, room)
    return finishes.DRESSED_STONE
