"""Finds the ways to stand a piece where the user has said: on the very cells, or anywhere that fits the words."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.furniture.conditions import Conditions, Fit
from housewright.editing.operations.furniture.placing import PlacedPiece, Placing
from housewright.editing.operations.whereabouts import level_of, rooms_meant
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, OUTSIDE, Move, Where
from housewright.model.geometry import Cell, Rect, Side, steps_between
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Room, Storey
from housewright.model.things import things_in
from housewright.stages.furnishing.moves import room_of
from housewright.stages.furnishing.setting_down import TURNED_COST, Priced, turned
from housewright.stages.furnishing.stock import AvailableFurniture, bulk_of

WATERWORKS = ("pool", "fountain", "well")  # these stay on the ground, unless the user says otherwise
POOL_SHARE = 0.2  # of its room, at most, unless it has the least size
ROOM_MERIT = (
    2  # of a room that is no passage and is not pinned, against 1 for having such a piece in its list
)
YARD_MERIT = 4  # of a room that is open to the sky, for a pool or the like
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
    """Yields the ways to stand a piece as a place is described. One that can't hang over another goes beside it."""
    try:
        yield from _placed_at(building, pieces, where, home, facing, rng)
    except HousewrightError:
        host = things_in(building)[where.beside].thing if where.beside else None
        if where.relation != "over" or not isinstance(host, Furniture):
            raise
        for placed, words in _placed_at(building, pieces, replace(where, relation=None), home, facing, rng):
            yield placed, f"{words}. It is beside {host.id}, as it can't hang over it"


def _placed_at(
    building: Building,
    pieces: list[Furniture],
    where: Where,
    home: Room | None,
    facing: Side | None,
    rng: Random,
) -> Iterator[tuple[PlacedPiece, str]]:
    """Yields the ways to stand a piece, in one of its sizes, at one place, each with the words for it.

    A free place comes first, then one for which others move, and then the same for a smaller size. Only then is a
    piece taken out, and last of all are pinned pieces moved.
    """
    rooms = rooms_for(building, pieces[0], where, home)
    corners = product((Side.NORTH, Side.SOUTH), (Side.WEST, Side.EAST)) if where.any_corner else ()
    sides = dict.fromkeys((where.sides, *corners))
    sized = [
        (room, piece)
        for room in rooms
        for piece in pieces
        if not piece.is_pool or piece is pieces[-1] or piece.rect.area <= POOL_SHARE * room.area
    ]

    @cache
    def options(room: Room, piece: Furniture) -> tuple[Placing, list[tuple[Fit, list[Priced]]]]:
        placing = Placing(building, piece, room, [where.beside])
        priced = placing.as_furnished(where, facing, rng)
        if room == home and where in (ANYWHERE, Where(room.id)):
            at = piece.rect[:2]
            priced = [p for p in priced if steps_between(p[1][:2], at) >= ELSEWHERE_CELLS] or priced
        elif room == home and where.relation == "away" and not where.beside:
            priced = [
                (steps_between(at[:2], piece.rect[:2]), at, f) for _, at, f in priced if f is piece.facing
            ]
        choices = (Conditions(placing.room, placing.piece, replace(where, sides=each)) for each in sides)
        tiers = [tier for conditions in choices for tier in conditions.tiers(priced)]
        return placing, sorted(tiers, key=lambda tier: tier[0]) if where.any_corner else tiers

    def ways() -> Iterator[tuple[Room, Fit, PlacedPiece]]:
        for room, piece in sized:
            placing, tiers = options(room, piece)
            for fit, priced in tiers:
                for making_way in (False, True):
                    yield from ((room, fit, placed) for placed in placing.without_loss(priced, making_way))
        for shifts_any in (False, True):
            for room, piece in sized:
                placing, tiers = options(room, piece)
                if shifts_any and placing.firm:
                    placing = Placing(building, piece, room, [where.beside], shifts_any)
                elif shifts_any:
                    continue
                for rivals in [tiers] if where.any_corner else [[tier] for tier in tiers]:
                    found = (
                        (room, fit, placed) for fit, priced in rivals for placed in placing.placed(priced)
                    )
                    yield from sorted(found, key=lambda way: len(way[2].lost))

    for room, fit, placed in ways():
        words = "{}, at {},{}".format(room.id, *placed.piece.rect)
        words += ", which is as near as it can be" * (fit is Fit.NEAR)
        words += f". There was no place for a full-sized {pieces[0].kind}" * (
            placed.piece.kind != pieces[0].kind
        )
        yield placed, words
    raise HousewrightError(no_place(pieces[-1], rooms, where))


def rooms_for(building: Building, piece: Furniture, where: Where, home: Room | None) -> list[Room]:
    """The few rooms that a place may mean. First come those whose lists have such a piece, and then the emptiest."""
    if where.beside == OUTSIDE and not where.room:
        raise HousewrightError("Furniture stands in a room or a yard, and not on the open ground.")
    host = things_in(building)[where.beside].thing if where.beside else None
    if isinstance(host, Stair) and where.relation in ("over", "under") and not where.room:
        where = replace(where, level=host.levels[where.relation == "over"])
    is_waterworks = piece.kind in WATERWORKS
    if is_waterworks and where.level is None and not (where.room or where.beside or home):
        where = replace(where, level=GROUND_LEVEL)
    stock = AvailableFurniture(building)

    def merit(room: Room) -> float:
        taken = sum(each.rect.area for each in building.contents(room).furniture if each.blocks)
        suits = piece.kind in stock.kinds_for(room)
        is_room = building.brief.kind(room.kind).access != "circulation" and not room.contents_pinned
        emptiness = 1 - 1 / (1 + max(room.area - taken, 0))  # under 1, so that it only breaks ties
        if is_waterworks:  # it belongs in a yard, or else in a hall
            return YARD_MERIT * (not room.roofed) + ("hall" in room.kind.split()) + suits + emptiness
        return ROOM_MERIT * is_room + suits + emptiness

    return rooms_meant(building, where, home, merit)[:MOST_ROOMS]


def no_place(piece: Furniture, rooms: list[Room], where: Where = ANYWHERE, place: str = "place") -> str:
    (_, _, w, h), room = piece.rect, rooms[0].id if len(rooms) == 1 else "any room there"
    if where.beside:
        relation = {None: "beside", "before": "in front of", "away": "away from"}.get(
            where.relation, where.relation
        )
        place += f" {relation} {where.beside}"
    elif where.any_corner:
        place += " in any corner"
    elif where.sides:
        place += f" to the {'-'.join(where.sides)}"
    return (
        f"The {piece.kind} takes {w} × {h} cells, and has no {place} in {room} that is clear of the doors, "
        "stairs, columns, windows and the pieces that must stay, and leaves a way through."
    )
