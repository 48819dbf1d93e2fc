"""Door leaves and frames. Each leaf is a node of its own, closed, with its origin at the foot of its hinge."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from housewright.mesh import finishes
from housewright.mesh.bars import EDGES, ENDS, NO_FACE, Bars, Interval, centred
from housewright.mesh.carving import DECIMALS
from housewright.mesh.scene import Mesh, Node
from housewright.mesh.walls import dressings
from housewright.model.building import Building, Storey
from housewright.model.geometry import Side
from housewright.model.heights import ceiling_of
from housewright.model.style import style_of
from housewright.model.thickness import INNER_WALL_M, slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.leaves import hinges_of, swing_of

LEAF_M = 0.045
GAP_M = 0.004  # all round a leaf
KNOB_M = 0.05
FLAT_KNOB_M = 0.01  # how far one stands out on narrow cells, so that an open leaf leaves 0.7 m clear
NARROW_CELL_M = 0.95
KNOB_HEIGHT_M = 1.0
OPEN_DEGREES = 90
PLANK_M, GROOVE_M = 0.17, 0.012
STRAP_M, STRAP_OUT_M = 0.06, 0.006
STILE_M = 0.11
RAILS = ((0.0, 0.1), (0.36, 0.46), (0.74, 0.785), (0.945, 1.0))  # of a panelled leaf, as shares of its height
ARCHITRAVE_M = 0.064  # under half an inner wall, so that the frames of doors side by side never meet
LINING_M = 0.002  # within the gap round a leaf
CROSSWISE_M = 0.0015  # by which heads in north-south walls differ, for where two meet in a corner


class LeafDesign(NamedTuple):
    """It runs along its own x axis from the hinge. Its hand is 1 if it opens anticlockwise from above."""

    width: float
    height: float
    hand: int
    panelled: bool


class DoorMeshes:
    """Hangs a building's doors, and makes one mesh for all the leaves that are alike."""

    def __init__(self, building: Building) -> None:
        self._building = building
        self._meshes: dict[LeafDesign, Mesh] = {}

    def doors(self, shell: Shell) -> Iterator[Node]:
        storey = shell.storey
        doors = (hole for hole in shell.apertures if hole.opening.has_leaf)
        hung = ((hole, hinge) for hole in doors for hinge in hinges_of(self._building, storey, hole.opening))
        for number, (hole, hinge) in enumerate(hung, 1):
            yield self._hang(f"door-{storey.level}-{number}", hole, hinge, storey)

    def _hang(self, name: str, hole: Aperture, hinge: Side, storey: Storey) -> Node:
        opening, sill, head = hole.opening, hole.sill, hole.head
        strip = hole.seen_from(swing_of(self._building, storey, opening))
        (x, y), latch = strip.line(0)[:: 1 if hinge is opening.span.ends[0] else -1]
        (dx, dy), (swing_x, swing_y) = (latch[0] - x, latch[1] - y), strip.outward
        hand = 1 if dy * swing_x > dx * swing_y else -1
        width = strip.width / len(hinges_of(self._building, storey, opening))
        leaf = LeafDesign(round(width, DECIMALS), round(head - sill, DECIMALS), hand, self._is_panelled(hole))
        if leaf not in self._meshes:
            self._meshes[leaf] = self._make(f"door-leaf-{len(self._meshes) + 1}", leaf)
        extras: dict[str, str | float] = {"opening": opening.id, "open_degrees": hand * OPEN_DEGREES}
        extras |= {"width": leaf.width, "height": leaf.height}
        if opening.lock is not None:
            extras["lock"] = opening.lock
        origin = (x, storey.elevation + sill, y)
        return Node(name, self._meshes[leaf], origin=origin, turn=math.atan2(0 - dy, dx), extras=extras)

    def _is_panelled(self, door: Aperture) -> bool:
        """Other than in a classical house, a door that takes the weather is planked."""
        rooms = [face.room for face in door.faces if face.exposure == "room"]
        sheltered = len(rooms) == 2 or style_of(self._building.brief).classical_trim
        return sheltered and all(dressings.dressing(self._building, room).panelled for room in rooms)

    def _make(self, name: str, leaf: LeafDesign) -> Mesh:
        gap, knob, thickness = (length * slimness(self._building) for length in (GAP_M, KNOB_M, LEAF_M))
        back, front = depth = (0, thickness) if leaf.hand > 0 else (-thickness, 0)  # 0 leads as it opens
        bars, across, up = Bars(), (gap, leaf.width - gap), (gap, leaf.height - gap)
        if min(leaf.width, leaf.height / 3) < 4 * STILE_M:
            bars.bar(finishes.JOINERY, across, up, depth, NO_FACE)
        else:
            (_panel if leaf.panelled else _plank)(bars, across, up, depth)
        metal = finishes.BRASS if leaf.panelled else finishes.IRON
        height = min(KNOB_HEIGHT_M, leaf.height / 2)
        grip = across[1] - 2 * knob, across[1] - knob
        out = min(knob, FLAT_KNOB_M) if self._building.cell < NARROW_CELL_M else knob
        bars.bar(metal, grip, (height, height + knob), (back - out, front + out), NO_FACE)
        return Mesh.of(name, bars.surfaces())


def _sunk(depth: Interval, by: float) -> Interval:
    return depth[0] + by, depth[1] - by


def _plank(bars: Bars, across: Interval, up: Interval, depth: Interval) -> None:
    """An odd number of planks, bound with two iron straps."""
    (left, right), (low, high) = across, up
    count = int((right - left) / PLANK_M / 2) * 2 + 1
    pitch = (right - left + GROOVE_M) / count
    for start in (left + index * pitch for index in range(count)):
        bars.bar(finishes.JOINERY, (start, start + pitch - GROOVE_M), up, depth, NO_FACE)
    bars.bar(finishes.TIMBER, across, up, _sunk(depth, GROOVE_M), EDGES | ENDS)
    for strap in (low + share * (high - low) for share in (0.16, 0.8)):
        reach = left + 0.03, left + 0.8 * (right - left)
        bars.bar(finishes.IRON, reach, (strap, strap + STRAP_M), _sunk(depth, -STRAP_OUT_M), NO_FACE)


def _panel(bars: Bars, across: Interval, up: Interval, depth: Interval) -> None:
    """Stiles and rails, round six sunk panels."""
    (left, right), (low, high) = across, up
    inner, middle = (left + STILE_M, right - STILE_M), (left + right) / 2
    rails = [(low + start * (high - low), low + end * (high - low)) for start, end in RAILS]
    for stile in ((left, inner[0]), (inner[1], right)):
        bars.bar(finishes.JOINERY, stile, up, depth, NO_FACE)
    for rail in rails:
        bars.bar(finishes.JOINERY, inner, rail, depth, ENDS)
    for (_, start), (end, _) in pairwise(rails):
        bars.bar(finishes.JOINERY, centred(STILE_M, middle), (start, end), depth, EDGES)
    bars.bar(finishes.TREADS, inner, up, _sunk(depth, GROOVE_M), EDGES | ENDS)


def frames(shell: Shell) -> Iterator[Node]:
    """Yields the frame of each door and arch, which lines it and stands proud of the wall where that is indoors."""
    building, storey = shell.building, shell.storey
    out, number = dressings.moulding_m(building), 0
    for hole in shell.apertures if dressings.has_ornament(building) else ():
        opening, sill, head, span = hole.opening, hole.sill, hole.head, hole.opening.span
        strip = hole.seen_from(span.sides[1])
        jambed = strip.width < span.length * building.cell - INNER_WALL_M + 0.001
        if not (opening.passable and opening.has_lintel and jambed) or hole.colonnade:
            continue
        if head + 2 * ARCHITRAVE_M > ceiling_of(storey) or head - sill < ARCHITRAVE_M:
            continue
        proud = (out if face.exposure == "room" else -2 * LINING_M for face in hole.faces)
        back, front = (round(strip.depth / 2 + each, DECIMALS) for each in proud)
        width, height = round(strip.width, DECIMALS), round(head - sill, DECIMALS)
        frame = _frame(width, height, (-back, front), not span.horizontal)
        (x, y), number = strip.middle, number + 1
        origin, turn = (x, storey.elevation + sill, y), strip.turn
        yield Node(f"frame-{storey.level}-{number}", frame, origin=origin, turn=turn)


@lru_cache(maxsize=256)
def _frame(width: float, height: float, depth: Interval, crosswise: bool) -> Mesh:
    bars, inner, outer = Bars(), width / 2 - LINING_M, width / 2 + ARCHITRAVE_M
    head = height - LINING_M - CROSSWISE_M * crosswise
    for across in ((-outer, -inner), (inner, outer)):
        bars.bar(finishes.JOINERY, across, (0, head), depth, EDGES)
    bars.bar(finishes.JOINERY, (-outer, outer), (head, head + 1.5 * ARCHITRAVE_M), depth, NO_FACE)
    return Mesh.of("frame", bars.surfaces())
