"""Makes a sheet of plans: picks the scale, arranges the storeys in rows and frames them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import SHEET_SHAPE, Canvas, Picture, Point
from housewright.draw.heist.legend import draw_legend, legend_entries, legend_height
from housewright.draw.heist.marks import draw_heist, heist_boxes, heist_reach
from housewright.draw.inks import FULL_SCALE_PX, sign_scale
from housewright.draw.plan.ground import draw_contours
from housewright.draw.plan.margins import TITLE_BLOCK, draw_caption, draw_dimension, draw_title_block
from housewright.draw.plan.storey import draw_storey
from housewright.draw.typeface import Typeface
from housewright.draw.underground import earth
from housewright.draw.wording import area_text, building_name, storey_title, storeys_text, unit_of
from housewright.model.building import Building, Storey
from housewright.model.known import lived_in
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box

CELL_PX = (20, 120)  # the scale gives way to keep a cell so
PLANS_PX = (520, 4400)  # the longer side of all the plans together; and further to keep them so
PLAIN_SHEET_PX = 1400  # past this, the margins and their lettering grow with the plans
HEAVIEST_PEN = 1.2  # pens follow the scale up to this
APRON_M = 1.0  # round the walls, for steps, and doors that open outward
HILLSIDE_M = 2.0  # the same on uneven ground, for its contours and heights

# In the sheet's unit.
BORDER = 18
GUTTER = 58  # to each side of a plan, and over it; its dimensions stand there
CAPTION = 70  # under it
LEAST_PANEL = 170
LEAST_WIDTH = 760


class SheetLayout(NamedTuple):
    """Where the plans stand on a sheet. Each has a panel of the same size, so that they line up."""

    storeys: int
    columns: int
    extent: Box  # what each panel shows, in metres
    scale: float  # pixels to the metre
    unit: float  # pixels to the sheet's unit
    entries: int = 0  # in the legend under the plans

    @staticmethod
    def of(count: int, extent: Box, cell: float, entries: int = 0) -> "SheetLayout":
        """The arrangement of so many plans that comes nearest the shape of a sheet of paper, and leaves few gaps."""
        width, depth = extent.size
        cell_px = min(max(FULL_SCALE_PX * cell, CELL_PX[0]), CELL_PX[1])

        def with_columns(columns: int) -> SheetLayout:
            longer = max(columns * width, math.ceil(count / columns) * depth)
            pixels = min(max(longer * cell_px / cell, PLANS_PX[0]), PLANS_PX[1])
            unit = max(1, pixels / PLAIN_SHEET_PX) ** 0.8
            return SheetLayout(count, columns, extent, pixels / longer, unit, entries)

        def cost(plans: SheetLayout) -> float:
            gaps = plans.rows * plans.columns - count
            return abs(math.log(plans.size[0] / plans.size[1] / SHEET_SHAPE)) + gaps / count

        return min(map(with_columns, range(1, count + 1)), key=cost)

    @property
    def rows(self) -> int:
        return math.ceil(self.storeys / self.columns)

    @property
    def metre(self) -> float:
        """The length of a metre in the sheet's unit, which the other properties are in too."""
        return self.scale / self.unit

    @property
    def panel(self) -> tuple[float, float]:
        width, depth = self.extent.size
        return max(width * self.metre + GUTTER, LEAST_PANEL), depth * self.metre + GUTTER + CAPTION

    @property
    def width(self) -> float:
        return max(self.columns * self.panel[0] + GUTTER + 2 * BORDER, LEAST_WIDTH)

    @property
    def legend(self) -> float:
        """The height of the legend."""
        return legend_height(self.entries, self.width - 2 * BORDER)

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.rows * self.panel[1] + self.legend + TITLE_BLOCK + 3 * BORDER

    def on_sheet(self, index: int, point: Point) -> Point:
        """The place on the sheet of a point, in metres, of the storey in the panel at an index."""
        row, column = divmod(index, self.columns)
        width, height = self.panel
        middle = self.width / 2 + (column - (self.columns - 1) / 2) * width
        top = 1.5 * BORDER + row * height + GUTTER
        across, down = point[0] - self.extent.middle[0], point[1] - self.extent.y0
        return middle + across * self.metre, top + down * self.metre


class Overlay(NamedTuple):
    """Something drawn over the plans, in metres."""

    draw: Callable[[Canvas, Storey], None]
    reach: Sequence[Point]  # the panels grow to show these
    note: str  # in place of the line under the title


def plan_sheet(
    building: Building,
    level: int | None = None,
    font: Path | None = None,
    overlay: Overlay | None = None,
    *,
    secrets: bool = True,
    solution: bool = False,
) -> Picture:
    """The plans of all storeys, or of the one at a level. The heist is one of the `secrets`."""
    storeys = building.picked(level)
    typeface = Typeface.of(font)
    levels = [storey.level for storey in storeys]
    outlines = {s.level: shell_of(building, s).shapes.mass for s in building.storeys if s.level <= levels[-1]}
    reach = heist_reach(building, levels, solution) if secrets else []
    reach += overlay.reach if overlay else ()
    legend = list(legend_entries(building, solution)) if secrets else []
    plans = SheetLayout.of(len(storeys), _extent(building, reach), building.cell, len(legend))
    width, height = (math.ceil(side * plans.unit) for side in plans.size)

    sheet = Canvas(typeface, plans.unit, plans.unit)
    paper = Box(0, 0, width / plans.unit, height / plans.unit)
    sheet.fill([paper], inks.PAPER)
    weight = pen_weight(building, plans.scale)
    for index, storey in enumerate(storeys):
        canvas = Canvas(typeface, plans.scale, weight)
        if storey.on_ground:
            draw_contours(canvas, building, plans.extent, outlines[0])
        elif storey.below_ground and building.ground:
            solid = earth(building, storey, plans.extent) | outlines[storey.level]
            draw_contours(canvas, building, plans.extent, solid, spot_heights=False)
        marks = heist_boxes(building, storey, solution) if secrets else ((), ())
        draw_storey(canvas, building, storey, outlines, marks)
        if secrets:
            draw_heist(canvas, building, storey, solution=solution)
        if overlay:
            overlay.draw(canvas, storey)
        sheet.place(canvas, plans.on_sheet(index, (0, 0)), f"storey level-{storey.level}")
        x, y = plans.on_sheet(index, (plans.extent.middle[0], plans.extent.y1))
        area = _floor_area(building, [storey])
        draw_caption(sheet, (x, y + 0.37 * CAPTION), storey_title(storey), area)
    _draw_dimensions(sheet, plans, [outlines[storey.level] for storey in storeys], building)

    frame = paper.widened(-BORDER)
    sheet.fill([frame], "none", inks.BOLD)
    title, note = building_name(building), overlay.note if overlay else _facts(building)
    bearing = building.placement.bearing if building.placement else 0
    block = frame._replace(y0=frame.y1 - TITLE_BLOCK)
    draw_title_block(sheet, block, title, note, plans.metre, unit_of(building.cell), bearing)
    if legend:
        draw_legend(sheet, legend, block._replace(y0=block.y0 - plans.legend, y1=block.y0))
    return sheet.picture(width, height, title)


def pen_weight(building: Building, scale: float) -> float:
    return min(HEAVIEST_PEN, inks.weight_at(scale * sign_scale(building)))


def _extent(building: Building, reach: Sequence[Point]) -> Box:
    """The box that holds all the rooms, the outside steps and the points of `reach`, with walls and an apron."""
    cell = building.cell
    rects = [Box.of(rect, cell) for s in building.storeys for rect in s.built_rects()]
    grid = Box(0, 0, building.size[0] * cell, building.size[1] * cell)
    built = Box.around([*reach, *(corner for rect in rects or [grid] for corner in (rect[:2], rect[2:]))])
    return built.widened(Thickness.of(building).outward + _apron(building))


def _apron(building: Building) -> float:
    return (APRON_M if building.ground is None else HILLSIDE_M) * sign_scale(building)


def _draw_dimensions(
    sheet: Canvas, plans: SheetLayout, outlines: list[BaseGeometry], building: Building
) -> None:
    """Draws the width and the depth of each storey, unless an earlier storey has the same."""
    given = set()
    apron, unit = _apron(building) * plans.metre, unit_of(building.cell)
    for (index, outline), axis in product(enumerate(outlines), (0, 1)):
        if not outline.is_empty and (reach := (axis, outline.bounds[axis::2])) not in given:
            given.add(reach)
            walls, plot = (
                Box(*plans.on_sheet(index, (x0, y0)), *plans.on_sheet(index, (x1, y1)))
                for x0, y0, x1, y1 in (outline.bounds, plans.extent)
            )
            draw_dimension(sheet, walls, axis, plot, apron, plans.metre, unit)


def _facts(building: Building) -> str:
    storeys = storeys_text(building)
    return f"Seed {building.brief.seed} · {storeys} · {_floor_area(building, building.storeys)}"


def _floor_area(building: Building, storeys: Iterable[Storey]) -> str:
    cells = sum(room.area for storey in storeys for room in lived_in(storey) if room.covered)
    return area_text(cells * building.cell**2, unit_of(building.cell))
