"""The rules for where a module may stand.

`fits` is the quick test, and `walling_at` the slow one for the best places.
"""

from collections.abc import Set
from random import Random

from housewright.layouts.modular.assembly import Assembly
from housewright.layouts.modular.pieces import KitPiece
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import above_ground, on_ground
from housewright.model.outline import holes
from housewright.solids.exits import Doorway
from housewright.solids.stacks import Walling

NARROWEST_GAP_M = 2.5  # between two walls that face each other
DAYLIGHT_M = 2.5  # of outer wall, in a room that needs a window


def fits(house: Assembly, piece: KitPiece) -> bool:
    """Whether a piece is on the site, clear of the others, borne from below, and leaves no narrow gap."""
    level, rect = piece.level, piece.rect
    if above_ground(level) and not piece.pattern.reach:
        x, y, w, h = rect
        if not house.bearing[level].issuperset(((x, y), (x + w - 1, y + h - 1))):
            return False
    if not house.is_clear(level, rect) or any(map(rect.overlap, house.kept[level])):
        return False
    return house.limit(piece, house) and _is_borne(house, piece) and not _leaves_slot(house, piece)


def walling_at(
    house: Assembly, piece: KitPiece, rng: Random, flight: Set[Cell] = frozenset()
) -> Walling | None:
    """Returns the walls for a piece in its place, or None if none can stand there or it would spoil other rooms."""
    level = piece.level
    for prospect in house.prospects(piece):
        if not all(house.is_clear(lower, prospect) for lower in range(level + 1)):
            return None
    for storey, doorway in house.ways:  # a roof-space door must meet an exit
        covered = storey == level and piece.rect.holds(Rect(*doorway.beyond, 1, 1))
        if covered and doorway.facing not in piece.doorways().values():
            return None
    cells, beside = set(piece.rect.cells()), house.around(level, piece.rect.rim())
    if not all(_has_daylight(house, each, cells, flight) for each in (piece, *beside)):
        return None
    if _encloses(house, piece, cells) or not _is_counterweighted(house, piece, cells):
        return None
    standing = [each for each in house.stock.wallings(piece.pattern, level) if _stands(house, piece, each)]
    return min(standing, key=lambda each: (_mismatch(house, level, each), rng.random()), default=None)


def way_out(house: Assembly, piece: KitPiece, entry: Doorway | None) -> Doorway | None:
    """Returns the first outside exit of a piece, other than `entry`, that has open ground before it, or None."""
    doorways, exits = piece.doorways(), piece.module.outside
    if piece.pattern.role.entrance and not exits:
        exits = ("front",) if "front" in doorways else piece.module.exits
    for exit in exits if on_ground(piece.level) else ():
        if doorways[exit] != entry and house.is_clear(0, house.approach(doorways[exit])):
            return doorways[exit]
    return None


def _is_borne(house: Assembly, piece: KitPiece) -> bool:
    """Whether a piece stands on the storey below, but for a part that hangs from one wall, within its reach."""
    if not (hanging := house.hanging(piece)):
        return True
    if not piece.pattern.reach:
        return False
    rect = Rect.around(hanging)
    if rect.area > len(hanging) or not all(house.is_clear(lower, rect) for lower in range(piece.level)):
        return False
    return bool(_anchors(house, piece, rect))


def _anchors(house: Assembly, piece: KitPiece, hanging: Rect) -> list[list[Cell]]:
    """Returns the rows of borne cells that a piece's hanging part could be bracketed to."""
    rows = (hanging.beyond(side).cells() for side in Side if hanging.length(side) <= piece.pattern.reach)
    return list(filter(house.bearing[piece.level].issuperset, rows))


def _is_counterweighted(house: Assembly, piece: KitPiece, cells: Set[Cell]) -> bool:
    """Whether a piece's own storey stands all along the wall from which a part of it hangs, if any does."""
    if not (hanging := house.hanging(piece)):
        return True
    taken, rows = house.piece_at[piece.level], _anchors(house, piece, Rect.around(hanging))
    return any(all(cell in cells or cell in taken for cell in row) for row in rows)


def _leaves_slot(house: Assembly, piece: KitPiece) -> bool:
    """Whether a piece stands too near another without joining it, or meets one only at a corner."""
    rect, taken = piece.rect, house.piece_at[piece.level]
    near = rect.grown(max(2, round(NARROWEST_GAP_M / house.cell + 0.01)))
    for other in house.pieces[piece.level]:
        if near.overlap(other.rect) and not rect.contact(other.rect):
            x0, x1 = sorted((max(rect.x, other.rect.x), min(rect.east, other.rect.east)))
            y0, y1 = sorted((max(rect.y, other.rect.y), min(rect.south, other.rect.south)))
            between = Rect(x0, y0, x1 - x0, y1 - y0)
            if not between.area:
                between = Rect(x0 - (x0 == x1), y0 - (y0 == y1), x1 - x0 or 2, y1 - y0 or 2)
            if all(taken.get(cell, other) is other for cell in between.cells()):
                return True
    return False


def _has_daylight(house: Assembly, piece: KitPiece, added: Set[Cell], flight: Set[Cell]) -> bool:
    """Whether a piece that needs a window would keep enough outer wall, with the cells `added` built on."""
    if piece.pattern.kind.window != "needed":
        return True
    level, taken, edges = piece.level, house.piece_at[piece.level], []
    for side in Side:
        for beyond in piece.rect.beyond(side).cells():
            cell = side.opposite.of(beyond)
            shut = beyond in taken or beyond in added or cell in flight or cell in house.flights[level]
            if not (shut or (level, Doorway(cell, side)) in house.ways):
                edges.append(cell)
    if house.tall[level].issuperset(edges):
        return False
    return len(edges) * house.cell >= min(DAYLIGHT_M, min(piece.pattern.size) * house.cell)


def _encloses(house: Assembly, piece: KitPiece, cells: Set[Cell]) -> bool:
    """Whether a piece would shut in a yard, which it can do only by meeting two others."""
    ring = set(piece.rect.grown(1).cells()) - cells
    taken = house.piece_at[piece.level]
    return len(house.around(piece.level, ring)) > 1 and bool(holes(taken.keys() | cells))


def _stands(house: Assembly, piece: KitPiece, walling: Walling) -> bool:
    """Whether the modules under a piece can bear it with these walls, and its cladding may sit on theirs."""
    fabric, cells = house.stock.fabric, piece.rect.cells()
    sits_on = fabric.claddings[walling.cladding].sits_on
    for under in house.around(piece.level - 1, cells):
        if fabric.claddings[house.wallings[under].cladding].family not in sits_on:
            return False
    storeys = [house.piece_at[level] for level in reversed(range(piece.level))]
    for pile in {tuple(storey[cell] for storey in storeys if cell in storey) for cell in cells}:
        carried = fabric.constructions[walling.construction].load
        for under in pile:
            construction = fabric.constructions[house.wallings[under].construction]
            if construction.capacity < max(1, carried):
                return False
            carried += construction.load
    return True


def _mismatch(house: Assembly, level: int, walling: Walling) -> tuple[bool, ...]:
    """Returns a sort key that puts first the storey's usual walls, and then claddings that the house has."""
    usual, fabric = house.scheme[level], house.stock.fabric
    construction = fabric.constructions[walling.construction]
    return (
        walling != usual,
        walling.cladding != usual.cladding,
        all(walling.cladding != other.cladding for other in (*house.scheme, *house.wallings.values())),
        not fabric.claddings[walling.cladding].commonness,
        construction.capacity > construction.load,
    )
