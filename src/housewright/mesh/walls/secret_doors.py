"""The leaves of secret doors. Each is a thin piece of its wall, flush with the side that it swings away from.

Whatever runs along that wall runs on over the leaf, and so does its texture. A bookcase or a hearth on it is
shallow, as it stands in the doorway when the leaf is open.
"""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from housewright.mesh import finishes
from housewright.mesh.bars import BACK, EDGES, ENDS, FRONT, Bars, Plane
from housewright.mesh.clipping import split
from housewright.mesh.rooms.furniture import model_of
from housewright.mesh.scene import Mesh, Surface, Triangles, sizeable
from housewright.mesh.walls import dressings
from housewright.mesh.walls.mouldings import mouldings
from housewright.model.furniture import usual_designs
from housewright.rectangles.uneven import Floats
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Point, Strip
from housewright.solids.leaves import swing_of
from housewright.solids.outlines import Outlines

LEAF_M = 0.03
DISGUISE_M = 0.13  # deep. With the leaf, that leaves 0.7 m of a 1 m doorway
DESIGNS = {"bookcase": "bookcase", "hearth": "small-hearth"}
TRIM_M = 0.15  # nothing on a wall's face stands out further


def secret_holes(outlines: Outlines) -> list[Aperture]:
    return [hole for hole in outlines.shell.apertures if hole.opening.secret and hole.opening.has_leaf]


def leaf_plan(outlines: Outlines, hole: Aperture) -> Strip:
    """Where a secret door's leaves stand. It faces the way that they swing."""
    strip = hole.seen_from(swing_of(outlines.building, outlines.storey, hole.opening))
    return strip.part((0, strip.width), (-strip.depth, min(LEAF_M, strip.depth) - strip.depth))


def without_leaves(outlines: Outlines, trim: Sequence[Surface]) -> list[Surface]:
    """A storey's trim, less what its secret doors carry."""
    kept = list(trim)
    for hole in secret_holes(outlines):
        kept = [Surface(f, _parted(outlines, hole, leaf_plan(outlines, hole), lot)[0]) for f, lot in kept]
    return kept


def secret_leaf(
    outlines: Outlines, hole: Aperture, plan: Strip, hinge: Point, turn: float, trim: Sequence[Surface]
) -> Mesh:
    """The leaf that fills a plan, about the foot of its hinge, for a node that is turned by some angle."""
    building, storey = outlines.building, outlines.storey
    face = hole.face(swing_of(building, storey, hole.opening).opposite)
    (x, y), (dx, dy), floor = plan.at(plan.width / 2, -plan.depth), plan.outward, storey.elevation + hole.sill
    bars, across, up = Bars(), (-plan.width / 2, plan.width / 2), (0, hole.head - hole.sill)
    bars.plane = Plane(x, floor, y, -dy, dx)
    indoors = face.exposure == "room"
    inside = next((each.room for each in hole.faces if each.exposure == "room"), None)
    wall = finishes.lining(building, storey) if indoors else finishes.cladding(building, inside)
    bars.bar(wall, across, up, (-plan.depth, 0), BACK | EDGES | ENDS)
    surfaces = bars.surfaces()
    if indoors and hole.opening.disguise in DESIGNS:
        surfaces += _disguise(hole, plan.width, bars.plane)
    elif indoors and dressings.has_ornament(building):
        surfaces += mouldings(outlines, surfaces[0].triangles, on_leaf=True)
    surfaces += (Surface(finish, _parted(outlines, hole, plan, lot)[1]) for finish, lot in trim)
    back = Bars()
    back.plane = bars.plane
    back.bar(finishes.BOARDING, across, up, (-plan.depth, 0), FRONT)
    origin, turning = np.array((hinge[0], floor, hinge[1])), _turning(turn)
    local = (
        Surface(f, ((lot - origin) @ turning).astype(np.float32)) for f, lot in surfaces + back.surfaces()
    )
    east, height, south = (origin @ turning).tolist()
    return Mesh("secret-leaf", Mesh.of("", local).surfaces, anchor=(east, height, south))


def _disguise(hole: Aperture, width: float, plane: Plane) -> list[Surface]:
    """A piece of furniture with its back on a plane. A hearth is cold."""
    design = usual_designs()[DESIGNS[hole.opening.disguise]]
    design = replace(design, parts=tuple(line for line in design.parts if not line.startswith("fire")))
    mesh = model_of(design, round(width, 4), DISGUISE_M, round(hole.head - hole.sill, 4))
    turning = _turning(math.atan2(-plane.dz, plane.dx))
    return [
        Surface(f, np.add(lot, (0, 0, DISGUISE_M / 2)) @ turning.T + plane[:3]) for f, lot in mesh.surfaces
    ]


def _parted(
    outlines: Outlines, hole: Aperture, plan: Strip, triangles: Triangles
) -> tuple[Triangles, Triangles]:
    """The parts of some triangles that are not before a leaf's disguised face, and those that are."""
    (x, y), floor, turning = plan.middle, outlines.storey.elevation, _turning(plan.turn)
    least, most = (-plan.width / 2, hole.sill - TRIM_M, -TRIM_M), (plan.width / 2, hole.head, 0.0)
    lots = split((triangles - np.array((x, floor, y))) @ turning, (least, most))
    beside, before = ((lot @ turning.T + (x, floor, y)).astype(np.float32) for lot in lots)
    return sizeable(beside), sizeable(before)


def _turning(turn: float) -> Floats:
    """The matrix that takes rows of X, Y and Z into the axes of a node that is turned by some angle."""
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([(cos, 0, sin), (0, 1, 0), (-sin, 0, cos)])
