"""Adds modules to a frame, one at a time, each at the best of the places where its exit meets a spare one."""

import math
from collections.abc import Sequence
from operator import itemgetter
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.modular import siting, taste
from housewright.layouts.modular.frame import Frame
from housewright.layouts.modular.frontier import Frontier, can_grow
from housewright.layouts.modular.pieces import Pattern, Piece
from housewright.model.geometry import Side
from housewright.model.levels import above_ground, on_ground
from housewright.solids.exits import Doorway
from housewright.solids.stacks import Walling

SOCKETS_AT_ONCE = 14
WHIM = 1.3  # the scale of the chance in a choice of module
URGENCY = 4.0  # of a module that is needed, or a workshop that was asked for
LOFTINESS = 3.0  # a builder would rather build up than out


def assemble(frame: Frame, count: int, crafts: Sequence[str], way_out: str, rng: Random) -> int:
    """Adds some modules, of which the crafts' workshops must find room. Returns how many did not."""
    stock, waiting = frame.stock, list(crafts)
    for left in range(count, 0, -1):
        shops = [pattern for craft in dict.fromkeys(waiting) for pattern in stock.workshops(craft)]
        general = stock.general()
        needed = [each for each in general if each.module.needed and not frame.counts[each.name]]
        urgent = needed + [shop for shop in shops if not shop.module.upstairs]
        choices = [shops] if left <= len(waiting) else [shops + general]
        if len(waiting) < left <= len(waiting) + len(needed):
            choices.insert(0, shops + needed)
        piece = next(filter(None, (attach(frame, each, urgent, rng) for each in choices)), None)
        if piece is None:
            if waiting:
                raise DoesNotFit(f"No spare exit has room for the {waiting[0]}'s workshop. {way_out}")
            return left
        if piece.module.craft:
            waiting.remove(piece.module.craft)
    return 0


def spread(frame: Frame, count: int, rng: Random) -> int:
    """Adds up to some modules, and leaves a place for one more. Returns how many found no room."""
    for left in range(count, 0, -1):
        if not attach(frame, frame.stock.general(), (), rng, leave_a_way=can_grow(frame)):
            return left
    return 0


def attach(
    frame: Frame,
    patterns: Sequence[Pattern],
    urgent: Sequence[Pattern],
    rng: Random,
    level: int | None = None,
    leave_a_way: bool = False,
) -> Piece | None:
    """Adds one of some modules, on any storey or on one. The exits nearest the entrance are tried first.

    On a plot, a place costs more for the open ground that it would cut off from the house. With
    `leave_a_way`, no module takes the last place from which the house could grow.
    """
    whims = {
        pattern: taste.rarity(frame, pattern) - URGENCY * (pattern in urgent) - WHIM * rng.expovariate(1)
        for pattern in patterns
        if is_in_stock(frame, pattern)
    }
    sockets = [(source, doorway) for source, doorway in frame.sockets() if level in (None, source.level)]
    sockets.sort(
        key=lambda socket: (not socket[0].pattern.kind.passable, frame.depth[socket[0]] + 6 * rng.random())
    )
    appraise, frontier = taste.appraiser(frame), Frontier(frame) if frame.plot else None
    best, least, cuts_off = None, math.inf, False
    for start in range(0, len(sockets), SOCKETS_AT_ONCE):
        places = [
            (whim + _cost(frame, piece, source, doorway, ragged) + rng.random(), piece, source, doorway)
            for source, doorway in sockets[start : start + SOCKETS_AT_ONCE]
            for pattern, whim in whims.items()
            for piece in frame.meeting(pattern, source.level, doorway.facing)
            if (ragged := appraise(piece)) is not None
        ]
        for cost, piece, source, doorway in sorted(places, key=itemgetter(0)):
            if cost >= least:
                break
            if walling := siting.walling_at(frame, piece, rng):
                place = piece, walling, source, doorway
                lost, takes_ground = 0.0, on_ground(piece.level) or piece.module.railed or piece.pattern.reach
                if frontier and takes_ground:
                    after = _placed(frame.copy(), *place)
                    lost = math.inf if leave_a_way and not can_grow(after) else frontier.lost_m2(after)
                if (cost := cost + taste.CUT_OFF_COST * lost) < least:
                    best, least, cuts_off = place, cost, lost > 0
        if best and not cuts_off:
            break
    if best is None:
        return None
    _placed(frame, *best)
    return best[0]


def is_in_stock(frame: Frame, pattern: Pattern) -> bool:
    return pattern.module.most is None or frame.counts[pattern.name] < pattern.module.most


def _placed(frame: Frame, piece: Piece, walling: Walling, source: Piece, doorway: Doorway) -> Frame:
    """Adds a piece to a frame, with its doors, and returns the frame."""
    outside = siting.way_out(frame, piece, doorway.facing)
    frame.add(piece, walling, frame.depth[source] + 1)
    frame.join(piece.level, doorway)
    _join_the_rest(frame, piece)
    if outside:
        frame.lead_out(outside, piece.module.doorway)
    return frame


def _cost(frame: Frame, piece: Piece, source: Piece, doorway: Doorway, raggedness: float) -> float:
    cost = taste.unseemliness(frame, piece, source) + raggedness
    if above_ground(piece.level):
        return cost - LOFTINESS - 3 * ((piece.level, doorway) in frame.ways)
    if not piece.module.outside:
        return cost
    outside = siting.way_out(frame, piece, doorway.facing)
    on_street = outside is not None and outside.side is Side.SOUTH
    if piece.module.craft:  # a shop wants its door on the street, and any other room at the back
        return cost + 6 * (outside is None) - 1.5 * on_street
    return cost + (outside is None) + 2 * on_street


def _join_the_rest(frame: Frame, piece: Piece) -> None:
    """Other exits that happen to face each other get a door too, unless a room is private."""
    level = piece.level
    for doorway in piece.doorways().values():
        if other := frame.exits.get((level, doorway.facing)):
            passable = other.pattern.kind.passable and piece.pattern.kind.passable
            if (level, doorway.facing) in frame.ways or (
                passable and doorway.beyond not in frame.flights[level]
            ):
                frame.join(level, doorway)
