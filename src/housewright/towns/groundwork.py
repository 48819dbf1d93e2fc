"""Lays out all of a town but its plots: limits, land, streets, forum, wall and sea, at a given radius."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.model.heightmap import Heightmap
from housewright.model.town import Gate, Land, Point, Street, TownWall
from housewright.model.town_charter import Charter, customs
from housewright.towns import hills, streets
from housewright.towns.allocation import SUBURB_FROM_HOUSES
from housewright.towns.harbour import sea_beyond
from housewright.towns.lattice import TownForm, set_out
from housewright.towns.shapes import outline_of
from housewright.towns.wall import ground_under, wall_along

WALL_GAP_M = 8.0  # from the street that rings a town to its wall
FRINGE_M = 17.0  # from the last street of an open town to its limits
COUNTRY_M = (28.0, 62.0)  # on the map beyond the limits: where nothing stands there, and where something may
GREEN_M = 10.0  # its radius
CLEAR_OF_WALL_M = 2.0

Streams = Callable[[str], Random]  # by the name of a stage


class Groundwork(NamedTuple):
    form: TownForm
    frame: Polygon  # of the map
    land: Land | None
    limits: Polygon  # with any sea within them
    inside: Polygon  # the land that may be built on, within the limits
    outside: BaseGeometry  # and beyond them
    barred: BaseGeometry  # the wall, the sea and cliffs
    streets: tuple[Street, ...]
    gates: tuple[Gate, ...]
    forum: Polygon
    wall: TownWall | None
    sea: Polygon | None
    bays: list[list[Point]]

    @property
    def quays(self) -> list[LineString]:
        return [LineString(street.line) for street in self.streets if street.rank == "quay"]


def prepare(charter: Charter, form: TownForm, relief: Heightmap | None, stream: Streams) -> Groundwork:
    outline = streets.draw_outline(form.radius, charter.walls or form.lane, stream("outline"))
    ringed = charter.walls and not form.lane
    fringe = WALL_GAP_M if ringed else max(FRINGE_M, form.largest[0] / 2) if form.lane else FRINGE_M
    limits = Polygon(outline_of(outline.buffer(fringe, join_style="mitre")))
    suburbs = charter.houses >= SUBURB_FROM_HOUSES
    reach = limits.buffer(COUNTRY_M[suburbs or charter.harbour] + form.radius / 10)
    west, north, east, south = map(round, reach.bounds)
    frame = shapely.box(west, north, east, south)
    seaward = stream("bearing").uniform(0, math.tau)
    if relief and charter.harbour:
        seaward = hills.lowest_way(relief, hills.anchor(charter, relief), form.radius)
    lattice = set_out(form, max(map(abs, frame.bounds)), seaward, stream("lattice"))

    sea = sea_beyond(lattice.shore, seaward, frame) if charter.harbour else None
    slope = customs().hills[charter.terrain] if charter.slope is None else charter.slope
    land = None
    if relief:
        land = hills.surveyed(frame.bounds, relief, hills.anchor(charter, relief))
    elif slope:
        land = hills.generated(frame.bounds, form.radius, slope, sea, seaward + math.pi, stream("hills"))
    cliffs = hills.cliffs(land if relief else None)
    forum = _forum(lattice.forum, form.lane, sea)
    if (forum & cliffs).area > forum.area / 10:
        raise HousewrightError(
            f"The heightmap is too steep for a forum in the middle of the town, with a slope of over "
            f"{hills.STEEPEST_STREET:.0%}. Move the town with heightmap_at, or check heightmap_scale."
        )

    ring: BaseGeometry | None = outline.exterior if ringed else None
    if ring and sea:  # it ends on the middle of the quay
        ring = shapely.line_merge(ring - sea.buffer(streets.WIDTH_M["quay"] / 2 - 0.05, join_style="mitre"))
    ways = streets.walkable(streets.pieces(lattice, outline, limits, frame, ring), forum, cliffs, form.lane)
    wall = wall_along(limits, ways, sea) if charter.walls else None
    barred = shapely.union_all([cliffs, sea, ground_under(wall).buffer(CLEAR_OF_WALL_M, 2) if wall else None])
    outside = frame.buffer(-2, join_style="mitre") - limits.buffer(CLEAR_OF_WALL_M, join_style="mitre")
    inside, bays = outline if ringed else limits, lattice.bays
    gates = streets.gates_of(ways, limits)
    return Groundwork(form, frame, land, limits, inside, outside, barred, ways, gates, forum, wall, sea, bays)


def _forum(corners: list[Point], lane: bool, sea: Polygon | None) -> Polygon:
    """The outline of the forum, with the streets along its sides, or of a village's round green."""
    if lane:
        forum = shapely.Point(corners[0]).buffer(GREEN_M, 2)
    else:
        forum = Polygon(corners).buffer(streets.WIDTH_M["main"] / 2, join_style="mitre")
    return Polygon(outline_of(forum - sea if sea else forum))
