"""The frames of doors and arches."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from housewright.mesh import finishes
from housewright.mesh.bars import EDGES, NO_FACE, Bars
from housewright.mesh.carving import DECIMALS
from housewright.mesh.scene import Mesh, Node
from housewright.mesh.walls import dressings
from housewright.model.heights import ceiling_of
from housewright.model.thickness import INNER_WALL_M
from housewright.shell import Shell

ARCHITRAVE_M = 0.064  # under half an inner wall, so that the frames of doors side by side never meet
LINING_M = 0.002  # within the gap round a leaf
CROSSWISE_M = 0.0015  # by which heads in north-south walls differ, for where two meet in a corner


class DoorFrame(NamedTuple):
    width: float
    height: float
    depth: tuple[float, float]  # from its back to its front
    crosswise: bool


def frames(shell: Shell) -> Iterator[Node]:
    """Each lines its opening, and stands proud of the wall where that is indoors."""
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
        frame = DoorFrame(width, height, (-back, front), not span.horizontal)
        (x, y), number = strip.middle, number + 1
        origin, turn = (x, storey.elevation + sill, y), strip.turn
        yield Node(f"frame-{storey.level}-{number}", _frame(frame), origin=origin, turn=turn)


@lru_cache(maxsize=256)
def _frame(frame: DoorFrame) -> Mesh:
    bars, offset = Bars(), CROSSWISE_M * frame.crosswise
    inner, outer = frame.width / 2 - LINING_M, frame.width / 2 + ARCHITRAVE_M
    head = frame.height - LINING_M - offset
    for across in ((-outer, -inner), (inner, outer)):
        bars.bar(finishes.JOINERY, across, (0, head), frame.depth, EDGES)
    bars.bar(finishes.JOINERY, (-outer, outer), (head, head + 1.5 * ARCHITRAVE_M), frame.depth, NO_FACE)
    return Mesh.of("frame", bars.surfaces())
