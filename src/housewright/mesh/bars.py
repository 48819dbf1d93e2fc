"""Bars that stand out from an upright plane: timbers, mouldings and frames.

There are thousands, so none is a solid and none is cut. Bars that cross stand out by different amounts, and a face
that would lie in the plane of another is left off.
"""

import math
from typing import NamedTuple

import numpy as np

from housewright.mesh.carving import snapped
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Surface, sizeable

LEAST_M = 0.001
LEDGE_M = 0.075  # in a flat relief, a bar that stands out less has only its front

FRONT, BACK, BOTTOM, RIGHT, TOP, LEFT = (1 << bit for bit in range(6))
ENDS, EDGES, NO_FACE = LEFT | RIGHT, TOP | BOTTOM, 0
# A bar's corners are its front's, anticlockwise from the lower left, and then those behind them.
_QUADS = np.array([(0, 1, 2, 3), (5, 4, 7, 6), (4, 5, 1, 0), (5, 6, 2, 1), (6, 7, 3, 2), (7, 4, 0, 3)])
_FACES = _QUADS[:, [(0, 1, 2), (0, 2, 3)]]

Interval = tuple[float, float]


class Plane(NamedTuple):
    """A point in the model, and the level direction that is rightward to someone who faces the plane."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    dx: float = 1.0
    dz: float = 0.0


class Corners(NamedTuple):
    """Where a plane ends, from 0 to its length. A bar that reaches a corner is mitred there."""

    length: float = math.inf
    left: float = 0.0  # how far the mitre runs on for each metre out: 1 at a square corner, and -1 in a nook
    right: float = 0.0


def centred(length: float, at: float = 0) -> Interval:
    return at - length / 2, at + length / 2


class Bars:
    """Gathers bars. `hide` names the faces to leave off.

    A depth is from a bar's back to its front, as distances out from the plane.

    A flat one is for a model that is to be light. Its bars have their fronts, and ledges their tops as well.
    """

    def __init__(self, flat: bool = False) -> None:
        self.plane, self.corners, self.flat = Plane(), Corners(), flat
        self._bars: dict[Finish, list[tuple[float, ...]]] = {}

    def bar(self, finish: Finish, across: Interval, up: Interval, depth: Interval, hide: int = BACK) -> None:
        if across[1] - across[0] > LEAST_M:
            self.leaning(finish, across, across, up, depth, hide)

    def leaning(
        self, finish: Finish, foot: Interval, head: Interval, up: Interval, depth: Interval, hide: int = BACK
    ) -> None:
        low, high = up
        if self.flat:
            hide |= BACK | ENDS | (EDGES if depth[1] < LEDGE_M else BOTTOM)
        left = self.corners.left * (foot == head and foot[0] < LEAST_M)
        right = self.corners.right * (foot == head and foot[1] > self.corners.length - LEAST_M)
        hide |= LEFT * (left > 0) | RIGHT * (right > 0)
        if high - low > LEAST_M and foot[1] - foot[0] + depth[1] * (left + right) > 0:
            row = (*self.plane, *foot, *head[::-1], low, low, high, high, *depth, hide, -left, right)
            self._bars.setdefault(finish, []).append(row)

    def surfaces(self) -> list[Surface]:
        surfaces = []
        for finish, rows in self._bars.items():
            table = np.array(rows)
            x, y, z, dx, dz = table.T[:5, :, None]
            across, up = np.tile(table[:, 5:9], 2), np.tile(table[:, 9:13], 2)
            out = table[:, (14, 13)].repeat(4, axis=1)
            across += out * table[:, (16, 17, 17, 16) * 2]
            corners = np.stack([x + across * dx - out * dz, y + up, z + across * dz + out * dx], axis=2)
            shown = (table[:, 15:16].astype(np.intp) >> np.arange(6)) & 1 == 0
            triangles = snapped(corners).astype(np.float32)[:, _FACES][shown]
            surfaces.append(Surface(finish, sizeable(triangles.reshape(-1, 3, 3))))
        return surfaces
