"""Draws the sea and its piers on a town's map."""

from collections.abc import Iterator
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.draw.inks import Pen, blend, glaze, lit
from housewright.draw.town.canvas import CAST, Places, TownCanvas, places, scattered
from housewright.draw.town.colours import INK, SHADE, colours
from housewright.model.town import Water
from housewright.solids.boxes import Box

SHALLOWS_PX = (0, 4, 10, 19, 32, 52)  # from the shore, to each line of ripples
WAVE_PX = 60.0  # the side of the square that has one
SHOAL = "#e2eedd"
PLANK_M = 1.0


def draw_water(canvas: TownCanvas, water: Water, extent: Box, rng: Random) -> None:
    """Draws the sea, which pales toward the shore in bands that follow it."""
    sheet = shapely.box(*extent)
    sea, deep = Polygon(water.outline) & sheet, colours().sea
    shore = sheet.buffer(-0.5) - sea
    for index, pixels in enumerate(SHALLOWS_PX):
        depth = 1 - index / (len(SHALLOWS_PX) - 1)
        edge = Pen(glaze("#ffffff", 0.15 + 0.5 * depth), 0.7) if index else None
        rest = sea - shore.buffer(pixels / canvas.scale) if index else sea
        with canvas.unsmoothed():
            canvas.area(rest, blend(deep, SHOAL, 0.5 * depth))
        canvas.area(rest, "none", edge)
    canvas.lines(_waves(rest, canvas.scale, rng), Pen(glaze("#ffffff", 0.45), 0.8))
    canvas.area(sea, "none", Pen(INK, 1.1))


def _waves(sea: BaseGeometry, scale: float, rng: Random) -> Iterator[Places]:
    for at in scattered(sea, WAVE_PX / scale, rng):
        yield [at + complex(step, -2.4 * abs(step % 8 / 4 - 1) ** 2) / scale for step in range(-8, 9, 2)]


def draw_piers(canvas: TownCanvas, water: Water) -> None:
    piers, timber = [places(pier) for pier in water.piers], colours().timber
    canvas.shapes(([at + 2 * CAST for at in pier] for pier in piers), SHADE)
    canvas.shapes(piers, timber, Pen(INK, 0.9))
    for left, right, far_right, far_left in (pier for pier in piers if len(pier) == 4):
        count = round(abs(far_left - left) / max(PLANK_M, 3 / canvas.scale))
        shares = (plank / count for plank in range(1, count))
        planks = ([left + (far_left - left) * share, right + (far_right - right) * share] for share in shares)
        canvas.lines(planks, Pen(lit(timber, -0.4), 0.5))
