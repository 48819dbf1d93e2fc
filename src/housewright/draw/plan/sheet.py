"""Makes a sheet of plans: draws each storey in its panel, and frames them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.heist.legend import draw_legend, legend_entries
from housewright.draw.heist.marks import draw_heist, heist_boxes, heist_reach
from housewright.draw.inks import sign_scale
from housewright.draw.plan.ground import draw_contours
from housewright.draw.plan.margins import TITLE_BLOCK, draw_caption, draw_dimension, draw_title_block
from housewright.draw.plan.panels import BORDER, CAPTION, SheetLayout
from housewright.draw.plan.storey import draw_storey
from housewright.draw.typeface import Typeface
from housewright.draw.underground import earth
from housewright.draw.wording import area_text, building_name, storey_title, storeys_text, unit_of
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.known import lived_in
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box

HEAVIEST_PEN = 1.2  # pens follow the scale up to this
APRON_M = 1.0  # round the walls, for steps, and doors that open outward
HILLSIDE_M = 2.0  # the same on uneven ground, for its contours and heights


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
    outlines = {
        s.level: shell_of(building, s).shapes.mass for s in building.storeys if s.level <= storeys[-1].level
    }
    needs = [_needed(building, storey, overlay, secrets, solution) for storey in storeys]
    legend = list(legend_entries(building, solution)) if secrets else []
    plans = SheetLayout.of(needs, building.cell, len(legend))
    width, height = (math.ceil(side * plans.unit) for side in plans.size)

    sheet = Canvas(typeface, plans.unit, plans.unit)
    paper = Box(0, 0, width / plans.unit, height / plans.unit)
    sheet.fill([paper], inks.PAPER)
    weight = pen_weight(building, plans.scale)
    for index, storey in enumerate(storeys):
        canvas, extent = Canvas(typeface, plans.scale, weight), plans.extents[index]
        if storey.on_ground:
            draw_contours(canvas, building, extent, outlines[0])
        elif storey.below_ground and building.ground:
            solid = earth(building, storey, extent) | outlines[storey.level]
            draw_contours(canvas, building, extent, solid, spot_heights=False)
        marks = heist_boxes(building, storey, solution) if secrets else ((), ())
        draw_storey(canvas, building, storey, outlines, marks)
        if secrets:
            draw_heist(canvas, building, storey, solution=solution)
        if overlay:
            overlay.draw(canvas, storey)
        sheet.place(canvas, plans.on_sheet(index, (0, 0)), f"storey level-{storey.level}")
        x, y = plans.on_sheet(index, (needs[index].middle[0], extent.y1))
        area = _floor_area(building, [storey])
        draw_caption(sheet, (x, y + 0.37 * CAPTION), storey_title(storey), area)
    _draw_dimensions(sheet, plans, building, storeys, needs)

    frame = paper.widened(-BORDER)
    sheet.fill([frame], "none", inks.BOLD)
    title, note = building_name(building), overlay.note if overlay else _facts(building)
    bearing = building.placement.bearing if building.placement else 0
    block = frame._replace(y0=frame.y1 - TITLE_BLOCK)
    draw_title_block(sheet, block, title, note, plans.metre, unit_of(building.cell), bearing)
    if legend:
        draw_legend(sheet, legend, block._replace(y0=block.y0 - plans.legend, y1=block.y0))
    return sheet.picture(width, height, title)


def grid_on_sheet(
    building: Building, level: int, overlay: Overlay | None = None, *, secrets: bool = True
) -> tuple[Point, float]:
    """Where the grid's north-west corner lies on the sheet of one storey, and the side of a cell there, in pixels."""
    plans = SheetLayout.of(
        [_needed(building, building.storey(level), overlay, secrets, False)], building.cell
    )
    x, y = plans.on_sheet(0, (0, 0))
    return (x * plans.unit, y * plans.unit), plans.scale * building.cell


def pen_weight(building: Building, scale: float) -> float:
    return min(HEAVIEST_PEN, inks.weight_at(scale * sign_scale(building)))


def _needed(
    building: Building, storey: Storey, overlay: Overlay | None, secrets: bool, solution: bool
) -> Box:
    """The box that a storey's plan needs, with the heist's marks and the overlay."""
    reach = heist_reach(building, [storey.level], solution) if secrets else []
    return _extent(building, storey, [*reach, *(overlay.reach if overlay else ())])


def _extent(building: Building, storey: Storey, reach: Sequence[Point]) -> Box:
    """The box that a storey's plan needs: for the house, its own steps and hatches, and the points of `reach`."""
    house = (rect for each in building.storeys if not each.below_ground for rect in each.rects)
    rects = [*storey.built_rects(), *house]
    rects += (Rect.around(stair.path) for stair in building.stairs_at(storey.level))
    boxes = [Box.of(rect, building.cell) for rect in rects or [Rect(0, 0, *building.size)]]
    lines = (line for each in building.storeys for line in each.lines)
    corners = [(x * building.cell, y * building.cell) for line in lines for x, y in line.points]
    built = Box.around([*reach, *corners, *(corner for box in boxes for corner in box.corners())])
    return built.widened(Thickness.of(building).outward + _apron(building, storey))


def _apron(building: Building, storey: Storey) -> float:
    return (APRON_M if building.ground is None or storey.above_ground else HILLSIDE_M) * sign_scale(building)


def _draw_dimensions(
    sheet: Canvas, plans: SheetLayout, building: Building, storeys: list[Storey], needs: list[Box]
) -> None:
    """Draws the width and the depth of each storey, unless one that is nearer the ground has the same."""
    given, unit = set(), unit_of(building.cell)
    order = sorted(enumerate(storeys), key=lambda each: (not each[1].is_main, abs(each[1].level)))
    for (index, storey), axis in product(order, (0, 1)):
        outline = shell_of(building, storey).shapes.mass
        if not outline.is_empty and (reach := (axis, outline.bounds[axis::2])) not in given:
            given.add(reach)
            walls, plot = (
                Box(*plans.on_sheet(index, (x0, y0)), *plans.on_sheet(index, (x1, y1)))
                for x0, y0, x1, y1 in (outline.bounds, needs[index])
            )
            draw_dimension(
                sheet, walls, axis, plot, _apron(building, storey) * plans.metre, plans.metre, unit
            )


def _facts(building: Building) -> str:
    storeys = storeys_text(building)
    return f"Seed {building.brief.seed} · {storeys} · {_floor_area(building, building.storeys)}"


def _floor_area(building: Building, storeys: Iterable[Storey]) -> str:
    cells = sum(room.area for storey in storeys for room in lived_in(storey) if room.covered)
    return area_text(cells * building.cell**2, unit_of(building.cell))
