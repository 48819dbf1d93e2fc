"""Draws the streets, the forum and the green on a town's map."""

import cmath
import math
from collections.abc import Iterator

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.draw.inks import Pen, blend, glaze, lit
from housewright.draw.town.canvas import Places, TownCanvas, outlines, places
from housewright.draw.town.colours import INK, Country, colours
from housewright.model.town import Town
from housewright.towns.shapes import longest_side, paving, points_of

HAIR_M = 0.05  # closes the cracks between streets
FLAGSTONE_M = 3.0


def draw_streets(canvas: TownCanvas, town: Town, country: Country) -> None:
    """Draws the streets, which are paved within the limits unless the place has only a green."""
    forums = [Polygon(area.outline) for area in town.areas if area.kind == "forum"]
    greens = [Polygon(area.outline) for area in town.areas if area.kind == "green"]
    paved, roads = list[BaseGeometry](forums), list[BaseGeometry]()
    for way in town.streets:
        (paved if forums and way.rank != "road" else roads).append(paving(way))
    streets, stone = shapely.union_all(paved).buffer(HAIR_M, 1), colours().paving
    ways = shapely.union_all([streets, *shapely.buffer(roads, HAIR_M, quad_segs=1)])
    canvas.shapes(outlines(greens), lit(country.meadow, -0.04))
    with canvas.unsmoothed():
        canvas.area(ways, colours().road)
        canvas.area(streets, stone)
    canvas.area(ways, "none", Pen(glaze(INK, 0.8), min(0.8, 0.3 * canvas.scale)))
    for forum in forums:
        floor = forum.buffer(-FLAGSTONE_M / 2, join_style="mitre")
        canvas.area(floor, blend(stone, colours().road, 0.5), Pen(lit(stone, -0.35), 0.7))
        canvas.lines(_joints(forum, floor), Pen(lit(stone, -0.18), 0.5))


def _joints(forum: Polygon, floor: Polygon) -> Iterator[Places]:
    """Yields the joints of a forum's paving: a lattice that is set diagonally to its longest side."""
    side = complex(*longest_side(points_of(forum.exterior)))
    middle, reach = complex(*forum.centroid.coords[0]), forum.length / 2
    gap = max(FLAGSTONE_M, reach / 100)
    for along in (side * cmath.rect(1, turn * math.pi / 4) for turn in (1, 3)):
        for row in range(-int(reach / gap), int(reach / gap) + 1):
            ends = (middle + along * complex(way * reach, row * gap) for way in (-1, 1))
            for joint in shapely.get_parts(LineString([(at.real, at.imag) for at in ends]) & floor):
                if joint.length:
                    yield places(joint.coords)
