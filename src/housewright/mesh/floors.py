"""A storey's floor, with its edge on the outside of the building, and the deck over what it leaves bare."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.outlines import Outlines, floor_shape
from housewright.mesh.scene import Node, finished, part
from housewright.model.building import Building, Room
from housewright.solids.walls import SLAB_M


def slab(outlines: Outlines, shape: BaseGeometry) -> Solid:
    """The part of a storey's floor that lies in a shape."""
    elevation = outlines.storey.elevation
    return prism(shape.difference(outlines.hole), elevation - SLAB_M, elevation)


def floor(building: Building, outlines: Outlines, edged: bool) -> Iterator[Node]:
    """Each room's floor reaches its grid lines, under any threshold. The edge is the rest of the slab."""
    by_finish: dict[Finish, list[Room]] = {}
    for room in outlines.floored:
        by_finish.setdefault(_finish(room), []).append(room)
    surfaces = []
    for finish, rooms in by_finish.items():
        surfaces += finished(slab(outlines, floor_shape(rooms, building.cell)), finishes.PLASTER, top=finish)
    if edged:
        edge = outlines.footprint.difference(floor_shape(outlines.floored, building.cell))
        surfaces += finished(slab(outlines, edge), finishes.DRESSED_STONE)
    return part(f"floor-{outlines.storey.level}", surfaces)


def deck(outlines: Outlines, below: Outlines) -> Iterator[Node]:
    """A flat roof, level with a storey's floor, over the part of the storey below that it does not cover."""
    solid = slab(outlines, shapely.difference(below.roofed, outlines.footprint))
    return part(f"roof-{outlines.storey.level}", finished(solid, finishes.DRESSED_STONE, finishes.ROOFING))


def _finish(room: Room) -> Finish:
    if room.paint:
        return finishes.paint(room.paint)
    return finishes.FLOORBOARDS if room.roofed else finishes.PAVING
