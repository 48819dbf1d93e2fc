"""Snaps a footprint's exact outline to the grid: turns it, chooses the cells, and records their place on the map."""

import math
from collections.abc import Iterable

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError, warn
from housewright.model.geometry import Rect, is_connected
from housewright.model.limits import HOME_CELL_M
from housewright.model.outline import refuse_oversized
from housewright.model.polylines import Point
from housewright.model.site import Placement, Site
from housewright.model.true_shapes import DECIMALS, clearance
from housewright.readers.footprint import mending
from housewright.readers.footprint.axis import bearing_of, transformed, turn
from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.outlines import SNAP_M, is_slanted, outlined, party_walls_of
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.footprint.raster import Floats, Mask, best_shift, coverage
from housewright.readers.footprint.tidying import MARGIN, tidied

MIN_PART_M2 = 4.0
TOUCHING_M = 0.05  # parts that come this close are one building
MAX_WALL_CELLS = 100_000
NOTHING = MultiPolygon()
EXACT_FIT = 0.05  # if no cell's cover is further than this from 0 or 1, the cells are not tidied


def site_of(outline: FootprintShape, cell: float, name: str) -> Site:
    """The cells that a footprint half covers, with its `outlined` site if it has a wall that slants."""
    stepped = stepped_site(outline, cell, name)
    if outline.source == "drawing":
        return stepped
    return replace(stepped, outlined=outlined_site(outline.shape, stepped, cell))


def stepped_site(outline: FootprintShape, cell: float, name: str) -> Site:
    _refuse_tiny(outline, cell)
    outline, parts = _parts(outline, name)
    bearing = bearing_of(outline)
    to_grid = turn(bearing) @ np.array(outline.to_metres) / cell
    anchor = np.array(outline.shape.bounds[:2])
    shape = transformed(outline.shape, to_grid, anchor)
    _refuse_huge(outline, shape)

    shift = best_shift(shape)
    shift += MARGIN - np.floor(shape.bounds[:2] + shift)
    width, depth = np.ceil(shape.bounds[2:] + shift).astype(int) + MARGIN + 1
    to_map = np.linalg.inv(to_grid).astype(np.float64)
    origin = anchor - to_map @ shift
    built, cover = np.zeros((depth, width), dtype=bool), np.zeros((depth, width))
    for part in parts:
        _add_part(transformed(part, to_grid, origin), built, cover, cell)
    mending.widen_pinches(built, cover)
    mending.fill_small_holes(built, cell)

    box = Rect.around(mending.cells_in(built))
    refuse_oversized(box.w, box.h)
    cells = frozenset(mending.cells_in(built[box.y :, box.x :]))
    return Site((box.w, box.h), cells, _placement(outline, origin + to_map @ (box.x, box.y), to_map, bearing))


def outlined_site(
    shape: BaseGeometry, stepped: Site, cell: float, neighbours: BaseGeometry = NOTHING
) -> Site | None:
    """The site that follows a shape's true outline, on a grid that is turned as that of its stepped site is.

    The shapes are in the map's coordinates. It is None if the stepped site does as well, or is all that can be had.
    """
    assert stepped.placement
    to_map = np.array([stepped.placement.x_step, stepped.placement.y_step]).T
    to_grid, origin = np.linalg.inv(to_map).astype(np.float64), np.array(stepped.placement.origin)
    own = shapely.union_all(shapely.make_valid(shapely.get_parts(transformed(shape, to_grid, origin))))
    if cell < HOME_CELL_M[0] or not (own := MultiPolygon(polygons_in(own))):
        return None
    shared = party_walls_of(own, transformed(neighbours, to_grid, origin), cell)
    if shared.is_empty and not is_slanted(own):
        return None
    shift = best_shift(own, slack=max(0.5 - clearance(cell), SNAP_M / cell))
    shift += MARGIN - np.floor(own.bounds[:2] + shift)
    width, depth = np.ceil(own.bounds[2:] + shift).astype(int) + MARGIN + 1
    origin = origin - to_map @ shift
    own, shared = (transformed(each, np.eye(2), -shift) for each in (own, shared))
    if not (found := outlined(own, (width, depth), cell, shared)):
        return None
    box = Rect.around(found[0])

    def moved(points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((round(x - box.x, DECIMALS), round(y - box.y, DECIMALS)) for x, y in points)

    places = max(0, -round(math.log10(np.abs(to_map).max()))) + 4
    x, y = (origin + to_map @ (box.x, box.y)).round(places).tolist()
    walls = (moved(wall.coords) for wall in shapely.get_parts(shared) if not wall.is_empty)
    return Site(
        (box.w, box.h),
        frozenset((x - box.x, y - box.y) for x, y in found[0]),
        replace(stepped.placement, origin=(x, y)),
        rings=tuple(map(moved, found[1])),
        party_walls=tuple(walls),
    )


def _refuse_tiny(outline: FootprintShape, cell: float) -> None:
    if outline.area >= cell**2 * 0.999:
        return
    west, south, east, north = outline.shape.bounds
    way_out = "Check its units, or use a smaller cell."
    if outline.source == "drawing":
        way_out = "Give the side of a pixel or letter in metres, as in --set pixel=0.5."
    elif outline.source == "plane" and max(east - west, north - south) < 0.1 and abs(south) <= 90:
        way_out = "If its coordinates are longitude and latitude, use --set projection=EPSG:4326."
    raise HousewrightError(f"The footprint covers {outline.area:.2g} m², less than one cell. {way_out}")


def _refuse_huge(outline: FootprintShape, on_grid: BaseGeometry) -> None:
    west, north, east, south = on_grid.bounds
    try:
        refuse_oversized(round(east - west), round(south - north))
    except HousewrightError as refusal:
        hint = "If its scale is wrong, set it in metres a pixel, as in --set pixel=0.05."
        if outline.source != "drawing":
            hint = "If it is one building, check its units and its projection."
        raise HousewrightError(f"{refusal} {hint}") from None
    if on_grid.length > MAX_WALL_CELLS:
        raise HousewrightError(
            f"Its walls are past the limit of {MAX_WALL_CELLS:,} cells in length. "
            "Simplify it, or use a larger cell."
        )


def _parts(outline: FootprintShape, name: str) -> tuple[FootprintShape, list[MultiPolygon]]:
    """The outline without its parts that are too small for a room, and its separate buildings, the largest first."""
    polygons = list(outline.shape.geoms)
    if len(polygons) == 1:
        return outline, [outline.shape]
    reach = TOUCHING_M / 2 / math.sqrt(outline.unit_area)
    plots = polygons_in(shapely.union_all(shapely.buffer(polygons, reach, quad_segs=2)))
    owners, members = shapely.STRtree(shapely.point_on_surface(polygons)).query(plots, "contains")
    groups = np.split(members, np.flatnonzero(np.diff(owners)) + 1)
    largest, *others = sorted(
        (MultiPolygon([polygons[index] for index in sorted(group)]) for group in groups),
        key=lambda part: (-round(part.area * outline.unit_area, 3), part.bounds),
    )
    parts = [largest, *(part for part in others if part.area * outline.unit_area >= MIN_PART_M2 * 0.999)]
    if crumbs := len(groups) - len(parts):
        what = "a separate part" if crumbs == 1 else f"{crumbs:,} separate parts"
        warn(f"{name}: Left out {what} of under {MIN_PART_M2:g} m², too small for a room.")
    shape = MultiPolygon([polygon for part in parts for polygon in part.geoms])
    return FootprintShape(shape, outline.crs, outline.to_metres, outline.source), parts


def _add_part(part: BaseGeometry, built: Mask, cover: Floats, cell: float) -> None:
    """Snaps one building in a window of its own, and adds it to the grid."""
    west, north = (max(math.floor(edge) - MARGIN, 0) for edge in part.bounds[:2])
    east, south = (math.ceil(edge) + MARGIN for edge in part.bounds[2:])
    window = np.s_[north:south, west:east]
    part = transformed(part, np.eye(2), np.array((west, north), dtype=float))
    share = coverage(part, (east - west, south - north))
    if share.max() < 0.5 and not built.any():
        raise HousewrightError("The footprint is too thin to fill any cell. Use a smaller cell.")
    own = _snapped(part, share, cell)
    # The smaller of two buildings gives up cells to keep a narrow gap between them, if it stays in one piece.
    clear = own & ~mending.grown(built[window])
    if (clear != own).any() and 2 * clear.sum() >= own.sum() and is_connected(mending.cells_in(clear)):
        own = clear
    built[window] |= own
    cover[window] += share


def _snapped(part: BaseGeometry, cover: Floats, cell: float) -> Mask:
    """The cells of one building: those that it half covers, mended, and tidied unless they fit it exactly."""
    built: Mask = cover >= min(0.5, cover.max())
    if cover.max() <= 0:  # a sliver so thin that no cell's samples met it
        built[:] = False
        built[int(part.centroid.y), int(part.centroid.x)] = True
    is_exact = np.abs(cover - built).max() < EXACT_FIT
    mending.enclose_yards(built, part, cell)
    mending.widen_pinches(built, cover)
    mending.join_necks(built, cover, part)
    mending.widen_pinches(built, cover)
    return built if is_exact else tidied(built, cover)


def _placement(outline: FootprintShape, origin: Floats, to_map: Floats, bearing: float) -> Placement:
    """Returns the grid's place on the map. It is rounded to about 0.1 mm, so that every machine saves the same file."""
    places = 4 + round(math.log10(outline.unit_area) / 2)

    def rounded(pair: Floats, places: int) -> tuple[float, float]:
        return round(float(pair[0]), places) + 0.0, round(float(pair[1]), places) + 0.0

    x_step, y_step = (rounded(step, places + 3) for step in to_map.T)
    return Placement(outline.crs, rounded(origin, places), bearing, x_step, y_step)
