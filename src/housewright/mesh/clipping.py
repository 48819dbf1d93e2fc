"""Cuts boxes out of loose triangles. A user's model need not be watertight, so it can't be carved as a solid."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from housewright.mesh.scene import Triangles, areas_of

LEAST_AREA_M2 = 1e-7

# The least X, Y and Z, and the greatest.
Bounds = tuple[tuple[float, float, float], tuple[float, float, float]]
Points = NDArray[np.float64]  # (n, 3, 3)


def outside(triangles: Points, boxes: Iterable[Bounds]) -> Triangles:
    """What is left of some triangles. Those that lie in a face of a box go with it."""
    for box in boxes:
        triangles, _ = split(triangles, box)
    rounded = triangles.astype(np.float32)
    return np.compress(areas_of(rounded) > LEAST_AREA_M2, rounded, axis=0)


def split(triangles: Points, box: Bounds) -> tuple[Points, Points]:
    """The parts of some triangles that lie outside a box, and those that lie in it."""
    least, greatest = box
    near = ((triangles.max(axis=1) >= least) & (triangles.min(axis=1) <= greatest)).all(axis=1)
    left, within = [triangles[~near]], triangles[near]
    for axis in range(3):
        for limit, sign in ((least[axis], -1), (greatest[axis], 1)):
            beyond, within = parted(within, sign * (within[:, :, axis] - limit))
            left.append(beyond)
    return np.concatenate(left), within


def parted(triangles: Points, distances: NDArray[np.float64]) -> tuple[Points, Points]:
    """The parts beyond a plane, and the rest, given how far beyond it each corner lies."""
    beyond = distances > 0
    count = beyond.sum(axis=1)
    parts: dict[bool, list[Points]] = {True: [triangles[count == 3]], False: [triangles[count == 0]]}
    for lone, crossed in ((True, count == 1), (False, count == 2)):
        # Each is rolled so that the corner that is alone on its side comes first.
        order = (np.argmax(beyond[crossed] == lone, axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(triangles[crossed], order[:, :, None], axis=1).transpose(1, 0, 2)
        da, db, dc = np.take_along_axis(distances[crossed], order, axis=1).T[:, :, None]
        ab, ac = a + (b - a) * da / (da - db), a + (c - a) * da / (da - dc)
        parts[lone].append(np.stack([a, ab, ac], axis=1))
        parts[not lone] += [np.stack([ab, b, c], axis=1), np.stack([ab, c, ac], axis=1)]
    return np.concatenate(parts[True]), np.concatenate(parts[False])
