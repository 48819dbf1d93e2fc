"""Moves the furniture that a change has left in the way. Each piece goes to the nearest place that will do."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.furnishing import used_kinds
from housewright.model.geometry import Cell, Rect, Side, regions
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing.clearances import Clearance, clearances

# The costs of a new place for a piece, in cells of distance.
OFF_THE_WALL_COST = 6.0  # for one that had its back to a wall
TURNED_COST = 2.0
APPROACH_COST = 3.0  # for standing where one walks up to a door
NOOK_CELLS = 2


def make_way(building: Building, standing: Building) -> Building:
    """The building with all its furniture, of which none blocks what is new since `standing`.

    A piece also moves if a wall runs through it, or if it shuts off some of its room's floor.
    """
    storeys = []
    for storey in building.storeys:
        now, before = clearances(building, storey), clearances(standing, standing.storey(storey.level))
        places = {piece.id: piece for piece in storey.furniture}
        by_room: dict[Room, list[Furniture]] = {}
        for piece in storey.furniture:
            if (room := _room_of(piece, storey)) and not piece.is_pool:
                by_room.setdefault(room, []).append(piece)
        for room, pieces in by_room.items():
            moved = _Room(building, room, now[room.id]).rearranged(pieces, before.get(room.id))
            places |= {piece.id: piece for piece in moved}
        storeys.append(storey.with_furniture(list(places.values())))
    return replace(building, storeys=tuple(storeys))


def _room_of(piece: Furniture, storey: Storey) -> Room | None:
    """The room that holds most of it, or of two that hold as much, the larger."""
    rooms = [room for room in map(storey.room_at.get, piece.rect.cells()) if room]
    return max(rooms, key=lambda room: (rooms.count(room), room.area), default=None)


class _Room:
    def __init__(self, building: Building, room: Room, clearance: Clearance) -> None:
        self.building, self.room, self.clearance = building, room, clearance
        self.cells = set(room.cells())
        self.floor = self.cells - clearance.barred
        self.used = used_kinds(building.furnishings)

    def rearranged(self, pieces: Sequence[Furniture], before: Clearance | None) -> list[Furniture]:
        """The pieces that must move, in their new places. What was in the way before is left as it was put."""
        old = self._obstructions(pieces, before) if before else set()
        new = {id for id, _ in self._obstructions(pieces, self.clearance) - old}
        lifted = [p for p in pieces if p.id in new or not self.cells.issuperset(p.rect.cells())]
        staying = [piece for piece in pieces if piece not in lifted]
        while len(self._parts(staying)) > len(self._parts([])) and (bar := self._barrier(staying)):
            staying.remove(bar)
            lifted.append(bar)
        moved: list[Furniture] = []
        for piece in sorted(lifted, key=lambda piece: -piece.rect.area * piece.blocks):
            moved.append(self._set_down(piece, staying + moved))
        return moved

    def _obstructions(self, pieces: Sequence[Furniture], clearance: Clearance) -> set[tuple[str, Cell]]:
        """The id of each piece that stands in a doorway or darkens a window, with the cell where it does."""
        found = set()
        for piece in pieces:
            tall = self.building.is_tall(piece)
            for cell in piece.rect.cells():
                blocks = piece.blocks and (cell in clearance.doorways or cell in clearance.barred)
                in_doorway = cell in clearance.doorways and (cell, piece.facing) not in clearance.arcades
                if blocks or (tall and (in_doorway or cell in clearance.glazed)):
                    found.add((piece.id, cell))
        return found

    def _free(self, pieces: Sequence[Furniture]) -> set[Cell]:
        return self.floor.difference(*(piece.rect.cells() for piece in pieces if piece.blocks))

    def _parts(self, pieces: Sequence[Furniture]) -> list[set[Cell]]:
        """The parts of the free floor, with every door open. A nook behind a leaf is not among them."""
        parts = regions(sorted(self._free(pieces)), self._steps_from)
        return [part for part in parts if not self._is_behind_a_leaf(part)]

    def _steps_from(self, cell: Cell) -> Iterator[Cell]:
        screens = self.clearance.screens
        for side in Side:
            if (cell, side) not in screens and (side.of(cell), side.opposite) not in screens:
                yield side.of(cell)

    def _is_behind_a_leaf(self, part: set[Cell]) -> bool:
        behind = {side.of(cell) for cell, side in self.clearance.screens}
        is_nook = len(part) <= NOOK_CELLS and part.isdisjoint(self.clearance.doorways)
        return is_nook and not part.isdisjoint(behind)

    def _barrier(self, pieces: Sequence[Furniture]) -> Furniture | None:
        """The smallest piece that stands between two parts of the free floor, or else beside the smallest part."""
        parts = sorted(self._parts(pieces), key=len)
        beside = [piece for piece in pieces if piece.blocks and not parts[0].isdisjoint(piece.rect.rim())]

        def parts_met(piece: Furniture) -> int:
            return sum(not part.isdisjoint(piece.rect.rim()) for part in parts)

        return min(beside, key=lambda piece: (parts_met(piece) < 2, piece.rect.area), default=None)

    def _set_down(self, piece: Furniture, others: Sequence[Furniture]) -> Furniture:
        free, parts, unusable = self._free(others), len(self._parts(others)), self._unusable(others)
        for moved in sorted(self._places(piece), key=lambda moved: self._cost(piece, moved)):
            after = [*others, moved]
            if (
                (free.issuperset(moved.rect.cells()) or not (piece.blocks or self.building.is_tall(piece)))
                and not self._obstructions([moved], self.clearance)
                and self._unusable(after) <= unusable
                and len(self._parts(after)) <= parts
            ):
                return moved
        x, y, _, _ = piece.rect
        raise DoesNotFit(
            f"The {piece.kind} {piece.id!r} at ({x}, {y}) is in the way, and has no other place in the "
            f"{self.room.name or self.room.kind}. Take it out of the file, or redo the furniture too."
        )

    def _places(self, piece: Furniture) -> Iterator[Furniture]:
        for facing in Side:
            turned = bool(facing.step[0]) is not bool(piece.facing.step[0])
            _, _, w, h = piece.rect.transposed() if turned else piece.rect
            for x, y in self.room.cells():
                if self.cells.issuperset((rect := Rect(x, y, w, h)).cells()):
                    yield replace(piece, rect=rect, facing=facing)

    def _cost(self, piece: Furniture, moved: Furniture) -> float:
        def has_wall_behind(each: Furniture) -> bool:
            return self.cells.isdisjoint(each.rect.beyond(each.facing.opposite).cells())

        return (
            abs(moved.rect.x - piece.rect.x)
            + abs(moved.rect.y - piece.rect.y)
            + TURNED_COST * (moved.facing is not piece.facing)
            + OFF_THE_WALL_COST * (has_wall_behind(piece) and not has_wall_behind(moved))
            + APPROACH_COST * (piece.blocks and not self.clearance.approaches.isdisjoint(moved.rect.cells()))
        )

    def _unusable(self, pieces: Sequence[Furniture]) -> set[str]:
        """The ids of the pieces that have no free floor where one would use them, or get into them."""
        free = self._free(pieces)
        return {
            piece.id
            for piece in pieces
            if (piece.kind in self.used and free.isdisjoint(piece.rect.beyond(piece.facing).cells()))
            or (piece.hides and free.isdisjoint(piece.rect.rim()))
        }
