"""A pitched roof as a solid, and its creases. In metres: x east, y south and z up."""

from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray

from housewright.model.slopes import DORMER_GRADIENT, DormerShape, RoofShape, Slope

MARGIN_M = 4.0  # by which the mass is wider than the outline: more than any wall is thick
RUN_ON_M = 0.01  # a slope runs on past its eaves, so that the outline cuts it cleanly
TOLERANCE_M = 1e-6  # an edge that moved more could overlap the face beside it
LEAST_FOLD = 0.1  # between the normals of two faces that have a crease between them
LEAST_UPWARD = 0.05  # of a normal
DORMER_OVERHANG_M = (0.13, 0.2)  # of its roof, past its cheeks and past its face


class Creases(NamedTuple):
    ends: NDArray[np.float64]  # (n, 2, 3)
    normals: NDArray[np.float64]  # (n, 2, 3): of the faces to the left and the right
    convex: NDArray[np.bool_]  # a ridge or a hip, and not a valley


def mass(shape: RoofShape) -> Manifold:
    """All that is under the roof's surface, down to well below its eaves and out to well past them."""
    west, north, east, south = shape.bounds
    bottom = shape.eaves - shape.depth - shape.roof.drum - 1
    size = east - west + 2 * MARGIN_M, south - north + 2 * MARGIN_M, shape.eaves + shape.roof.rise - bottom
    whole = Manifold.cube(size).translate((west - MARGIN_M, north - MARGIN_M, bottom))
    skies = [_sky_over(slope, shape.eaves, shape.roof.rise) for slope in shape.slopes]
    return tidied(Manifold.batch_boolean([whole, *skies], OpType.Subtract))


def column_over(shape: RoofShape) -> Manifold:
    """Its outline, raised from under its eaves to over its top."""
    plan = CrossSection([np.array(ring) for ring in shape.rings])
    bottom = shape.eaves - shape.depth - 0.5
    return Manifold.extrude(plan, shape.depth + shape.roof.rise + 1).translate((0, 0, bottom))


def within_outline(shape: RoofShape) -> Manifold:
    """Its mass, cut off at its outline, with its dormers: the top of this is the roof as it is seen from above."""
    parts = [mass(shape) ^ column_over(shape), *map(dormer_covering, shape.dormers)]
    return tidied(Manifold.batch_boolean(parts, OpType.Add))


def dormer_body(dormer: DormerShape, bottom: float, inset: float = 0.0) -> Manifold:
    """All that is under a dormer's covering and between its cheeks, less an `inset` at each cheek."""
    half = dormer.half_width - inset
    eaves = dormer.ridge - DORMER_GRADIENT * half
    section = [(-half, bottom), (-half, eaves), (0, dormer.ridge), (half, eaves), (half, bottom)]
    return _run_back(dormer, section, dormer.front)


def dormer_covering(dormer: DormerShape) -> Manifold:
    """A dormer's two slopes, which run on into the main roof."""
    half = dormer.half_width + DORMER_OVERHANG_M[0]
    eaves = dormer.ridge - DORMER_GRADIENT * half
    under = [(-half, eaves), (0, dormer.ridge), (half, eaves)]
    over = [(across, height + dormer.depth) for across, height in under[::-1]]
    return _run_back(dormer, (under + over)[::-1], dormer.front - DORMER_OVERHANG_M[1])


def _run_back(dormer: DormerShape, section: list[tuple[float, float]], front: float) -> Manifold:
    """A section of a dormer, clockwise as distances across and heights, swept from some front to its back."""
    (x, y), (dx, dy) = dormer.point(0, front), dormer.inward
    swept = Manifold.extrude(CrossSection([np.array(section[::-1])]), dormer.back - front)
    return swept.transform(np.array([[-dy, 0, dx, x], [dx, 0, dy, y], [0, 1, 0, 0]], dtype=np.float64))


def tidied(solid: Manifold) -> Manifold:
    """With one face for each plane, whichever cuts made it."""
    return solid.as_original().simplify(TOLERANCE_M)


def creases(solid: Manifold) -> Creases:
    """The edges between two faces that look up, and are not in one plane."""
    mesh = solid.to_mesh64()
    points, faces = np.asarray(mesh.vert_properties)[:, :3], np.asarray(mesh.tri_verts, dtype=np.int64)
    normals = np.cross(points[faces[:, 1]] - points[faces[:, 0]], points[faces[:, 2]] - points[faces[:, 0]])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), TOLERANCE_M**2)
    starts, stops = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    # Each edge is in two faces, once each way.
    order = np.lexsort((starts > stops, np.maximum(starts, stops), np.minimum(starts, stops))).reshape(-1, 2)
    pairs = normals[order // 3]
    ends = np.stack([points[starts[order[:, 0]]], points[stops[order[:, 0]]]], axis=1)
    folded = np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1) > LEAST_FOLD
    kept = folded & (pairs[:, :, 2] > LEAST_UPWARD).all(axis=1)
    ends, pairs = ends[kept], pairs[kept]
    convex = (np.cross(pairs[:, 0], pairs[:, 1]) * (ends[:, 1] - ends[:, 0])).sum(axis=1) > 0
    return Creases(ends, pairs, convex)


def _sky_over(slope: Slope, eaves: float, rise: float) -> Manifold:
    """What a slope forbids to the roof: a trough with its bottom along the eaves."""
    (x, y), (dx, dy), length, gradient, (before, after) = slope
    far = (rise + 0.1) / gradient
    corners = [
        (x + along * dx - across * dy, y + along * dy + across * dx, eaves + gradient * reach)
        for reach, across in ((-RUN_ON_M, -RUN_ON_M), (far, far), (far, -far - 2 * RUN_ON_M))
        for along in (-before * reach, length + after * reach)
    ]
    return Manifold.hull_points(np.array(corners))
