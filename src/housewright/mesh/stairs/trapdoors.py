"""Trapdoors. Each leaf is a node of its own, shut, with its origin at one end of its hinge.

Its own x axis runs along the hinge and its z axis across the hole, and it opens by turning about x.
"""

import math
from collections.abc import Iterator

from housewright.mesh import finishes
from housewright.mesh.bodies import body, box_node
from housewright.mesh.carving import DECIMALS, Solid, block
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Mesh, Node, Surface, finished
from housewright.model.building import Building
from housewright.model.flooring import airy_rooms, floor_of
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box
from housewright.solids.stairs.hatches import hinge_side
from housewright.solids.stairs.wells import hatchway, leaf_and_sills

OPEN_DEGREES = -90
BOARD_M, LEDGE_M = 0.035, 0.025  # the thickness of the boards, and of the ledges under them
LEAF_DEPTH_M = BOARD_M + LEDGE_M
PLANK_M, GROOVE_M = 0.17, 0.008
LEDGE_WIDTH_M = 0.1
STRAP_M, IRON_M = 0.05, 0.006  # a hinge's width, and how far ironwork stands up
STRAP_SPACING_M = 1.0  # at most
RING_M = 0.11  # across the handle, which lies flat


def trapdoors(building: Building, storey: Storey) -> Iterator[Node]:
    """Yields the trapdoors in a storey's floor, each with a body that turns with it."""
    shut = [
        (index, stair)
        for index, stair in enumerate(building.stairs)
        if stair.hatch and stair.levels[1] == storey.level
    ]
    for number, (index, stair) in enumerate(shut, 1):
        place, hinge = f"{storey.level}-{number}", hinge_side(building, stair)
        hole, _ = leaf_and_sills(building, stair)
        width, length = (round(hole.length(side), DECIMALS) for side in (hinge.across[0], hinge))
        (dx, dy), (x, y) = hinge.opposite.step, hole.strip(hinge, 0, 0).middle
        origin, turn = (x - dy * width / 2, storey.elevation, y + dx * width / 2), math.atan2(dx, dy)
        leaf, room = Box(0, 0, width, length), storey.room_at.get(stair.path[-2])
        children = [
            body(f"body-{place}-trapdoor", [box_node(f"box-{place}-trapdoor", leaf, -LEAF_DEPTH_M, 0)])
        ]
        surfaces = _ledges(leaf, slimness(building))
        if stair.secret:
            boards = [block(hole, storey.elevation - BOARD_M, storey.elevation)]
            faces = finished(boards, finishes.JOINERY, _floor_round(building, storey, room))
            children.append(_in_place(f"covering-{place}", faces, origin, turn))
        else:
            surfaces += _boards(leaf, slimness(building))
        extras = {"stair": index, "open_degrees": OPEN_DEGREES, "width": width, "length": length}
        mesh = Mesh.of(name := f"trapdoor-{place}", surfaces)
        yield Node(name, mesh, tuple(children), origin, turn, extras | {"secret": stair.secret})


def sills(building: Building, storey: Storey) -> Solid:
    """The stone strips between a storey's outside trapdoors and its walls."""
    shut = (stair for stair in building.stairs_up(storey.level - 1) if stair.hatch)
    boxes = (box for stair in shut for box in leaf_and_sills(building, stair)[1])
    return [block(box, storey.elevation - LEAF_DEPTH_M, storey.elevation) for box in boxes]


def rebates(building: Building, stairs: list[Stair]) -> Solid:
    """The space that the trapdoors of some stairs take. Each rests on its top tread, which is so much the lower."""
    tops = ((stair, building.storey(stair.levels[1]).elevation) for stair in stairs if stair.hatch)
    return [block(hatchway(building, stair), top - LEAF_DEPTH_M, top + 1) for stair, top in tops]


def _floor_round(building: Building, storey: Storey, room: Room | None) -> Finish:
    if room is None:
        return finishes.FLOORS["flagstones"]  # as its kerb is
    if room.paint:
        return finishes.paint(room.paint)
    return finishes.FLOORS[floor_of(building, storey, room, room.id in airy_rooms(storey))]


def _in_place(name: str, surfaces: list[Surface], origin: tuple[float, float, float], turn: float) -> Node:
    """A child that undoes its parent's place and turn, so that its pattern runs on from that of the floor."""
    (x, height, y), cos, sin = origin, math.cos(turn), math.sin(turn)
    back = y * sin - x * cos, -height, -x * sin - y * cos
    return Node(name, Mesh.of(name, surfaces), origin=back, turn=-turn)


def _straps(leaf: Box, width: float) -> list[Box]:
    """Strips across a leaf from its hinge, where the ledges are, with a strap hinge over each."""
    end = min(leaf.x1 / 5, STRAP_SPACING_M / 4)
    bays = math.ceil((leaf.x1 - 2 * end) / STRAP_SPACING_M)
    middles = (end + (leaf.x1 - 2 * end) * index / bays for index in range(bays + 1))
    return [Box(x - width / 2, 0, x + width / 2, leaf.y1) for x in middles]


def _ledges(leaf: Box, scale: float) -> list[Surface]:
    inset = [
        box._replace(y0=0.04 * leaf.y1, y1=0.96 * leaf.y1) for box in _straps(leaf, LEDGE_WIDTH_M * scale)
    ]
    return finished([block(box, -LEAF_DEPTH_M, -BOARD_M) for box in inset], finishes.TIMBER)


def _boards(leaf: Box, scale: float) -> list[Surface]:
    """Planks that run along the hinge, with dark joints, and their ironwork."""
    groove, count = GROOVE_M * scale, max(1, round(leaf.y1 / PLANK_M))
    pitch = (leaf.y1 - groove) / count
    planks = [Box(groove, groove + pitch * n, leaf.x1 - groove, pitch * (n + 1)) for n in range(count)]
    iron = [box._replace(y1=0.7 * leaf.y1) for box in _straps(leaf, STRAP_M * scale)]
    x0, y0, x1, y1 = Box.about((leaf.x1 / 2, leaf.y1 - RING_M * scale), RING_M * scale / 2)
    bar = (x1 - x0) / 7
    iron += [Box(x0, y0, x1, y0 + bar), Box(x0, y1 - bar, x1, y1)]
    iron += [Box(x0, y0 + bar, x0 + bar, y1 - bar), Box(x1 - bar, y0 + bar, x1, y1 - bar)]
    return [
        *finished([block(leaf, -BOARD_M, -BOARD_M / 2)], finishes.TIMBER),
        *finished([block(plank, -BOARD_M / 2, 0) for plank in planks], finishes.JOINERY),
        *finished([block(box, 0, IRON_M) for box in iron], finishes.IRON),
    ]
