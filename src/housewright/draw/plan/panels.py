"""Arranges the plans of several storeys on a sheet, in rows and columns, and picks their scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from housewright.draw.canvas import SHEET_SHAPE, Point
from housewright.draw.heist.legend import legend_height
from housewright.draw.inks import FULL_SCALE_PX
from housewright.draw.plan.margins import TITLE_BLOCK
from housewright.solids.boxes import Box

CELL_PX = (20, 120)  # the scale gives way to keep a cell so
PLANS_PX = (520, 4400)  # the longer side of all the plans together; and further to keep them so
PLAIN_SHEET_PX = 1400  # past this, the margins and their lettering grow with the plans

# In the sheet's unit.
BORDER = 18
GUTTER = 58  # to each side of a plan, and over it; its dimensions stand there
CAPTION = 70  # under it
LEAST_PANEL = 170
LEAST_WIDTH = 760


class SheetLayout(NamedTuple):
    """Where the plans stand on a sheet. Those of a row line up, and so do those of a column."""

    extents: list[Box]  # what each storey's panel shows, in metres
    columns: int
    scale: float  # pixels to the metre
    unit: float  # pixels to the sheet's unit
    entries: int = 0  # in the legend under the plans

    @staticmethod
    def of(needs: Sequence[Box], cell: float, entries: int = 0) -> "SheetLayout":
        """The arrangement that comes nearest the shape of a sheet of paper, and leaves few gaps.

        Each storey `needs` a box. Its panel is as wide as any in its column, and as deep as any in its row.
        """
        count, cell_px = len(needs), min(max(FULL_SCALE_PX * cell, CELL_PX[0]), CELL_PX[1])

        def with_columns(columns: int) -> SheetLayout:
            across = [_around(needs[column::columns]) for column in range(columns)]
            down = [_around(needs[first : first + columns]) for first in range(0, count, columns)]
            extents = [Box(a.x0, d.y0, a.x1, d.y1) for d in down for a in across][:count]
            longer = max(sum(box.size[0] for box in across), sum(box.size[1] for box in down))
            pixels = min(max(longer * cell_px / cell, PLANS_PX[0]), PLANS_PX[1])
            unit = max(1, pixels / PLAIN_SHEET_PX) ** 0.8
            return SheetLayout(extents, columns, pixels / longer, unit, entries)

        def cost(plans: SheetLayout) -> float:
            gaps = -count % plans.columns
            return abs(math.log(plans.size[0] / plans.size[1] / SHEET_SHAPE)) + gaps / count

        return min(map(with_columns, range(1, count + 1)), key=cost)

    @property
    def metre(self) -> float:
        """The length of a metre in the sheet's unit, which the other properties are in too."""
        return self.scale / self.unit

    @property
    def widths(self) -> list[float]:
        """The width of each column."""
        return [max(box.size[0] * self.metre + GUTTER, LEAST_PANEL) for box in self.extents[: self.columns]]

    @property
    def heights(self) -> list[float]:
        """The height of each row."""
        return [box.size[1] * self.metre + GUTTER + CAPTION for box in self.extents[:: self.columns]]

    @property
    def width(self) -> float:
        return max(sum(self.widths) + GUTTER + 2 * BORDER, LEAST_WIDTH)

    @property
    def legend(self) -> float:
        """The height of the legend."""
        return legend_height(self.entries, self.width - 2 * BORDER)

    @property
    def size(self) -> tuple[float, float]:
        return self.width, sum(self.heights) + self.legend + TITLE_BLOCK + 3 * BORDER

    def on_sheet(self, index: int, point: Point) -> Point:
        """The place on the sheet of a point, in metres, of the storey at an index. A short last row is centred."""
        (row, column), extent = divmod(index, self.columns), self.extents[index]
        widths = self.widths[: len(self.extents) - row * self.columns]
        middle = (self.width - sum(widths) + widths[column]) / 2 + sum(widths[:column])
        top = 1.5 * BORDER + sum(self.heights[:row]) + GUTTER
        return middle + (point[0] - extent.middle[0]) * self.metre, top + (point[1] - extent.y0) * self.metre


def _around(boxes: Sequence[Box]) -> Box:
    return Box.around(corner for box in boxes for corner in box.corners())
