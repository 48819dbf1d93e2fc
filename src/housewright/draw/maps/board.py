"""Draws a user's tile map on a sheet, with its rulers, title and legend. Covers and routes are drawn over it."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from pathlib import Path

import numpy as np

from housewright.draw.canvas import Canvas, Picture
from housewright.draw.inks import BOLD, FINE, INK, OUTLINE, PAPER, SOFT_INK, WHITE, Pen
from housewright.draw.lettering import draw_fitted, shortened
from housewright.draw.maps.tiling import MAX_SHAPES, TileCanvas
from housewright.draw.typeface import Typeface
from housewright.draw.wording import plain
from housewright.readers.maps.tilemap import TileMap
from housewright.solids.boxes import Box

BOARD_PX = 1200  # the longer side of the map, unless its cells would then be larger or smaller than these:
CELL_PX = (2, 48)
MAX_BOARD_PX = 4096
RULED_CELL_PX = 10  # smaller cells get no lines between them
PLAIN_SHEET_PX = 1300  # past this, the margins and their lettering grow with the map
MIN_WIDTH_PX = 520
MARGIN_PX = 56
MIN_TICK_GAP_PX = 44

GROUND = {"free": WHITE, "shaped": "#b9b1a1", "solid": "#3a3530"}
CELL_LINE = Pen("#8a80702e", 1)

Legend = Sequence[tuple[str, str]]  # names and their colours


class MapSheet:
    """A tile map on a sheet. Draw on `canvas`, in the cells of the map's array, and then take the `picture`."""

    def __init__(self, tile_map: TileMap, font: Path | None = None) -> None:
        self._map = tile_map
        longest = max(tile_map.size)
        scale: float = min(max(BOARD_PX // longest, CELL_PX[0]), CELL_PX[1], MAX_BOARD_PX // longest)
        scale = scale or 1 / ceil(longest / MAX_BOARD_PX)
        self._growth = max(1.0, longest * scale / PLAIN_SHEET_PX)
        self.canvas = TileCanvas(Typeface.of(font), scale, weight=self._growth)
        shades = np.array([kind.side == "solid" for kind in tile_map.kinds], np.uint8)[tile_map.codes]
        self.canvas.fill([Box(0, 0, *tile_map.size)], GROUND["free"])
        shapes = sum(len(cells) * len(shape.boxes + shape.outlines) for shape, _, cells in tile_map.shaped)
        if shapes > MAX_SHAPES:  # too many to draw, so their cells stand for them
            for _, _, cells in tile_map.shaped:
                shades[cells[:, 1], cells[:, 0]] = 2
        else:
            self._draw_shapes()
        self.canvas.cells(shades, [None, GROUND["solid"], GROUND["shaped"]])

    def _draw_shapes(self) -> None:
        cell_px, pen = self._map.cell_px, Pen(GROUND["solid"], max(1, self.canvas.scale / 24))
        for tiles in self._map.shaped:
            for form, points in ((one.form, one.traced() / cell_px) for one in tiles.shape.outlines):
                lines = (tiles.cells[:, None] + points).clip(0, self._map.size).tolist()
                if form == "polyline":
                    self.canvas.stroke(lines, pen)
                else:
                    self.canvas.fill(lines, GROUND["shaped"], pen)
            boxes = tiles.boxes(cell_px) / np.tile(cell_px, 2)
            self.canvas.blocks(boxes.clip(0, np.tile(self._map.size, 2)), GROUND["solid"])

    def rule_cells(self) -> None:
        """Draws faint lines between the cells, over what is drawn so far, if the cells are large enough."""
        width, height = self._map.size
        if self.canvas.scale >= RULED_CELL_PX:
            down = [((x, 0), (x, height)) for x in range(1, width)]
            self.canvas.stroke(down + [((0, y), (width, y)) for y in range(1, height)], CELL_LINE)

    def picture(self, caption: str, legend: Legend = ()) -> Picture:
        """The finished sheet, with the caption under the map's name."""
        sheet = Canvas(self.canvas.typeface, self._growth, self._growth)
        across, down = (side * self.canvas.scale / self._growth for side in self._map.size)
        measure = max(across, MIN_WIDTH_PX)
        # The map starts on a whole pixel, so that its cells stay sharp.
        corner = MARGIN_PX + (measure - across) / 2, MARGIN_PX
        left, top = (round(edge * self._growth) / self._growth for edge in corner)
        name = plain(" · ".join(filter(None, (self._map.path.name, self._map.level))))
        if self._map.outline_count:
            legend = [*legend, ("slopes and round shapes", GROUND["shaped"])]
        lettering = Canvas(sheet.typeface, self._growth, self._growth)
        y = top + down + 44
        for text, size, ink in ((name, 28, INK), (plain(caption), 16, SOFT_INK)):
            draw_fitted(lettering, text, (MARGIN_PX, y), measure, size, ink)
            y += 31
        width, height = measure + 2 * MARGIN_PX, _legend(lettering, legend, y, measure) + 12
        size_px = ceil(width * self._growth), ceil(height * self._growth)
        sheet.fill([Box(0, 0, width + 1, height + 1)], PAPER)
        frame = Box(left, top, left + across, top + down).corners()
        sheet.stroke([[*frame, *frame[:2]]], BOLD)
        self._rulers(sheet, left, top)
        sheet.place(self.canvas, (left, top), "map")
        sheet.place(lettering, (0, 0), "caption")
        return sheet.picture(*size_px, name)

    def _rulers(self, sheet: Canvas, left: float, top: float) -> None:
        """Draws rulers along the top and the left, in the editor's coordinates."""
        cell = self.canvas.scale / self._growth
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * cell >= MIN_TICK_GAP_PX)
        for axis, (first, length) in enumerate(zip(self._map.origin, self._map.size, strict=True)):
            for number in range(first + -first % step, first + length + 1, step):
                along = (left, top)[axis] + (number - first) * cell
                edge = (top, left)[axis]
                foot, head, label = ((along, edge - out)[:: -1 if axis else 1] for out in (0, 6, 17))
                sheet.stroke([[(foot[0], foot[1]), (head[0], head[1])]], FINE)
                sheet.text(str(number), (label[0], label[1]), 12, SOFT_INK, turned=bool(axis))


def _legend(canvas: Canvas, legend: Legend, y: float, measure: float) -> float:
    """Draws the legend's swatches in rows, from the height `y` down, and returns the height below them."""
    x = 0.0
    for name, colour in legend:
        text = shortened(canvas.typeface, plain(name) or "space", 16)
        length = 22 + 14 * canvas.typeface.width(text)
        if x and x + length > measure:
            x, y = 0, y + 24
        canvas.fill([Box.about((MARGIN_PX + x + 7, y), 7)], colour, OUTLINE)
        canvas.text(text, (MARGIN_PX + x + 22, y), 14, align="start")
        x += length + 22
    return y + 28 * bool(legend)
