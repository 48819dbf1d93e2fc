"""Repairs what snapping a footprint to the grid breaks: narrow necks, the walls round yards, and clean corners.

In each function `built` is the mask of the building's cells, which is changed in place, and `cover` is the share of
each cell that the true outline covers.
"""

import heapq
import math

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from shapely.geometry.base import BaseGeometry

from housewright.model.geometry import Cell, Rect, neighbours, regions
from housewright.readers.footprint.raster import Floats, Mask, coverage

MIN_YARD_M = 2.0  # the side of the clear square that a hole needs to be a yard

# The cost of building a neck through a cell.
EMPTY_CELL_COST = 2
FULL_CELL_DISCOUNT = 1.9  # times the square root of the share of the cell that the outline covers


def cells_in(mask: Mask) -> list[Cell]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def grown(mask: Mask) -> Mask:
    """The mask with the eight cells round each true cell made true too. The grid's edge must be empty."""
    wide = mask | np.roll(mask, 1, axis=1) | np.roll(mask, -1, axis=1)
    return wide | np.roll(wide, 1, axis=0) | np.roll(wide, -1, axis=0)


def enclose_yards(built: Mask, shape: BaseGeometry, cell: float) -> None:
    """Builds a wing of one cell wherever a yard's wall was too thin to snap to any."""
    rings = [ring for part in shapely.get_parts(shape) for ring in part.interiors]
    yards = [yard for yard in map(shapely.Polygon, rings) if yard.area * cell**2 >= MIN_YARD_M**2]
    if yards:
        depth, width = built.shape
        open_air = (coverage(shapely.MultiPolygon(yards), (width, depth)) > 0.5) & ~built
        built |= grown(open_air) & ~open_air


def join_necks(built: Mask, cover: Floats, shape: BaseGeometry) -> None:
    """Joins the regions of one building along its necks, by Dijkstra's search through the fullest cells."""
    first, *others = regions(cells_in(built))
    if not others:
        return
    passable = cover > 0
    # A neck may be thin enough to slip between the scan lines.
    x, y = shapely.get_coordinates(shapely.segmentize(shape, 0.5)).astype(int).T
    passable[y, x] = True
    passable = grown(passable)
    apart = {cell: region for region in others for cell in region}
    reached: dict[Cell, Cell] = {cell: cell for cell in first}
    frontier = [(0.0, cell) for cell in sorted(first)]
    while frontier:
        cost, here = heapq.heappop(frontier)
        for there in neighbours(here):
            if there in reached or not passable[there[::-1]]:
                continue
            if there not in apart:
                reached[there] = here
                discount = math.sqrt(max(cover[there[::-1]], 0)) * FULL_CELL_DISCOUNT
                heapq.heappush(frontier, (cost + EMPTY_CELL_COST - discount, there))
                continue
            step = here
            while not built[step[::-1]]:
                built[step[::-1]] = True
                step = reached[step]
            for cell in apart[there]:
                reached[cell] = cell
                heapq.heappush(frontier, (0.0, cell))


def widen_pinches(built: Mask, cover: Floats) -> None:
    """Where two cells touch only at a corner, builds on the fuller of the two cells between them."""

    def pinched(grid: Mask) -> Mask:
        north_west, north_east, south_west = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1]
        found: Mask = (north_west == grid[1:, 1:]) & (north_east == south_west) & (north_west != north_east)
        return found

    while pinches := cells_in(pinched(built)):
        for x, y in pinches:
            block = np.s_[y : y + 2, x : x + 2]
            if pinched(built[block]).any():
                built[block].flat[np.argmax(np.where(built[block], -np.inf, cover[block]))] = True


def fill_small_holes(built: Mask, cell: float) -> None:
    """Builds over each hole that has no room for a yard."""
    side = math.ceil(MIN_YARD_M / cell - 1e-6)
    # Ground with a clear line to the grid's edge is outside, which leaves few cells to search.
    hemmed = ~built
    for quarter in range(4):
        hemmed &= np.rot90(np.logical_or.accumulate(np.rot90(built, quarter)), -quarter)
    for region in regions(cells_in(hemmed)):
        if any(near not in region and not built[near[::-1]] for own in region for near in neighbours(own)):
            continue
        box = Rect.around(region)
        xs, ys = np.array(list(region)).T
        hole = np.zeros((box.h, box.w), dtype=bool)
        hole[ys - box.y, xs - box.x] = True
        if min(hole.shape) >= side:
            for axis in (0, 1):
                hole = np.asarray(sliding_window_view(hole, side, axis=axis).all(axis=-1))
            if hole.any():
                continue
        built[ys, xs] = True
