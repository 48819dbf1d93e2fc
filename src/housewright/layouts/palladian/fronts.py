"""The temple front: a portico or a loggia, with an even number of columns, a pediment and steps.

A portico stands out from the house and is open on three sides. A loggia has its columns between side walls.
It is the plan's own front room where that can be spared, as at the Villa Emo, and otherwise stands out too.
"""

import math
from random import Random
from typing import NamedTuple

from housewright.layouts.classical import Tier
from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.catalogue import Scheme
from housewright.layouts.palladian.colonnades import CLOSEST_COLUMNS_M, diameter_for, spacing_for
from housewright.layouts.palladian.proportions import disproportion
from housewright.model.classical import Pediment
from housewright.model.geometry import Rect, Side
from housewright.model.levels import on_ground
from housewright.model.openings import OpeningKind
from housewright.model.storey import Room

PORCH = "porch"  # the id of a front that stands out, until it gets its purpose
LEAST_DEPTH_CELLS = 3
LEAST_WIDTH_M = 4.5  # for four columns
FULL_DEPTH_M = 6.0
SHARE_OF_FACADE = (0.38, 0.52)
WIDEST_M = 12.0
WIDEST_SIX_COLUMNS_M = 15.0
LOGGIA_CROWDING = 1.25  # its columns stand closer than a portico's, as walls take the place of two
PODIUM_SHARE = (0.2, 0.3)  # of the main storey's height
TWO_ORDERS = 0.45  # the chance of a second order over the first, as at the Villa Cornaro
SIDE_STEPS = 0.3  # the chance that a portico is reached from its sides, as at the Villa Foscari

# The costs of a front that stands out, beside those of its proportions and of its width.
DEPTH_COST = 0.6  # times its depth over its width
OUT_OF_LINE_COST = 0.15  # for corners that are not on the line of a wall
BY_WINDOW_COST = 0.25  # for corners right beside a window


class Front(NamedTuple):
    kind: str
    rect: Rect
    recess: str | None  # the letter of the room that a recessed loggia takes
    orders: int  # of columns, one over another
    bays: int  # odd, so that the axis passes between two columns
    side_steps: bool
    podium: float  # the height of the main floor above the ground, in metres


def recess_of(scheme: Scheme) -> str | None:
    """Returns the front room on the axis if it can be a loggia (one row deep, between two rooms), or None."""
    room = scheme.axial[-1]
    front = scheme.rows[-1]
    return room if room not in scheme.rows[-2] and front[0] != room else None


def design_front(block: Block, kind: str, spare: int, height: float, storeys: int, rng: Random) -> Front:
    """Returns a front of some kind for a block.

    `spare` is the depth in cells that the grounds leave before the block.
    """
    room = recess_of(block.scheme) if kind == "loggia" else None
    rect = block.rooms[room].rects[0] if room else _projection(block, spare, rng)
    bays = _bays(rect.w * block.cell, height, recessed=bool(room))
    orders = 2 if not room and storeys > 1 and rng.random() < TWO_ORDERS else 1
    side_steps = kind == "portico" and rng.random() < SIDE_STEPS
    podium = round(height * (PODIUM_SHARE[1] if side_steps else rng.uniform(*PODIUM_SHARE)), 1)
    return Front(kind, rect, room, orders, bays, side_steps, podium)


def raise_front(front: Front, block: Block, tiers: list[Tier], heights: list[float]) -> None:
    rect, face = front.rect, front.rect.side(Side.SOUTH)
    spacing = rect.w / front.bays
    for level, tier in enumerate(tiers[: front.orders]):
        diameter = diameter_for(heights[level], spacing * block.cell)
        posts = range(front.bays + 1) if front.kind == "portico" else range(1, front.bays)
        entered = on_ground(level) and not front.side_steps
        tier.open_side("arch" if entered else "rail", face, front.bays, posts, diameter)
        if not front.recess:
            tier.rooms.append(Room(PORCH, front.kind, (rect,)))
            tier.openings.append(("door", block.axis.side(Side.SOUTH)))
            for flank in (rect.side(Side.WEST), rect.side(Side.EAST)):
                if front.kind == "loggia":
                    pier = (flank.length + 1) // 3
                    tier.openings.append(("rail", flank.part(pier, flank.length - 2 * pier)))
                else:
                    bays = max(1, round(rect.h / spacing))
                    way: OpeningKind = "arch" if on_ground(level) and front.side_steps else "rail"
                    tier.open_side(way, flank, bays, range(1, bays), diameter)
    tiers[-1 if front.recess else front.orders - 1].pediments.append(Pediment(face))

    if front.side_steps:
        _, landing = rect.cut(1, vertically=False)  # a cell clear of the wall, and of its windows
        for side in (Side.WEST, Side.EAST):
            tiers[0].add_steps(landing, side, front.podium, block.cell)
    else:
        tiers[0].add_steps(rect, Side.SOUTH, front.podium, block.cell)


def _bays(width: float, height: float, recessed: bool) -> int:
    """Returns the odd number of gaps between the columns of a front so many metres wide and high."""
    ideal = width / spacing_for(height) * (LOGGIA_CROWDING if recessed else 1.0)
    most = 5 if width <= WIDEST_SIX_COLUMNS_M else int(width / CLOSEST_COLUMNS_M)
    counts = [count for count in range(5, most + 1, 2) if width / count >= CLOSEST_COLUMNS_M]
    return min([3, *counts], key=lambda count: abs(math.log(count / ideal)))


def _projection(block: Block, spare: int, rng: Random) -> Rect:
    """Returns the floor of a front that stands out: in proportion like a room, and best in line with walls."""
    whole, cell = block.rect.w, block.cell
    wanted = min(WIDEST_M / cell, whole * rng.uniform(*SHARE_OF_FACADE))
    windows = block.front_bays

    def cost(rect: Rect) -> float:
        shape = disproportion(rect.w, rect.h) + abs(math.log(rect.w / wanted)) + DEPTH_COST * rect.h / rect.w
        return shape + OUT_OF_LINE_COST * (rect.x not in block.xs) + BY_WINDOW_COST * (rect.x - 1 in windows)

    widths = [width for width in range(whole - 2, 0, -2) if width * cell >= LEAST_WIDTH_M]
    depths = range(LEAST_DEPTH_CELLS, min(spare, math.ceil(WIDEST_M / 2 / cell)) + 1)
    return min((Rect((whole - w) // 2, block.rect.h, w, h) for w in widths for h in depths), key=cost)
