"""Where a module may go. `fits` is asked of every candidate, and `walling_at` only of the best."""

from collections.abc import Set
from random import Random

from housewright.layouts.modular.frame import Frame
from housewright.layouts.modular.pieces import Piece
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import above_ground, on_ground
from housewright.model.outline import holes
from housewright.solids.exits import Doorway
from housewright.solids.stacks import Walling

NARROWEST_GAP_M = 2.5  # between two walls that face each other
DAYLIGHT_M = 2.5  # of outer wall, in a room that needs a window


def fits(frame: Frame, piece: Piece) -> bool:
    """It is on the site, clear of others, and borne."""
    level, rect = piece.level, piece.rect
    if above_ground(level) and not piece.pattern.reach:
        x, y, w, h = rect
        if not frame.bearing[level].issuperset(((x, y), (x + w - 1, y + h - 1))):
            return False
    if not frame.is_clear(level, rect) or any(map(rect.overlap, frame.kept[level])):
        return False
    return frame.limit(piece, frame) and _is_borne(frame, piece) and not _leaves_slot(frame, piece)


def walling_at(frame: Frame, piece: Piece, rng: Random, flight: Set[Cell] = frozenset()) -> Walling | None:
    """The walls that it would have there, or None if it has none that can stand, or would spoil the others."""
    level = piece.level
    for prospect in frame.prospects(piece):
        if not all(frame.is_clear(lower, prospect) for lower in range(level + 1)):
            return None
    for storey, doorway in frame.ways:  # a roof-space door must meet an exit
        covered = storey == level and piece.rect.holds(Rect(*doorway.beyond, 1, 1))
        if covered and doorway.facing not in piece.doorways().values():
            return None
    cells, beside = set(piece.rect.cells()), frame.around(level, piece.rect.rim())
    if not all(_has_daylight(frame, each, cells, flight) for each in (piece, *beside)):
        return None
    if _encloses(frame, piece, cells) or not _is_counterweighted(frame, piece, cells):
        return None
    standing = [each for each in frame.stock.wallings(piece.pattern, level) if _stands(frame, piece, each)]
    return min(standing, key=lambda each: (_strangeness(frame, level, each), rng.random()), default=None)


def way_out(frame: Frame, piece: Piece, entry: Doorway | None) -> Doorway | None:
    """The first of its outside exits that has open ground before it."""
    doorways, exits = piece.doorways(), piece.module.outside
    if piece.pattern.role.entrance and not exits:
        exits = ("front",) if "front" in doorways else piece.module.exits
    for exit in exits if on_ground(piece.level) else ():
        if doorways[exit] != entry and frame.is_clear(0, frame.approach(doorways[exit])):
            return doorways[exit]
    return None


def _is_borne(frame: Frame, piece: Piece) -> bool:
    """What projects hangs from one wall, within its reach, over nothing."""
    if not (hanging := frame.hanging(piece)):
        return True
    if not piece.pattern.reach:
        return False
    rect = Rect.around(hanging)
    if rect.area > len(hanging) or not all(frame.is_clear(lower, rect) for lower in range(piece.level)):
        return False
    return bool(_anchors(frame, piece, rect))


def _anchors(frame: Frame, piece: Piece, hanging: Rect) -> list[list[Cell]]:
    """The rows of borne cells that its hanging part could be bracketed to."""
    rows = (hanging.beyond(side).cells() for side in Side if hanging.length(side) <= piece.pattern.reach)
    return list(filter(frame.bearing[piece.level].issuperset, rows))


def _is_counterweighted(frame: Frame, piece: Piece, cells: Set[Cell]) -> bool:
    """Its own storey stands all along the wall that it hangs from."""
    if not (hanging := frame.hanging(piece)):
        return True
    taken, rows = frame.piece_at[piece.level], _anchors(frame, piece, Rect.around(hanging))
    return any(all(cell in cells or cell in taken for cell in row) for row in rows)


def _leaves_slot(frame: Frame, piece: Piece) -> bool:
    """Whether it stands too near another without joining it, or meets one only at a corner."""
    rect, taken = piece.rect, frame.piece_at[piece.level]
    near = rect.grown(max(2, round(NARROWEST_GAP_M / frame.cell + 0.01)))
    for other in frame.pieces[piece.level]:
        if near.overlap(other.rect) and not rect.contact(other.rect):
            x0, x1 = sorted((max(rect.x, other.rect.x), min(rect.east, other.rect.east)))
            y0, y1 = sorted((max(rect.y, other.rect.y), min(rect.south, other.rect.south)))
            between = Rect(x0, y0, x1 - x0, y1 - y0)
            if not between.area:
                between = Rect(x0 - (x0 == x1), y0 - (y0 == y1), x1 - x0 or 2, y1 - y0 or 2)
            if all(taken.get(cell, other) is other for cell in between.cells()):
                return True
    return False


def _has_daylight(frame: Frame, piece: Piece, added: Set[Cell], flight: Set[Cell]) -> bool:
    if piece.pattern.kind.window != "needed":
        return True
    level, taken, edges = piece.level, frame.piece_at[piece.level], []
    for side in Side:
        for beyond in piece.rect.beyond(side).cells():
            cell = side.opposite.of(beyond)
            shut = beyond in taken or beyond in added or cell in flight or cell in frame.flights[level]
            if not (shut or (level, Doorway(cell, side)) in frame.ways):
                edges.append(cell)
    if frame.tall[level].issuperset(edges):
        return False
    return len(edges) * frame.cell >= min(DAYLIGHT_M, min(piece.pattern.size) * frame.cell)


def _encloses(frame: Frame, piece: Piece, cells: Set[Cell]) -> bool:
    """Whether it would shut in a yard, which it can do only by meeting two others."""
    ring = set(piece.rect.grown(1).cells()) - cells
    taken = frame.piece_at[piece.level]
    return len(frame.around(piece.level, ring)) > 1 and bool(holes(taken.keys() | cells))


def _stands(frame: Frame, piece: Piece, walling: Walling) -> bool:
    """Each pile of modules under it bears its load as well, and its cladding may sit on theirs."""
    fabric, cells = frame.stock.fabric, piece.rect.cells()
    sits_on = fabric.claddings[walling.cladding].sits_on
    for under in frame.around(piece.level - 1, cells):
        if fabric.claddings[frame.wallings[under].cladding].family not in sits_on:
            return False
    storeys = [frame.piece_at[level] for level in reversed(range(piece.level))]
    for pile in {tuple(storey[cell] for storey in storeys if cell in storey) for cell in cells}:
        carried = fabric.constructions[walling.construction].load
        for under in pile:
            construction = fabric.constructions[frame.wallings[under].construction]
            if construction.capacity < max(1, carried):
                return False
            carried += construction.load
    return True


def _strangeness(frame: Frame, level: int, walling: Walling) -> tuple[bool, ...]:
    """A module keeps to the walls of its storey, or else to a cladding that the building has."""
    usual, fabric = frame.scheme[level], frame.stock.fabric
    construction = fabric.constructions[walling.construction]
    return (
        walling != usual,
        walling.cladding != usual.cladding,
        all(walling.cladding != other.cladding for other in (*frame.scheme, *frame.wallings.values())),
        not fabric.claddings[walling.cladding].commonness,
        construction.capacity > construction.load,
    )
