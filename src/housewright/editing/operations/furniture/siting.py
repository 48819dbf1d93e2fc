"""Finds the ways to stand a piece where the user has said: on the very cells, or anywhere that fits the words."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.furniture.placing import PlacedPiece, Placing
from housewright.editing.operations.whereabouts import level_of, rooms_meant
from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, OUTSIDE, Move, Where
from housewright.model.geometry import Cell, Rect, Side, steps_between
from housewright.model.storey import Furniture, Room, Storey
from housewright.model.things import things_in
from housewright.stages.furnishing.figures import cells_for
from housewright.stages.furnishing.moves import room_of
from housewright.stages.furnishing.setting_down import TURNED_COST, turned
from housewright.stages.furnishing.stock import AvailableFurniture, bulk_of

POOLS_M = ((3.0, 2.0), (2.0, 2.0), (2.0, 1.0))  # the sizes of a new pool, of which it has the first that fits
POOL_SHARE = 0.2  # of its room, at most, unless it has the least size
ROOM_MERIT = (
    2  # of a room that is no passage and is not pinned, against 1 for having such a piece in its list
)
MOST_ROOMS = 6  # that are tried for a piece, where none is named
ELSEWHERE_CELLS = 2  # a piece that is moved to no place in particular goes at least so far, if it can


def piece_of(building: Building, id: str) -> tuple[Furniture, Storey]:
    piece, level, _ = things_in(building)[id]
    assert isinstance(piece, Furniture)
    return piece, building.storey(level)


def room_round(piece: Furniture, storey: Storey) -> Room:
    if room := room_of(piece, storey):
        return room
    raise HousewrightError(f"{piece.id} stands in no room. Move it into one first.")


def new_pieces(building: Building, kind: str, id: str) -> list[Furniture]:
    """A piece of a kind, facing south, in each size that it may have."""
    if kind == "pool":
        sizes = dict.fromkeys((cells_for(w, building.cell), cells_for(h, building.cell)) for w, h in POOLS_M)
        return [Furniture(id, kind, Rect(0, 0, *size)) for size in sizes]
    designs = AvailableFurniture(building).designs
    if (design := designs.get(kind)) is None:
        raise HousewrightError(
            f"No piece is of the kind {shown(kind)}. {suggestion(kind, [*designs, 'pool'])}"
        )
    rect = Rect(0, 0, *(cells_for(length, building.cell) for length in design.size))
    return [Furniture(id, kind, rect, Side.SOUTH, design.blocks, design.hides)]


def at_cell(piece: Furniture, cell: Cell) -> Furniture:
    return replace(piece, rect=Rect(*cell, *piece.rect[2:]))


def exact_place(building: Building, edit: Move) -> tuple[Furniture, Storey] | None:
    """The piece on the very cells that a move asks for, with their storey, or None if the move leaves some choice."""
    piece, storey = piece_of(building, edit.id)
    if edit.toward:
        return replace(piece, rect=piece.rect.moved(*edit.toward.steps(edit.cells))), storey
    if edit.to.cell:
        level = level_of(building, edit.to, storey.level)
        return at_cell(piece, edit.to.cell), building.storey(level)
    return None


def placed_exactly(
    building: Building, wish: Furniture, storey: Storey, called: str, may_turn: bool
) -> Iterator[tuple[PlacedPiece, str]]:
    """Yields the ways to stand a piece with its north-west cell just so, each with the words for the place.

    If it `may_turn`, it does so where it would not fit, or to have a wall behind it.
    """
    at = "{},{}".format(*wish.rect)
    if (room := room_of(wish, storey)) is None:
        raise HousewrightError(
            f"{called} can't stand at {at} on storey {storey.level}, as no room has a floor there."
        )
    old = next((p for each in building.storeys for p in each.furniture if p.id == wish.id), wish)
    placing = Placing(building, old, room)
    space, priced = placing.room, []
    for each in (turned(wish, facing) for facing in (Side if may_turn else [wish.facing])):
        is_backed = space.has_wall_behind(each.rect, each.facing)
        is_reshaped = old is not wish and each.rect != wish.rect
        if is_backed or not (space.is_hung(each) or is_reshaped):
            astray = space.suits_a_wall(each) and not is_backed
            cost = TURNED_COST * (astray + is_reshaped) + (each.facing is not wish.facing)
            priced.append((cost, each.rect, each.facing))
    reason, bulk = placing.why_not(wish), bulk_of(building.design(wish))
    for placed in placing.placed(priced):
        if greater := [piece for piece in placed.lost if bulk_of(building.design(piece)) > bulk]:
            reason = f"{greater[0].id} would have to make way, and has no other place"
        else:
            yield placed, f"{room.id}, at {at}"
    raise HousewrightError(f"{called} can't stand at {at}, as {reason}.")


def placed_as_described(
    building: Building,
    pieces: list[Furniture],
    where: Where,
    home: Room | None,
    facing: Side | None,
    rng: Random,
) -> Iterator[tuple[PlacedPiece, str]]:
    """Yields the ways to stand a piece, in one of its sizes, as a place is described, each with the words for it."""
    if where.beside == OUTSIDE and not where.room:
        raise HousewrightError("Furniture stands in a room or a yard, and not on the open ground.")
    rooms = _rooms_for(building, pieces[0], where, home)[:MOST_ROOMS]
    for room in rooms:
        for piece in [*(p for p in pieces[:-1] if p.rect.area <= POOL_SHARE * room.area), pieces[-1]]:
            placing = Placing(building, piece, room, [where.beside])
            priced = placing.as_furnished(where, facing, rng)
            if room == home and where in (ANYWHERE, Where(room.id)):
                at = piece.rect[:2]
                priced = [p for p in priced if steps_between(p[1][:2], at) >= ELSEWHERE_CELLS] or priced
            for placed in placing.placed(priced):
                short = ", which is as near as it can be" * placing.falls_short(where, placed.piece.rect)
                yield placed, "{}, at {},{}".format(room.id, *placed.piece.rect) + short
    raise HousewrightError(no_place(pieces[-1], rooms))


def _rooms_for(building: Building, piece: Furniture, where: Where, home: Room | None) -> list[Room]:
    """The rooms that a place may mean. First come those whose lists have such a piece, and then the emptiest."""
    stock = AvailableFurniture(building)

    def merit(room: Room) -> float:
        taken = sum(each.rect.area for each in building.contents(room).furniture if each.blocks)
        suits = piece.kind in stock.kinds_for(room)
        is_room = building.brief.kind(room.kind).access != "circulation" and not room.contents_pinned
        emptiness = 1 - 1 / (1 + max(room.area - taken, 0))  # under 1, so that it only breaks ties
        return ROOM_MERIT * is_room + suits + emptiness

    return rooms_meant(building, where, home, merit)


def no_place(piece: Furniture, rooms: list[Room]) -> str:
    (_, _, w, h), where = piece.rect, rooms[0].id if len(rooms) == 1 else "any room there"
    return (
        f"The {piece.kind} takes {w} × {h} cells, and has no place in {where} that is clear of the doors, stairs, "
        "windows and pinned pieces, and leaves a way through."
    )
