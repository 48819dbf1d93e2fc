"""Says which room a piece is in, and carries out moves, with the loot and the keys that lie on the pieces."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heist import Key, Loot
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing.sets import carried

Moves = dict[str, Furniture | None]  # each piece in its new place, by its id, or None where it has none
Thing = TypeVar("Thing", Loot, Key)


def rooms_under(piece: Furniture, storey: Storey) -> list[Room]:
    """The rooms that hold some of a piece, from the one that holds most. Of two that hold as much, the larger leads."""
    rooms = [room for room in map(storey.room_at.get, piece.rect.cells()) if room and not room.void]
    distinct = {room.id: room for room in rooms}.values()
    return sorted(distinct, key=lambda room: (-sum(each is room for each in rooms), -room.area))


def room_of(piece: Furniture, storey: Storey) -> Room | None:
    return next(iter(rooms_under(piece, storey)), None)


def nearest_room(piece: Furniture, storey: Storey) -> tuple[int, Room] | None:
    """The room with a floor that is nearest to a piece, after the steps to it."""
    gaps = ((piece.rect.steps_to(rect), r) for r in storey.rooms if not r.void for rect in r.rects)
    return min(gaps, key=lambda gap: gap[0], default=None)


def with_moves(
    building: Building, moves: Mapping[str, Furniture | None], level: int | None = None
) -> Building:
    """The building with pieces moved or taken out, on their own storeys or to a `level`. What lies on them goes too."""
    if not moves:
        return building
    storeys, heist = [], building.heist
    journeys: list[tuple[int, Furniture, Furniture]] = []
    for storey in building.storeys:
        journeys += [(storey.level, p, moved) for p in storey.furniture if (moved := moves.get(p.id))]
    for storey in building.storeys:
        stays = level in (None, storey.level)
        pieces = [moves.get(piece.id, piece) for piece in storey.furniture if stays or piece.id not in moves]
        pieces += [moved for start, _, moved in journeys if start != storey.level == level]
        storeys.append(storey.with_furniture([piece for piece in pieces if piece]))

    def taken_along(thing: Thing) -> Thing:
        cell = Rect(*thing.at[1:], 1, 1)
        for start, piece, moved in journeys:
            if start == thing.at[0] and piece.blocks and piece.rect.holds(cell):
                to = carried(cell, piece, moved).overlap(moved.rect) or moved.rect
                return replace(thing, at=(start if level is None else level, to.x, to.y))
        return thing

    if heist:
        heist = replace(
            heist, loot=tuple(map(taken_along, heist.loot)), keys=tuple(map(taken_along, heist.keys))
        )
    return replace(building, storeys=tuple(storeys), heist=heist)
