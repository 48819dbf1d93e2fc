"""Tells, from a file alone, which pieces stood against a wall that someone has since moved by hand.

Such a piece is of a kind that stands against a wall, is a cell or two from one, and is in no group that would have it
stand clear. Nothing else backs on to that wall. One low piece by itself, such as a chair, may have been put so.
A piece that the wall has passed right over is known by being of a kind that only the room beyond it has.
"""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from housewright.model.geometry import Side
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing.arrangement import Arrangement
from housewright.stages.furnishing.making_way import by_its_wall
from housewright.stages.furnishing.sets import set_with
from housewright.stages.furnishing.setting_down import Lifted, lifted_from
from housewright.stages.furnishing.stock import IN_THE_OPEN

ADRIFT_CELLS = 2  # the farthest that a wall is taken to have moved

# The id of a room, the way that a piece against the wall faces, and its grid line.
Wall = tuple[str, Side, int]


def adrift_in(
    storey: Storey, rooms: Mapping[str, Arrangement], faulty: Container[str], homes: Mapping[str, Room | None]
) -> dict[str, tuple[Room, Lifted]]:
    """By its id, each piece of some rooms that a wall has left behind, with the room and the place that it had by it.

    Only the walls of the `faulty` ones are taken to have moved, on either side. `homes` has each piece's room.
    """
    backed: set[Wall] = set()
    left: dict[Wall, list[tuple[Furniture, Furniture]]] = {}
    found: dict[str, tuple[Room, Lifted]] = {}
    kinds = {id: room.stock.kinds_for(room.room) for id, room in rooms.items()}
    in_the_open = {id: room.stock.kinds_for(room.room, IN_THE_OPEN) for id, room in rooms.items()}
    for piece in storey.furniture:
        home = homes[piece.id]
        room = rooms.get(home.id) if home else None
        if room is None or piece.is_pool:
            continue
        if room.room.id in faulty and not piece.pinned and piece.kind not in kinds[room.room.id]:
            having = (each for id, each in rooms.items() if id in faulty and piece.kind in kinds[id])
            if own := next((each for each in having if not each.cells.isdisjoint(piece.rect.rim())), None):
                found[piece.id] = own.room, Lifted(piece, own.suits_a_wall(piece))
        is_free_standing = piece.kind in in_the_open[room.room.id] and room.cells.issuperset(
            piece.rect.cells()
        )
        if not room.suits_a_wall(piece) or (
            is_free_standing and not room.has_wall_behind(piece.rect, piece.facing)
        ):
            continue
        if room.cells.issuperset(piece.rect.cells()) and lifted_from(room, piece).walled:
            backed.add(_wall_behind(piece, room))
        elif not piece.pinned and not _stands_clear(piece, storey, room):
            slid = [
                (wish, each) for each in rooms.values() if (wish := by_its_wall(each, piece, ADRIFT_CELLS))
            ]
            if slid:
                slid.sort(key=lambda each: (piece.kind not in kinds[each[1].room.id], each[1] is not room))
                wish, to = min(slid, key=lambda each: abs(_depth(each[0]) - _depth(piece)))
                left.setdefault(_wall_behind(wish, to), []).append((piece, wish))
    for wall, pairs in left.items():
        room, (first, wish) = rooms[wall[0]], pairs[0]
        beyond = storey.room_at.get(wish.rect.beyond(wish.facing.opposite)[:2])
        if wall[0] not in faulty and not (beyond and beyond.id in faulty):
            continue
        is_stranded = any(not room.cells.issuperset(piece.rect.cells()) for piece, _ in pairs)
        is_telling = len(pairs) > 1 or room.building.is_tall(first) or room.is_essential(first)
        if is_stranded or (is_telling and wall not in backed):
            found |= {piece.id: (room.room, Lifted(wish, True)) for piece, wish in pairs}
    return found


def _wall_behind(piece: Furniture, room: Arrangement) -> Wall:
    return room.room.id, piece.facing, _depth(piece)


def _depth(piece: Furniture) -> int:
    """How far a piece's back is from the grid's corner, in the direction that it faces."""
    return piece.rect.side(piece.facing.opposite).line * sum(piece.facing.step)


def _stands_clear(piece: Furniture, storey: Storey, room: Arrangement) -> bool:
    """Whether a piece is in a group that has others behind it, whose chief faces another way, or that is on a rug."""
    group = [piece, *set_with(piece, storey.furniture, room.stock)]
    opposed = {each.facing.opposite for each in group}  # of three couches, the one at the head faces no other
    chief = max(
        group, key=lambda p: (room.stock.stance(p.kind) == "chimney", room.rank(p), p.facing not in opposed)
    )
    return chief.facing is not piece.facing or any(
        _depth(replace(other, facing=piece.facing)) < _depth(piece)
        or (room.is_rug(other) and other.rect.holds(piece.rect))
        for other in group
    )
