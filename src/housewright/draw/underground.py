"""The shapes of the earth round a cellar, of its light wells and of its vaults, for plans and maps alike."""

from collections.abc import Iterator
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import HAIR_M, Line
from housewright.draw.contours import contour_pieces
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, outset, united
from housewright.solids.ground.light_wells import PIT_M, LightWell, light_wells

CELLAR_CUT_M = 1.0  # above a cellar's floor. Ground that is lower than this is in the open air
ONE_CONTOUR_M = 1e5  # an interval so great that no ground has a second contour
FORECOURT_M = 1.2  # that is dug out before a door in a hillside
BAR_M = 0.1  # from one bar of a grating to the next
BAY_M = 3.0  # the side of a bay of vaulting, about


def earth(building: Building, storey: Storey, box: Box) -> BaseGeometry:
    """The part of a box that is solid at a cellar's level. On a slope, that leaves the open ground downhill.

    It runs on under the cellar itself, which is drawn over it.
    """
    whole, ground, cell = shapely.box(*box), building.ground, building.cell
    cut = storey.elevation + CELLAR_CUT_M
    if ground is None:
        buried: list[BaseGeometry] = [whole] if cut <= 0 else []
    else:
        brink = shapely.MultiLineString(list(contour_pieces(ground, cell, box, cut, ONE_CONTOUR_M)))
        parts = shapely.polygonize([shapely.union_all([brink, whole.exterior], grid_size=1e-4 * cell)]).geoms
        spots = ((part, part.representative_point()) for part in parts)
        buried = [part for part, spot in spots if ground.at(spot.x / cell, spot.y / cell) >= cut]
    ways = [(gap, side) for gap in shell_of(building, storey).apertures for side in gap.outside]
    dug = united(
        reveal.part((-FORECOURT_M / 3, reveal.width + FORECOURT_M / 3), (0, FORECOURT_M))
        for reveal in (gap.seen_from(side) for gap, side in ways if gap.opening.passable)
    )
    return (shapely.union_all([*buried, house_above(building)]) - dug) & whole


def house_above(building: Building) -> BaseGeometry:
    """The ground storey's rooms and yards, out to the faces of its walls."""
    storey = building.over(GROUND_LEVEL - 1)
    shapes = shell_of(building, storey).shapes
    return shapes.mass | shapes.floor(storey.rooms)


def undercroft_walls(building: Building, solid: BaseGeometry) -> BaseGeometry:
    """The walls that hold up the earth under the house, where a cellar's level is in the open air beside it."""
    house, thickness = house_above(building), sum(Thickness.of(building))
    exposed = outset(house, thickness / 2) - outset(solid, HAIR_M)
    return (house - outset(house, -thickness)) & outset(exposed, thickness + HAIR_M) & solid


def window_pits(building: Building, storey: Storey, solid: BaseGeometry) -> list[tuple[Strip, Strip]]:
    """The recess in the earth outside each of a cellar's windows that has earth before it, and that with its lining.

    A window that has no light well gets a shallow one where the ground is under its sill, but over the cut.
    """
    wells = {
        well.window: (well.pit, well.lined) for well in light_wells(building) if well.level == storey.level
    }
    for gap in shell_of(building, storey).apertures:
        for reveal in map(gap.seen_from, gap.outside if gap.opening.is_window else ()):
            pit = reveal.part((0, reveal.width), (0, PIT_M[0]))
            if solid.intersects(shapely.Point(pit.middle)):
                wells.setdefault(gap.opening, (pit, pit))
    return list(wells.values())


def grating_bars(well: LightWell) -> list[Line]:
    pit, count = well.pit, max(2, round(well.pit.width / BAR_M))
    return [
        [pit.at(at, 0), pit.at(at, -pit.depth)] for at in (pit.width * bar / count for bar in range(1, count))
    ]


def vault_bays(building: Building, storey: Storey) -> Iterator[Box]:
    """Yields the bays, each nearly square, into which a storey's vaulted rooms are divided."""
    for rect in (rect for room in storey.rooms if room.vaulted for rect in room.rects):
        if min(rect.w, rect.h) > 1:
            side = min(rect.w, rect.h, max(2, BAY_M / building.cell))
            columns, rows = (max(1, round(cells / side)) for cells in (rect.w, rect.h))
            box = Box.of(rect, building.cell)
            width, depth = box.size
            for column, row in product(range(columns), range(rows)):
                west, north = box.x0 + width * column / columns, box.y0 + depth * row / rows
                yield Box(west, north, west + width / columns, north + depth / rows)


def diagonals(box: Box) -> list[Line]:
    corners = box.corners()
    return [corners[::2], corners[1::2]]
