"""Draws the ground on a plan: contour lines and spot heights where it is uneven, gardens and pools."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point
from housewright.draw.contours import contour_pieces, interval_for
from housewright.draw.inks import sign_scale
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box
from housewright.solids.ground.gardens import SHRUB_M, basin, beds, is_garden, lawns, shrubs_on

MOST_CONTOURS = 14
SPOT_TEXT_M = 0.3
LEAST_TEXT_PX = 10
CONTOUR = inks.Pen("#c4b28a", 0.9)

LOBES = 9
RIPPLE_M = 0.12  # from the kerb


def draw_contours(
    canvas: Canvas, building: Building, extent: Box, outline: BaseGeometry, spot_heights: bool = True
) -> None:
    """Draws the contours and the spot heights, which are counted from the ground floor, as a builder's are."""
    ground, cell = building.ground, building.cell
    if ground is None:
        return
    floor = building.ground_storey.elevation
    heights = [height - floor for height in ground.within(*(edge / cell for edge in extent))]
    interval = interval_for(max(heights) - min(heights), MOST_CONTOURS)
    size = max(SPOT_TEXT_M * sign_scale(building), LEAST_TEXT_PX / canvas.scale)

    lettered = []
    spots = Box(extent.x0 + size, extent.y0 + size, extent.x1 - 4 * size, extent.y1 - size).corners()
    for x, y in spots if spot_heights else ():
        text = f"{round(ground.at(x / cell, y / cell) - floor, 2) + 0.0:+.2f}".replace("-", "−")
        canvas.disc((x, y), size / 8, inks.NOTE_INK)
        canvas.text(text, (x + size / 2, y), size, inks.NOTE_INK, align="start")
        length = (canvas.typeface.width(text) + 0.8) * size
        lettered.append(shapely.box(x - size / 2, y - 0.6 * size, x + length, y + 0.6 * size))
    lines = shapely.MultiLineString(list(contour_pieces(ground, cell, extent, floor, interval)))
    merged = shapely.line_merge(lines).simplify(0.01 * cell)
    canvas.stroke([merged - shapely.union_all([outline, *lettered])], CONTOUR)


def draw_gardens(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's beds and shrubs, and returns the floor that the beds take."""
    taken: list[Box] = []
    shrubs: list[Point] = []
    for room in filter(is_garden, storey.rooms):
        hedged = beds(building, storey, room)
        lawn = lawns(hedged)
        canvas.fill([hedged], inks.HEDGE, inks.LEAF)
        canvas.fill([lawn], inks.LAWN, inks.LEAF)
        taken += (Box(*bed.bounds) for bed in shapely.get_parts(hedged) if not bed.is_empty)
        shrubs += shrubs_on(lawn)
    canvas.fill(map(_shrub, shrubs), inks.HEDGE, inks.LEAF)
    return taken


def draw_pools(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's pools, and returns the floor that they take."""
    basins = [basin(building, piece) for piece in storey.furniture if piece.is_pool]
    canvas.fill((kerb for kerb, _ in basins), inks.WHITE, inks.OUTLINE)
    canvas.fill((water for _, water in basins), inks.WATER, inks.FINE)
    ripple = RIPPLE_M * slimness(building)
    canvas.fill((water.widened(-ripple) for _, water in basins), "none", inks.RIPPLE)
    return [kerb for kerb, _ in basins]


def _shrub(centre: Point) -> list[Point]:
    """The outline of a shrub, which is a ring of lobes."""
    turns = [math.tau * index / (4 * LOBES) for index in range(4 * LOBES)]
    radii = [SHRUB_M * (0.8 + 0.2 * abs(math.sin(LOBES * turn / 2))) for turn in turns]
    x, y = centre
    return [(x + r * math.sin(turn), y + r * math.cos(turn)) for turn, r in zip(turns, radii, strict=True)]
