"""A storey's floor, with its edge on the outside of the building, and the joists that show under a floor."""

from collections.abc import Iterator
from statistics import mode

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bars import TOP, Bars, Interval, Plane, centred
from housewright.mesh.carving import Solid, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls import dressings
from housewright.mesh.walls.galleries import is_balustraded
from housewright.model.building import Building
from housewright.model.flooring import airy_rooms, floor_of, floor_under, indoor_floor
from housewright.model.geometry import Rect
from housewright.model.heights import SLAB_M, ceiling_of
from housewright.model.storey import Room, Storey
from housewright.model.style import style_of
from housewright.solids.boxes import outset, rects_shape
from housewright.solids.columns.sizes import SPRINGING_M
from housewright.solids.outlines import Outlines

JOIST_M = (0.15, 0.137)  # its width and its depth
BEAM_M = (0.22, 0.31)
LOWEST_CEILING_M, LOWEST_CELLAR_M = 2.5, 2.25  # that have headroom for joists
CROSSING_M = 0.03  # by which beams that may cross differ in depth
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
    surfaces, below = [], building.under(storey.level)
    underside = finishes.BOARDING if below.below_ground and below.rooms else finishes.PLASTER
    for finish, rooms in by_finish.items():
        surfaces += finished(slab(outlines, outlines.floor(rooms)), underside, top=finish)
    if voids := [room for room in storey.rooms if room.void]:  # this is in the walls, and under the rails
        surfaces += finished(slab(outlines, outlines.floor(voids)), finishes.PLASTER, top=finishes.JOINERY)
    if not storey.on_ground:
        edge = outlines.footprint.difference(outlines.floor([*outlines.floored, *voids]))
        trims = [dressings.dressing(building, room).trim for room in outlines.floored if room.indoors]
        usual = finishes.footings(building) if storey.below_ground else mode(trims or [finishes.FREESTONE])
        sides, top = (finishes.PLASTER, finishes.FLOORBOARDS) if storey.attic else (usual, None)
        surfaces += finished(slab(outlines, edge), sides, top)
    return part(f"floor-{storey.level}", surfaces)


def joists(below: Outlines, above: Outlines | None) -> Iterator[Node]:
    """A joist over each row of cells, across the room's shorter way, but for those that would cross a stair.

    In a cellar those stop at the stair, and a row of posts carries a beam the other way.
    A beam over a gallery's rail takes the ends of joists.
    """
    building, storey = below.building, below.storey
    bars, cell, height = Bars(), building.cell, ceiling_of(storey)
    lowest = LOWEST_CELLAR_M if storey.below_ground else LOWEST_CEILING_M
    if height < lowest or storey.attic or not dressings.has_ornament(building):
        return
    rising, floor = building.stairs_up(storey.level), storey.elevation
    stairs = rects_shape((Rect(*place, 1, 1) for stair in rising for place in stair.path), cell)
    flights = outset(rects_shape((rect for stair in rising for rect in stair.rects), cell), SHORT_M)
    avoided = None if storey.below_ground else stairs
    for room in (room for room in storey.rooms if _has_joists(building, storey, room)):
        ceiling = outset(below.floor([room]), -SHORT_M)
        if above and storey.below_ground:
            ceiling = (ceiling & above.footprint) - flights
        elif above and above.storey.void_cells:
            ceiling -= above.floor(upper for upper in above.storey.rooms if upper.void)
        bounds = Rect.enclosing(room.rects)
        way = 1 if bounds.w <= bounds.h else -1  # east to west, or transposed
        rows = sorted({place[::way][1] + 0.5 for place in room.cells()})
        posts = (post.at for post in storey.columns if storey.below_ground)
        under = (at for at in posts if shapely.contains_xy(ceiling, at[0] * cell, at[1] * cell))
        carried = sorted({at[::way][0] for at in under})
        beam = BEAM_M[0], min(BEAM_M[1], height - SPRINGING_M)
        for lines, across, (width, depth) in ((rows, way, JOIST_M), (carried, -way, beam)):
            for line, along in _spans(ceiling, avoided, [line * cell for line in lines], across):
                bars.plane = Plane(0, floor, line, 1, 0) if across > 0 else Plane(line, floor, 0, 0, 1)
                bars.bar(finishes.TIMBER, along, (height - depth, height), centred(width), TOP)
    _rail_beams(bars, below)
    yield from part(f"joists-{storey.level + 1}", bars.surfaces())


def _has_joists(building: Building, storey: Storey, room: Room) -> bool:
    if not room.covered or not room.rects or room.vaulted:
        return False
    beamed = style_of(building.brief).floors.beams
    return storey.below_ground or indoor_floor(building, *floor_under(building, storey, room)) in beamed


def _rail_beams(bars: Bars, outlines: Outlines) -> None:
    """Adds a beam under the ceiling over each rail at the edge of a void."""
    height = ceiling_of(outlines.storey)
    for hole in filter(is_balustraded, outlines.shell.apertures):
        if any(face.room and face.room.void for face in hole.faces):
            x, y = hole.strip.at(0, -hole.strip.depth / 2)
            bars.plane = Plane(x, outlines.storey.elevation, y, *hole.strip.along)
            along = -SHORT_M, hole.strip.width + SHORT_M
            depth = BEAM_M[1] - CROSSING_M * (1 + hole.opening.span.horizontal)
            bars.bar(finishes.TIMBER, along, (height - depth, height), centred(BEAM_M[0]), TOP)


def _spans(
    ceiling: BaseGeometry, stairs: BaseGeometry | None, lines: list[float], way: int
) -> Iterator[tuple[float, Interval]]:
    """Where some lines that run east, or with a way of -1 south, cross a ceiling without meeting any stairs."""
    if ceiling.is_empty or not lines:
        return
    bounds = ceiling.bounds
    near, far = bounds[way < 0] - 1, bounds[2 + (way < 0)] + 1
    whole = shapely.linestrings([[(near, line)[::way], (far, line)[::way]] for line in lines])
    pieces, which = shapely.get_parts(shapely.intersection(whole, ceiling), return_index=True)
    kept = (shapely.length(pieces) > JOIST_M[0]) & ~shapely.intersects(stairs, pieces)
    for box, index in zip(shapely.bounds(pieces[kept]).tolist(), which[kept].tolist(), strict=True):
        yield lines[index], (box[way < 0], box[2 + (way < 0)])
