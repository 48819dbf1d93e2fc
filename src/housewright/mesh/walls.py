"""A storey's walls, from its floor to its ceiling, with their openings and window panes."""

from collections.abc import Iterator

import numpy as np
import shapely

from housewright.mesh import finishes
from housewright.mesh.carving import DECIMALS, Solid, block, cut, prism, united
from housewright.mesh.outlines import Outlines, floor_shape
from housewright.mesh.scene import Node, Surface, finished, part, triangles_of
from housewright.model.building import Building, Storey
from housewright.model.heights import ceiling_of
from housewright.solids.walls import Aperture, apertures, slimness, with_approach

PANE_M = 0.02
ON_FACE_M = 0.001


def real_apertures(building: Building, storey: Storey) -> list[Aperture]:
    """Less any whose sill a hand has put over its head."""
    return [aperture for aperture in apertures(building, storey) if aperture.sill < aperture.head]


def pierced_walls(building: Building, outlines: Outlines, holes: list[Aperture]) -> Solid:
    storey, floor = outlines.storey, outlines.storey.elevation
    cutters = []
    for hole in holes:
        balustraded = hole.opening.kind == "rail" and storey.is_colonnade(hole.opening)
        sill = 0.0 if balustraded else hole.sill
        cutters.append(block(with_approach(building, storey, hole), floor + sill, floor + hole.head))
    return cut(prism(outlines.walls, floor, _ceiling(storey)), cutters)


def walls(building: Building, outlines: Outlines, solid: Solid) -> Iterator[Node]:
    """A face is plastered if it reaches indoors, as a reveal does. Dark tops make a cutaway read."""
    storey, triangles = outlines.storey, triangles_of(solid)
    x, height, y = triangles.transpose(2, 0, 1)
    indoors = floor_shape((room for room in storey.rooms if room.roofed), building.cell)
    shapely.prepare(indoors)
    top = np.all(height > _ceiling(storey) - 10 ** (1 - DECIMALS), axis=1)
    plastered = np.any(shapely.intersects_xy(indoors, x, y), axis=1)
    if storey.columns or any(opening.kind == "open" for opening in storey.openings):
        # An outer face may run on into a room that has no wall on that side.
        faces = outlines.roofed.boundary
        shapely.prepare(faces)
        plastered &= ~shapely.dwithin(faces, shapely.points(x.mean(axis=1), y.mean(axis=1)), ON_FACE_M)
    surfaces = [
        Surface(finishes.MASONRY, triangles[~top & ~plastered]),
        Surface(finishes.PLASTER, triangles[~top & plastered]),
        Surface(finishes.WALL_TOP, triangles[top]),
    ]
    return part(f"walls-{storey.level}", surfaces)


def panes(building: Building, storey: Storey, holes: list[Aperture]) -> Iterator[Node]:
    """Each stands in the middle of its wall."""
    sheets = []
    for opening, box, sill, head in holes:
        if opening.kind == "window":
            side = opening.span.sides[0]
            start = (box.length(side) - PANE_M * slimness(building)) / 2
            sheet = box.strip(side, start, box.length(side) - start)
            sheets.append(block(sheet, storey.elevation + sill, storey.elevation + head))
    return part(f"windows-{storey.level}", finished(united(sheets), finishes.GLASS))


def _ceiling(storey: Storey) -> float:
    return storey.elevation + ceiling_of(storey)
