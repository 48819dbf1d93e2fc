"""Draws what stands round a town's map: its border, the title, the key, the scale bar and the north point.

Sizes here are in the sheet's unit, of which the map is always `WIDTH` across.
"""

import cmath
import math
from collections.abc import Sequence

from housewright.draw import inks
from housewright.draw.inks import Pen
from housewright.draw.lettering import draw_fitted
from housewright.draw.plan.margins import draw_scale_bar
from housewright.draw.town.canvas import TownCanvas
from housewright.draw.town.colours import INK, PARCHMENT
from housewright.draw.town.landmarks import ROUNDEL, draw_roundel
from housewright.draw.wording import Unit, round_length
from housewright.solids.boxes import Box

WIDTH = 1200
MARGIN = 26
FOOT = 112  # the height of the band under the map
RULE = 5  # between the two lines of the border
PADDING = 22
TITLE = (300, 18, 44)  # its measure, and its least and greatest size
NOTE_SIZE = 13
KEY = (560, 4, 21)  # its width, its rows, and the height of each
SCALE_BAR = 170  # its greatest length
ROSE = 30  # its radius


def draw_border(sheet: TownCanvas, face: Box) -> Box:
    """Draws the border, over whatever was drawn beyond the map's face, and returns the band under the map."""
    whole = Box(-1, -1, face.x1 + MARGIN + 1, face.y1 + FOOT + MARGIN + 1)
    with sheet.unsmoothed():
        sheet.fill([whole, face.corners()[::-1]], PARCHMENT)
    foot = Box(face.x0, face.y1 + RULE, face.x1, face.y1 + FOOT)
    sheet.fill([face, foot], "none", Pen(INK, 0.9))
    sheet.fill([face._replace(y1=foot.y1).widened(RULE)], "none", Pen(INK, 2.4))
    return foot


def draw_title(sheet: TownCanvas, foot: Box, title: str, notes: Sequence[str], keyed: bool) -> None:
    measure, least, most = TITLE
    measure += 0 if keyed else KEY[0]
    left = foot.x0 + PADDING
    draw_fitted(sheet, title, (left, foot.y0 + 33), measure, most, INK, least)
    for row, note in enumerate(notes):
        at = left, foot.y0 + 70 + 1.35 * NOTE_SIZE * row
        draw_fitted(sheet, note, at, measure, NOTE_SIZE, inks.SOFT_INK, least=0.7 * NOTE_SIZE)


def draw_key(sheet: TownCanvas, foot: Box, names: Sequence[str]) -> None:
    """Draws the numbered names in columns. Where those are too wide, the widest are cut short."""
    width, rows, pitch = KEY
    x, indent = foot.x0 + TITLE[0] + 2 * PADDING, 2 * ROUNDEL + 6
    sheet.stroke([[(x, foot.y0 + 14), (x, foot.y1 - 14)]] * bool(names), Pen(inks.SOFT_INK, 0.6))
    columns = [names[start : start + rows] for start in range(0, len(names), rows)]
    measures = [max(map(sheet.typeface.width, column)) * NOTE_SIZE + 1 for column in columns]
    while sum(measures) > width - len(columns) * (indent + PADDING) - PADDING:
        measures = [min(measure, 0.95 * max(measures)) for measure in measures]
    for index, (column, measure) in enumerate(zip(columns, measures, strict=True)):
        x += PADDING
        for row, name in enumerate(column):
            y = foot.middle[1] + (row - (rows - 1) / 2) * pitch
            draw_roundel(sheet, index * rows + row + 1, complex(x + ROUNDEL, y), 1)
            draw_fitted(sheet, name, (x + indent, y), measure, NOTE_SIZE, INK)
        x += indent + measure


def draw_bearings(sheet: TownCanvas, foot: Box, metre: float, unit: Unit) -> None:
    """Draws the scale bar and the north point."""
    centre = complex(foot.x1 - PADDING - ROSE, foot.middle[1] + 8)
    stride = metre * unit.metres
    length, parts = round_length(SCALE_BAR / stride)
    start = centre.real - ROSE - 2 * PADDING - length * stride, centre.imag
    draw_scale_bar(sheet, start, length, parts, stride, unit)
    sheet.disc((centre.real, centre.imag), 0.62 * ROSE, "none", Pen(INK, 0.7))
    for eighth in (1, 3, 5, 7, 2, 4, 6, 0):
        way = cmath.rect(ROSE, math.radians(45 * eighth - 90))
        tip = centre + way * (0.62 if eighth % 2 else 1)
        for side, colour in ((1j, INK if eighth else inks.ACCENT), (-1j, inks.WHITE)):
            sheet.shapes([[centre, tip, centre + 0.14 * way * (1 + side)]], colour, Pen(INK, 0.6))
    sheet.text("N", (centre.real, centre.imag - ROSE - 9), NOTE_SIZE + 2, INK)
