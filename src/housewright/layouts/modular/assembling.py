"""Adds modules to a house, one at a time, each at the cheapest place where one of its exits meets a spare exit."""

import math
from collections.abc import Sequence
from operator import itemgetter
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.modular import costs, siting
from housewright.layouts.modular.assembly import Assembly
from housewright.layouts.modular.frontier import Frontier, can_grow
from housewright.layouts.modular.pieces import KitPattern, KitPiece
from housewright.model.geometry import Side
from housewright.model.levels import above_ground, on_ground
from housewright.solids.exits import Doorway
from housewright.solids.stacks import Walling

SOCKETS_AT_ONCE = 14

# The weights of the search, beside those in costs.py.
NOISE = 1.3  # the scale of the random part in a choice of module
EXIT_NOISE = 6  # the same in the order of exits, in doors from the entrance
URGENT_BONUS = 4.0  # for a module that is needed, or a workshop that was asked for
UPSTAIRS_BONUS = 3.0  # a builder would rather build up than out
ROOF_DOOR_BONUS = 3  # for building where a door leads only to a roof space
SHUT_SHOP_COST = 6  # for a workshop with no outside door. Any other room pays 1
STREET_SHOP_BONUS = 1.5
STREET_DOOR_COST = 2  # for a back door that faces the street


def assemble(house: Assembly, count: int, crafts: Sequence[str], way_out: str, rng: Random) -> int:
    """Adds up to `count` modules, and returns how many found no room.

    Raises DoesNotFit, with the advice `way_out`, if the workshop of one of the crafts finds none.
    """
    stock, waiting = house.stock, list(crafts)
    for left in range(count, 0, -1):
        shops = [pattern for craft in dict.fromkeys(waiting) for pattern in stock.workshops(craft)]
        general = stock.general()
        needed = [each for each in general if each.module.needed and not house.counts[each.name]]
        urgent = needed + [shop for shop in shops if not shop.module.upstairs]
        choices = [shops] if left <= len(waiting) else [shops + general]
        if len(waiting) < left <= len(waiting) + len(needed):
            choices.insert(0, shops + needed)
        piece = next(filter(None, (attach(house, each, urgent, rng) for each in choices)), None)
        if piece is None:
            if waiting:
                raise DoesNotFit(f"No spare exit has room for the {waiting[0]}'s workshop. {way_out}")
            return left
        if piece.module.craft:
            waiting.remove(piece.module.craft)
    return 0


def spread(house: Assembly, count: int, rng: Random) -> int:
    """Adds up to some modules, and leaves a place for one more. Returns how many found no room."""
    for left in range(count, 0, -1):
        if not attach(house, house.stock.general(), (), rng, leave_a_way=can_grow(house)):
            return left
    return 0


def attach(
    house: Assembly,
    patterns: Sequence[KitPattern],
    urgent: Sequence[KitPattern],
    rng: Random,
    level: int | None = None,
    leave_a_way: bool = False,
) -> KitPiece | None:
    """Adds one of some modules at its cheapest place, and returns it, or None if none fits.

    The exits nearest the entrance are tried first. On a plot, a place costs more for the open ground that it would cut
    off from the house. With `leave_a_way`, no module takes the last place from which the house could grow.
    """
    choice_costs = {
        pattern: costs.choice_cost(house, pattern)
        - URGENT_BONUS * (pattern in urgent)
        - NOISE * rng.expovariate(1)
        for pattern in patterns
        if is_in_stock(house, pattern)
    }
    sockets = [(source, doorway) for source, doorway in house.sockets() if level in (None, source.level)]
    sockets.sort(
        key=lambda socket: (
            not socket[0].pattern.kind.passable,
            house.depth[socket[0]] + EXIT_NOISE * rng.random(),
        )
    )
    appraise, frontier = costs.outline_costs(house), Frontier(house) if house.plot else None
    best, least, cuts_off = None, math.inf, False
    for start in range(0, len(sockets), SOCKETS_AT_ONCE):
        places = []
        for source, doorway in sockets[start : start + SOCKETS_AT_ONCE]:
            for pattern, choice_cost in choice_costs.items():
                for piece in house.meeting(pattern, source.level, doorway.facing):
                    if (ragged := appraise(piece)) is not None:
                        cost = choice_cost + _place_cost(house, piece, source, doorway, ragged)
                        places.append((cost + rng.random(), piece, source, doorway))
        for cost, piece, source, doorway in sorted(places, key=itemgetter(0)):
            if cost >= least:
                break
            if walling := siting.walling_at(house, piece, rng):
                place = piece, walling, source, doorway
                lost, takes_ground = 0.0, on_ground(piece.level) or piece.module.railed or piece.pattern.reach
                if frontier and takes_ground:
                    after = _placed(house.copy(), *place)
                    lost = math.inf if leave_a_way and not can_grow(after) else frontier.lost_m2(after)
                if (cost := cost + costs.CUT_OFF_COST * lost) < least:
                    best, least, cuts_off = place, cost, lost > 0
        if best and not cuts_off:
            break
    if best is None:
        return None
    _placed(house, *best)
    return best[0]


def is_in_stock(house: Assembly, pattern: KitPattern) -> bool:
    return pattern.module.most is None or house.counts[pattern.name] < pattern.module.most


def _placed(
    house: Assembly, piece: KitPiece, walling: Walling, source: KitPiece, doorway: Doorway
) -> Assembly:
    """Adds a piece to a house, with its doors, and returns the house."""
    outside = siting.way_out(house, piece, doorway.facing)
    house.add(piece, walling, house.depth[source] + 1)
    house.join(piece.level, doorway)
    _join_the_rest(house, piece)
    if outside:
        house.lead_out(outside, piece.module.doorway)
    return house


def _place_cost(house: Assembly, piece: KitPiece, source: KitPiece, doorway: Doorway, ragged: float) -> float:
    """Returns the cost of a piece entered from `source`: for its use, its outline (`ragged`) and its outside door."""
    cost = costs.use_cost(house, piece, source) + ragged
    if above_ground(piece.level):
        return cost - UPSTAIRS_BONUS - ROOF_DOOR_BONUS * ((piece.level, doorway) in house.ways)
    if not piece.module.outside:
        return cost
    outside = siting.way_out(house, piece, doorway.facing)
    on_street = outside is not None and outside.side is Side.SOUTH
    if piece.module.craft:  # a shop wants its door on the street, and any other room at the back
        return cost + SHUT_SHOP_COST * (outside is None) - STREET_SHOP_BONUS * on_street
    return cost + (outside is None) + STREET_DOOR_COST * on_street


def _join_the_rest(house: Assembly, piece: KitPiece) -> None:
    """Puts a door wherever another exit of a piece happens to face a neighbour's, unless a room is private."""
    level = piece.level
    for doorway in piece.doorways().values():
        if other := house.exits.get((level, doorway.facing)):
            passable = other.pattern.kind.passable and piece.pattern.kind.passable
            is_free = passable and doorway.beyond not in house.flights[level]
            if is_free or (level, doorway.facing) in house.ways:
                house.join(level, doorway)
