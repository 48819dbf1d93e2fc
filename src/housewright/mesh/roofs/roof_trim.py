"""What is fitted to a pitched roof: the cappings of ridges and hips, the timbers of gables, and a drum's courses."""

import math

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh.bars import centred
from housewright.mesh.carving import Solid, prism, united
from housewright.mesh.scene import Triangles, in_space, sizeable
from housewright.model.slopes import RoofShape
from housewright.shell.strips import Strip
from housewright.solids import boxes
from housewright.solids.boxes import outset
from housewright.solids.roofs import creases

# A capping's section, in depths of the covering: how far down each slope it lies, and how far off that.
SKIRT = 0.9
LIFT = (0.36, 0.68)  # at its edge, and at its crown
SHORT_M = 0.02  # it comes to a point over this length, so that its end is in the plane of no wall
LEAST_CREASE_M = 0.25
FACET_TURN = math.radians(32)  # at most, from one facet of a cone to the next
STUD_M, STUD_SPACING_M, STUD_OUT_M = 0.14, 1.15, 0.0187
BEAM_M, BEAM_SPACING_M = 0.2, 1.5
GABLE_DEEP_M = 1.2  # from a verge, within which its wall stands
LEAST_GABLE_M = 2.0
COURSE_FOOT_M = -0.127  # of a drum's lower course, from the top of its storey
COURSE_M, COURSE_OUT_M = 0.18, 0.053  # the height of a course, and how far it stands out


def ridges(covering: Manifold, depth: float) -> Triangles:
    """A saddle along each ridge and hip, with blunt points for ends."""
    ends, normals, convex = creases(covering)
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1, keepdims=True)
    one, other = (normals[:, face, 0] + 1j * normals[:, face, 1] for face in (0, 1))
    # The facets of a cone face nearly the same way on the plan, and have no hip between them.
    is_cone = (one * other.conj()).real > math.cos(FACET_TURN) * abs(one * other) + 1e-6
    kept = convex & ~is_cone & (lengths[:, 0] > LEAST_CREASE_M)
    ends, left, right = ends[kept], normals[kept, 0], normals[kept, 1]
    along = (ends[:, 1] - ends[:, 0]) / lengths[kept]
    crown = (left + right) / np.linalg.norm(left + right, axis=1, keepdims=True)
    down_left, down_right = SKIRT * np.cross(left, along), SKIRT * np.cross(along, right)
    edge_left, edge_right = down_left + LIFT[0] * left, down_right + LIFT[0] * right
    section = [down_left, edge_left, LIFT[1] * crown, edge_right, down_right]
    near, far = (
        [ends[:, end] + way * SHORT_M * along + depth * point for point in section]
        for end, way in ((0, 1), (1, -1))
    )
    faces = []
    for i in range(4):
        faces += [(near[i], near[i + 1], far[i + 1]), (near[i], far[i + 1], far[i])]
    for rim, foot in ((near[::-1], ends[:, 0]), (far, ends[:, 1])):
        faces += [(foot, rim[i], rim[i + 1]) for i in range(4)]
    triangles = np.array(faces).transpose(2, 0, 1, 3).reshape(-1, 3, 3)
    return sizeable(in_space(triangles))


def gable_timbers(shape: RoofShape, walls: BaseGeometry, foot: float, under: Manifold) -> Solid:
    """Studs on a tie beam, and collars, up to the underside of the roof."""
    skin = outset(walls, STUD_OUT_M) - walls
    top, pieces = shape.eaves + shape.roof.rise, []
    for ring, points in zip(shape.roof.outline, shape.rings, strict=True):
        for edge, start, end in zip(ring, points, points[1:] + points[:1], strict=True):
            length = math.dist(start, end)
            if edge.kind != "verge" or length < LEAST_GABLE_M:
                continue
            verge, behind = Strip.between(start, end), (-GABLE_DEEP_M, 0)
            face = skin & boxes.united([verge.part((0, length), behind)])
            count = int(length / 2 / STUD_SPACING_M)
            middles = (length / 2 + step * STUD_SPACING_M for step in range(-count, count + 1))
            studs = boxes.united(verge.part(centred(STUD_M, middle), behind) for middle in middles)
            pieces += prism(face.intersection(studs), foot, top)
            (tie, *_) = prism(face, foot, foot + BEAM_M) or [Manifold()]
            pieces += [tie.translate((0, 0, up)) for up in np.arange(0, top - foot, BEAM_SPACING_M)]
    return [piece ^ under for piece in united(pieces)]


def drum_courses(shape: RoofShape, drum: BaseGeometry, framed: bool) -> Solid:
    """A course round the foot of a spire's drum and one under its eaves, with studs between if it is framed."""
    foot, top = shape.floor + COURSE_FOOT_M, shape.eaves - shape.depth - SHORT_M
    band, skin = (outset(drum, out) - outset(drum, -out) for out in (COURSE_OUT_M, STUD_OUT_M))
    pieces = prism(band, foot, foot + COURSE_M) + prism(band, top - COURSE_M, top)
    for rim in shapely.get_rings(shapely.get_parts(drum)) if framed else ():
        count = round(rim.length / STUD_SPACING_M)
        middles = [rim.interpolate(rim.length * index / count) for index in range(count)]
        studs = shapely.union_all(shapely.buffer(middles, STUD_M / 2, quad_segs=2))
        pieces += prism(skin & studs, foot + COURSE_M, top - COURSE_M)
    return pieces


def fronts(timbers: Triangles, walls: BaseGeometry) -> Triangles:
    """The front faces of a gable's timbers, without their backs and edges."""
    out = shapely.distance(walls, shapely.points(timbers[:, :, ::2].mean(axis=1)))
    return np.compress(out > 0.9 * STUD_OUT_M, timbers, axis=0)
