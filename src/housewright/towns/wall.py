"""Lays out the wall round a town, which is open at its gates and its harbour."""

import math
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.model.town import Street, Tower, TownWall
from housewright.towns.shapes import band, lines_in, points_of, rounded
from housewright.towns.streets import WIDTH_M

THICKNESS_M = 2.2
HEIGHT_M = 7.0
TOWER_M = (3.0, 10.5)  # its radius and its height
GATE_TOWER_M = (3.2, 12.5)
BOWSHOT_M = 48.0  # between towers, at most
LEAST_CURTAIN_M = 13.0
WADING_M = 9.0  # how far the wall runs into the sea


def wall_along(limits: Polygon, streets: tuple[Street, ...], sea: Polygon | None) -> TownWall:
    """The wall along a town's limits.

    It has a gap for each road, a tower at each end and corner, and more towers within bowshot of one another.
    """
    roads = [LineString(street.line) for street in streets if street.rank == "road"]
    ways = [road.buffer(WIDTH_M["main"] / 2 + GATE_TOWER_M[0]) for road in roads]
    gaps = shapely.union_all([*ways, sea.buffer(-WADING_M) if sea else None])
    curtains = [points_of(line) for line in lines_in(shapely.line_merge(limits.exterior - gaps))]
    towers = [Tower(end, *GATE_TOWER_M) for curtain in curtains for end in (curtain[0], curtain[-1])]
    for (x0, y0), (x1, y1) in (side for curtain in curtains for side in pairwise(curtain)):
        count = math.ceil(math.dist((x0, y0), (x1, y1)) / BOWSHOT_M)
        for step in range(count):
            at = rounded(x0 + (x1 - x0) * step / count, y0 + (y1 - y0) * step / count)
            if all(math.dist(at, tower.at) > LEAST_CURTAIN_M for tower in towers):
                towers.append(Tower(at, *TOWER_M))
    return TownWall(tuple(curtains), tuple(towers), THICKNESS_M, HEIGHT_M)


def ground_under(wall: TownWall) -> BaseGeometry:
    curtains = [band(LineString(curtain), wall.thickness) for curtain in wall.curtains]
    towers = [shapely.Point(tower.at).buffer(tower.radius, 4) for tower in wall.towers]
    return shapely.union_all(curtains + towers)
