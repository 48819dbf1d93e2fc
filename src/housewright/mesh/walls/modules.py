"""What a kit's modules bring to the 3D model: the user's own models in place of walls, and open galleries.

A model is stretched to its module's cells, and its walls to the thickness of the others. The generated wall stays
as a lining round each opening and as the filling of each spare exit, and the model is cut away there.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, prism
from housewright.mesh.clipping import Bounds, Points, outside
from housewright.mesh.roofs.roof_solids import COPING_M
from housewright.mesh.scene import Mesh, Node, Surface, Triangles, finished
from housewright.mesh.walls import galleries
from housewright.mesh.walls.galleries import HAIR_M
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heights import ceiling_level
from housewright.model.kit import Module, Placed
from housewright.model.openings import DOOR_HEAD_M
from housewright.model.slopes import PARAPET_M
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.readers.models import Model, read_model
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.exits import exit_of, modules_of

LINING_M = 0.12  # of generated wall round an opening
CLEARING_M = 0.6  # to each side of an opening, in which nothing of a model is left
EAVES_M = 0.3  # of a roof's model, past the walls
PLINTH_M = 0.3  # between the floor and an undercroft module
FAR_M = 1000.0

Zone = tuple[Box, float, float]  # a plan, a bottom and a top


def hollows(building: Building, storey: Storey) -> Solid:
    """The space in which no wall is to be generated."""
    found, heights = [], (storey.elevation, ceiling_level(storey))
    for placed, module in _modules(building, storey, "room"):
        if module.model:
            space = prism(_plan(building, storey, placed.rect), *heights)
            found += cut(space, [block(*zone) for zone in _linings(building, storey, placed)])
        elif module.railed:
            found += prism(galleries.open_sides(building, storey, placed), *heights)
    return found


def cellars(building: Building, storey: Storey) -> Solid:
    """The space in which no undercroft is to be generated."""
    found = []
    for placed, module in _modules(building, storey, "undercroft"):
        found += prism(_plan(building, storey, placed.rect), *_depths(storey, module))
    return found


def models(building: Building, storey: Storey) -> Iterator[Node]:
    """Yields the models of a storey's modules, and of the roofs and undercrofts that go with them."""
    read = cache(read_model)
    laid: Solid = []  # undercrofts, which overlap by a hair where they meet
    kinds = ("room", "roof", "undercroft")
    entries = [(kind, *entry) for kind in kinds for entry in _modules(building, storey, kind)]
    for number, (kind, placed, module) in enumerate(entries, 1):
        room = storey.room_at[placed.rect[:2]]
        cladding = finishes.cladding(building, replace(room, cladding=placed.cladding or room.cladding))
        surfaces = []
        if module.model:
            known = finishes.by_name()  # a material that is not one of ours is the cladding
            pieces = _fitted(building, kind, placed, module, read(Path(module.model)))
            surfaces = [Surface(known.get(material, cladding), triangles) for material, triangles in pieces]
        elif kind == "undercroft":
            cellar = cut(prism(_plan(building, storey, placed.rect), *_depths(storey, module)), laid)
            laid += cellar
            surfaces = finished(cellar, cladding)
        elif module.railed:
            surfaces = galleries.railings(building, storey, placed, cladding)
        name = f"module-{storey.level}-{number}"
        if (mesh := Mesh.of(name, surfaces)).surfaces:
            yield Node(name, mesh, extras={"module": placed.module, "room": placed.room, "part": kind})


def _modules(building: Building, storey: Storey, kind: str) -> Iterator[tuple[Placed, Module]]:
    """Yields a storey's modules of one kind, without any that an edit has left with no entry or no room."""
    for placed, module in modules_of(building, kind):
        room = storey.room_at.get(placed.rect[:2])
        if placed.level == storey.level and room and room.rects == (placed.rect,):
            yield placed, module


def _depths(storey: Storey, module: Module) -> tuple[float, float]:
    return storey.elevation - PLINTH_M - module.height, storey.elevation - PLINTH_M


def _others(building: Building, storey: Storey, rect: Rect) -> Iterator[Box]:
    """What the rooms round a module take, with their walls, up to its own grid lines."""
    own, outward = Box.of(rect, building.cell).widened(HAIR_M), Thickness.of(building).outward
    for other in (each for room in storey.rooms for each in room.rects):
        if other != rect and other.overlap(rect.grown(1)):
            x0, y0, x1, y1 = Box.of(other, building.cell).widened(outward)
            west, east = Box(x0, y0, min(x1, own.x0), y1), Box(max(x0, own.x1), y0, x1, y1)
            north, south = Box(x0, y0, x1, min(y1, own.y0)), Box(x0, max(y0, own.y1), x1, y1)
            yield from (box for box in (west, east, north, south) if min(box.size) > 0)


def _plan(building: Building, storey: Storey, rect: Rect) -> BaseGeometry:
    """A module's cells, and the outer walls that are its alone."""
    whole = shapely.box(*Box.of(rect, building.cell).widened(Thickness.of(building).outward))
    return whole.difference(shapely.union_all([shapely.box(*box) for box in _others(building, storey, rect)]))


def _linings(building: Building, storey: Storey, placed: Placed) -> Iterator[Zone]:
    floor, cells = storey.elevation, set(placed.rect.cells())
    for hole in shell_of(building, storey).apertures:
        if not cells.isdisjoint(hole.opening.span.beside()):
            box = Box.around(hole.strip.grown(LINING_M, CLEARING_M).corners())
            yield box, floor + hole.sill - LINING_M, floor + hole.head + LINING_M
    for span in (exit_of(placed, exit).span for exit in placed.spare):
        box = Box.along(span, building.cell).thickened(span.sides[0], CLEARING_M)
        yield box, floor - LINING_M, floor + DOOR_HEAD_M + LINING_M


def _fitted(
    building: Building, kind: str, placed: Placed, module: Module, model: Model
) -> Iterator[tuple[str, Triangles]]:
    """Yields the material and the triangles of each piece of a module's model, set in its place and cut to fit."""
    storey = building.storey(placed.level)
    inward, outward = Thickness.of(building)
    box, sky = Box.of(placed.rect, building.cell), (-FAR_M, FAR_M)
    margins: tuple[float, float | None]
    if kind == "roof":
        base = storey.elevation + storey.height + PARAPET_M + COPING_M[0]
        heights, margins = (base, base + module.height), (outward + EAVES_M, None)
        higher = (room for each in building.storeys if each.level > storey.level for room in each.rooms)
        zones = [(Box.of(r, building.cell).widened(outward), *sky) for room in higher for r in room.rects]
    else:
        heights = (storey.elevation, ceiling_level(storey)) if kind == "room" else _depths(storey, module)
        margins = outward, inward
        zones = [(other, *sky) for other in _others(building, storey, placed.rect)]
    if kind == "room":
        stairs = building.stairs_at(storey.level)
        zones += [(Box.of(r, building.cell).widened(-inward - HAIR_M), *sky) for s in stairs for r in s.rects]
        zones += _linings(building, storey, placed)
        zones.append((box.widened(FAR_M), -FAR_M, storey.elevation + HAIR_M))
    bounds: list[Bounds] = [((x0, low, y0), (x1, high, y1)) for (x0, y0, x1, y1), low, high in zones]
    for piece in model.pieces:
        points = _set_down(piece.triangles, model, module.wall, placed, box, heights, margins)
        name = piece.material.lower().partition(".")[0]  # Blender numbers its copies, as in timber.001
        yield name, outside(points, bounds)


def _set_down(
    points: Triangles,
    model: Model,
    wall: float,
    placed: Placed,
    box: Box,
    heights: tuple[float, float],
    margins: tuple[float, float | None],
) -> Points:
    """Mirrored, turned and stretched. Its walls come to reach by the margins out of a box and into it."""
    least, greatest = model.bounds
    x, y, z = np.moveaxis(points.astype(np.float64) - (least + greatest) / 2, 2, 0)
    width, height, length = (greatest - least) / 2
    if placed.mirrored:  # the corners are then reversed, so that each face still looks outward
        x, y, z = -x[:, ::-1], y[:, ::-1], z[:, ::-1]
    for _ in range(placed.turns):
        x, z, width, length = -z, x, length, width
    outward, inward = margins

    def stretched(along: Points, half: float, start: float, end: float) -> Points:
        knots = [(-half, start - outward), (half, end + outward)]
        if inward is not None and wall < half:
            knots[1:1] = [(wall - half, start + inward), (half - wall, end - inward)]
        before, after = zip(*knots, strict=True)
        return np.asarray(np.interp(along, before, after))

    x, z = stretched(x, width, box.x0, box.x1), stretched(z, length, box.y0, box.y1)
    return np.stack([x, np.interp(y, (-height, height), heights), z], axis=2)
