"""A building as a light shell: what is seen from outside, as one mesh, with a rough collider.

Its closed rooms have no floors and no inner faces. Each opening in their walls is a recess, with a flat panel in it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bars import Bars, Plane, centred
from housewright.mesh.bodies import EARTH_M, outside_hulls, skin
from housewright.mesh.carcass import Carcass, carcasses, fittings_and_roofs
from housewright.mesh.carving import Solid, block, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.ground import foundations
from housewright.mesh.ground.pits import well_spaces
from housewright.mesh.rooms import floors
from housewright.mesh.scene import Mesh, Node, Surface, finished, normals_of, triangles_of
from housewright.mesh.walls import dressings, modules, wall_solids, windows
from housewright.mesh.walls.doors import STRAP_M
from housewright.mesh.walls.facades import chords_of
from housewright.mesh.walls.trim import RECESS_M, trim
from housewright.model.building import Building
from housewright.model.flooring import airy_rooms
from housewright.model.heights import SLAB_M
from housewright.model.storey import Room, Storey
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.boxes import Box
from housewright.solids.columns.sizes import pillars
from housewright.solids.ground.light_wells import light_wells
from housewright.solids.ground.outside_steps import lowest_ground
from housewright.solids.outlines import Outlines

HAIR_M = 0.002
LAYER_M = 0.015  # between a panel and what lies on it, which a depth buffer tells apart from afar
# These are small or seen from far below, so they go without relief, which spares a third of each vertex.
SMOOTH = {"freestone", "marble", "shutters", "dressed-stone", "plaster"}


def exterior(building: Building) -> Node:
    """Its children are its columns, which share their meshes, and its body."""
    storeys = carcasses(building, _outer_walls)
    fittings, roofs = fittings_and_roofs(building, storeys, light=True)
    parts = [node for nodes in (*fittings, *roofs) for node in nodes]
    pits, surfaces = [carcass.pit for carcass in storeys if carcass.pit], list[Surface]()
    for carcass in storeys:
        outlines, storey = carcass.outlines, carcass.outlines.storey
        closed = _closed(storey)
        surfaces += _panels(outlines.shell, closed)
        if storey.attic:  # its walls are inside the roof
            continue
        own = [*_faces(carcass, outlines.floor(closed)), *trim(outlines.shell, flat=True)]
        seen = [room for room in outlines.floored if room not in closed]
        own += _surfaces_of(floors.floor(outlines._replace(floored=seen, hole=shapely.Polygon())))
        surfaces += _over_ground(building, own) if storey.below_ground else own
        parts += modules.models(building, storey)
        if storey.on_ground:
            surfaces += _from_above(foundations.footing(outlines, pits))
    for pit in pits:  # a hatch is shut
        floor = pit.above.storey.elevation
        surfaces += finished(prism(pit.kerbs & pit.above.hole, floor - SLAB_M, floor), finishes.BOARDING)
    columns = [node for node in parts if node.name.startswith("column")]
    lid_names = {f"roof-{pit.above.storey.level}" for pit in pits}
    lids = [node for node in parts if node.name in lid_names]
    surfaces += _over_ground(building, _surfaces_of(lids))
    surfaces += _surfaces_of(node for node in parts if node not in (*columns, *lids))
    columns = [replace(node, mesh=_smoothed("column", node.mesh.surfaces)) for node in columns if node.mesh]
    solid = [piece for carcass in storeys for piece in _obstacles(building, carcass)]
    solid += well_spaces(building)
    hull = Mesh.of("hull", [Surface(finishes.WALL_TOP, triangles_of(solid))])
    chords = tuple(chord for carcass in storeys for chord in chords_of(carcass.outlines.shell))
    return Node(
        "shell", replace(_smoothed("shell", surfaces), chords=chords), (*columns, skin("shell", hull))
    )


def _surfaces_of(nodes: Iterable[Node]) -> list[Surface]:
    return [lot for node in nodes if node.mesh for lot in node.mesh.surfaces]


def _over_ground(building: Building, surfaces: Iterable[Surface]) -> Iterator[Surface]:
    """Less the triangles that are wholly buried, other than those in a light well."""
    wells = light_wells(building)
    for finish, triangles in (lot for lot in surfaces if len(lot.triangles)):
        plans = np.asarray(shapely.convex_hull(shapely.multipoints(triangles[:, :, ::2])))
        lowest = np.array([lowest_ground(building, Box(*box)) for box in shapely.bounds(plans).tolist()])
        for well in wells:
            lowest[shapely.dwithin(shapely.Polygon(well.pit.corners()), plans, HAIR_M)] = well.bed
        yield Surface(finish, triangles[triangles[:, :, 1].max(axis=1) > lowest + LAYER_M])


def _from_above(nodes: Iterable[Node]) -> Iterator[Surface]:
    for finish, triangles in _surfaces_of(nodes):
        yield Surface(finish, triangles[normals_of(triangles)[:, 1] > -1])


def _smoothed(name: str, surfaces: Iterable[Surface]) -> Mesh:
    """A mesh of some surfaces, in which the `SMOOTH` finishes have no relief."""
    lots = (Surface(f._replace(smooth=True) if f.name in SMOOTH else f, lot) for f, lot in surfaces)
    return Mesh.of(name, lots)


def _closed(storey: Storey) -> list[Room]:
    airy = airy_rooms(storey)
    return [room for room in storey.rooms if room.indoors and room.id not in airy]


def _outer_walls(outlines: Outlines) -> Solid:
    """A storey's walls, only as far in as the grid lines of the closed rooms."""
    closed = _closed(outlines.storey)
    outer = shapely.set_precision(outlines.walls.difference(outlines.floor(closed)), HAIR_M / 20)
    seen = [
        hole for hole in outlines.shell.apertures if not (hole.opening.secret or all(_shut_in(hole, closed)))
    ]
    return wall_solids.pierced_walls(outlines._replace(walls=outer.simplify(0)), seen)


def _shut_in(hole: Aperture, closed: list[Room]) -> list[bool]:
    """Whether each of its two sides is a closed room."""
    return [face.room in closed for face in hole.faces]


def _faces(carcass: Carcass, indoors: BaseGeometry) -> Iterator[Surface]:
    """Less those that face a closed room, and those that a floor lies on or under."""
    storey = carcass.outlines.storey
    shapely.prepare(indoors)
    for cladding, pieces in wall_solids.by_cladding(carcass.outlines.shell, carcass.walls):
        triangles = triangles_of(pieces)
        x, height, y = (triangles.mean(axis=1) + HAIR_M * normals_of(triangles)).T
        between = (storey.elevation < height) & (height < storey.elevation + storey.height - SLAB_M)
        yield Surface(cladding, triangles[between & ~shapely.contains_xy(indoors, x, y)])


def _panels(shell: Shell, closed: list[Room]) -> list[Surface]:
    building, storey, bars = shell.building, shell.storey, Bars(flat=True)
    for hole in shell.apertures:
        opening, shut_in = hole.opening, _shut_in(hole, closed)
        for way, side in enumerate(opening.span.sides):
            if shut_in[way] or opening.secret or not (any(shut_in) or opening.is_shut):
                continue
            strip = hole.seen_from(side)
            (x, y), (east, south) = strip.at(strip.width / 2, -min(RECESS_M, strip.depth / 3)), strip.outward
            bars.plane = Plane(x, storey.elevation + hole.sill, y, south, -east)
            size = strip.width, hole.head - hole.sill
            if opening.is_glazed:
                _window(bars, *size, dressings.dressing(building, hole.faces[1 - way].room).sashes)
            elif opening.has_leaf:
                _door(bars, *size)
            else:
                bars.bar(finishes.GLOOM, centred(size[0]), (0, size[1]), (0, 0))
    return bars.surfaces()


def _window(bars: Bars, width: float, height: float, sashes: Finish) -> None:
    """Its lights, on a ground that shows between them as their frame."""
    bars.bar(sashes, centred(width), (0, height), (0, 0))
    lights, bar = max(round(width / windows.LIGHT_M), 1), windows.MULLION_M / 2
    mullions = np.linspace(bar - width / 2, width / 2 - bar, lights + 1).tolist()
    transoms = [windows.TRANSOM * height] if height >= windows.TRANSOM_FROM_M else []
    for low, high in pairwise((bar, *transoms, height - bar)):
        for left, right in pairwise(mullions):
            bars.bar(finishes.PANE, (left + bar, right - bar), (low + bar, high - bar), (0, LAYER_M))


def _door(bars: Bars, width: float, height: float) -> None:
    bars.bar(finishes.BOARDING, centred(width), (0, height), (0, 0))
    for strap in (0.16 * height, 0.8 * height):
        bars.bar(finishes.IRON, (-0.47 * width, 0.3 * width), (strap, strap + STRAP_M), (0, LAYER_M))


def _obstacles(building: Building, carcass: Carcass) -> Solid:
    """A storey's closed rooms are one block. Porticoes and steps can be walked on."""
    outlines, storey = carcass.outlines, carcass.outlines.storey
    floor, closed = storey.elevation, _closed(storey)
    if pit := carcass.pit:
        lids = (piece for plan, top in pit.lids for piece in prism(plan, floor, top))
        return [*lids, *prism(pit.kerbs, floor, pit.above.storey.elevation)]
    if storey.attic:
        return []
    if len(closed) == len(storey.rooms):
        solid = prism(outlines.mass.simplify(0), floor, floor + storey.height)
    else:
        solid = carcass.walls + prism(outlines.floor(closed), floor, floor + storey.height)
    for centre, diameter, height, _ in pillars(building, storey):
        solid.append(block(Box.about(centre, diameter / 2), floor, floor + height))
    if storey.on_ground and not outlines.footprint.is_empty:
        bottom = min(lowest_ground(building, Box(*outlines.footprint.bounds)), floor) - EARTH_M
        solid += prism(outlines.footprint.simplify(0), bottom, floor)
        solid += (hull for _, hull in outside_hulls(building, storey))
    return solid
