"""Draws the numbers by which a game master's map and its key name the rooms."""

import math
from itertools import product
from typing import NamedTuple

import shapely

from housewright.draw import inks
from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.palette import INK
from housewright.draw.canvas import Point
from housewright.draw.clearings import Obstacles, clearings
from housewright.draw.heist.marks import heist_boxes
from housewright.draw.inks import glaze
from housewright.draw.lettering import TextBlock, shortened, wrappings
from housewright.draw.secret_marks import secret_boxes
from housewright.draw.wording import OPEN_TO_BELOW, room_name
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.known import numbered
from housewright.model.storey import Storey
from housewright.solids.boxes import Box

LETTERS = (0.3, 0.24, 0.19)  # the sizes that are tried, in squares
LONGEST_NAME_EM = 24
PADDING_EM = 0.3


class Plaque(NamedTuple):
    block: TextBlock
    size: float  # of its letters
    at: Point

    @property
    def reach(self) -> Point:
        """The distances from the plaque's middle to its side and to its top."""
        _, _, width, height = self.block
        return (width / 2 + PADDING_EM) * self.size, (height + PADDING_EM) / 2 * self.size


def draw_room_numbers(canvas: BattleCanvas, building: Building, storey: Storey, solution: bool) -> None:
    """Draws each room's number on a plaque, with its name if that fits."""
    cell, typeface = building.cell, canvas.typeface
    signs, lines = heist_boxes(building, storey, solution)
    flights = [Box.of(Rect(*place, 1, 1), cell) for place in sorted(building.flight_cells(storey.level))]
    furniture = [Box.of(piece.rect, cell) for piece in storey.furniture if piece.blocks]
    layers = [
        Obstacles(layer) for layer in (signs + flights + secret_boxes(building, storey), furniture, lines)
    ]
    labels = [
        (room, str(number), room_name(building, room))
        for number, own, room in numbered(building)
        if own is storey
    ]
    labels += [(room, "", OPEN_TO_BELOW) for room in storey.rooms if room.void]
    for room, number, name in labels:
        if not room.rects:
            continue
        floors = [Box.of(rect, cell).widened(-0.08 * cell) for rect in room.rects]
        clear = [floors]
        for layer in layers:
            clear.append(clearings(clear[-1], layer.near(floors)))
        name = shortened(typeface, name, LONGEST_NAME_EM)
        named = [TextBlock.of(typeface, rows) for rows in wrappings(typeface, f"{number} {name}".strip())]
        bare = TextBlock.of(typeface, (number or "below",))
        middle = max(floors, key=lambda box: box.area).middle
        # Rather than lose the name, a plaque covers a patrol's line, and then furniture.
        choices = (
            plaque
            for blocks in (named, [bare])
            for spaces, size, block in product(clear[:0:-1], LETTERS, blocks)
            for plaque in _fitted(Plaque(block, size * cell, middle), spaces)
        )
        _draw_plaque(canvas, next(choices, Plaque(bare, LETTERS[1] * cell, middle)))


def _fitted(plaque: Plaque, spaces: list[Box]) -> list[Plaque]:
    """The plaque moved into each box that it fits, the nearest first."""
    (x, y), (dx, dy) = plaque.at, plaque.reach
    places = [
        (min(max(x, x0 + dx), x1 - dx), min(max(y, y0 + dy), y1 - dy))
        for x0, y0, x1, y1 in spaces
        if x1 - x0 >= 2 * dx and y1 - y0 >= 2 * dy
    ]
    return [plaque._replace(at=at) for at in sorted(places, key=lambda at: math.dist(at, plaque.at))]


def _draw_plaque(canvas: BattleCanvas, plaque: Plaque) -> None:
    (x, y), (dx, dy), corner = plaque.at, plaque.reach, 0.25 * plaque.size
    plate = shapely.box(x - dx, y - dy, x + dx, y + dy).buffer(-corner).buffer(corner, quad_segs=3)
    canvas.area(plate, glaze(inks.PAPER, 0.9), canvas.line())
    plaque.block.draw(canvas, plaque.at, plaque.size, False, (INK, INK), None)
