"""How much an architect would mind a module in some place, and a whole draft. The lower, the better."""

import math
from collections.abc import Callable

from housewright.layouts.modular import siting
from housewright.layouts.modular.frame import Frame
from housewright.layouts.modular.frontier import Frontier
from housewright.layouts.modular.pieces import Pattern, Piece
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import above_ground, on_ground

JOG_M = 1.7  # a wall that steps by no more looks like a mistake
LEDGE_M = 2.6  # and so does a strip of roof that is no wider
LONG_FRONT_M = 14.0
INTRUSION = 14.0  # of a way through a private room
CUT_OFF_COST = 0.3  # of each m² of a plot that no later module could reach

Appraiser = Callable[[Piece], float | None]  # the raggedness of a new piece, or None where it does not fit


def rarity(frame: Frame, pattern: Pattern) -> float:
    """A stair that leads nowhere makes a module less wanted, as does having one already."""
    module = pattern.module
    return 1.2 * frame.counts[pattern.name] - 1.5 * math.log(module.commonness or 1) + 5 * bool(module.stair)


def unseemliness(frame: Frame, piece: Piece, source: Piece) -> float:
    """Of a room's use, on its storey and entered from another."""
    kind, before, entrance = piece.pattern.kind, source.pattern.kind, frame.pieces[0][0]
    cost = 0.7 * frame.depth[source]
    if not before.passable and kind.access != "closet":
        cost += INTRUSION
    if source.module.craft:  # a workshop leads to its store, and not to the living rooms
        cost += 1 if piece.module.craft or kind.window != "needed" else 7
    elif before.side == "back" and kind.side != "back":
        cost += 3 * (kind.window == "needed")
    if kind.side == "back" and not kind.passable:
        cost += -2 if before.side == "back" else 2
    if piece.level not in kind.levels(len(frame.scheme)) and not piece.module.craft:
        cost += 6
    if on_ground(piece.level):
        cost += 3 * (piece.rect.y >= entrance.rect.south and piece.rect.contact(entrance.rect) > 0)
        cost += 1.5 * (piece.rect.south > entrance.rect.south)
        front = Rect.enclosing([piece.rect, frame.extent or piece.rect]).w
        if frame.extent and front > frame.extent.w:  # past some length, a house turns a corner
            cost += min(6, 0.6 * max(0, front * frame.cell - LONG_FRONT_M))
        behind = piece.rect.south <= entrance.rect.y
        cost += {"back": -1.5, "front": 2, "any": 0}["front" if piece.module.craft else kind.side] * behind
    if not (piece.module.craft or piece.module.railed):  # a storey looks best all in one cladding
        cost += 6 * (frame.scheme[piece.level] not in frame.stock.wallings(piece.pattern, piece.level))
    if above_ground(piece.level) and not kind.passable:  # a dead end had better not bar the way to a wing
        cost += sum(
            2.5 for doorway in piece.doorways().values() if _is_open(frame, piece.level, doorway.beyond)
        )
    return cost


def raggedness(frame: Frame, piece: Piece) -> float:
    """Of its walls: they are best flush with those beside and below them."""
    rect, cost = piece.rect, 0.0
    if piece.module.railed:
        others = sum(bool(other.module.railed) for other in frame.wallings if other != piece)
        return 4.0 * others + (1.0 if frame.hanging(piece) else 4.0)
    if piece.pattern.reach:
        hanging = frame.hanging(piece)  # a jetty is for show, to the street
        cost += 4 if not hanging else -3 if hanging[0][1] > rect.y else 0
    for other in frame.pieces[piece.level]:
        if (shared := rect.contact(other.rect)) and other != piece and not other.module.railed:
            beside = rect.east == other.rect.x or other.rect.east == rect.x
            one, two = (each.transposed() if beside else each for each in (rect, other.rect))
            jetty = bool(piece.pattern.reach or other.pattern.reach)
            for step in (abs(one.x - two.x), abs(one.east - two.east)):
                cost += -1 if not step else 0.4 if jetty or step * frame.cell > JOG_M else 2
            cost += 3 * (shared < min(one.w, two.w))
    if above_ground(piece.level):
        cost += sum(_ledge(frame, piece.level, rect, side) for side in Side)
    return cost


def appraiser(frame: Frame) -> Appraiser:
    """It holds until the frame changes. Many modules and turns come to one rectangle, which is judged once."""
    known: dict[tuple[int, Rect, int, bool], float | None] = {}

    def appraise(piece: Piece) -> float | None:
        pattern, level, rect, _ = piece
        if (key := (level, rect, pattern.reach, bool(pattern.module.railed))) not in known:
            known[key] = raggedness(frame, piece) if siting.fits(frame, piece) else None
        return known[key]

    return appraise


def demerit(frame: Frame) -> float:
    """A good draft has flush walls, no way through a bedroom, a compact body, and a way to the rest of its plot."""
    pieces = list(frame.wallings)
    ground = Rect.enclosing(piece.rect for piece in frame.pieces[0])
    sprawl = ground.area / len(frame.piece_at[0]) + max(0, ground.h / ground.w - 1)
    private = [piece for (level, doorway), piece in frame.exits.items() if (level, doorway) in frame.ways]
    private = [piece for piece in private if not piece.pattern.kind.passable]
    astray = sum(piece.level not in piece.pattern.kind.levels(len(frame.scheme)) for piece in pieces)
    stumps = sum(sum(not each.module.railed for each in frame.pieces[level]) == 1 for level in frame.heights)
    ragged = sum(max(0, raggedness(frame, piece) + 1) for piece in pieces)
    sprawl += max(0, ground.w * frame.cell - LONG_FRONT_M) / 8
    cut_off = CUT_OFF_COST * Frontier(frame).cut_off * frame.cell**2 if frame.plot else 0
    return (
        cut_off
        + ragged
        + 2 * sprawl
        + INTRUSION * (len(private) - len(set(private)))
        + 3 * astray
        + 10 * stumps
    )


def _is_open(frame: Frame, level: int, cell: Cell) -> bool:
    return cell in frame.bearing[level] and cell not in frame.piece_at[level]


def _ledge(frame: Frame, level: int, rect: Rect, side: Side) -> float:
    """Of the roof that a wall leaves between itself and the edge of the storey below."""
    strip, below, taken = rect.beyond(side), frame.piece_at[level - 1], frame.piece_at[level]
    cell = first = strip.x + strip.w // 2, strip.y + strip.h // 2
    if cell in taken or cell not in below:
        return -0.5
    for _ in range(int(LEDGE_M / frame.cell)):
        if (cell := side.of(cell)) not in below or cell in taken:
            return 6
    return 0.8 * (below[first] is below.get(side.opposite.of(first)))
