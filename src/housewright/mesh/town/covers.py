"""What covers each part of the land: paving, earth, crops or grass."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import shapely
from msgspec import Struct
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.finishes import Finish
from housewright.model.fabric import Colour
from housewright.model.town import Plot, Point, Town
from housewright.readers.footprint.polygons import polygons_in
from housewright.solids.boxes import outset
from housewright.towns import yards
from housewright.towns.shapes import longest_side, paving

SEAM_M = 0.05  # closes the cracks between streets, and between a street and a plot
EARTH = finishes.FLOORS["earth"]
YARD, SOIL, CITY_PAVING = "#a3966f", "#7d6648", "#a9a498"
# In a real district.
APRON_M = 1.5  # of bare earth round a house
CITY_BLOCK_M2 = 700.0  # of footprints that adjoin, with their aprons
WIDEST_STREET_M = 44.0
SURROUND_M = 8.0


class Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    """The colours of one terrain, from data/town-model.toml."""

    wild: Colour
    meadow: Colour
    lawn: Colour
    crops: tuple[Colour, ...]
    leaves: tuple[Colour, ...]
    road: Colour
    wall: Colour


class LandCover(NamedTuple):
    shape: BaseGeometry
    finish: Finish | None  # None for a hole
    grain: Point = (1.0, 0.0)


def covers_of(town: Town, scenery: Scenery) -> Iterator[LandCover]:
    """Yields the covers. Where two overlap the earlier one shows, and the last is the whole map."""
    rng, road = Random(town.charter.seed), EARTH._replace(colour=scenery.road)
    if town.water:
        yield LandCover(Polygon(town.water.outline), None)
    paved = any(area.kind == "forum" for area in town.areas)
    for area in (area for area in town.areas if area.kind == "forum"):
        yield LandCover(Polygon(area.outline), finishes.FLOORS["flagstones"], longest_side(area.outline))
    for way in sorted(town.streets, key=lambda way: (way.rank == "road", -way.width)):
        shape = outset(paving(way), SEAM_M)
        setts = paved and way.rank != "road"
        yield LandCover(shape, finishes.PAVING, longest_side(way.line)) if setts else LandCover(shape, road)
    for bed in yards.beds(town):
        yield LandCover(Polygon(bed), finishes.CROPS._replace(colour=SOIL), longest_side(bed))
    for plot in town.plots:
        yield from _grounds(plot, scenery, road)
    for area in town.areas:
        if area.kind == "field":
            crop = finishes.CROPS._replace(colour=rng.choice(scenery.crops))
            yield LandCover(Polygon(area.outline), crop, longest_side(area.outline))
        elif area.kind != "forum":
            yield LandCover(Polygon(area.outline), finishes.GRASS._replace(colour=scenery.meadow))
    yield from _between_footprints(town, scenery, road)
    yield LandCover(shapely.box(*town.bounds).buffer(1), finishes.GRASS._replace(colour=scenery.wild))


def _between_footprints(town: Town, scenery: Scenery, road: Finish) -> Iterator[LandCover]:
    """A district's file says nothing of this ground. It is paved between city blocks, and lawn round houses."""
    footprints = [Polygon(plot.outline) for plot in town.plots if plot.footing and not plot.refusal]
    aprons = polygons_in(shapely.union_all([outset(each, APRON_M) for each in footprints]))
    blocks = [apron for apron in aprons if apron.area >= CITY_BLOCK_M2]
    yield from (LandCover(part, finishes.PAVING._replace(colour=CITY_PAVING)) for part in _surrounds(blocks))
    yield from (LandCover(apron, road) for apron in aprons)
    yield from (LandCover(part, finishes.GRASS._replace(colour=scenery.lawn)) for part in _surrounds(aprons))


def _surrounds(shapes: list[Polygon]) -> list[Polygon]:
    """With a margin round them, and the streets between them filled."""
    grown = shapely.union_all([shape.buffer(WIDEST_STREET_M / 2, 4) for shape in shapes])
    return polygons_in(grown.buffer(SURROUND_M - WIDEST_STREET_M / 2, 4))


def _grounds(plot: Plot, scenery: Scenery, road: Finish) -> Iterator[LandCover]:
    if plot.footing or plot.refusal:
        return
    if plot.building:
        for path in yards.paths(plot, plot.building):
            yield LandCover(path.buffer(yards.PATH_M / 2, cap_style="square"), road)
    lawn = finishes.GRASS._replace(colour=scenery.lawn)
    yield LandCover(Polygon(plot.outline), lawn if yards.has_garden(plot) else EARTH._replace(colour=YARD))
