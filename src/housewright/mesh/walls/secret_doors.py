"""The leaves of secret doors. Each is a piece of its wall, flush with the side that it swings away from.

Whatever runs along that wall runs on over the leaf, and so does its texture. A bookcase or a hearth on it is
shallow, as it stands in the doorway when the leaf is open.

A leaf with a secret room behind it is thin, and has a back of boards. One that is seen from both sides, such as a
postern, is as thick as its wall. It turns on a cranked hinge within the jamb, which swings it clear of the doorway.
"""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from housewright.mesh import finishes
from housewright.mesh.bars import BACK, EDGES, ENDS, FRONT, Bars, Plane, centred
from housewright.mesh.clipping import split
from housewright.mesh.rooms.furniture import model_of
from housewright.mesh.scene import Mesh, Surface, Triangles, sizeable
from housewright.mesh.walls import dressings
from housewright.mesh.walls.mouldings import mouldings
from housewright.model.furniture import usual_designs
from housewright.model.polylines import Point
from housewright.model.secrets import hidden_rooms
from housewright.rectangles.uneven import Floats
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.leaves import swing_of
from housewright.solids.outlines import Outlines

LEAF_M = 0.03  # of a thin leaf, and what any open leaf takes from its doorway
DISGUISE_M = 0.13  # deep. With the leaf, that leaves 0.7 m of a 1 m doorway
DESIGNS = {"bookcase": "bookcase", "hearth": "small-hearth"}
LEFT_OFF = ("fire", "box plaster")  # a hearth's fire, and its chimney breast, which would end with the leaf
TRIM_M = 0.15  # nothing on a wall's face stands out further
UNDER_SILL_M = 0.001


def leaf_plan(outlines: Outlines, hole: Aperture) -> Strip:
    """Where a secret door's leaves stand. It faces the way that they swing."""
    swing = swing_of(outlines.building, outlines.storey, hole.opening)
    strip, behind = hole.seen_from(swing), hole.face(swing).room
    if behind is None or behind.id not in hidden_rooms(outlines.building):
        return strip
    return strip.part((0, strip.width), (-strip.depth, min(LEAF_M, strip.depth) - strip.depth))


def hinge_line(plan: Strip) -> Strip:
    """A strip whose face runs from the hinge at one end of some leaves' plan to that at the other."""
    crank = max(plan.depth - LEAF_M, 0) / 2
    return plan.part((-crank, plan.width + crank), (-plan.depth, -crank))


def without_leaves(outlines: Outlines, trim: Sequence[Surface]) -> list[Surface]:
    """A storey's trim, less what its secret doors carry."""
    kept = list(trim)
    for hole in outlines.shell.apertures:
        if hole.opening.secret and hole.opening.has_leaf:
            kept = [Surface(finish, _parted(outlines, hole, hole.strip, lot)[0]) for finish, lot in kept]
    return kept


def secret_leaf(
    outlines: Outlines, hole: Aperture, plan: Strip, hinge: Point, turn: float, trim: Sequence[Surface]
) -> Mesh:
    """The leaf that fills a plan, about the foot of its hinge, for a node that is turned by some angle."""
    building, storey, height = outlines.building, outlines.storey, hole.head - hole.sill
    swing, floor = swing_of(building, storey, hole.opening), storey.elevation + hole.sill
    inside = next((face.room for face in hole.faces if face.exposure == "room"), None)
    two_faced, surfaces = plan.depth == hole.strip.depth, list[Surface]()
    for side in (swing, swing.opposite) if two_faced else (swing.opposite,):
        front, bars = plan.facing(hole.seen_from(side).outward), Bars()
        (x, y), (east, south) = front.at(plan.width / 2, 0), front.outward
        bars.plane, indoors = Plane(x, floor, y, south, -east), hole.face(side).exposure == "room"
        wall = finishes.lining(building, storey) if indoors else finishes.cladding(building, inside)
        bars.bar(wall, centred(plan.width), (0, height), (0, 0), BACK | EDGES | ENDS)
        faces = [face.triangles for face in bars.surfaces()]
        if side is not swing:
            hidden = FRONT | BACK * two_faced
            bars.bar(finishes.BOARDING, centred(plan.width), (0, height), (-plan.depth, 0), hidden)
        surfaces += bars.surfaces()
        if indoors and side is not swing and hole.opening.disguise in DESIGNS:
            surfaces += _disguise(hole, plan.width, bars.plane)
        elif indoors and dressings.has_ornament(building):
            surfaces += (lot for face in faces for lot in mouldings(outlines, face, on_leaf=True))
    surfaces += (Surface(finish, _parted(outlines, hole, plan, lot)[1]) for finish, lot in trim)
    origin, turning = np.array((hinge[0], floor, hinge[1])), _turning(turn)
    local = (Surface(finish, ((lot - origin) @ turning).astype(np.float32)) for finish, lot in surfaces)
    east, up, south = (origin @ turning).tolist()
    return Mesh("secret-leaf", Mesh.of("", local).surfaces, anchor=(east, up, south))


def _disguise(hole: Aperture, width: float, plane: Plane) -> list[Surface]:
    """A piece of furniture with its back on a plane."""
    design = usual_designs()[DESIGNS[hole.opening.disguise]]
    design = replace(design, parts=tuple(line for line in design.parts if not line.startswith(LEFT_OFF)))
    mesh = model_of(design, round(width, 4), DISGUISE_M, round(max(hole.head - hole.sill, LEAF_M), 4))
    turning, out = _turning(math.atan2(-plane.dz, plane.dx)), np.array((0, 0, DISGUISE_M / 2))
    return [Surface(finish, (lot + out) @ turning.T + plane[:3]) for finish, lot in mesh.surfaces]


def _parted(
    outlines: Outlines, hole: Aperture, plan: Strip, triangles: Triangles
) -> tuple[Triangles, Triangles]:
    """The parts of some triangles that are not on the faces of a leaf with some plan, and those that are."""
    (x, y), turning, reach = plan.middle, _turning(plan.turn), plan.depth / 2 + TRIM_M
    middle = np.array((x, outlines.storey.elevation, y))
    least, most = (-plan.width / 2, hole.sill - UNDER_SILL_M, -reach), (plan.width / 2, hole.head, reach)
    lots = split((triangles - middle) @ turning, (least, most))
    beside, before = (sizeable((lot @ turning.T + middle).astype(np.float32)) for lot in lots)
    return beside, before


def _turning(turn: float) -> Floats:
    """The matrix that takes rows of X, Y and Z into the axes of a node that is turned by some angle."""
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([(cos, 0, sin), (0, 1, 0), (-sin, 0, cos)])
