"""Moves the furniture that a change has left in the way, or adrift from its wall, to the nearest place that will do.

Only the rooms that the change has touched are looked at, and what was amiss in them before is left as it was put.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing.arrangement import Arrangement, Flaw, Troubles, arrangements
from housewright.stages.furnishing.moves import Moves, nearest_room, room_of, rooms_under, with_moves
from housewright.stages.furnishing.sets import carried, set_with
from housewright.stages.furnishing.setting_down import Lifted, lifted_from, set_down
from housewright.stages.furnishing.stock import AvailableFurniture


def make_way(building: Building, standing: Building) -> Building:
    """The building with all its furniture, of which none blocks what is new since `standing`.

    A piece also moves if a wall runs through it, or if it shuts off some of its room's floor.
    """
    moves = moves_after(building, standing, keep_all=True)
    for storey in building.storeys:
        for piece in (piece for piece in storey.furniture if moves.get(piece.id, piece) is None):
            room, (x, y, _, _) = room_of(piece, storey), piece.rect
            raise DoesNotFit(
                f"The {piece.kind} {piece.id!r} at ({x}, {y}) is in the way, and has no other place in the "
                f"{(room.name or room.kind) if room else 'building'}. "
                "Take it out of the file, or redo the furniture too."
            )
    return with_moves(building, moves)


def moves_after(
    building: Building,
    standing: Building,
    fixed: Collection[str] = (),
    afresh: Collection[str] = (),
    keep_all: bool = False,
) -> Moves:
    """The moves that a change to a building calls for.

    The pieces of the `fixed` ids stay where they are. The rooms to be furnished `afresh` take in none but pinned ones.
    """
    moves: Moves = {}
    stock = AvailableFurniture(building)
    for storey in (storey for storey in building.storeys if storey.furniture):
        ids = {piece.id for piece in storey.furniture}
        old = max(standing.storeys, key=lambda each: sum(piece.id in ids for piece in each.furniture))
        touched = _touched(building, storey, standing, old)
        if keep_all:
            under = (rooms_under(piece, storey) for piece in storey.furniture if piece.rect.area > 1)
            touched.update(room.id for rooms in under if len(rooms) > 1 for room in rooms)
        if touched:
            moves |= _Change(building, storey, standing, old, touched, stock).moves(fixed, afresh, keep_all)
    return moves


def by_its_wall(room: Arrangement, piece: Furniture, most_cells: int) -> Furniture | None:
    """The piece slid backward or forward until its back is to a wall of a room, or None if that is too far."""
    dx, dy = piece.facing.step
    for cells in sorted(range(-most_cells, most_cells + 1), key=abs):
        rect = piece.rect.moved(dx * cells, dy * cells)
        back = rect.strip(piece.facing.opposite).cells()
        if not room.inside.isdisjoint(back) and room.has_wall_behind(rect, piece.facing):
            return replace(piece, rect=rect)
    return None


def rearranged(
    room: Arrangement,
    pieces: Sequence[Furniture],
    adrift: Mapping[str, Lifted],
    excused: Troubles,
    fixed: Collection[str],
    keep_all: bool = False,
) -> Moves:
    """The moves that bring some pieces of a room back to a wall, with their groups, and that clear its troubles."""
    lifted = dict(adrift)
    for piece in (piece for piece in pieces if piece.id in adrift):
        wish = adrift[piece.id].wish
        for other in set_with(piece, pieces, room.stock) if wish != piece else ():
            if other.id not in fixed and not other.pinned:
                lifted.setdefault(
                    other.id, Lifted(replace(other, rect=carried(other.rect, piece, wish)), False)
                )
    rest = [piece for piece in pieces if piece.id not in lifted]
    lifted |= {piece.id: lifted_from(room, piece) for piece in room.in_the_way(rest, fixed, excused)}
    return set_down(room, pieces, lifted, fixed, keep_all)


def _touched(building: Building, storey: Storey, standing: Building, old: Storey) -> set[str]:
    """The ids of the rooms, old and new, whose floor, openings, stairs, columns or roofs are not what they were."""
    if _fabric(building, storey) == _fabric(standing, old):
        return set()
    cells = {cell for cell, _ in set(_marks(standing, old)).symmetric_difference(_marks(building, storey))}
    if storey.lines != old.lines or (storey.attic and building.roofs != standing.roofs):
        cells.update(storey.room_at if storey.attic else storey.lined_cells)
    rooms = [*map(storey.room_at.get, cells), *map(old.room_at.get, cells)]
    return {room.id for room in rooms if room}


def _fabric(building: Building, storey: Storey) -> object:
    """All that `_marks` and the headroom follow from, in a form that is quick to compare."""
    rooms = [(room.id, room.rects, room.void, room.indoors) for room in storey.rooms]
    walls = storey.openings, storey.columns, storey.steps, storey.lines
    return rooms, walls, building.stairs_at(storey.level), storey.attic and building.roofs


def _marks(building: Building, storey: Storey) -> Iterator[tuple[Cell, object]]:
    """Yields cells, each with something there that furniture must heed."""
    yield from ((cell, (room.id, room.void, room.indoors)) for cell, room in storey.room_at.items())
    for way in storey.openings:
        what = way.kind, way.span.horizontal, way.span.length, way.hinge, way.swing, way.opens
        yield from ((cell, what) for cell in way.span.beside())
    for stair in building.stairs_at(storey.level):
        yield from ((cell, "stair") for cell in stair.cells())
        yield stair.end_on(storey.level), "landing"
    yield from ((column.cell, "column") for column in storey.columns)
    yield from ((cell, "steps") for steps in storey.steps for cell in steps.cells())


class _Change:
    """Some rooms of one storey, as they are and as they were."""

    def __init__(
        self,
        building: Building,
        storey: Storey,
        standing: Building,
        old: Storey,
        touched: set[str],
        stock: AvailableFurniture,
    ) -> None:
        self.storey, self.old = storey, old
        floored = {room.id for room in storey.rooms if room.id in touched and not room.void}
        self.now, self.before = (
            arrangements(building, storey, floored, stock),
            arrangements(standing, old, touched, stock),
        )
        # Each piece that stood in one of them, as it stood, with the id of that room.
        self.was = {
            p.id: (p, room.id) for p in old.furniture if (room := room_of(p, old)) and room.id in touched
        }

    def moves(self, fixed: Collection[str], afresh: Collection[str], keep_all: bool) -> Moves:
        moves: Moves = {}
        homes: dict[str, list[Furniture]] = {}
        for piece in self.storey.furniture:
            if home := self._home(piece, fixed, afresh):
                homes.setdefault(home, []).append(piece)
            elif self._is_as_it_was(piece) and piece.id not in fixed:
                moves[piece.id] = None
        excused: set[tuple[str, Flaw]] = set()
        splits = {}
        for id, room in self.before.items():
            flaws, splits[id] = room.troubles([piece for piece, home in self.was.values() if home == id])
            excused.update(flaw for flaw in flaws if flaw[1] != "wall")
        for id, room in self.now.items():
            pieces = [self._trimmed(room, piece) for piece in homes.get(id, ())]
            moves |= {piece.id: piece for piece in pieces if piece not in homes[id]}
            adrift = {p.id: lifted for p in pieces if p.id not in fixed and (lifted := self._adrift(room, p))}
            troubles = Troubles(excused, 0 if keep_all else max(splits.get(id, 0), 0))
            moves |= rearranged(room, pieces, adrift, troubles, fixed, keep_all)
        return moves

    def _home(self, piece: Furniture, fixed: Collection[str], afresh: Collection[str]) -> str | None:
        """The id of the room that a piece belongs in. One that a wall has passed over stays with its own room."""
        here = room_of(piece, self.storey)
        if not self._is_as_it_was(piece) or piece.id in fixed:
            return here.id if here else None
        own = self.now.get(self.was[piece.id][1])
        is_unwanted = here is None or (here.id in afresh and not piece.pinned)
        if own and (is_unwanted or (here and here.id in self.before and self._adjoins(own, here))):
            return own.room.id
        if here is None and piece.pinned and (nearest := nearest_room(piece, self.storey)):
            return nearest[1].id if nearest[1].id in self.now else None
        return here.id if here else None

    def _is_as_it_was(self, piece: Furniture) -> bool:
        return piece.id in self.was and self.was[piece.id][0] == piece

    def _adjoins(self, room: Arrangement, other: Room) -> bool:
        return any(rect.contact(each) for rect in room.room.rects for each in other.rects)

    def _trimmed(self, room: Arrangement, piece: Furniture) -> Furniture:
        """The piece, or for a pool that a wall now runs through, as much of it as is left in its room."""
        if not piece.is_pool or room.cells.issuperset(piece.rect.cells()):
            return piece
        left = filter(None, map(piece.rect.overlap, room.room.rects))
        return replace(piece, rect=max(left, key=lambda rect: rect.area, default=piece.rect))

    def _adrift(self, room: Arrangement, piece: Furniture) -> Lifted | None:
        """A piece that has lost the wall behind it, with the wish to follow that wall if it has only moved."""
        if not self._is_as_it_was(piece):
            return None
        old, home = self.was[piece.id]
        is_inside = room.cells.issuperset(piece.rect.cells())
        if not lifted_from(self.before[home], old).walled or (is_inside and lifted_from(room, piece).walled):
            return None
        beyond = self.old.room_at.get(old.rect.beyond(old.facing.opposite)[:2])
        has_moved = beyond is None or any(each.id == beyond.id for each in self.storey.rooms)
        bounds = Rect.enclosing([*room.room.rects, piece.rect])
        return Lifted((has_moved and by_its_wall(room, piece, max(bounds[2:]))) or piece, True)
