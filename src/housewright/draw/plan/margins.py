"""Draws what stands round the plans: dimensions, captions, the title, the scale bar and the north arrow.

Sizes here are in the sheet's unit, which is a pixel on a small sheet and grows with a large one.
"""

import cmath
import math

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point
from housewright.draw.lettering import draw_fitted
from housewright.draw.wording import Unit, figure, length_text, round_length
from housewright.solids.boxes import Box

TITLE_BLOCK = 92  # its height
TITLE_SIZES = (18, 30)
CAPTION_SIZE = 21
SMALL_SIZE = 14
SCALE_BAR = 260  # its greatest length
COMPASS = 21  # its radius
PADDING = 26
DIMENSION_OFFSET = 26  # from the walls, at least
TICK = 4


def draw_dimension(
    canvas: Canvas, walls: Box, axis: int, plot: Box, apron: float, metre: float, unit: Unit
) -> None:
    """Dimensions the width of some walls (axis 0) to the north of their plot, or their depth (axis 1) to its west."""

    def at(along: float, across: float) -> Point:
        return (across, along) if axis else (along, across)

    start, end = walls[axis], walls[axis + 2]
    offset = max(DIMENSION_OFFSET, apron)
    line = plot[1 - axis] + apron - offset
    witnesses = [[at(x, line - 1.5 * TICK), at(x, walls[1 - axis] - 0.6 * offset)] for x in (start, end)]
    canvas.stroke([[at(start - TICK, line), at(end + TICK, line)], *witnesses], inks.FINE)
    canvas.stroke(([at(x - TICK, line + TICK), at(x + TICK, line - TICK)] for x in (start, end)), inks.BOLD)
    text, middle = length_text((end - start) / metre, unit), at((start + end) / 2, line - 0.8 * SMALL_SIZE)
    canvas.text(text, middle, SMALL_SIZE, inks.SOFT_INK, turned=bool(axis))


def draw_caption(canvas: Canvas, at: Point, name: str, note: str) -> None:
    x, y = at
    canvas.text(name, at, CAPTION_SIZE)
    canvas.text(note, (x, y + 1.1 * CAPTION_SIZE), SMALL_SIZE, inks.SOFT_INK)


def draw_title_block(
    canvas: Canvas, block: Box, title: str, note: str, metre: float, unit: Unit, bearing: float
) -> None:
    _, y = block.middle
    compass = block.x1 - TITLE_BLOCK
    stride = metre * unit.metres
    length, parts = round_length(SCALE_BAR / stride)
    bar = compass - length * stride - 2.6 * PADDING
    canvas.stroke([[(block.x0, block.y0), (block.x1, block.y0)]], inks.OUTLINE)
    canvas.stroke(([(x, block.y0), (x, block.y1)] for x in (bar, compass)), inks.FINE)

    left, measure = block.x0 + PADDING, bar - block.x0 - 2 * PADDING
    draw_fitted(canvas, title, (left, y - 12), measure, TITLE_SIZES[1], inks.INK, least=TITLE_SIZES[0])
    draw_fitted(canvas, note, (left, y + 19), measure, SMALL_SIZE + 1, inks.SOFT_INK, least=0)
    draw_scale_bar(canvas, (bar + 1.2 * PADDING, y + 5), length, parts, stride, unit)
    _draw_north_arrow(canvas, (compass + TITLE_BLOCK / 2, y), bearing)


def draw_scale_bar(
    canvas: Canvas, start: Point, length: float, parts: int, stride: float, unit: Unit
) -> None:
    """Draws a scale bar that is `length` units long, in so many parts. One unit takes `stride` on the sheet."""
    x, y = start
    step = length * stride / parts
    for part in range(parts):
        box = Box(x + part * step, y, x + (part + 1) * step, y + 1.5 * TICK)
        canvas.fill([box], inks.WHITE if part % 2 else inks.INK, inks.OUTLINE)
    for part in range(0, parts + 1, 1 if step >= 2.1 * SMALL_SIZE else parts):
        text = figure(length * part / parts, 1) + f" {unit.name}" * (part == parts)
        canvas.text(text, (x + part * step, y - 0.9 * SMALL_SIZE), SMALL_SIZE, inks.SOFT_INK)


def _draw_north_arrow(canvas: Canvas, centre: Point, bearing: float) -> None:
    """Draws the north arrow. The top of the sheet lies at the bearing, so north lies that far to the left of it."""
    turn = cmath.rect(COMPASS, -math.radians(bearing))

    def at(right: float, up: float) -> Point:
        point = complex(*centre) + turn * complex(right, -up + 0.22)
        return point.real, point.imag

    canvas.disc(at(0, 0), COMPASS, "none", inks.FINE)
    for side, colour in ((-1, inks.INK), (1, inks.WHITE)):
        canvas.fill([[at(0, 1), at(0.42 * side, -0.72), at(0, -0.36)]], colour, inks.OUTLINE)
    canvas.text("N", at(0, 1.5), SMALL_SIZE)
