"""Draws the catalogue of Palladian plans on one sheet, each over the number by which a brief picks it."""

import math

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Line, Picture
from housewright.draw.typeface import Typeface
from housewright.layouts.palladian.catalogue import COLUMNS, ROWS, Scheme, catalogue
from housewright.model.storey import Room, Storey
from housewright.solids.boxes import Box

# In pixels.
SQUARE = 20
GAP = 24  # between two plans
NUMBER = 14  # the size of its figures
HEADING = 64  # the height of a grid's heading
BORDER = 18
MARGIN = 54
WIDTH = 1836  # of the rows of plans, which holds fifteen of five columns
NARROW_WIDTH = 816  # and ten of three

INNER_WALL = inks.Pen(inks.INK, 1.3)
OUTER_WALL = inks.Pen(inks.INK, 2.4)
AXIAL_FLOOR = "#e9cf9f"
NOTE = "After Stiny and Mitchell’s grammar. The front is at the bottom. Rooms on the axis are tinted."


def catalogue_sheet(grids: list[str]) -> Picture:
    """A sheet with the plans of each of some grids, under a heading."""
    typeface = Typeface.of(None)
    width = (WIDTH if max(COLUMNS[grid] for grid in grids) > ROWS else NARROW_WIDTH) + 2 * MARGIN
    plans, y = Canvas(typeface, 1, 1), MARGIN + 10.0
    plans.text("Palladian plans", (MARGIN, y), 34, align="start")
    plans.text(NOTE, (MARGIN, y + 34), 15, inks.SOFT_INK, align="start")
    y += 44
    for grid in grids:
        y = _draw_grid(plans, grid, y, width - 2 * MARGIN)
    height = math.ceil(y + MARGIN - GAP)

    sheet, paper = Canvas(typeface, 1, 1), Box(0, 0, width, height)
    sheet.fill([paper], inks.PAPER)
    sheet.fill([paper.widened(-BORDER)], "none", inks.BOLD)
    sheet.place(plans, (0, 0), "catalogue")
    return sheet.picture(width, height, "Palladian plans")


def _draw_grid(canvas: Canvas, grid: str, top: float, measure: float) -> float:
    """Draws the heading and the plans of one grid, and returns the height at which they end."""
    schemes = catalogue(grid)
    heading = f"grid = {grid}: {len(schemes)} plans"
    canvas.text(heading, (MARGIN, top + 0.55 * HEADING), 21, align="start")
    width, depth = COLUMNS[grid] * SQUARE, ROWS * SQUARE
    across = min(len(schemes), int((measure + GAP) // (width + GAP)))
    pitch, leading = (measure - width) / (across - 1), depth + NUMBER + GAP
    for index, scheme in enumerate(schemes):
        row, column = divmod(index, across)
        plan = Canvas(canvas.typeface, SQUARE, 1)
        _draw_scheme(plan, scheme)
        plan.text(str(index + 1), (scheme.columns / 2, ROWS + 0.9 * NUMBER / SQUARE), NUMBER / SQUARE)
        canvas.place(plan, (MARGIN + column * pitch, top + HEADING + row * leading), f"plan grid-{grid}")
    return top + HEADING + math.ceil(len(schemes) / across) * leading


def _draw_scheme(canvas: Canvas, scheme: Scheme) -> None:
    outline = Box(0, 0, scheme.columns, ROWS).corners()
    canvas.fill([outline], inks.WHITE)
    canvas.fill((Box.of(r, 1) for room in scheme.axial for r in scheme.rects(room)), AXIAL_FLOOR)
    floor = Storey(0, 0.0, 1.0, tuple(Room(room, "room", scheme.rects(room)) for room in scheme.rooms))
    walls: list[Line] = [(span[:2], span[2:]) for span, before, after in floor.borders if before and after]
    canvas.stroke(walls, INNER_WALL)
    canvas.fill([outline], "none", OUTER_WALL)
