"""Changes to furniture: a piece is added, moved, turned, removed or made another kind."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.furniture.kinds import kind_for, new_pieces, with_kind
from housewright.editing.operations.furniture.offers import (
    near_addition,
    near_conversion,
    near_move,
    near_turn,
)
from housewright.editing.operations.furniture.placing import DEFINING, Placing
from housewright.editing.operations.furniture.siting import (
    at_cell,
    exact_place,
    no_place,
    piece_of,
    placed_as_described,
    placed_exactly,
    room_round,
)
from housewright.editing.operations.furniture.spreading import spread
from housewright.editing.operations.whereabouts import level_of
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddPiece, Convert, Move, Remove, Turn
from housewright.model.geometry import Side
from housewright.model.storey import Furniture
from housewright.model.things import exchanged, pinned
from housewright.stages.furnishing import refuse_small_cells
from housewright.stages.furnishing.moves import room_of
from housewright.stages.furnishing.setting_down import TURNED_COST, Lifted, lifted_from, near, turned


def _added(building: Building, edit: AddPiece, rng: Random) -> Iterator[Trial]:
    refuse_small_cells(building)
    building, kind = with_kind(building, edit.kind)
    pieces = new_pieces(building, kind_for(building, kind, edit.where))
    if edit.spread and not edit.where.cell:
        yield from spread(building, pieces, edit, rng)
    if edit.where.cell:
        piece = at_cell(turned(pieces[0], edit.facing or Side.SOUTH), edit.where.cell)
        storey = building.storey(level_of(building, edit.where))
        ways = placed_exactly(building, piece, storey, f"The {edit.kind}", edit.facing is None)
    else:
        ways = placed_as_described(building, pieces, edit.where, None, edit.facing, rng)
    for placed, place in ways:
        yield _trial(placed.building, f"Added {placed.piece.id} to {place}")


def _moved(building: Building, edit: Move, rng: Random) -> Iterator[Trial]:
    piece, storey = piece_of(building, edit.id)
    if exact := exact_place(building, edit):
        if exact == (piece, storey):
            yield Trial(exchanged(building, {piece.id: pinned(piece)}), f"{piece.id} is there already")
            return
        ways = placed_exactly(building, *exact, piece.id, may_turn=True)
    else:
        kind = kind_for(building, piece.kind.removeprefix("mantel-"), edit.to)
        sizes = [piece] if kind == piece.kind else new_pieces(building, kind, piece.id)
        ways = placed_as_described(building, sizes, edit.to, room_of(piece, storey), None, rng)
    for placed, place in ways:
        is_still = pinned(piece) in placed.building.storey(storey.level).furniture
        yield _trial(
            placed.building, f"{piece.id} stays in {place}" if is_still else f"Moved {piece.id} to {place}"
        )


def _turned(building: Building, edit: Turn, rng: Random) -> Iterator[Trial]:
    piece, storey = piece_of(building, edit.id)
    facing = edit.facing or piece.facing.turned(edit.quarters)
    if facing is piece.facing:
        yield Trial(exchanged(building, {piece.id: pinned(piece)}), f"{piece.id} faces {facing} already")
        return
    placing = Placing(building, piece, room_round(piece, storey))
    room = placing.room
    priced = near(room, Lifted(piece, room.is_hung(piece)), placing.others, shapes=[turned(piece, facing)])
    if lifted_from(room, piece).walled:  # it takes another wall, if one is close by
        priced = [
            (cost - TURNED_COST * room.has_wall_behind(at, facing), at, facing) for cost, at, _ in priced
        ]
    for placed in placing.placed(priced):
        moved = "" if placed.piece.rect[:2] == piece.rect[:2] else ", at {},{}".format(*placed.piece.rect)
        yield _trial(placed.building, f"Turned {piece.id} to face {facing}{moved}")
    raise HousewrightError(f"{piece.id} has no place in {room.room.id} where it could face {facing}.")


def _trial(building: Building, said: str) -> Trial:
    """A trial that fails if its repairs take out a piece that is pinned or that defines its room, such as a bar."""
    pieces = (piece for storey in building.storeys for piece in storey.furniture)
    vital = {piece.id for piece in pieces if piece.pinned or piece.kind.endswith(DEFINING)}

    def unmet(mended: Building) -> str | None:
        lost = vital.difference(piece.id for storey in mended.storeys for piece in storey.furniture)
        return f"There would be no place left for {min(lost)}." if lost else None

    return Trial(building, said, unmet=unmet)


def _removed(building: Building, edit: Remove, rng: Random) -> Iterator[Trial]:
    yield Trial(exchanged(building, {edit.id: None}), f"Removed {edit.id}")


def _converted(building: Building, edit: Convert, rng: Random) -> Iterator[Trial]:
    old, storey = piece_of(building, edit.id)
    building, kind = with_kind(building, edit.to)
    if kind == old.kind:
        yield Trial(exchanged(building, {old.id: pinned(old)}), f"{old.id} is of that kind already")
        return
    for new in new_pieces(building, kind, old.id):
        placing = Placing(building, new, room_round(old, storey))
        room = placing.room
        is_walled = room.is_hung(new) or lifted_from(room, old).walled
        wish = Lifted(replace(new, rect=old.rect, facing=old.facing), is_walled)
        shapes = [turned(new, facing) for facing in Side]
        for placed in placing.placed(near(room, wish, placing.others, True, shapes)):
            if new.kind != old.kind:
                yield Trial(placed.building, f"Made {old.id} a piece of the kind {new.kind}")
    raise HousewrightError(no_place(new, [room.room]))


OPERATIONS: Operations = {
    (AddPiece, None): Operation(_added, near_addition),
    (Move, Furniture): Operation(_moved, near_move),
    (Turn, Furniture): Operation(_turned, near_turn),
    (Remove, Furniture): Operation(_removed),
    (Convert, Furniture): Operation(_converted, near_conversion),
}
