"""The land as one sheet, in tiles. Streets, gardens and fields are cut into it, so that none flickers."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bodies import skin
from housewright.mesh.carving import areas_in
from housewright.mesh.ground.terrain import edges_of, hung, laid_on, upward
from housewright.mesh.scene import LEAST_AREA_M2, Drape, Mesh, Node, Surface, areas_of, in_space, sizeable
from housewright.mesh.town.covers import EARTH, LandCover, Scenery, covers_of
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Town
from housewright.rectangles.uneven import Floats

DEPTH_M = 4.0  # of the earth, under the lowest ground or the water
GRID_M = 0.001  # on which outlines are cut


def land(town: Town, surface: LandSurface, scenery: Scenery, built: list[BaseGeometry]) -> Iterator[Node]:
    """It is open under what is `built`, so that no hill comes through a floor."""
    covers = [*(LandCover(shape, None) for shape in built), *covers_of(town, scenery)]
    tree = shapely.STRtree([cover.shape for cover in covers])
    rim = shapely.box(*surface.bounds).boundary
    shore = Polygon(town.water.outline).boundary if town.water else LineString()
    for number, (box, facets) in enumerate(surface.tiles(), 1):
        free: BaseGeometry = shapely.box(*box)
        laid = []
        for cover in (covers[index] for index in np.sort(tree.query(free, "intersects"))):
            if cover.finish:
                laid.append(cover._replace(shape=shapely.intersection(cover.shape, free, grid_size=GRID_M)))
            free = areas_in(shapely.difference(free, cover.shape, grid_size=GRID_M))
        turf, owners = _cut(facets, [areas_in(cover.shape) for cover in laid])
        if not len(turf):
            continue
        edges = edges_of(turf)
        banks = [
            Surface(finish, sizeable(in_space(hung(_along(edges, line), base_of(town, surface)))))
            for finish, line in ((EARTH, rim), (finishes.DRESSED_STONE, shore))
        ]
        name = f"land-{number}"
        mesh = Mesh(name, Mesh.of(name, banks).surfaces, drapes=tuple(_drapes(surface, turf, laid, owners)))
        if mesh.all_surfaces:
            yield Node(name, mesh, (skin(name, mesh),))


def base_of(town: Town, surface: LandSurface) -> float:
    """Where the sides of the land and of the water end."""
    return min(surface.lowest, town.water.level if town.water else surface.lowest) - DEPTH_M


def _cut(facets: Floats, shapes: list[BaseGeometry]) -> tuple[Floats, NDArray[np.intp]]:
    """The parts of some triangles that lie in each shape, and the shape that each is of."""
    parts, covers = shapely.get_parts(shapes, return_index=True)
    plans = np.asarray(shapely.polygons(facets[:, :, :2]))
    part, facet = shapely.STRtree(plans).query(parts, "intersects")
    shapely.prepare(parts)
    whole = shapely.covers(parts[part], plans[facet])
    overlaps = shapely.intersection(parts[part[~whole]], plans[facet[~whole]])
    pieces, pair = laid_on(facets[facet[~whole]], overlaps)
    turf = np.concatenate([facets[facet[whole]], upward(pieces)])
    return turf, covers[np.concatenate([part[whole], part[~whole][pair]])]


def _along(edges: Floats, line: BaseGeometry) -> Floats:
    """The edges that lie on a line."""
    shapely.prepare(line)
    for share in (0.5, 0, 1):
        points = edges[:, 0, :2] * share + edges[:, 1, :2] * (1 - share)
        edges = edges[shapely.dwithin(line, shapely.points(points), 2 * GRID_M)]
    return edges


def _drapes(
    surface: LandSurface, turf: Floats, covers: list[LandCover], owners: NDArray[np.intp]
) -> Iterator[Drape]:
    """One for each finish."""
    triangles, grains = in_space(turf), np.array([cover.grain for cover in covers])[owners]
    normals = surface.normals(triangles[:, :, ::2].astype(np.float64))
    seen = areas_of(triangles) > LEAST_AREA_M2
    for finish in dict.fromkeys(cover.finish for cover in covers):
        kept = seen & np.array([cover.finish == finish for cover in covers])[owners]
        if finish and kept.any():
            yield Drape(Surface(finish, triangles[kept]), normals[kept], grains[kept])
