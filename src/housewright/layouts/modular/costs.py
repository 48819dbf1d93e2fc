"""The costs by which the modular layout chooses: of a module, of a place for it, and of a whole draft.

Lower is better.
"""

import math
from collections.abc import Callable

from housewright.layouts.modular import siting
from housewright.layouts.modular.assembly import Assembly
from housewright.layouts.modular.frontier import Frontier
from housewright.layouts.modular.pieces import KitPattern, KitPiece
from housewright.model.geometry import Rect, Side
from housewright.model.levels import above_ground, on_ground

JOG_M = 1.7  # a wall that steps by no more looks like a mistake
LEDGE_M = 2.6  # and so does a strip of roof that is no wider
LONG_FRONT_M = 14.0

# The costs of a module, wherever it goes.
REPEAT_COST = 1.2  # for each one that the house has already
COMMON_BONUS = 1.5  # times the log of its commonness
IDLE_STAIR_COST = 5  # for a stair that leads nowhere

# The costs of a room's use in its place.
DEPTH_COST = 0.7  # for each door or stair from the entrance
INTRUSION_COST = 14.0  # for a way through a private room
STORE_OFF_WORKSHOP_COST = 1
LIVING_OFF_WORKSHOP_COST = 7
LIVING_OFF_SERVICE_COST = 3
SERVICE_GROUP_BONUS = 2  # for a private service room off another service room, and a cost off any other
ODD_CLADDING_COST = 6
WRONG_STOREY_COST = 6
BEFORE_ENTRANCE_COST = 3  # for standing against the entrance's front
FORWARD_COST = 1.5  # for reaching nearer the street than the entrance
LONG_FRONT_COST = 0.6  # for each metre of front past LONG_FRONT_M
MOST_LONG_FRONT_COST = 6
BARRED_WING_COST = 2.5  # for each exit of a private upper room that a wing could have used
BEHIND_ENTRANCE_COST = {"back": -1.5, "front": 2, "any": 0}  # by the side of the house that the room wants

# The costs of a ragged outline.
SECOND_RAILED_COST = 4.0  # for each other balcony or porch
HANGING_RAILED_COST = 1.0  # for a balcony that hangs from a wall
STANDING_RAILED_COST = 4.0  # for a railed module that hangs over nothing
IDLE_JETTY_COST = 4  # for a module that could project, and does not
STREET_JETTY_BONUS = 3
FLUSH_BONUS = 1  # for a wall in line with its neighbour's
STEP_COST = 0.4  # for one that is clearly out of line
JOG_COST = 2  # for one that is out of line by JOG_M or less
STAGGER_COST = 3  # for two modules that share only part of a side
NO_LEDGE_BONUS = 0.5
LEDGE_COST = 6  # for a strip of roof no wider than LEDGE_M
SET_BACK_COST = 0.8  # for a wall that stands across the middle of the room below

# The costs of a whole draft.
CUT_OFF_COST = 0.3  # of each m² of a plot that no later module could reach
SPRAWL_COST = 2  # for a ground storey that is gappy, deep or long
ASTRAY_COST = 3  # for each room on the wrong storey
STUMP_COST = 10  # for each storey of only one room

OutlineCost = Callable[[KitPiece], float | None]  # None where the piece does not fit


def choice_cost(house: Assembly, pattern: KitPattern) -> float:
    """Returns the cost of adding a module anywhere: more if it is uncommon, already used, or has a stair."""
    module = pattern.module
    return (
        REPEAT_COST * house.counts[pattern.name]
        - COMMON_BONUS * math.log(module.commonness or 1)
        + IDLE_STAIR_COST * bool(module.stair)
    )


def use_cost(house: Assembly, piece: KitPiece, source: KitPiece) -> float:
    """Returns how badly a piece's kind of room suits its place, when it is entered from the piece `source`."""
    kind, before, entrance = piece.pattern.kind, source.pattern.kind, house.pieces[0][0]
    cost = DEPTH_COST * house.depth[source]
    if not before.passable and kind.access != "closet":
        cost += INTRUSION_COST
    if source.module.craft:  # a workshop leads to its store, and not to the living rooms
        is_store = piece.module.craft or kind.window != "needed"
        cost += STORE_OFF_WORKSHOP_COST if is_store else LIVING_OFF_WORKSHOP_COST
    elif before.side == "back" and kind.side != "back":
        cost += LIVING_OFF_SERVICE_COST * (kind.window == "needed")
    if kind.side == "back" and not kind.passable:
        cost += -SERVICE_GROUP_BONUS if before.side == "back" else SERVICE_GROUP_BONUS
    if piece.level not in kind.levels(len(house.scheme)) and not piece.module.craft:
        cost += WRONG_STOREY_COST
    if on_ground(piece.level):
        in_front = piece.rect.y >= entrance.rect.south and piece.rect.contact(entrance.rect) > 0
        cost += BEFORE_ENTRANCE_COST * in_front
        cost += FORWARD_COST * (piece.rect.south > entrance.rect.south)
        front = Rect.enclosing([piece.rect, house.extent or piece.rect]).w
        if house.extent and front > house.extent.w:  # past some length, a house turns a corner
            cost += min(MOST_LONG_FRONT_COST, LONG_FRONT_COST * max(0, front * house.cell - LONG_FRONT_M))
        behind = piece.rect.south <= entrance.rect.y
        cost += BEHIND_ENTRANCE_COST["front" if piece.module.craft else kind.side] * behind
    if not (piece.module.craft or piece.module.railed):  # a storey looks best all in one cladding
        allowed = house.stock.wallings(piece.pattern, piece.level)
        cost += ODD_CLADDING_COST * (house.scheme[piece.level] not in allowed)
    if above_ground(piece.level) and not kind.passable:  # a dead end had better not bar the way to a wing
        bearing, taken = house.bearing[piece.level], house.piece_at[piece.level]
        beyond = (doorway.beyond for doorway in piece.doorways().values())
        cost += BARRED_WING_COST * sum(cell in bearing and cell not in taken for cell in beyond)
    return cost


def outline_cost(house: Assembly, piece: KitPiece) -> float:
    """Returns how ragged a piece makes the outline. Its walls are best flush with those beside and below."""
    rect, cost = piece.rect, 0.0
    if piece.module.railed:
        others = sum(bool(other.module.railed) for other in house.wallings if other != piece)
        own = HANGING_RAILED_COST if house.hanging(piece) else STANDING_RAILED_COST
        return SECOND_RAILED_COST * others + own
    if piece.pattern.reach:
        hanging = house.hanging(piece)  # a jetty is for show, to the street
        cost += IDLE_JETTY_COST if not hanging else -STREET_JETTY_BONUS if hanging[0][1] > rect.y else 0
    for other in house.pieces[piece.level]:
        if (shared := rect.contact(other.rect)) and other != piece and not other.module.railed:
            beside = rect.east == other.rect.x or other.rect.east == rect.x
            one, two = (each.transposed() if beside else each for each in (rect, other.rect))
            jetty = bool(piece.pattern.reach or other.pattern.reach)
            for step in (abs(one.x - two.x), abs(one.east - two.east)):
                out_of_line = STEP_COST if jetty or step * house.cell > JOG_M else JOG_COST
                cost += out_of_line if step else -FLUSH_BONUS
            cost += STAGGER_COST * (shared < min(one.w, two.w))
    if above_ground(piece.level):
        cost += sum(_ledge_cost(house, piece.level, rect, side) for side in Side)
    return cost


def outline_costs(house: Assembly) -> OutlineCost:
    """Returns a cached `outline_cost`, valid until the house changes. Many modules share one rectangle."""
    known: dict[tuple[int, Rect, int, bool], float | None] = {}

    def cost_of(piece: KitPiece) -> float | None:
        pattern, level, rect = piece.pattern, piece.level, piece.rect
        if (key := (level, rect, pattern.reach, bool(pattern.module.railed))) not in known:
            known[key] = outline_cost(house, piece) if siting.fits(house, piece) else None
        return known[key]

    return cost_of


def draft_cost(house: Assembly) -> float:
    """Returns the cost of a whole draft.

    A good one has flush walls, no way through a bedroom, a compact body, and a way to the rest of its plot.
    """
    pieces = list(house.wallings)
    ground = Rect.enclosing(piece.rect for piece in house.pieces[0])
    sprawl = ground.area / len(house.piece_at[0]) + max(0, ground.h / ground.w - 1)
    private = [piece for (level, doorway), piece in house.exits.items() if (level, doorway) in house.ways]
    private = [piece for piece in private if not piece.pattern.kind.passable]
    astray = sum(piece.level not in piece.pattern.kind.levels(len(house.scheme)) for piece in pieces)
    stumps = sum(sum(not each.module.railed for each in house.pieces[level]) == 1 for level in house.heights)
    ragged = sum(max(0, outline_cost(house, piece) + 1) for piece in pieces)
    sprawl += max(0, ground.w * house.cell - LONG_FRONT_M) / 8
    cut_off = CUT_OFF_COST * Frontier(house).cut_off * house.cell**2 if house.plot else 0
    intrusions = INTRUSION_COST * (len(private) - len(set(private)))
    return cut_off + ragged + SPRAWL_COST * sprawl + intrusions + ASTRAY_COST * astray + STUMP_COST * stumps


def _ledge_cost(house: Assembly, level: int, rect: Rect, side: Side) -> float:
    """Returns the cost of the strip of roof between one wall of an upper room and the edge of the storey below."""
    strip, below, taken = rect.beyond(side), house.piece_at[level - 1], house.piece_at[level]
    cell = first = strip.x + strip.w // 2, strip.y + strip.h // 2
    if cell in taken or cell not in below:
        return -NO_LEDGE_BONUS
    for _ in range(int(LEDGE_M / house.cell)):
        if (cell := side.of(cell)) not in below or cell in taken:
            return LEDGE_COST
    return SET_BACK_COST * (below[first] is below.get(side.opposite.of(first)))
