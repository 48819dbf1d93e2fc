"""Draws what never moves while a heist is played: the storeys by night, with their lit places, and the legend."""

import math
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import HAIR_M, Canvas, Picture, Point
from housewright.draw.heist import signs
from housewright.draw.heist.marks import SIGN_CELLS, heist_boxes, ways_in
from housewright.draw.plan.sheet import pen_weight
from housewright.draw.plan.storey import draw_storey
from housewright.draw.plan.walls import draw_walls
from housewright.draw.secret_marks import draw_secret_marks
from housewright.draw.typeface import Typeface
from housewright.draw.wording import building_name, storey_title
from housewright.model.geometry import Cell, neighbours
from housewright.model.heist import Place
from housewright.model.levels import on_ground
from housewright.play import Board, Game
from housewright.shell import shell_of
from housewright.solids.boxes import Box

SKY = "#0d1226"
GROUNDS = "#344c58"  # these three lie under the plan: on the ground storey, above it and below it
AIR = "#39445c"
EARTH = "#2b2528"
MOONLIGHT = "#2d50965c"  # and these over it
DEPTH = "#16224eb0"  # over what an upper storey looks down on, and the earth round a cellar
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

SWATCH = 26  # the side of a picture in the legend
SWATCH_SIGN = 8.5  # the radius of the sign in it

_LIT = (inks.PAPER, LAMPLIGHT)  # the layers of colour on a floor
_DARK = (*_LIT, *[SHADOW] * len(PENUMBRA_CELLS))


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
        sheet.fill([Box(-1, -1, width + 1, height + 1)], SKY)
        outlines = {storey.level: shell_of(building, storey).shapes.mass for storey in building.storeys}
        origins: dict[int, Point] = {}
        for index, level in enumerate(levels):
            row, column = divmod(index, columns)
            left = (width - columns * pitch[0] + GAP) // 2 + column * pitch[0]
            top = HEADER + row * pitch[1]
            origins[level] = left - bounds.x * cell, top - bounds.y * cell
            plan, storey = Canvas(typeface, scale, weight), building.storey(level)
            around = GROUNDS if storey.on_ground else AIR if storey.above_ground else EARTH
            plan.fill([Box.of(bounds, building.cell)], around)
            draw_storey(plan, building, storey, outlines, (heist_boxes(building, storey, False)[0], ()))
            draw_night(plan, game, level)
            draw_walls(plan, shell_of(building, storey))  # no lamp tints them
            draw_secret_marks(plan, building, storey)
            for at, across in ways_in(game.board, level):
                signs.draw_way_in(plan, at, SIGN_CELLS * building.cell, across)
            sheet.place(plan, origins[level], f"storey level-{level}")
            caption = left + bounds.w * cell / 2, top + pitch[1] - CAPTION / 2
            sheet.text(storey_title(storey), caption, 15, DIM)
        still = sheet.picture(width, height, building_name(building))
        return Night(still, Canvas(typeface, scale, weight), origins)


def draw_night(canvas: Canvas, game: Game, level: int) -> None:
    """Draws darkness, moonlight and lamplight over the plan of a storey, in metres."""
    board, building = game.board, game.board.building
    storey, cell = board.storeys[level], building.cell
    lit = {place[1:] for place in game.sight.lit if shows_on(board, place, level)}
    rooms, pools, shapes = [], [], shell_of(building, storey).shapes
    for room in (room for room in storey.rooms if room.covered):
        cells = set(room.cells())
        own = cells & lit
        # Nobody stands on furniture or in a stairwell, so the rules give these no light. They take that beside them.
        own |= {at for at in cells if (level, *at) not in board.moves and not own.isdisjoint(neighbours(at))}
        rooms.append(shapes.room(room))
        pools.append(_rounded(own, rooms[-1], cell))
    indoors = shapely.union_all(rooms)
    outdoors = shapely.box(*Box.of(board.bounds, cell)) - indoors
    yards = shapely.union_all([shapes.room(room) for room in storey.rooms if not room.covered])
    canvas.fill([outdoors if on_ground(level) else yards], MOONLIGHT)
    if not on_ground(level):
        canvas.fill([outdoors - yards], DEPTH)
    canvas.fill([indoors], LAMPLIGHT)
    for reach in PENUMBRA_CELLS:
        canvas.fill(shapely.difference(rooms, shapely.buffer(pools, reach * cell, quad_segs=4)), SHADOW)


def _rounded(cells: set[Cell], room: BaseGeometry, cell: float) -> BaseGeometry:
    """Some cells of a room as a smooth shape, which runs on through the walls that they touch."""
    patch = patch_of(cells, cell)
    shape = patch.buffer(HAIR_M, join_style="mitre") | (patch.buffer(2 * cell, join_style="mitre") - room)
    smooth = shape.buffer(SOFT_CELLS * cell).buffer(-2 * SOFT_CELLS * cell).buffer(SOFT_CELLS * cell)
    return smooth.simplify(cell / 20)


def shows_on(board: Board, place: Place, level: int) -> bool:
    """Whether a place shows on the plan of a storey. A flight shows on both its storeys, and a floor through a void."""
    is_under_void = place[0] == level - 1 and place[1:] in board.storeys[level].void_cells
    return is_under_void or level in (place[0], board.flights.get(place))


def patch_of(cells: Iterable[Cell], cell: float) -> BaseGeometry:
    """Some cells as one shape, in metres."""
    cornered = np.array(sorted(cells)).reshape(-1, 2)
    squares = shapely.box(*(cornered * cell).T, *((cornered + 1) * cell).T)
    return shapely.union_all(squares).simplify(HAIR_M * cell)


def night_legend() -> list[tuple[str, Picture]]:
    """The meaning of each sign or colour of floor, with a picture of it."""
    entries: dict[str, signs.Sign | tuple[str, ...]] = {
        "You": signs.draw_thief,
        "You, hidden": partial(signs.draw_thief, hidden=True),
        "A guard": partial(signs.draw_guard, index=0, facing=(1, 0)),
        "A guard above or below": partial(signs.draw_guard, index=0, facing=(1, 0), afar=True),
        "A guard’s sight": (*_LIT, signs.sight_colour(0) + signs.SIGHT_OPACITY),
        "Loot": partial(signs.draw_loot, prize=False, number="2"),
        "The prize": partial(signs.draw_loot, prize=True, number="1"),
        "A key": partial(signs.draw_key, index=0),
        "Its locked door": partial(signs.draw_lock, index=0),
        "Lamplight": _LIT,
        "The dark": _DARK,
        "A window or cellar to enter by": signs.draw_way_in,
        "The main door": _draw_pointer,
    }
    return [(meaning, _swatch(meaning, sign)) for meaning, sign in entries.items()]


def _draw_pointer(canvas: Canvas, at: Point, radius: float) -> None:
    x, y = at
    canvas.fill([[(x, y - radius), (x + radius, y + radius), (x - radius, y + radius)]], inks.ACCENT)


def _swatch(meaning: str, sign: signs.Sign | tuple[str, ...]) -> Picture:
    canvas = Canvas(Typeface.of(None), 1, 1)
    if isinstance(sign, tuple):
        for colour in sign:
            canvas.fill([Box(0, 0, SWATCH, SWATCH).widened(-3)], colour)
    else:
        sign(canvas, (SWATCH / 2, SWATCH / 2), SWATCH_SIGN)
    return canvas.picture(SWATCH, SWATCH, meaning)
