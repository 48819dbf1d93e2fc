"""The shapes of balusters. They are many, and their ends are hidden. So they are bare sides, and are never cut."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from housewright.mesh.scene import Triangles

SQUARE = ((-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))

# From the foot up: half the width, and the height there, as shares of the rail's width and the baluster's height.
Profile = Sequence[tuple[float, float]]
SHAFT: Profile = ((0.25, 0.0), (0.25, 1.0))
VASE: Profile = ((0.22, 0.0), (0.4, 0.3), (0.16, 0.75), (0.3, 1.0))
TURNED: Profile = ((0.2, 0.0), (0.4, 0.25), (0.17, 1.0))
Foot = tuple[float, float, float]  # X, Y and Z of where a baluster stands


def balusters(profile: Profile, width: float, height: float, feet: Sequence[Foot]) -> Triangles:
    sides = [
        [(x * half, up, z * half) for (x, z), (half, up) in triangle]
        for a, b in pairwise(SQUARE)
        for low, high in pairwise(profile)
        for triangle in (((a, low), (b, low), (b, high)), ((a, low), (b, high), (a, high)))
    ]
    placed = np.reshape(feet, (-1, 1, 1, 3)) + np.multiply(sides, (width, height, width))
    return np.asarray(placed.reshape(-1, 3, 3), np.float32)
