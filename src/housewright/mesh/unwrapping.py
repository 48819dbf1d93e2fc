"""Gives triangles their normals, tangents and UVs.

A face's UVs come from its own plane, in metres: u runs level and v runs down the slope. So courses lie level on
walls and roofs, and run on from one triangle, storey or node to the next.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.mesh.scene import Chord, Drape, Triangles, normals_of
from housewright.rectangles.uneven import Floats

LEVEL_SINE = 0.01  # a face that slopes less than this is laid with u to the east
PARALLEL = 0.9995  # the least cosine between a chord and a face of its wall
ON_CHORD_M = (-0.9, 0.2)  # how far behind a chord and before it such a face may be


class Vertices(NamedTuple):
    indices: NDArray[np.intp]
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    tangents: NDArray[np.float32]
    uvs: NDArray[np.float32]


def unwrapped(
    triangles: Triangles,
    tile_m: tuple[float, float],
    grained: bool,
    chords: Sequence[Chord] = (),
    anchor: tuple[float, float, float] = (0.0, 0.0, 0.0),
) -> Vertices:
    """The vertices of some triangles. With a grain, u runs the longer way of each triangle."""
    normals = normals_of(triangles).astype(np.float64)
    x, y, z = normals.T
    sine = np.sqrt(x * x + z * z)
    level = sine < LEVEL_SINE
    sine[level] = 1
    ux, uz = np.where(level, 1, z / sine), np.where(level, 0, -x / sine)
    across = np.stack([ux, np.zeros_like(ux), uz], axis=1)
    down = np.stack([-y * uz, x * uz - z * ux, y * ux], axis=1)
    u, v = (_along(triangles + np.array(anchor, np.float32), way) for way in (across, down))
    if grained:
        turned = (np.ptp(v, axis=1) > np.ptp(u, axis=1) + 0.001)[:, None]
        u, v, across = np.where(turned, v, u), np.where(turned, -u, v), np.where(turned, down, across)
    tangents = np.column_stack([across, np.ones_like(ux)])
    if chords and not grained:
        which, round_u, curved = _wrapped(triangles, normals, np.array(chords))
        normals, tangents = normals[:, None].repeat(3, axis=1), tangents[:, None].repeat(3, axis=1)
        u[which], normals[which] = round_u, curved
        tangents[which, :, :3] = curved[..., ::-1] * (1, 0, -1)
    return _shared(triangles, normals, tangents, np.stack([u / tile_m[0], v / tile_m[1]], axis=2))


def _wrapped(
    triangles: Triangles, normals: Floats, chords: Floats
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The triangles that are faces of round walls, and at each of their corners u in metres and the normal."""
    ways, outward = chords[:, 2:4], chords[:, (3, 2)] * (-1, 1)
    facing = normals[:, ::2] @ outward.T
    which, chord = np.nonzero(np.abs(facing) > PARALLEL)
    offsets = triangles[which][..., ::2] - chords[chord, None, :2]
    along, out = ((offsets * way[chord, None]).sum(axis=2) for way in (ways, outward))
    length, left, right, before, spread = chords[chord, 4:].T[:, :, None]
    shares = (along + out * left) / np.maximum(length + out * (left + right), 1e-3)
    share, depth = shares.mean(axis=1), out.mean(axis=1)
    on = np.flatnonzero((share > 0) & (share < 1) & (depth > ON_CHORD_M[0]) & (depth < ON_CHORD_M[1]))
    on = on[np.unique(which[on], return_index=True)[1]]  # each takes the first chord that it lies on
    lean = (shares.clip(0, 1) * (left + right) - left)[..., None]
    sign = np.sign(facing[which, chord])[:, None]
    flat = (outward[chord, None] + lean * ways[chord, None]) / np.sqrt(1 + lean * lean) * sign[..., None]
    curved = np.insert(flat[on].round(4), 1, 0, axis=2)
    return which[on], (sign * (before + along + out * spread))[on], curved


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
    v = (z * east - x * south) * np.sign(normals[..., 1])  # an underside is seen the other way about
    uvs = np.stack([(x * east + z * south) / tile_m[0], v / tile_m[1]], axis=2)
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
