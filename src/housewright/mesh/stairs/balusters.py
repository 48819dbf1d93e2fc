"""Balusters of wood or stone. They are many, and their ends are hidden. So they are bare sides, and are never cut."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from housewright.mesh.scene import Triangles

SQUARE = ((-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))

# From the foot up: half the width, and the height there, as shares of the rail's width and the baluster's height.
Profile = Sequence[tuple[float, float]]


def balusters(
    profile: Profile, width: float, height: float, feet: Sequence[tuple[float, float, float]]
) -> Triangles:
    """One on each foot, which is given as X, Y and Z."""
    sides = [
        [(x * half, up, z * half) for (x, z), (half, up) in triangle]
        for a, b in pairwise(SQUARE)
        for low, high in pairwise(profile)
        for triangle in (((a, low), (b, low), (b, high)), ((a, low), (b, high), (a, high)))
    ]
    placed = np.reshape(feet, (-1, 1, 1, 3)) + np.multiply(sides, (width, height, width))
    triangles: Triangles = placed.reshape(-1, 3, 3).astype(np.float32)
    return triangles
