"""Chooses the cells that a footprint's true outline can hold, so that its walls can be built where they are.

The outline loses only its noise: corners that barely turn, and spurs and slots that the walls would fill. Where the
cells need mending, as at a narrow neck, the outline is widened to hold them.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.boundaries import rings_round
from housewright.model.geometry import Cell, neighbours, regions
from housewright.model.outline import holes
from housewright.model.polylines import Point
from housewright.model.true_shapes import DECIMALS, cells_held
from housewright.model.wall_lines import FARTHEST_CELLS
from housewright.readers.footprint import mending
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.footprint.raster import Mask, coverage, walls_of

NOISE_M = 0.06  # a corner that is nearer than this to the straight way past it is none
THINNEST_M = 0.7  # of a spur or a slot
SURVEYED_M = 0.01  # the same, for a wall that is shared
CORNER_M = 1.0  # of each end of a wall, in which a neighbour does not make it a party wall
THICKEST_M = 0.43  # that the thickest usual wall reaches out from its line, and so a party wall is set back
SNAP_M = 0.15  # a square wall that is so near to a grid line is put on it
SLANT_CELLS = 0.25  # a wall whose ends are farther out of line than this is not square to the grid
LEAST_SHARE = 0.5  # of an outline's area, that its cells must hold
LEAST_PART_CELLS = 4
MAX_CORNERS = 1000

Rings = tuple[tuple[Point, ...], ...]


def is_slanted(shape: BaseGeometry) -> bool:
    """Whether a shape on the grid has a wall that slants, or several short ones that do so together."""
    starts, ends = walls_of(shape.simplify(SLANT_CELLS / 4))
    return bool(np.abs(ends - starts).min(axis=1).max() > SLANT_CELLS)


def rings_of(shape: BaseGeometry) -> Rings:
    """A shape's rings, with the inside on the right as y runs south."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    return tuple(tuple(map(tuple, shapely.get_coordinates(ring).round(DECIMALS).tolist())) for ring in rings)


def shape_within(rings: Rings) -> BaseGeometry:
    return shapely.build_area(shapely.MultiLineString(rings))


def party_walls_of(shape: BaseGeometry, neighbours: BaseGeometry, cell: float) -> BaseGeometry:
    """The sides of a shape that some neighbour stands against, or so near that their walls would meet."""
    if neighbours.is_empty:
        return shapely.MultiLineString()
    starts, ends = walls_of(shape.simplify(SURVEYED_M / cell))
    # The end of a wall is near to the neighbour round its corner, so that does not count.
    lengths = np.linalg.norm(ends - starts, axis=1, keepdims=True)
    trim = (ends - starts) * np.minimum(CORNER_M / cell / lengths, 0.49)
    middles = shapely.linestrings(np.stack([starts + trim, ends - trim], axis=1))
    shared = np.stack([starts, ends], axis=1)[shapely.dwithin(middles, neighbours, THINNEST_M / cell)]
    sides, corners = shapely.MultiLineString(shared.tolist()), shapely.points(starts)
    # A corner may touch a neighbour where no side does. It is then set back by itself.
    is_touching = shapely.dwithin(corners, neighbours, THICKEST_M / cell)
    is_touching &= ~shapely.dwithin(corners, sides, CORNER_M / cell)
    stubs = np.stack([starts, starts + (ends - starts) * SURVEYED_M / cell / lengths], axis=1)[is_touching]
    return shapely.line_merge(shapely.MultiLineString([*shared.tolist(), *stubs.tolist()]), directed=True)


def walled(party_walls: BaseGeometry, thickness: float) -> BaseGeometry:
    """The ground that lies within some thickness of the party walls, or of their ends."""
    return party_walls.buffer(thickness, cap_style="square", join_style="mitre")


def outlined(
    shape: BaseGeometry,
    size: tuple[int, int],
    cell: float,
    party_walls: BaseGeometry,
) -> tuple[set[Cell], Rings] | None:
    """The cells of a shape on a grid and its rings, or None if it is too small, thin or intricate to be followed.

    Its party walls stay where they are, and its cells leave room for their thickness.
    """
    if shapely.get_num_coordinates(shape := shape.simplify(NOISE_M / cell)) > MAX_CORNERS:
        return None
    shape = _snapped(_without_noise(shape, cell), cell, party_walls)
    kept_clear = walled(party_walls, THICKEST_M / cell)
    if (inner := shape - kept_clear).is_empty:
        return None
    held = cells_held(rings_of(inner), cell)
    if not (cells := _mended(held, shape, size, cell)):
        return None
    # The outline keeps within reach of the cells, and holds those that the mending added.
    squares = _squares(cells)
    if not (reach := squares.buffer(FARTHEST_CELLS - 1, quad_segs=1)).covers(shape):
        shape &= reach
    added = {near for each in cells - held for near in (each, *neighbours(each)) if near in cells}
    whole = shape | _squares(added) if added else shape
    parts = (part for part in polygons_in(whole) if (part & squares).area > 0)
    whole = shapely.MultiPolygon([_without_small_holes(part, cell) for part in parts]).simplify(10**-DECIMALS)
    rings = rings_of(whole)
    is_sound = (
        whole.is_valid and len(rings) == len(rings_round(cells)) and len(cells) >= LEAST_SHARE * whole.area
    )
    return (cells, rings) if is_sound and cells <= cells_held(rings_of(whole - kept_clear), cell) else None


def _without_noise(shape: BaseGeometry, cell: float) -> BaseGeometry:
    half = THINNEST_M / 2 / cell
    # Where nothing is too thin this gives back the same corners, as it mitres them.
    for distance in (half, -2 * half, half):
        shape = shape.buffer(distance, join_style="mitre")
    parts = [_without_small_holes(part, cell) for part in polygons_in(shape) if not part.is_empty]
    return shapely.union_all(parts).simplify(NOISE_M / cell / 2)


def _without_small_holes(part: shapely.Polygon, cell: float) -> shapely.Polygon:
    half = 0.99 * mending.MIN_YARD_M / 2 / cell
    yards = [ring for ring in part.interiors if not shapely.Polygon(ring).buffer(-half).is_empty]
    return shapely.Polygon(part.exterior, yards)


def _snapped(shape: BaseGeometry, cell: float, party_walls: BaseGeometry) -> BaseGeometry:
    """The shape with each wall that lies close along a grid line put on that line."""

    def snapped(ring: shapely.LinearRing) -> shapely.LinearRing:
        points = shapely.get_coordinates(ring)[:-1]
        lines, is_free = points.round(), ~shapely.dwithin(party_walls, shapely.points(points), SNAP_M / cell)
        near = (np.abs(points - lines) <= SNAP_M / cell) & np.reshape(is_free, (-1, 1))
        following = np.roll(lines, -1, axis=0)
        along = near & np.roll(near, -1, axis=0) & (lines == following) & (lines != following)[:, ::-1]
        return shapely.LinearRing(np.where(along | np.roll(along, 1, axis=0), lines, points))

    parts = [
        shapely.Polygon(snapped(p.exterior), list(map(snapped, p.interiors))) for p in polygons_in(shape)
    ]
    return whole if (whole := shapely.MultiPolygon(parts)).is_valid else shape


def _mended(held: set[Cell], shape: BaseGeometry, size: tuple[int, int], cell: float) -> set[Cell]:
    """The cells without the stubs and crumbs that no room could use, and joined as the shape is."""
    held = {each for each in held if sum(map(held.__contains__, neighbours(each))) > 1}
    held = {each for part in regions(sorted(held)) if len(part) >= LEAST_PART_CELLS for each in part}
    cells: set[Cell] = set()
    for part in polygons_in(shape):
        cover = coverage(part, size)
        built: Mask = np.zeros_like(cover, dtype=bool)
        for x, y in held:
            built[y, x] = cover[y, x] > 0.5
        if built.any():
            if part.interiors and len(holes(set(mending.cells_in(built)))) < len(part.interiors):
                mending.enclose_yards(built, part, cell)
            mending.join_necks(built, cover, part)
            mending.widen_pinches(built, cover)
            mending.fill_small_holes(built, cell)
            cells.update(mending.cells_in(built))
    return cells


def _squares(cells: set[Cell]) -> BaseGeometry:
    rings = ([step.start for step in (*ring, ring[0])] for ring in rings_round(cells))
    return shapely.build_area(shapely.node(shapely.MultiLineString(list(rings)))).simplify(0)
