"""Paints the battle map of one storey, in metres, layer by layer from the ground up."""

from itertools import filterfalse

import numpy as np
import shapely

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.cellars import paint_gratings, paint_vaults
from housewright.draw.battlemap.floors import paint_floor
from housewright.draw.battlemap.furniture import furniture_in, paint_furniture, paint_rugs
from housewright.draw.battlemap.gardens import paint_garden, paint_pool
from housewright.draw.battlemap.light import paint_light
from housewright.draw.battlemap.palette import INK
from housewright.draw.battlemap.roofs import paint_roofs
from housewright.draw.battlemap.stairs import paint_stairs, paint_steps, paint_trapdoor
from housewright.draw.battlemap.walls import (
    GLASS,
    paint_columns,
    paint_openings,
    paint_thresholds,
    paint_walls,
)
from housewright.draw.from_above import casements, plain_apertures, standing_walls
from housewright.draw.inks import SHADOW, glaze
from housewright.draw.secret_marks import draw_secret_marks
from housewright.draw.stairways import trapdoors_on
from housewright.model.building import Building
from housewright.model.flooring import airy_rooms, floor_of
from housewright.model.geometry import Rect
from housewright.model.known import lived_in
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Room, Storey
from housewright.shell import shell_of
from housewright.solids.boxes import Box, outset, united
from housewright.solids.ground.gardens import is_garden
from housewright.solids.outlines import Outlines

HAZE = "#27303f"  # over all that lies below a storey
VOID_SHADE = 0.3  # more of it, over a hall that is seen from its gallery
DROP_SHADE_M = 0.5  # how far the shade reaches from the edge of a void
WALL_SHADE_M = 0.65  # how far it reaches
GRID_OPACITY = 0.45
GRID_LINE = 0.02  # of a square


def paint_storey(
    canvas: BattleCanvas, building: Building, storey: Storey, frame: Rect, *, grid: bool, leaves: bool
) -> None:
    """Paints a storey over the grounds, with any lower roofs. Without `leaves`, the doorways are empty."""
    stack: list[Outlines] = []
    for each in building.picked():
        if GROUND_LEVEL <= each.level < storey.level or each is storey:
            stack.append(Outlines.of(building, each, stack[-1] if stack else None))
    *lower, own = stack
    for index, below in enumerate(lower):
        _paint_from_above(canvas, below, stack[index + 1 :])
    if lower:
        canvas.veil(HAZE, 0.3)

    gaps, walls = plain_apertures(own.shell), standing_walls(own.shell)
    rooms = [room for room in lived_in(storey) if room in own.floored]
    _paint_drops(canvas, own)
    _paint_outside(canvas, building, storey)
    _paint_floors(canvas, building, storey, rooms)
    paint_vaults(canvas, building, storey)
    paint_thresholds(canvas, building, storey, gaps)
    paint_stairs(canvas, building, storey)
    rugs, standing = furniture_in(building, storey, rooms)
    paint_rugs(canvas, rugs)
    shut = united(gap.strip for gap in gaps if gap.opening.is_shut)
    screens = walls.union(shut.buffer(0.01 * canvas.metre, join_style="mitre")).simplify(0.02 * canvas.metre)
    canvas.shadow(screens, WALL_SHADE_M * canvas.metre, 0.5, 8)
    paint_light(canvas, own.shell)
    if grid:
        _paint_grid(canvas, frame, building.cell)
    paint_furniture(canvas, standing)
    paint_walls(canvas, own.shell, walls)
    paint_openings(canvas, gaps, building.cell, leaves)
    canvas.fill(casements(own.shell), GLASS, canvas.line(INK, 0.024))
    paint_columns(canvas, building, storey)
    draw_secret_marks(canvas, building, storey)


def _paint_outside(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    """Paints a storey's outside steps and, about the ground storey, the gratings of light wells."""
    if storey.on_ground:
        paint_gratings(canvas, building)
    paint_steps(canvas, building, storey)


def _paint_drops(canvas: BattleCanvas, own: Outlines) -> None:
    """Darkens what is seen through a storey's voids, and what lies under the edges of its balconies and oriels."""
    rooms, metre = own.storey.rooms, canvas.metre
    if own.storey.void_cells:
        voids = own.floor(room for room in rooms if room.void)
        canvas.area(voids, glaze(HAZE, VOID_SHADE))
        depths = [outset(voids, -DROP_SHADE_M * metre * share) for share in (1, 0.66, 0.33, 0)]
        canvas.fade(depths, SHADOW, (0.1, 0.2, 0.32))
    if hanging := [room for room in rooms if room.projects]:
        canvas.shadow(own.floor(hanging), WALL_SHADE_M * metre, 0.45, 5)


def _paint_from_above(canvas: BattleCanvas, below: Outlines, above: list[Outlines]) -> None:
    """Paints a lower storey's steps, yards, tall halls and roofs, where the storeys above leave them in view."""
    building, storey = below.building, below.storey
    yards = [room for room in below.floored if not room.indoors]
    _paint_outside(canvas, building, storey)
    _paint_floors(canvas, building, storey, yards)
    for hatch in trapdoors_on(building, storey.level):
        if not storey.is_indoors(hatch.stair.head):
            paint_trapdoor(canvas, hatch)
    paint_furniture(canvas, furniture_in(building, storey, yards)[1])
    canvas.shadow(below.mass, WALL_SHADE_M * canvas.metre, 0.4, 5)
    if voids := above[0].storey.void_cells:
        halls = [room for room in lived_in(storey) if room.indoors and not voids.isdisjoint(room.cells())]
        rugs, standing = furniture_in(building, storey, halls)
        _paint_floors(canvas, building, storey, halls)
        paint_stairs(canvas, building, storey)
        paint_rugs(canvas, rugs)
        paint_furniture(canvas, standing)
        paint_columns(canvas, building, storey)
    cover = shapely.union_all([each.mass for each in above])
    paint_roofs(canvas, building, storey, cover.buffer(-0.05 * canvas.metre, join_style="mitre"))


def _paint_floors(canvas: BattleCanvas, building: Building, storey: Storey, rooms: list[Room]) -> None:
    """Paints the floors of some rooms, with their gardens and pools."""
    airy, shapes = airy_rooms(storey), shell_of(building, storey).shapes
    for room in filterfalse(is_garden, rooms):
        floor = floor_of(building, storey, room, room.id in airy)
        rng = canvas.stream(f"{storey.level} {room.rects}")
        paint_floor(canvas, rng, shapes.room(room), floor, room.paint)
    for garden in filter(is_garden, rooms):
        paint_garden(canvas, building, storey, garden)
    for pool in (piece for piece in storey.furniture if piece.is_pool):
        if storey.room_at.get(pool.rect[:2]) in rooms:
            paint_pool(canvas, building, pool)


def _paint_grid(canvas: BattleCanvas, frame: Rect, cell: float) -> None:
    box = Box.of(frame, cell)
    xs, ys = np.linspace(box.x0, box.x1, frame.w + 1), np.linspace(box.y0, box.y1, frame.h + 1)
    pixel = 1 / canvas.scale
    width = max(1, round(GRID_LINE * cell / pixel))
    before, after = width // 2 * pixel, (width - width // 2) * pixel
    with canvas.unsmoothed():
        canvas.fill((Box(x - before, box.y0, x + after, box.y1) for x in xs), glaze(INK, GRID_OPACITY))
        canvas.fill((Box(box.x0, y - before, box.x1, y + after) for y in ys), glaze(INK, GRID_OPACITY))
