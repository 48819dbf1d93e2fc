"""A storey's floor, with its edge on the outside of the building."""

from collections.abc import Iterator
from statistics import mode

from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls.dressings import dressing
from housewright.model.building import Room
from housewright.model.flooring import airy_rooms, floor_of
from housewright.model.heights import SLAB_M
from housewright.solids.outlines import Outlines


def slab(outlines: Outlines, shape: BaseGeometry) -> Solid:
    """The part of a storey's floor that lies in a shape."""
    elevation = outlines.storey.elevation
    return prism(shape.difference(outlines.hole), elevation - SLAB_M, elevation)


def floor(outlines: Outlines) -> Iterator[Node]:
    """Each room's floor reaches its grid lines, under any threshold. The edge is the rest of the slab."""
    by_finish: dict[Finish, list[Room]] = {}
    building, storey, airy = outlines.building, outlines.storey, airy_rooms(outlines.storey)
    for room in outlines.floored:
        usual = finishes.FLOORS[floor_of(building, storey, room, room.id in airy)]
        by_finish.setdefault(finishes.paint(room.paint) if room.paint else usual, []).append(room)
    surfaces = []
    for finish, rooms in by_finish.items():
        surfaces += finished(slab(outlines, outlines.floor(rooms)), finishes.PLASTER, top=finish)
    if not storey.on_ground:
        edge = outlines.footprint.difference(outlines.floor(outlines.floored))
        trims = [dressing(building, room).trim for room in outlines.floored]
        surfaces += finished(slab(outlines, edge), mode(trims or [finishes.FREESTONE]))
    return part(f"floor-{storey.level}", surfaces)
