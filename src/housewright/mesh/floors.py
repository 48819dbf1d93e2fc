"""A storey's floor, with its edge on the outside of the building, and the deck over what it leaves bare."""

from collections import Counter
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, prism
from housewright.mesh.dressings import dressing
from housewright.mesh.finishes import Finish
from housewright.mesh.flooring import flooring
from housewright.mesh.scene import Node, finished, part
from housewright.model.building import Building, Room, Storey
from housewright.model.heights import SLAB_M
from housewright.solids.outlines import Outlines, floor_shape


def slab(outlines: Outlines, shape: BaseGeometry) -> Solid:
    """The part of a storey's floor that lies in a shape."""
    elevation = outlines.storey.elevation
    return prism(shape.difference(outlines.hole), elevation - SLAB_M, elevation)


def floor(building: Building, outlines: Outlines, edged: bool) -> Iterator[Node]:
    """Each room's floor reaches its grid lines, under any threshold. The edge is the rest of the slab."""
    by_finish: dict[Finish, list[Room]] = {}
    airy = _open_to_the_weather(outlines.storey)
    for room in outlines.floored:
        by_finish.setdefault(flooring(building, outlines.storey, room, room.id in airy), []).append(room)
    surfaces = []
    for finish, rooms in by_finish.items():
        surfaces += finished(slab(outlines, floor_shape(rooms, building.cell)), finishes.PLASTER, top=finish)
    if edged:
        edge = outlines.footprint.difference(floor_shape(outlines.floored, building.cell))
        trims = Counter(dressing(building, room).trim for room in outlines.floored)
        surfaces += finished(
            slab(outlines, edge), max(trims, key=trims.__getitem__, default=finishes.FREESTONE)
        )
    return part(f"floor-{outlines.storey.level}", surfaces)


def deck(outlines: Outlines, below: Outlines) -> Solid:
    """A flat roof, level with a storey's floor, over the part of the storey below that it does not cover."""
    return slab(outlines, shapely.difference(below.roofed, outlines.footprint))


def _open_to_the_weather(storey: Storey) -> set[str]:
    """The ids of the rooms, such as porticoes, that have no wall between them and the open air."""
    ways = (way for way in storey.openings if way.kind == "open" or storey.is_colonnade(way))
    pairs = ([*map(storey.room_at.get, pair)] for way in ways for pair in way.span.flanks())
    return {room.id for pair in pairs if not all(r and r.roofed for r in pair) for room in pair if room}
