"""Windows: each a node of its own, with its origin in the middle of its sill and its outer face toward +Z."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from housewright.mesh import finishes
from housewright.mesh.bars import BOTTOM, EDGES, ENDS, LEFT, NO_FACE, RIGHT, TOP, Bars, Interval, centred
from housewright.mesh.carving import DECIMALS
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Mesh, Node
from housewright.mesh.walls import dressings
from housewright.mesh.walls.trim import RECESS_M
from housewright.model.thickness import slimness
from housewright.shell import Shell

FRAME_M = 0.065  # its width and its depth
MULLION_M, BAR_M, PANE_M = 0.05, 0.02, 0.006
LIGHT_M = 0.47  # the usual width between mullions
PANE_HEIGHT_M = 0.36
TRANSOM_FROM_M = 1.5  # a window this tall has one
TRANSOM = 0.72  # of the way up
SASH = 0.55  # the width of a casement's stiles, as a share of the frame's
CASEMENT_DEPTHS = (1.25, 1.45)  # likewise, of its sash and its ironwork
HINGES, LATCH = (0.17, 0.83), 0.42  # of the way up it
BOARD_M = 0.025  # the inner sill


def windows(shell: Shell) -> Iterator[Node]:
    building, storey, scale = shell.building, shell.storey, slimness(shell.building)
    glazed = (hole for hole in shell.apertures if hole.opening.is_glazed)
    for number, hole in enumerate(glazed, 1):
        opening, (before, after) = hole.opening, hole.faces
        # It faces the open air, or else the side to which the wall is thicker, as it is behind a portico.
        first_out = before.thickness > after.thickness or not before.room
        strip = hole.seen_from(opening.span.sides[not first_out])
        dressing = dressings.dressing(building, hole.faces[first_out].room)
        set_back = min(scale * (RECESS_M * dressing.masonry + FRAME_M / 2), strip.depth / 2)
        sizes = strip.width, hole.head - hole.sill, strip.depth - set_back
        width, height, inside = (round(size, DECIMALS) for size in sizes)
        x, y = strip.at(strip.width / 2, -set_back)
        yield Node(
            f"window-{storey.level}-{number}",
            _window(width, height, inside, dressing.sashes, scale, opening.opens),
            origin=(x, storey.elevation + hole.sill, y),
            turn=strip.turn,
            extras={"opening": opening.id, "width": width, "height": height}
            | ({"opens": True} if opening.opens else {}),
        )


@lru_cache(maxsize=256)
def _window(width: float, height: float, inside: float, finish: Finish, scale: float, opens: bool) -> Mesh:
    """`inside` is the distance from the pane to the inner face of the wall."""
    scale = min(scale, 3 * width, 3 * height)
    frame, mullion, bar, pane = (size * scale for size in (FRAME_M, MULLION_M, BAR_M, PANE_M))
    bars, half = Bars(), width / 2
    across, up = (frame - half, half - frame), (frame, height - frame)

    bars.bar(finish, (-half, half), (0, frame), centred(frame), BOTTOM | ENDS)
    bars.bar(finish, (-half, half), (up[1], height), centred(frame), TOP | ENDS)
    bars.bar(finish, (-half, across[0]), up, centred(frame), EDGES | LEFT)
    bars.bar(finish, (across[1], half), up, centred(frame), EDGES | RIGHT)
    bars.bar(finish, (-half, half), (0, BOARD_M * frame / FRAME_M), (-inside, -frame / 2), BOTTOM | ENDS)
    bars.bar(finishes.GLASS, across, up, centred(pane), EDGES | ENDS)
    lights = max(round(width / LIGHT_M), 1)
    for at in (width * index / lights - half for index in range(1, lights)):
        bars.bar(finish, centred(mullion, at), up, centred(mullion), EDGES)
    stops = [0.0, TRANSOM * height, height] if height >= TRANSOM_FROM_M else [0.0, height]
    for at in stops[1:-1]:
        bars.bar(finish, across, centred(mullion, at), centred(0.85 * mullion), ENDS)
    for low, high in pairwise(stops):
        panes = max(round((high - low) / PANE_HEIGHT_M), 1)
        for at in (low + (high - low) * index / panes for index in range(1, panes)):
            bars.bar(finish, across, centred(bar, at), centred(bar), ENDS)
    if opens:
        _casements(bars, finish, across, (up[0], min(up[1], stops[1])), frame)
    return Mesh.of("window", bars.surfaces())


def _casements(bars: Bars, finish: Finish, across: Interval, up: Interval, frame: float) -> None:
    """The sash of a window that opens, with two iron hinges at each side and a latch in the middle."""
    (left, right), (low, high), stile = across, up, SASH * frame
    sash, irons = (centred(share * frame) for share in CASEMENT_DEPTHS)
    for edge in ((low, low + stile), (high - stile, high)):
        bars.bar(finish, across, edge, sash, NO_FACE)
    for edge, strap in (
        ((left, left + stile), (left - stile, left + 2 * frame)),
        ((right - stile, right), (right - 2 * frame, right + stile)),
    ):
        bars.bar(finish, edge, (low + stile, high - stile), sash, EDGES)
        for share in HINGES:
            bars.bar(finishes.IRON, strap, centred(stile, low + share * (high - low)), irons, NO_FACE)
    bars.bar(finishes.IRON, centred(2 * frame), centred(stile, low + LATCH * (high - low)), irons, NO_FACE)
