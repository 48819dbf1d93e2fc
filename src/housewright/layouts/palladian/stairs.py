"""Which side room holds the stair, and how the stair winds round its walls. Its twin is its mirror image."""

import math
from collections.abc import Iterator
from itertools import product
from random import Random

from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.catalogue import ROWS, Scheme
from housewright.model.geometry import Cell, Rect, Side, neighbours
from housewright.solids.stairs.stairwells import EASY_SLOPE, Stairwell

WIDEST_WELL_CELLS = 5

# The costs of a room for the stair.
SQUARE_COST = 2  # for each square of the grid past the first
OUTLOOK_COST = 0.6  # for each outer wall, and twice for the front
OFF_HALL_COST = 2
BARRIER_COST = 3  # for a room through which the way to the outer rooms would lie

# The costs of a stair in that room.
SIDE_DOOR_COST = 2  # if its best door is not from a room of the axis
CORNER_DOOR_COST = 0.7  # if that door is at the end of a wall
STEEP_COST = 1.5
SLOT_COST = 0.3  # for each strip one cell wide that it leaves
FILL_BONUS = 0.5  # for reaching from wall to wall
WINDOW_COST = 0.4  # for each window that it covers, and twice for one at the front
WELL_CELL_COST = 0.04  # for each cell of its well that is no tread


def stair_room_cost(scheme: Scheme, room: str) -> float:
    """Returns the cost of a room for the stair.

    It is best small, with no outlook to waste, beside a hall, and away from the front.
    """
    squares = scheme.squares(room)
    x, y, w, h = Rect.around(squares)
    by_hall = x + w == scheme.columns // 2 or any(
        scheme.rows[row][column] in scheme.axial
        for square in squares
        for column, row in neighbours(square)
        if column >= 0 and 0 <= row < ROWS
    )
    outlooks = (x == 0) + (y == 0) + 2 * (y + h == ROWS)
    barrier = h == ROWS and x > 0
    return (
        SQUARE_COST * (w * h - 1)
        + OUTLOOK_COST * outlooks
        + OFF_HALL_COST * (not by_hall)
        + BARRIER_COST * barrier
    )


def stair_room(scheme: Scheme, rng: Random) -> str:
    return min(scheme.western, key=lambda room: stair_room_cost(scheme, room) + rng.random() / 2)


def most_slopes(width: int, depth: int) -> int:
    """The sloping cells of the longest stair that a room holds, with a landing along one wall."""
    return 2 * (max(width, depth) - 2) + min(width, depth, WIDEST_WELL_CELLS) - 2


def place_stair(block: Block, room: str, rise: float, rng: Random) -> Stairwell:
    """Returns the best stairwell in a room.

    The same flight serves every storey, so that the headroom is the same all the way up.
    """
    (rect,) = block.rooms[room].rects
    ways_in = []
    for wall, rooms in block.western_walls:
        for index, pair in enumerate(wall.flanks() if room in rooms else ()):
            at_corner = index in (0, wall.length - 1)
            cost = SIDE_DOOR_COST * rooms.isdisjoint(block.scheme.axial) + CORNER_DOOR_COST * at_corner
            ways_in += [(cell, cost) for cell in pair if block.room_at[cell].id == room]
    windows = {(0, y) for bays in block.row_bays for y in bays}
    windows |= {(x, y) for bays in block.column_bays for x in bays for y in (0, block.rect.h - 1)}

    def well_cost(well: Stairwell) -> float:
        flight = set(well.flight)
        door = min((cost for cell, cost in ways_in if cell not in flight), default=math.inf)
        sides = [(rect.w, well.rect.w), (rect.h, well.rect.h)]
        slots = sum(whole - part == 1 for whole, part in sides)
        fills = any(whole == part for whole, part in sides)
        blinded = sum(1 + (y == block.rect.h - 1) for _, y in flight & windows)
        tongue = well.rect.area - len(flight)
        return (
            door
            + STEEP_COST * well.steep
            + SLOT_COST * slots
            - FILL_BONUS * fills
            + WINDOW_COST * blinded
            + WELL_CELL_COST * tongue
        )

    return min(_windings(rect, rise / block.cell), key=lambda well: well_cost(well) + rng.random() / 10)


def _windings(room: Rect, slopes: float) -> Iterator[Stairwell]:
    """Yields each stair that goes up one side of a room, across its end and back, in each corner and direction."""
    easy = math.ceil(slopes / EASY_SLOPE)
    for end, width, needed in product(
        Side, range(2, WIDEST_WELL_CELLS + 1), (easy, math.ceil(slopes - 1e-9))
    ):
        across, along = room.side(end).length, room.length(end)
        leg = max(1, math.ceil((needed - (width - 2)) / 2))
        if width > across or leg + 2 > along:
            continue
        up = [(0, y) for y in range(leg + 1, 0, -1)]
        turns = up + [(x, 0) for x in range(width)] + [(width - 1, y) for _, y in up[::-1]]
        for offset in dict.fromkeys((0, across - width)):
            path = tuple(_in_room(room, end, x + offset, y) for x, y in turns)
            yield Stairwell("dog-leg", Rect.around(path), path, 2 * leg + width - 2 < easy)


def _in_room(room: Rect, end: Side, across: int, inward: int) -> Cell:
    """Returns the cell that lies some way along one of a room's walls, and some way in from it."""
    x, y = room.beyond(end).cells()[across]
    dx, dy = end.step
    return x - dx * (inward + 1), y - dy * (inward + 1)
