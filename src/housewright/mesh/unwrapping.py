"""Gives triangles their normals, tangents and UVs.

A face's UVs come from its own plane, in metres: u runs level and v runs down the slope. So courses lie level on
walls and roofs, and run on from one triangle, storey or node to the next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.mesh.scene import Drape, Triangles, normals_of
from housewright.rectangles.uneven import Floats

LEVEL_SINE = 0.01  # a face that slopes less than this is laid with u to the east


class Vertices(NamedTuple):
    indices: NDArray[np.intp]
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    tangents: NDArray[np.float32]
    uvs: NDArray[np.float32]


def unwrapped(triangles: Triangles, tile_m: tuple[float, float], grained: bool) -> Vertices:
    """The vertices of some triangles. With a grain, u runs the longer way of each triangle."""
    normals = normals_of(triangles).astype(np.float64)
    x, y, z = normals.T
    sine = np.sqrt(x * x + z * z)
    level = sine < LEVEL_SINE
    sine[level] = 1
    ux, uz = np.where(level, 1, z / sine), np.where(level, 0, -x / sine)
    across = np.stack([ux, np.zeros_like(ux), uz], axis=1)
    down = np.stack([-y * uz, x * uz - z * ux, y * ux], axis=1)
    u, v = (_along(triangles, way) for way in (across, down))
    if grained:
        turned = (np.ptp(v, axis=1) > np.ptp(u, axis=1) + 0.001)[:, None]
        u, v, across = np.where(turned, v, u), np.where(turned, -u, v), np.where(turned, down, across)
    uvs = np.stack([u / tile_m[0], v / tile_m[1]], axis=2)
    return _shared(triangles, normals, np.column_stack([across, np.ones_like(ux)]), uvs)


def mapped(triangles: Triangles, uvs: NDArray[np.float32]) -> Vertices:
    """The vertices of some triangles, with the UVs that they came with."""
    normals = normals_of(triangles).astype(np.float64)
    first, second = (triangles[:, 1:] - triangles[:, :1]).astype(np.float64).transpose(1, 0, 2)
    (du1, dv1), (du2, dv2) = (uvs[:, 1:] - uvs[:, :1]).transpose(1, 2, 0)[..., None]
    turn = du1 * dv2 - du2 * dv1
    across = np.where(np.abs(turn) > 1e-12, (first * dv2 - second * dv1) * np.sign(turn), first)
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    return _shared(triangles, normals, np.hstack([across, np.where(turn > 0, -1.0, 1.0)]), uvs)


def draped(drape: Drape, tile_m: tuple[float, float]) -> Vertices:
    """The vertices of a drape, with UVs from the plan, so that a texture runs on over hills."""
    triangles, normals = drape.surface.triangles, drape.normals
    east, south = drape.grains.T[:, :, None]
    x, _, z = triangles.transpose(2, 0, 1)
    uvs = np.stack([(x * east + z * south) / tile_m[0], (z * east - x * south) / tile_m[1]], axis=2)
    rise = -(normals[..., 0] * east + normals[..., 2] * south) / normals[..., 1]
    across = np.stack(np.broadcast_arrays(east, rise, south), axis=2) / np.sqrt(1 + rise * rise)[..., None]
    return _shared(triangles, normals, np.dstack([across, np.ones_like(rise)]), uvs)


def _along(triangles: Triangles, way: Floats) -> Floats:
    x, y, z = (triangles * way[:, None]).transpose(2, 0, 1)
    distances: Floats = x + y + z
    return distances


def _shared(triangles: Triangles, normals: Floats, tangents: Floats, uvs: NDArray[np.floating]) -> Vertices:
    """Corners that agree in all their bytes are stored once. Normals and tangents are by triangle or by corner."""
    corners = np.empty((len(triangles), 3, 12), "<f4")
    corners[..., :3], corners[..., 3:6] = triangles, normals.reshape(len(triangles), -1, 3)
    corners[..., 6:10], corners[..., 10:] = tangents.round(5).reshape(len(triangles), -1, 4), uvs
    rows = corners.reshape(-1, 12) + np.float32(0)
    _, firsts, indices = np.unique(rows.view("V48").ravel(), return_index=True, return_inverse=True)
    kept = rows[firsts]
    return Vertices(indices, kept[:, :3], kept[:, 3:6], kept[:, 6:10], kept[:, 10:])
