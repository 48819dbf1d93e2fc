"""Door leaves and frames. Each leaf is a node of its own, closed, with its origin at the foot of its hinge."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from housewright.mesh import finishes
from housewright.mesh.bars import EDGES, ENDS, NO_FACE, Bars, Interval, centred
from housewright.mesh.carving import DECIMALS
from housewright.mesh.scene import Mesh, Node, Surface
from housewright.mesh.walls import dressings
from housewright.mesh.walls.mouldings import CROSSWISE_M, LINING_M
from housewright.mesh.walls.secret_doors import hinge_line, leaf_plan, secret_leaf
from housewright.model.building import Building
from housewright.model.heights import ceiling_of
from housewright.model.style import style_of
from housewright.model.thickness import INNER_WALL_M, slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.leaves import hinges_of, swing_of
from housewright.solids.outlines import Outlines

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


class LeafDesign(NamedTuple):
    """It runs along its own x axis from the hinge. Its hand is 1 if it opens anticlockwise from above."""

    width: float
    height: float
    hand: int
    panelled: bool


def leaves(outlines: Outlines, meshes: dict[LeafDesign, Mesh], trim: Sequence[Surface]) -> Iterator[Node]:
    """Yields a storey's door leaves. All those of a building that are alike share one of `meshes`.

    A secret one carries its part of the storey's trim.
    """
    building, storey, numbers = outlines.building, outlines.storey, count(1)
    for hole in (hole for hole in outlines.shell.apertures if hole.opening.has_leaf):
        door, hinges = hole.opening, hinges_of(building, storey, hole.opening)
        strip, panelled = hole.seen_from(swing_of(building, storey, door)), _is_panelled(building, hole)
        strip = leaf_plan(outlines, hole) if door.secret else strip
        width, height = round(strip.width / len(hinges), DECIMALS), round(hole.head - hole.sill, DECIMALS)
        for hinge in hinges:
            first = hinge is door.span.ends[0]
            (x, y), latch = (hinge_line(strip) if door.secret else strip).line(0)[:: 1 if first else -1]
            (dx, dy), (swing_x, swing_y) = (latch[0] - x, latch[1] - y), strip.outward
            hand, turn = 1 if dy * swing_x > dx * swing_y else -1, math.atan2(0 - dy, dx)
            extras = {"opening": door.id, "open_degrees": hand * OPEN_DEGREES}
            extras |= {"width": width, "height": height} | ({} if door.lock is None else {"lock": door.lock})
            if door.secret:
                plan = strip.part(
                    (0, width) if first else (strip.width - width, strip.width), (-strip.depth, 0)
                )
                mesh = secret_leaf(outlines, hole, plan, (x, y), turn, trim)
                extras |= {"secret": True, "disguise": door.disguise}
            elif (leaf := LeafDesign(width, height, hand, panelled)) in meshes:
                mesh = meshes[leaf]
            else:
                mesh = meshes[leaf] = Mesh.of(f"door-leaf-{len(meshes) + 1}", _leaf(building, leaf))
            name, origin = f"door-{storey.level}-{next(numbers)}", (x, storey.elevation + hole.sill, y)
            yield Node(name, mesh, origin=origin, turn=turn, extras=extras)


def _is_panelled(building: Building, door: Aperture) -> bool:
    """Other than in a classical house, a door that takes the weather is planked."""
    rooms = [face.room for face in door.faces if face.exposure == "room"]
    sheltered = len(rooms) == 2 or style_of(building.brief).classical_trim
    return sheltered and all(dressings.dressing(building, room).panelled for room in rooms)


def _leaf(building: Building, leaf: LeafDesign) -> list[Surface]:
    gap, knob, thickness = (length * slimness(building) for length in (GAP_M, KNOB_M, LEAF_M))
    back, front = depth = (0, thickness) if leaf.hand > 0 else (-thickness, 0)  # 0 leads as it opens
    bars, across, up = Bars(), (gap, leaf.width - gap), (gap, leaf.height - gap)
    if min(leaf.width, leaf.height / 3) < 4 * STILE_M:
        bars.bar(finishes.JOINERY, across, up, depth, NO_FACE)
    else:
        (_panel if leaf.panelled else _plank)(bars, across, up, depth)
    metal = finishes.BRASS if leaf.panelled else finishes.IRON
    height = min(KNOB_HEIGHT_M, leaf.height / 2)
    grip = across[1] - 2 * knob, across[1] - knob
    out = min(knob, FLAT_KNOB_M) if building.cell < NARROW_CELL_M else knob
    bars.bar(metal, grip, (height, height + knob), (back - out, front + out), NO_FACE)
    return bars.surfaces()


def _sunk(depth: Interval, by: float) -> Interval:
    return depth[0] + by, depth[1] - by


def _plank(bars: Bars, across: Interval, up: Interval, depth: Interval) -> None:
    """An odd number of planks, bound with two iron straps."""
    (left, right), (low, high) = across, up
    planks = int((right - left) / PLANK_M / 2) * 2 + 1
    pitch = (right - left + GROOVE_M) / planks
    for start in (left + index * pitch for index in range(planks)):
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
        if not (opening.passable and opening.has_lintel and jambed) or hole.colonnade or opening.secret:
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
