"""The shapes of walls, doorsteps, casements and roofs as they are seen from above, for plans and maps alike."""

import math
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import HAIR_M
from housewright.draw.contours import Corner
from housewright.model.building import Building
from housewright.model.geometry import Rect, neighbours
from housewright.model.known import Masonry
from housewright.model.slopes import RoofShape
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, rects_shape, united
from housewright.solids.roofs import LEAST_UPWARD, within_outline

STEP_M = 0.36  # how far a doorstep stands out from the wall
STEP_EAR_M = 0.15  # and past each jamb
AJAR = math.radians(35)  # at which a window that opens is drawn
CASEMENT_M = (0.55, 0.05)  # its greatest width, and its thickness


def standing_walls(shell: Shell) -> BaseGeometry:
    """A storey's walls and its solid masonry, with the openings cut out."""
    hair = HAIR_M * slimness(shell.building)
    walls = shell.shapes.walls.difference(united(gap.cut.grown(hair, hair) for gap in plain_apertures(shell)))
    return walls if (solid := masonry(shell)).is_empty else walls.union(solid)


def masonry(shell: Shell) -> BaseGeometry:
    """The chimneys that rise through an attic, and the solid wall that a players' map has for hidden rooms."""
    solid = shell.shapes.floor(room for room in shell.storey.rooms if isinstance(room, Masonry))
    return solid | rects_shape(stacks_within(shell.building, shell.storey), shell.building.cell)


def stacks_within(building: Building, storey: Storey) -> list[Rect]:
    """The cell of each chimney that has an attic's rooms on three sides or four."""
    stacks = (stack.at for stack in building.chimneys if storey.attic and stack.at not in storey.room_at)
    return [Rect(*at, 1, 1) for at in stacks if sum(cell in storey.room_at for cell in neighbours(at)) > 2]


def plain_apertures(shell: Shell) -> list[Aperture]:
    """The apertures that look like what they are. A secret door is drawn as wall, and then marked."""
    return [gap for gap in shell.apertures if not gap.opening.secret]


def cut_corners(shell: Shell) -> list[Box]:
    """A box round each part of a cell that a slanting or round wall takes, for labels to keep off."""
    if not shell.cut_cells:
        return []
    cells = (shapely.box(*Box.of(Rect(*cell, 1, 1), shell.building.cell)) for cell in sorted(shell.cut_cells))
    return [Box(*part.bounds) for cell in cells if (part := cell - shell.shapes.indoors).area]


def casements(shell: Shell) -> list[Strip]:
    """A leaf that stands ajar outside each window that opens."""
    leaves, metre = [], slimness(shell.building)
    for gap in (gap for gap in shell.apertures if gap.opening.opens and gap.opening.is_window):
        reveal = gap.seen_from(gap.open_air)
        width = min(CASEMENT_M[0] * metre, reveal.width)
        tip = reveal.at(width * math.cos(AJAR), width * math.sin(AJAR))
        leaves.append(Strip.between(reveal.at(0, 0), tip).grown(0, CASEMENT_M[1] * metre / 2))
    return leaves


def doorstep_slabs(shell: Shell) -> list[Strip]:
    """The doorsteps of a storey: a slab at each way out to the ground that has no flight of steps."""
    metre, steps = slimness(shell.building), []
    served = shell.storey.stepped_edges()
    for gap in () if shell.storey.above_ground else plain_apertures(shell):
        leads_out = gap.opening.passable and gap.open_air in gap.outside
        if leads_out and served.isdisjoint(gap.opening.span.edges()):
            reveal, ear = gap.seen_from(gap.open_air), STEP_EAR_M * metre
            steps.append(reveal.part((-ear, reveal.width + ear), (0, STEP_M * metre)))
    return steps


class RoofFace(NamedTuple):
    """One plane of a roof."""

    downhill: complex  # the level part of its normal
    triangles: list[list[Corner]]


def roof_faces(shape: RoofShape, origin: complex = 0, turn: complex = 1) -> list[RoofFace]:
    """The planes of a pitched roof that look upward, with each place moved to `origin + turn * place`."""

    mesh = within_outline(shape).to_mesh64()
    points = [(origin + turn * complex(x, y), z) for x, y, z in mesh.vert_properties[:, :3].tolist()]
    faces: list[RoofFace] = []
    for indices in mesh.tri_verts.tolist():
        (a, low), (b, middle), (c, high) = triangle = [points[index] for index in indices]
        up = ((b - a).conjugate() * (c - a)).imag
        level = -1j * ((b - a) * (high - low) - (c - a) * (middle - low))
        if up > LEAST_UPWARD * (length := math.hypot(up, abs(level))) and up > 1e-6:
            face = next((face for face in faces if abs(face.downhill - level / length) < 0.03), None)
            if face is None:
                faces.append(face := RoofFace(level / length, []))
            face.triangles.append(triangle)
    return faces
