"""Draws what a plan shows of cellars: the earth round them, their vaults, their light wells and gratings."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas
from housewright.draw.plan.roofs import annotate, outline_beyond
from housewright.draw.underground import (
    diagonals,
    earth,
    grating_bars,
    house_above,
    undercroft_walls,
    vault_bays,
    window_pits,
)
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.solids.boxes import Box, outset
from housewright.solids.ground.light_wells import light_wells

EARTH_M = 0.8  # how far the hatching reaches past the walls
HATCHING_PX = 9  # from one line of it to the next
HATCHING = inks.Pen("#cdbf9f", 0.7)
ABOVE = inks.Pen(inks.NOTE_INK, 0.9, (7, 4))
GROIN = inks.Pen(inks.FAINT_INK, 0.7, (3, 3))


def draw_earth(canvas: Canvas, building: Building, storey: Storey, own: BaseGeometry) -> None:
    """Hatches the earth about a cellar whose outline is `own`, and draws the house above it and its light wells."""
    house = house_above(building)
    near = outset(house | own, EARTH_M * inks.sign_scale(building))
    if near.is_empty:
        return
    box = Box(*near.bounds)
    whole = earth(building, storey, box)
    solid = (whole & near) - own
    step, (width, depth) = HATCHING_PX * math.sqrt(2) / canvas.scale, box.size
    starts = (box.x0 + index * step for index in range(math.ceil((width + depth) / step)))
    lines = shapely.linestrings([[(x, box.y0), (x - depth, box.y1)] for x in starts])
    canvas.fill([solid], inks.EARTH)
    canvas.stroke(shapely.intersection(lines, solid), HATCHING)
    canvas.stroke(outline_beyond(house, own), ABOVE)
    canvas.fill([undercroft_walls(building, whole) - own], inks.FAINT_INK)
    for part in shapely.get_parts(house - own):
        annotate(canvas, part, "unexcavated", inks.EARTH)
    pits = window_pits(building, storey, whole)
    canvas.fill((lined for _, lined in pits), inks.STONE, inks.OUTLINE)
    canvas.fill((pit for pit, _ in pits), inks.WHITE, inks.FINE)


def draw_vaults(canvas: Canvas, building: Building, storey: Storey) -> None:
    """Draws the groins of a storey's vaults, dashed, as they are overhead."""
    canvas.stroke((line for bay in vault_bays(building, storey) for line in diagonals(bay)), GROIN)


def draw_gratings(canvas: Canvas, building: Building) -> None:
    for well in light_wells(building):
        canvas.fill([well.lined], inks.STONE, inks.FINE)
        canvas.fill([well.pit], inks.WHITE, inks.OUTLINE)
        canvas.stroke(grating_bars(well), inks.FINE)
