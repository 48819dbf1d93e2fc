"""Draws uneven ground on a plan: light contour lines, and the ground's height at the four corners."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas, lines_of
from housewright.draw.contours import INTERVALS_M, contour_pieces
from housewright.draw.measures import sign_scale
from housewright.model.building import Building
from housewright.solids.boxes import Box

MOST_CONTOURS = 14
SPOT_TEXT_M = 0.3
LEAST_TEXT_PX = 10
CONTOUR = inks.Pen("#c4b28a", 0.9)


def draw_contours(canvas: Canvas, building: Building, extent: Box, outline: BaseGeometry) -> None:
    """Draws the contours and the spot heights, which are counted from the ground floor, as a builder's are."""
    ground, cell = building.ground, building.cell
    if ground is None:
        return
    floor = building.ground_storey.elevation
    heights = [height - floor for height in ground.within(*(edge / cell for edge in extent))]
    fall = max(heights) - min(heights)
    interval = next((step for step in INTERVALS_M if fall / step <= MOST_CONTOURS), INTERVALS_M[-1])
    size = max(SPOT_TEXT_M * sign_scale(building), LEAST_TEXT_PX / canvas.scale)

    lettered = []
    for x, y in Box(extent.x0 + size, extent.y0 + size, extent.x1 - 4 * size, extent.y1 - size).corners():
        text = f"{round(ground.at(x / cell, y / cell) - floor, 2) + 0.0:+.2f}".replace("-", "−")
        canvas.disc((x, y), size / 8, inks.NOTE_INK)
        canvas.text(text, (x + size / 2, y), size, inks.NOTE_INK, align="start")
        length = (canvas.typeface.width(text) + 0.8) * size
        lettered.append(shapely.box(x - size / 2, y - 0.6 * size, x + length, y + 0.6 * size))
    lines = shapely.MultiLineString(list(contour_pieces(ground, cell, extent, floor, interval)))
    clear = (
        shapely.line_merge(lines).simplify(0.01 * cell).difference(shapely.union_all([outline, *lettered]))
    )
    canvas.stroke(lines_of(clear), CONTOUR)
