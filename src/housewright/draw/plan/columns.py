"""Draws colonnades on a plan: the strip of stone, and on it each column's square plinth, round base and shaft."""

import shapely

from housewright.draw import inks
from housewright.draw.canvas import Canvas, rings_of
from housewright.model.building import Building, Storey
from housewright.solids.boxes import Box, united
from housewright.solids.columns.sizes import colonnades, pillars
from housewright.solids.columns.spacing import PLINTH_DIAMETERS


def draw_colonnades(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's columns, and returns the floor that they take."""
    rows, standing = colonnades(building, storey), pillars(building, storey)
    hidden = united(box for pillar in standing for box in pillar.hidden)
    strips = united(row.stylobate for row in rows if not row.opening.is_wall_less)
    canvas.fill(rings_of(strips - hidden), inks.STONE, inks.FAINT)
    parapets = (row.parapet for row in rows if row.opening.is_railed)
    canvas.fill(rings_of(united(parapets) - hidden), inks.WHITE, inks.OUTLINE)
    plinths = (shapely.box(*pillar.plinth) - hidden for pillar in standing)
    canvas.fill((ring for plinth in plinths for ring in rings_of(plinth)), inks.WHITE, inks.FINE)
    for pillar in standing:
        for diameters, colour, pen in (
            (0.94 * PLINTH_DIAMETERS, inks.WHITE, inks.FAINT),
            (1, inks.INK, None),
        ):
            radius = diameters * pillar.diameter / 2
            if pillar.hidden:
                canvas.fill(rings_of(shapely.Point(pillar.centre).buffer(radius) - hidden), colour, pen)
            else:
                canvas.disc(pillar.centre, radius, colour, pen)
    return [row.stylobate for row in rows] + [pillar.plinth for pillar in standing]
