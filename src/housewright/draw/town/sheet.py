"""Makes the whole map of a town: picks what it takes in and its scale, and draws its layers from the ground up."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import shapely

from housewright.draw.canvas import Picture
from housewright.draw.town import country, landmarks, margin, roofs, yards
from housewright.draw.town.canvas import TownCanvas
from housewright.draw.town.colours import colours
from housewright.draw.town.country import draw_hills
from housewright.draw.town.floors import draw_ground_floor
from housewright.draw.town.harbour import draw_piers, draw_water
from housewright.draw.town.streets import draw_streets
from housewright.draw.town.wall import draw_wall
from housewright.draw.typeface import Typeface
from housewright.draw.wording import capitalised, length_text, plain, unit_of
from housewright.errors import counted
from housewright.model.town import Town
from housewright.solids.boxes import Box

TRIM_M = 4.0  # off the town's bounds, where its roads end
SQUATTEST = 0.6  # a map's shorter side ÷ its longer
LARGEST_NAMES_PX = 1.3  # the unit of the names and numbers on a large map
FULL_PENS_FROM = 28.0  # pixels to the metre, at which a plan's lines have their full width


class Reach(NamedTuple):
    """How much a style of map takes in, and how large it is, in pixels."""

    surround: float  # in metres, beyond the last plot
    scale: float  # to the metre
    sides: tuple[float, float]  # the least and the most, which the scale gives way to


ROOFS = Reach(24.0, 2.6, (1200.0, 3400.0))
FLOORS = Reach(10.0, 4.6, (1800.0, 3600.0))


def extent_of(town: Town, floors: bool) -> Box:
    """The box that the map shows: all that is built, with some of the country round it."""
    built = [at for plot in town.plots for at in plot.outline]
    built += (at for curtain in (town.wall.curtains if town.wall else ()) for at in curtain)
    built += (at for pier in (town.water.piers if town.water else ()) for at in pier)
    extent = Box.around(built or [(0, 0)]).widened((FLOORS if floors else ROOFS).surround)
    shared = shapely.box(*extent) & shapely.box(*town.bounds).buffer(-TRIM_M)
    extent = Box(*(shared.bounds if shared.area else town.bounds))
    width, depth = extent.size
    wider, deeper = (max(SQUATTEST * max(width, depth) - side, 0) / 2 for side in (width, depth))
    return Box(extent.x0 - wider, extent.y0 - deeper, extent.x1 + wider, extent.y1 + deeper)


def town_map(
    town: Town, floors: bool = False, scale: float | None = None, font: Path | None = None
) -> Picture:
    """The map of a town's roofs or ground floors. `scale` is in pixels to the metre, and by default suits the town."""
    extent, (_, usual, (least, most)) = extent_of(town, floors), FLOORS if floors else ROOFS
    width, depth = extent.size
    scale = scale or min(max(usual, least / max(width, depth)), most / max(width, depth))
    metre = margin.WIDTH / width  # in the sheet's units

    canvas = TownCanvas(Typeface.of(font), scale, 1)
    interval = _draw_ground(canvas, town, extent)
    _draw_buildings(canvas, town, floors)
    keyed = landmarks.landmarks_of(town)
    landmarks.draw_names(canvas, town, keyed, min(1 / metre, LARGEST_NAMES_PX / scale), floors)

    sheet = TownCanvas(canvas.typeface, scale / metre, scale / metre)
    face = Box(margin.MARGIN, margin.MARGIN, margin.MARGIN + margin.WIDTH, margin.MARGIN + depth * metre)
    sheet.place(canvas, (face.x0 - extent.x0 * metre, face.y0 - extent.y0 * metre), "map")
    foot, title = margin.draw_border(sheet, face), capitalised(plain(town.charter.name)) or "Town"
    margin.draw_title(sheet, foot, title, _notes(town, floors, interval), bool(keyed))
    margin.draw_key(sheet, foot, [landmark.name for landmark in keyed])
    margin.draw_bearings(sheet, foot, metre, unit_of(town.charter.cell))
    across, down = (round((edge + margin.MARGIN) * sheet.scale) for edge in (foot.x1, foot.y1))
    return sheet.picture(across, down, title)


def _draw_ground(canvas: TownCanvas, town: Town, extent: Box) -> float | None:
    """Draws the land, the water and the streets, and returns the metres between the contours, if there are any."""
    tints, rng = colours().terrains[town.charter.terrain], Random(town.charter.seed)
    canvas.fill([extent], colours().district if town.placement else tints.ground)
    if not town.placement:
        country.draw_grass(canvas, extent, tints, rng)
    country.draw_fields(canvas, town.areas, tints, rng)
    yards.draw_plots(canvas, town, tints)
    interval = draw_hills(canvas, town.land, extent) if town.land else None
    if town.water:
        draw_water(canvas, town.water, Box(*town.bounds), rng)
    draw_streets(canvas, town, tints)
    if town.water:
        draw_piers(canvas, town.water)
    return interval


def _draw_buildings(canvas: TownCanvas, town: Town, floors: bool) -> None:
    for plot in (plot for plot in town.plots if not plot.building):
        yards.draw_vacant(canvas, plot)
    tops = [] if floors else roofs.tops_of(town.plots)
    canvas.weight = min(1.0, 0.3 + canvas.scale / FULL_PENS_FROM)
    for plot in town.plots:
        if plot.building:
            with canvas.on_plot(plot):
                (draw_ground_floor if floors else yards.draw_yards)(canvas, plot.building)
    canvas.weight = 1
    roofs.draw_shadows(canvas, tops)
    country.draw_trees(canvas, town.trees, town.charter.terrain, Random(town.charter.seed))
    if town.wall:
        draw_wall(canvas, town.wall)
    roofs.draw_roofs(canvas, tops)


def _notes(town: Town, floors: bool, interval: float | None) -> list[str]:
    standing = sum(not plot.refusal for plot in town.plots)
    facts = ["Ground floors"] * floors + [counted(standing, "building"), f"seed {town.charter.seed}"]
    asides = [f"Contours every {length_text(interval, unit_of(town.charter.cell))}"] if interval else []
    if unbuilt := len(town.plots) - standing:
        facts.insert(-1, f"{unbuilt:,} unbuilt")
    if town.placement:  # its description is the credit for its data
        asides.append(plain(town.charter.description))
    return [" · ".join(facts), " · ".join(asides)]
