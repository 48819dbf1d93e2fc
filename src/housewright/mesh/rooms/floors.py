"""A storey's floor, with its edge on the outside of the building, and the joists that show under a floor."""

from collections.abc import Iterator
from itertools import groupby
from statistics import mode

from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bars import TOP, Bars, Plane, centred
from housewright.mesh.carving import Solid, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls import dressings
from housewright.model.building import Building, Room, Storey
from housewright.model.flooring import airy_rooms, floor_of, indoor_floor
from housewright.model.geometry import Rect
from housewright.model.heights import SLAB_M, ceiling_of
from housewright.model.style import style_of
from housewright.solids.outlines import Outlines

JOIST_M = (0.15, 0.137)  # its width and its depth
LOWEST_CEILING_M = 2.5  # that has headroom for them
SHORT_M = 0.013  # of the grid line, so that an end is in the wall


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
        trims = [dressings.dressing(building, room).trim for room in outlines.floored]
        surfaces += finished(slab(outlines, edge), mode(trims or [finishes.FREESTONE]))
    return part(f"floor-{storey.level}", surfaces)


def joists(building: Building, storey: Storey) -> Iterator[Node]:
    """A joist over each row of cells, across the room's shorter way, but for those that would cross a stair."""
    bars, cell, height = Bars(), building.cell, ceiling_of(storey)
    if height < LOWEST_CEILING_M or not dressings.has_ornament(building):
        return
    (width, depth), beamed = JOIST_M, style_of(building.brief).floors.beams
    stairs = {place for stair in building.stairs_up(storey.level) for place in stair.path}
    for room in storey.rooms:
        if not room.covered or not room.rects or indoor_floor(building, storey, room) not in beamed:
            continue
        bounds = Rect.enclosing(room.rects)
        way = 1 if bounds.w <= bounds.h else -1  # east to west, or transposed
        places = sorted(place[::-way] for place in set(room.cells()))
        for (row, _), run in groupby(enumerate(places), key=lambda pair: (pair[1][0], pair[1][1] - pair[0])):
            alongs = [place[1] for _, place in run]
            if not stairs.isdisjoint((row, along)[::-way] for along in alongs):
                continue
            line, floor = (row + 0.5) * cell, storey.elevation
            bars.plane = Plane(0, floor, line, 1, 0) if way > 0 else Plane(line, floor, 0, 0, 1)
            across = alongs[0] * cell + SHORT_M, (alongs[-1] + 1) * cell - SHORT_M
            bars.bar(finishes.TIMBER, across, (height - depth, height), centred(width), TOP)
    yield from part(f"joists-{storey.level + 1}", bars.surfaces())
