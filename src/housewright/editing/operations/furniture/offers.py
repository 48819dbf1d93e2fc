"""What is offered when a change to a piece is refused: the nearest place, a looser one, or another room."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.furniture.kinds import new_pieces, with_kind
from housewright.editing.operations.furniture.placing import Placing
from housewright.editing.operations.furniture.siting import (
    at_cell,
    exact_place,
    piece_of,
    room_round,
)
from housewright.editing.operations.whereabouts import level_of, rooms_near
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, AddPiece, Convert, Edit, Move, Turn, Where
from housewright.model.geometry import Side
from housewright.model.storey import Furniture, Storey
from housewright.stages.furnishing.moves import nearest_room, room_of
from housewright.stages.furnishing.setting_down import places, turned

TURN_CELLS = 0.6  # a place that the piece must turn for counts as so much farther
MOST_OFFERS = 3  # of each sort, for a refusal


def _other_places(
    building: Building, wish: Furniture, old: Furniture, storey: Storey
) -> Iterator[tuple[Where, Side]]:
    """Yields the places that are nearest to a refused one and will do, each with the way to face there."""
    if (nearest := nearest_room(wish, storey)) is None:
        return
    placing = Placing(building, old, room_of(wish, storey) or nearest[1])
    room, priced = placing.room, []
    for rect, facing in places(room, wish):
        is_backed = room.has_wall_behind(rect, facing)
        if rect[:2] not in (wish.rect[:2], old.rect[:2]) and (
            is_backed or (facing is wish.facing and not room.is_hung(wish))
        ):
            cost = math.dist(rect[:2], wish.rect[:2]) + TURN_CELLS * (facing is not wish.facing)
            priced.append((cost, rect, facing))
    for spot in islice(placing.spots(priced, making_way=False), MOST_OFFERS):
        yield Where(level=storey.level, cell=spot.piece.rect[:2]), spot.piece.facing
    own = Where(room.room.id)
    yield from ((where, wish.facing) for where in (own, *islice(_other_rooms(building, old, own), 1)))


def _other_rooms(building: Building, piece: Furniture, where: Where) -> Iterator[Where]:
    """Yields the rooms near the one that a place is in that are large enough for a piece, or else its yards."""
    if where.room:
        rooms = rooms_near(building, building.room(where.room))
    else:
        rooms = sorted(
            building.rooms,
            key=lambda room: (room.indoors, not building.storey_of(room).on_ground, -room.area),
        )
    for room in rooms:
        placing = Placing(building, piece, room)
        if not room.void and any(placing.spots(placing.as_furnished(ANYWHERE, None, Random(0)))):
            yield Where(room.id)


def near_addition(building: Building, edit: AddPiece) -> Iterator[Edit]:
    building, kind = with_kind(building, edit.kind)
    *_, piece = new_pieces(building, kind)
    if edit.spread:
        yield replace(edit, spread=None)
    if edit.where.cell:
        piece = at_cell(turned(piece, edit.facing or Side.SOUTH), edit.where.cell)
        storey = building.storey(level_of(building, edit.where))
        for where, facing in _other_places(building, piece, piece, storey):
            yield replace(edit, where=where, facing=facing if where.cell else None)
        return
    if edit.facing:
        yield replace(edit, facing=None)
    yield from (replace(edit, where=where) for where in _looser(edit.where))
    for where in islice(_other_rooms(building, piece, edit.where), MOST_OFFERS):
        yield replace(edit, where=where, facing=None)


def _looser(where: Where) -> Iterator[Where]:
    """Yields a place with less said of it: only beside its neighbour, or only in its room."""
    if where.beside and where.relation:
        yield replace(where, relation=None)
    if where.room and where != Where(where.room):
        yield Where(where.room)


def near_move(building: Building, edit: Move) -> Iterator[Edit]:
    piece, _ = piece_of(building, edit.id)
    if exact := exact_place(building, edit):
        yield from (Move(edit.id, where) for where, _ in _other_places(building, exact[0], piece, exact[1]))
    else:
        yield from (Move(edit.id, where) for where in _looser(edit.to))
        yield from (
            Move(edit.id, where) for where in islice(_other_rooms(building, piece, edit.to), MOST_OFFERS)
        )


def near_turn(building: Building, edit: Turn) -> Iterator[Edit]:
    piece, _ = piece_of(building, edit.id)
    yield from (Turn(edit.id, facing) for facing in (*piece.facing.across, piece.facing.opposite))
    yield Move(edit.id)


def near_conversion(building: Building, edit: Convert) -> Iterator[Edit]:
    yield from near_addition(building, AddPiece(edit.to, Where(room_round(*piece_of(building, edit.id)).id)))
