"""Draws what never moves while a heist is played: the storeys by night, with their lit places."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import HAIR_M, Canvas, Picture, Point, rings_of
from housewright.draw.heist.marks import heist_boxes
from housewright.draw.measures import storey_name
from housewright.draw.names import building_name
from housewright.draw.plan.openings import draw_walls
from housewright.draw.plan.sheet import pen_weight
from housewright.draw.plan.storey import draw_storey
from housewright.draw.typeface import Typeface
from housewright.model.geometry import Cell, neighbours
from housewright.model.heist import Place
from housewright.model.levels import above_ground
from housewright.play import Board, Game
from housewright.shell import shell_of
from housewright.solids.boxes import Box

SKY = "#0d1226"
GROUNDS = "#344c58"  # these two lie under the plan, on the ground storey and on the others
AIR = "#39445c"
MOONLIGHT = "#2d50965c"  # and these over it
DEPTH = "#16224eb0"  # over what an upper storey looks down on
LAMPLIGHT = "#b8782c4d"
SHADOW = "#0c1f5c2b"
PENUMBRA_CELLS = (-0.7, -0.35, 0, 0.35, 0.7)  # from a lit patch's edge: a shadow is laid beyond each
PALE = "#eef0f8"
DIM = "#98a1c0"
SOFT_CELLS = 0.9  # the radius to which a lit patch has its corners rounded

# In pixels.
SCREEN = (1280, 860)  # the plans fill as much of it as they can, while a cell stays within these:
CELL = (10, 44)
LEAST_WIDTH = 720
HEADER = 84
CAPTION = 30
GAP = 16


class Night(NamedTuple):
    still: Picture
    canvas: Canvas  # an empty one, in metres, at the scale of the plans
    origins: dict[int, Point]  # of each storey that is shown, in pixels

    @staticmethod
    def over(game: Game, levels: list[int], typeface: Typeface) -> "Night":
        building, bounds = game.board.building, game.board.bounds

        def fitting(columns: int) -> float:
            rows = math.ceil(len(levels) / columns)
            across = (SCREEN[0] - GAP) / columns - GAP
            return min(across / bounds.w, ((SCREEN[1] - HEADER) / rows - CAPTION) / bounds.h)

        columns = max(range(1, len(levels) + 1), key=fitting)
        cell = min(max(int(fitting(columns)), CELL[0]), CELL[1])
        scale, pitch = cell / building.cell, (bounds.w * cell + GAP, bounds.h * cell + CAPTION)
        width = max(columns * pitch[0] + GAP, LEAST_WIDTH)
        height = HEADER + math.ceil(len(levels) / columns) * pitch[1]
        sheet, weight = Canvas(typeface, 1, 1), pen_weight(building, scale)
        sheet.fill([Box(-1, -1, width + 1, height + 1).corners()], SKY)
        outlines = {storey.level: shell_of(building, storey).shapes.mass for storey in building.storeys}
        origins: dict[int, Point] = {}
        for index, level in enumerate(levels):
            row, column = divmod(index, columns)
            left = (width - columns * pitch[0] + GAP) // 2 + column * pitch[0]
            top = HEADER + row * pitch[1]
            origins[level] = left - bounds.x * cell, top - bounds.y * cell
            plan, storey = Canvas(typeface, scale, weight), building.storey(level)
            plan.fill([Box.of(bounds, building.cell).corners()], AIR if above_ground(level) else GROUNDS)
            draw_storey(plan, building, storey, outlines, (heist_boxes(building, storey, False)[0], ()))
            draw_night(plan, game, level)
            draw_walls(plan, shell_of(building, storey))  # no lamp tints them
            sheet.place(plan, origins[level], f"storey level-{level}")
            sheet.text(
                storey_name(level), (left + bounds.w * cell / 2, top + pitch[1] - CAPTION / 2), 15, DIM
            )
        return Night(
            sheet.picture(width, height, building_name(building)), Canvas(typeface, scale, weight), origins
        )


def draw_night(canvas: Canvas, game: Game, level: int) -> None:
    """Draws darkness, moonlight and lamplight over the plan of a storey, in metres."""
    board, building = game.board, game.board.building
    storey, cell = board.storeys[level], building.cell
    lit = {place[1:] for place in game.sight.lit if shows_on(board, place, level)}
    rooms, pools = [], []
    for room in (room for room in storey.rooms if room.covered):
        cells = set(room.cells())
        own = cells & lit
        # Nobody stands on furniture or in a stairwell, so the rules give these no light. They take that beside them.
        own |= {at for at in cells if (level, *at) not in board.moves and not own.isdisjoint(neighbours(at))}
        rooms.append(shell_of(building, storey).shapes.room(room))
        pools.append(_rounded(own, rooms[-1], cell))
    indoors = shapely.union_all(rooms)
    outdoors = shapely.box(*Box.of(board.bounds, cell)) - indoors
    yards = shapely.union_all(
        [shell_of(building, storey).shapes.room(room) for room in storey.rooms if not room.covered]
    )
    canvas.fill(rings_of(yards if above_ground(level) else outdoors), MOONLIGHT)
    if above_ground(level):
        canvas.fill(rings_of(outdoors - yards), DEPTH)
    canvas.fill(rings_of(indoors), LAMPLIGHT)
    for reach in PENUMBRA_CELLS:
        shadows = shapely.difference(rooms, shapely.buffer(pools, reach * cell, quad_segs=4))
        canvas.fill([ring for shadow in shadows for ring in rings_of(shadow)], SHADOW)


def _rounded(cells: set[Cell], room: BaseGeometry, cell: float) -> BaseGeometry:
    """Some cells of a room as a smooth shape, which runs on through the walls that they touch."""
    patch = patch_of(cells, cell)
    shape = patch.buffer(HAIR_M, join_style="mitre") | (patch.buffer(2 * cell, join_style="mitre") - room)
    smooth = shape.buffer(SOFT_CELLS * cell).buffer(-2 * SOFT_CELLS * cell).buffer(SOFT_CELLS * cell)
    return smooth.simplify(cell / 20)


def shows_on(board: Board, place: Place, level: int) -> bool:
    """Whether a place shows on the plan of a storey. A flight shows on both its storeys."""
    return level in (place[0], board.flights.get(place))


def patch_of(cells: Iterable[Cell], cell: float) -> BaseGeometry:
    """Some cells as one shape, in metres."""
    cornered = np.array(sorted(cells)).reshape(-1, 2)
    squares = shapely.box(*(cornered * cell).T, *((cornered + 1) * cell).T)
    return shapely.union_all(squares).simplify(HAIR_M * cell)
