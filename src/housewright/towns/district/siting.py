"""Puts a footprint on a grid whose front is to the street, and marks the cells that its neighbours take."""

from collections.abc import Iterable, Sequence, Set
from itertools import compress

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.model.geometry import Cell, Rect, neighbours, regions
from housewright.model.outline import holes
from housewright.model.site import Site
from housewright.model.town import Footing, Shape
from housewright.model.true_shapes import DECIMALS
from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.snapping import outlined_site, stepped_site
from housewright.solids.exits import CLOCKWISE
from housewright.towns.district.approaches import widened
from housewright.towns.district.blocks import NO_ROOM, PASSAGE_CELLS, WALL_M
from housewright.towns.district.frames import MapFrame, geometry_of, shape_of

# From the middle of a cell to a neighbour's outline. That may move most of a cell on its own grid, and has a wall.
ELBOW_CELLS = 1.6
LANE_ELBOW_CELLS = 0.6  # the same across a lane, which the neighbour too keeps clear
DOORSTEP_CELLS = 1.6  # from a mapped entrance, to the middle of a cell before its door
LEAST_PART_CELLS = 4
FRONT_SHARE = 0.6  # of the longest side on the street, for the footprint's own front to be kept


def site_for(footing: Footing, crs: str | None, cell: float) -> Site:
    """The footprint in steps, clear of its neighbours, with its `outlined` site where that can be had."""
    ground, others = geometry_of(footing.ground or footing.shape), geometry_of(footing.neighbours)
    clear = ground
    if footing.neighbours:
        metres = MapFrame.about(ground, footing.to_metres)
        inner = shapely.make_valid(metres.from_map(ground)) - widened(metres.from_map(others), WALL_M)
        clear = geometry_of(shape_of(metres.to_map(inner.simplify(0.01))))
    site = stepped_site(FootprintShape(clear, crs, footing.to_metres, "globe"), cell, "")
    outlined = outlined_site(ground, site, cell, others)
    if not (footing.ground or footing.entrances):
        return replace(site, outlined=outlined)
    site = _surrounded(_clear_of(geometry_of(footing.lanes) | others, site), footing)
    return replace(site, outlined=outlined and _surrounded(outlined, footing))


def _clear_of(others: BaseGeometry, site: Site) -> Site:
    """A stepped site without the cells that touch some other ground, or that this cuts off."""
    assert site.placement
    barred = _touching(MapFrame.of(site.placement).from_map(others), sorted(site.cells))
    parts, least = regions(sorted(site.cells - barred)), min(LEAST_PART_CELLS, len(site.cells))
    if not (own := frozenset(cell for part in parts if len(part) >= least for cell in part)):
        raise HousewrightError(NO_ROOM)
    return replace(site, cells=own)


def _surrounded(site: Site, footing: Footing) -> Site:
    """The site with its neighbours, its courts and its ways marked, and its front to the street."""
    assert site.placement
    frame = MapFrame.of(site.placement)

    def near(shape: Shape, cells: Iterable[Cell], reach: float) -> frozenset[Cell]:
        return _within(frame.from_map(geometry_of(shape)), sorted(cells), reach)

    own = site.cells
    before = _before(own)
    on_lanes = near(footing.lanes, before, 0.5) - near(footing.neighbours, before, LANE_ELBOW_CELLS)
    taken = near(footing.neighbours, before - on_lanes, ELBOW_CELLS)
    reach = PASSAGE_CELLS / 2 + 1
    street = near(footing.street, before - taken, reach) if footing.ground else before
    ways = tuple(near((court,), before - taken, reach) for court in footing.courts)
    site = replace(site, neighbours=taken, courts=frozenset(before - taken - street), ways=ways)
    front = next(iter(_doorsteps(site, footing.entrances)), frozenset()) & street or street
    fronts = [sum(side.of(each) in front for each in own) for side in CLOCKWISE]
    return _turned(site, 0 if fronts[0] >= FRONT_SHARE * max(fronts) else fronts.index(max(fronts)))


def with_entrances(
    site: Site, entrances: Sequence[tuple[float, float]]
) -> tuple[Site, list[frozenset[Cell]]]:
    """The site with a door asked for at each mapped entrance, and the cells before each of those.

    The first is to be the front door, so all the other walls count as facing away from the street.
    """
    doorsteps = _doorsteps(site, entrances)
    if not doorsteps or doorsteps[0] <= site.courts:
        return replace(site, ways=(*site.ways, *doorsteps)), doorsteps
    courts = _before(site.cells) - doorsteps[0]
    return replace(site, courts=courts, ways=(*site.ways, *doorsteps[1:])), doorsteps


def _doorsteps(site: Site, entrances: Sequence[tuple[float, float]]) -> list[frozenset[Cell]]:
    """The free cells before each entrance that has any. A courtyard has its own doors."""
    if not (entrances and site.placement):
        return []
    free = sorted((_before(site.cells) - site.neighbours).difference(*holes(site.cells)))
    points = (MapFrame.of(site.placement).from_map(shapely.Point(each)) for each in entrances)
    return [cells for point in points if (cells := _within(point, free, DOORSTEP_CELLS))]


def _before(cells: Set[Cell]) -> frozenset[Cell]:
    """The cells that border some cells, on the outside."""
    return frozenset(other for each in cells for other in neighbours(each) if other not in cells)


def _touching(shape: BaseGeometry, cells: list[Cell]) -> frozenset[Cell]:
    shapely.prepare(shape)
    x, y = np.reshape(cells, (-1, 2)).T
    return frozenset(compress(cells, shapely.intersects(shape, shapely.box(x, y, x + 1, y + 1))))


def _within(shape: BaseGeometry, cells: list[Cell], reach: float) -> frozenset[Cell]:
    shapely.prepare(shape)
    found = shapely.dwithin(shape, shapely.points(np.reshape(cells, (-1, 2)) + 0.5), reach)
    return frozenset(compress(cells, found))


def _turned(site: Site, turns: int) -> Site:
    """The site on a grid that is turned clockwise by some quarters, and is just large enough."""
    assert site.placement
    turn = np.linalg.matrix_power([[0, -1], [1, 0]], turns)  # takes a row from the old grid to the new

    def moved(cells: Set[Cell], corner: Cell = (0, 0)) -> frozenset[Cell]:
        places = np.floor((np.reshape(sorted(cells), (-1, 2)) + 0.5) @ turn).astype(int) - corner
        return frozenset(map(tuple, places.tolist()))

    x, y, width, depth = Rect.around(moved(site.cells))
    origin, steps = MapFrame.of(site.placement)
    frame = MapFrame(origin + (x, y) @ turn.T @ steps, turn.T @ steps)
    bearing = round((site.placement.bearing + 90 * turns + 180) % 360 - 180, 3) + 0.0
    cells, taken, courts = (moved(each, (x, y)) for each in (site.cells, site.neighbours, site.courts))
    ways = tuple(moved(way, (x, y)) for way in site.ways)
    rings, party_walls = (
        tuple(tuple(map(tuple, (np.array(line) @ turn - (x, y)).round(DECIMALS).tolist())) for line in lines)
        for lines in (site.rings, site.party_walls)
    )
    placement = frame.placement(site.placement.crs, bearing)
    return Site((width, depth), cells, placement, taken, courts, ways, rings=rings, party_walls=party_walls)
