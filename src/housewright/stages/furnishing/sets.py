"""Tells which pieces belong together, as a bed does with its nightstands, so that they can be moved together.

A file does not record that. So the groups of the catalogue are laid over the pieces, and the one that fits best is it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.model.geometry import Rect
from housewright.model.storey import Furniture
from housewright.solids.exits import CLOCKWISE
from housewright.stages.furnishing.figures import Turning
from housewright.stages.furnishing.floor import STRIDE_STEP
from housewright.stages.furnishing.stock import AvailableFurniture

# By the last word of a kind. A seat that touches a table is drawn up to it.
SEATS = ("chair", "armchair", "bench", "stool")
TABLES = ("table", "desk")


def set_with(piece: Furniture, pieces: Sequence[Furniture], stock: AvailableFurniture) -> list[Furniture]:
    """The others of a room's pieces that stand with one as a group of the catalogue does. Most of it must be there."""
    at = {(other.kind, other.rect, other.facing): other for other in pieces}
    kinds, best = {other.kind for other in pieces}, list[Furniture]()
    for name in stock.groups_with(piece.kind):
        in_group = stock.kinds_in(name)
        if len(kinds.intersection(in_group)) < min(2, len(in_group)):
            continue
        for figure in stock.figures(name, STRIDE_STEP):
            for traits, (x, y, w, h), facing in figure.members:
                if (traits.kind, w, h, facing) == (piece.kind, *piece.rect[2:], piece.facing):
                    dx, dy = piece.rect.x - x, piece.rect.y - y
                    places = ((m.traits.kind, m.rect.moved(dx, dy), m.facing) for m in figure.members)
                    found = [at[place] for place in places if place in at]
                    if len(found) > max(len(best), len(figure.members) / 2):
                        best = found
    return [other for other in best if other.id != piece.id]


def seats_at(piece: Furniture, pieces: Sequence[Furniture]) -> list[Furniture]:
    """The seats that are drawn up to a piece, if it is a table."""
    if piece.kind.split("-")[-1] not in TABLES or piece.kind == "side-table":
        return []
    return [each for each in pieces if each.kind.split("-")[-1] in SEATS and each.rect.contact(piece.rect)]


def carried(rect: Rect, piece: Furniture, moved: Furniture) -> Rect:
    """Where a rect comes to lie if it goes with a piece, and turns with it."""
    x, y, _, _ = piece.rect
    return _turning(piece, moved).rect(rect.moved(-x, -y)).moved(*moved.rect[:2])


def taken_along(other: Furniture, piece: Furniture, moved: Furniture) -> Furniture:
    """Another piece, in the same place beside one that has moved as it had before."""
    facing = _turning(piece, moved).side(other.facing)
    return replace(other, rect=carried(other.rect, piece, moved), facing=facing)


def _turning(piece: Furniture, moved: Furniture) -> Turning:
    turns = (CLOCKWISE.index(moved.facing) - CLOCKWISE.index(piece.facing)) % 4
    return Turning(piece.rect.w, piece.rect.h, turns, False)
