"""Door leaves: each a node of its own, closed, with its origin at the foot of its hinge."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from housewright.mesh import finishes
from housewright.mesh.carving import DECIMALS, block
from housewright.mesh.scene import Mesh, Node, finished
from housewright.model.building import Building, Storey
from housewright.model.geometry import Side
from housewright.solids.leaves import hinges_of, swing_of
from housewright.solids.walls import Aperture, Box, slimness

LEAF_M = 0.045
GAP_M = 0.004  # all round a leaf
KNOB_M = 0.05
KNOB_HEIGHT_M = 1.0
OPEN_DEGREES = 90


class Leaf(NamedTuple):
    """It runs along its own x axis from the hinge. Its hand is 1 if it opens anticlockwise from above."""

    width: float
    height: float
    hand: int


class Joiner:
    """Hangs a building's doors, and makes one mesh for all the leaves that are alike."""

    def __init__(self, building: Building) -> None:
        self._building = building
        self._slimness = slimness(building)
        self._meshes: dict[Leaf, Mesh] = {}

    def doors(self, storey: Storey, holes: list[Aperture]) -> Iterator[Node]:
        doors = (hole for hole in holes if hole.opening.kind == "door")
        hung = ((hole, hinge) for hole in doors for hinge in hinges_of(hole.opening))
        for number, (hole, hinge) in enumerate(hung, 1):
            yield self._hang(f"door-{storey.level}-{number}", hole, hinge, storey)

    def _hang(self, name: str, hole: Aperture, hinge: Side, storey: Storey) -> Node:
        opening, box, sill, head = hole
        swing = swing_of(self._building, storey, opening)
        (dx, dy), (swing_x, swing_y) = hinge.opposite.step, swing.step
        hand = dy * swing_x - dx * swing_y
        width = box.length(hinge) / len(hinges_of(opening))
        leaf = Leaf(round(width, DECIMALS), round(head - sill, DECIMALS), hand)
        if leaf not in self._meshes:
            self._meshes[leaf] = self._make(f"door-leaf-{len(self._meshes) + 1}", leaf)
        x, y = box.strip(hinge, 0, 0).strip(swing, 0, 0).middle
        extras: dict[str, str | float] = {"opening": opening.id, "open_degrees": hand * OPEN_DEGREES}
        if opening.lock is not None:
            extras["lock"] = opening.lock
        origin = (x, storey.elevation + sill, y)
        return Node(name, self._meshes[leaf], origin=origin, turn=math.atan2(-dy, dx), extras=extras)

    def _make(self, name: str, leaf: Leaf) -> Mesh:
        gap, knob, thickness = (length * self._slimness for length in (GAP_M, KNOB_M, LEAF_M))
        face = Side.NORTH if leaf.hand > 0 else Side.SOUTH  # the one that leads as it opens
        board = Box(gap, 0, leaf.width - gap, 0).strip(face, 0, thickness)
        surfaces = finished([block(board, gap, leaf.height - gap)], finishes.JOINERY)
        height = min(KNOB_HEIGHT_M, leaf.height / 2)
        for side in (face, face.opposite):
            grip = board.strip(Side.EAST, knob, 2 * knob).strip(side, -knob, 0)
            surfaces += finished([block(grip, height, height + knob)], finishes.BRASS)
        return Mesh.of(name, surfaces)
