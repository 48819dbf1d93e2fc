"""A storey's floor, with its edge on the outside of the building, and the deck over what it leaves bare."""

from collections import Counter
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.rooms.flooring import flooring
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls.dressings import dressing
from housewright.model.building import Room
from housewright.model.flooring import airy_rooms
from housewright.model.heights import SLAB_M
from housewright.solids.outlines import Outlines


def slab(outlines: Outlines, shape: BaseGeometry) -> Solid:
    """The part of a storey's floor that lies in a shape."""
    elevation = outlines.storey.elevation
    return prism(shape.difference(outlines.hole), elevation - SLAB_M, elevation)


def floor(outlines: Outlines) -> Iterator[Node]:
    """Each room's floor reaches its grid lines, under any threshold. The edge is the rest of the slab."""
    by_finish: dict[Finish, list[Room]] = {}
    building, airy = outlines.building, airy_rooms(outlines.storey)
    for room in outlines.floored:
        by_finish.setdefault(flooring(building, outlines.storey, room, room.id in airy), []).append(room)
    surfaces = []
    for finish, rooms in by_finish.items():
        surfaces += finished(slab(outlines, outlines.floor(rooms)), finishes.PLASTER, top=finish)
    if not outlines.storey.on_ground:
        edge = outlines.footprint.difference(outlines.floor(outlines.floored))
        trims = Counter(dressing(building, room).trim for room in outlines.floored)
        surfaces += finished(
            slab(outlines, edge), max(trims, key=trims.__getitem__, default=finishes.FREESTONE)
        )
    return part(f"floor-{outlines.storey.level}", surfaces)


def deck(outlines: Outlines, below: Outlines) -> Solid:
    """A flat roof, level with a storey's floor, over the part of the storey below that it does not cover."""
    return slab(outlines, shapely.difference(below.mass, outlines.footprint))
