"""Places the paths and the vegetable beds of a town, and gives its trees their kinds, for the map and the model."""

from collections.abc import Iterator
from random import Random
from typing import Literal

import shapely
from shapely import LineString, Polygon

from housewright.model.building import Building
from housewright.model.fabric import Terrain
from housewright.model.geometry import Side, Span
from housewright.model.town import Plot, Point, Town, Tree, standing
from housewright.solids.boxes import Box

PATH_M = 1.3  # wide
LONGEST_PATH_M = 30.0
BED_M = (3.0, 6.0)  # the side of a bed of vegetables, least and most
BED_GAP_M = 2.2  # from the house
ROOTS_M = 0.5  # from the middle of a tree

TreeKind = Literal["broadleaf", "conifer", "palm"]
KINDS: dict[Terrain, tuple[TreeKind, ...]] = {  # each is as common as it is often named
    "arable": ("broadleaf",),
    "arid": ("palm", "palm", "broadleaf"),
    "forest": ("conifer", "broadleaf"),
    "plateau": ("broadleaf",),
    "upland": ("conifer", "conifer", "conifer", "broadleaf"),
}


def has_garden(plot: Plot) -> bool:
    """Whether the plot has a garden. A temple, or a house in a row, has a bare yard instead."""
    return not (plot.gods or (plot.order and plot.order.blind))


def paths(plot: Plot, building: Building) -> Iterator[LineString]:
    """Yields a path to the edge of the plot from each front door or, if its steps turn aside, from their foot."""
    storey, land = building.ground_storey, Polygon(plot.outline)
    for door in (way for way in storey.openings if way.passable and way.span.horizontal):
        if door.span.flanks()[0][1] not in storey.room_at:
            x, y = _start(building, door.span).middle
            sight = LineString([plot.in_town(x, y), plot.in_town(x, y + LONGEST_PATH_M)])
            yield from (part for part in shapely.get_parts(sight & land)[:1] if part.length)


def _start(building: Building, door: Span) -> Box:
    for steps in building.ground_storey.steps:
        last = steps.flights[-1]
        if last.heading is not Side.NORTH and not set(steps.top.edges()).isdisjoint(door.edges()):
            return Box.of(last.rect.beyond(last.heading.opposite), building.cell)
    return Box.along(door, building.cell)


def beds(town: Town) -> Iterator[list[Point]]:
    """Yields the corners of a bed behind each house whose garden has room for one between the trees."""
    trunks = shapely.STRtree([shapely.Point(tree.x, tree.y) for tree in town.trees])
    for plot in town.plots:
        if plot.building and has_garden(plot) and not plot.footing:
            bed = Polygon(corners := _bed(plot, plot.building))
            if Polygon(plot.outline).contains(bed) and not len(trunks.query(bed, "dwithin", ROOTS_M)):
                yield corners


def _bed(plot: Plot, building: Building) -> list[Point]:
    rng, house = Random(plot.seed), Box.of(standing(building), building.cell)
    behind = house.strip(Side.NORTH, -BED_GAP_M - rng.uniform(*BED_M), -BED_GAP_M)
    x0, y0, x1, y1 = behind.strip(rng.choice((Side.WEST, Side.EAST)), 0, rng.uniform(*BED_M))
    return [plot.in_town(*at) for at in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]


def kind_of(tree: Tree, terrain: Terrain) -> TreeKind:
    return Random(f"{tree.x:.2f}/{tree.y:.2f}").choice(KINDS[terrain])
