"""What sort of way suits two rooms, and what each place for it in their wall costs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span, neighbours
from housewright.model.openings import OpeningKind, double_door_cells
from housewright.model.storey import Room, Storey
from housewright.model.style import style_of
from housewright.shell import shell_of
from housewright.stages.doors.swings import SMALL_ROOM_CELLS

# Where the style has formal doors.
ARCH_M = 2.2  # wide, between two halls
STATE_ROOM_M2 = 36.0  # at least. Two such rooms have a double door between them
DOUBLE_DOOR_WALL_CELLS = 4  # at least

# The costs of a door's place.
SHARED_CELL_COST = 4.0  # with another door, in the room entered
SHARED_OUTER_CELL_COST = 1.0  # and in the other
CROWDED_COST = 0.5  # next to another door
LAST_CELL_COST = 6.0  # on the one cell that a small room has left for furniture
CUT_CELL_COST = 5.0  # beside a cell of which a true wall takes a part
OFF_CORNER_COST = 0.6  # away from a corner of the room entered, where it would leave the wall to furniture
# And in place of that last, those of a formal door between two rooms that people pass through.
WALL_END_COST, OFF_CENTRE_COST, IN_LINE_COST = 1.6, 2.0, -2.4


class DoorPlaces:
    """The inner walls of a storey, as doors are put in them."""

    def __init__(self, building: Building, storey: Storey) -> None:
        self._storey, self._cell, self._formal = storey, building.cell, style_of(building.brief).formal_doors
        self._kind = {room.id: building.brief.kind(room.kind) for room in storey.rooms}
        self._busy = {cell for opening in storey.openings for cell in opening.span.beside()}
        self._busy.update(stair.end_on(storey.level) for stair in building.stairs_at(storey.level))
        self._lines: defaultdict[str, set[tuple[bool, int, int]]] = defaultdict(set)  # of each room's doors
        self._cut = shell_of(building, storey).cut_cells if storey.lines else frozenset()

    def way_for(self, pairs: Sequence[Iterable[Room]], wall: int) -> tuple[OpeningKind, int]:
        """The kind and the width of the way for two rooms and any images of them, whose longest wall is given.

        Halls and corridors have no door between them.
        """
        rooms = [room for pair in pairs for room in pair]
        if not all(self._kind[room.id].access == "circulation" for room in rooms):
            grand = self._formal and wall >= DOUBLE_DOOR_WALL_CELLS and all(map(self._is_of_state, rooms))
            return "door", double_door_cells(self._cell) if grand else 1
        is_end_of_passage = wall * self._cell <= ARCH_M and all(room.kind == "corridor" for room in pairs[0])
        if self._formal and not is_end_of_passage:
            return "arch", min(wall, max(1, round(ARCH_M / self._cell)))
        return "open", wall

    def cost(self, source: Room, room: Room, wall: Span, span: Span) -> float:
        """The cost of a door in a part of a wall, by which one enters a room from another."""
        busy, room_at, cost = self._busy, self._storey.room_at, 0.0
        for before, after in span.flanks():
            inner, outer = (before, after) if room_at[before] is room else (after, before)
            cost += SHARED_CELL_COST * (inner in busy) + SHARED_OUTER_CELL_COST * (outer in busy)
            cost += CROWDED_COST * (not busy.isdisjoint(neighbours(inner)))
            cost += LAST_CELL_COST * (self._is_last_cell(inner, room) + self._is_last_cell(outer, source))
            cost += CUT_CELL_COST * (inner in self._cut or outer in self._cut)
        if not (self._formal and self._kind[source.id].passable and self._kind[room.id].passable):
            return cost + OFF_CORNER_COST * all(room_at.get(end.of(inner)) is room for end in span.ends)
        ahead, behind = span.start - wall.start, wall.start + wall.length - span.start - span.length
        is_in_line = any(_line_of(span) in self._lines[each.id] for each in (source, room))
        cost += WALL_END_COST * (min(ahead, behind) == 0) + IN_LINE_COST * is_in_line
        return cost + OFF_CENTRE_COST * abs(ahead - behind) / wall.length

    def take(self, span: Span) -> None:
        """Notes that a door has been put in a span."""
        self._busy.update(span.beside())

    def line_up(self, span: Span, rooms: Iterable[str]) -> None:
        """Asks that later doors of some rooms face the door in a span."""
        for room in rooms:
            self._lines[room].add(_line_of(span))

    def _is_of_state(self, room: Room) -> bool:
        kind = self._kind[room.id]
        return kind.passable and kind.side != "back" and room.area * self._cell**2 >= STATE_ROOM_M2

    def _is_last_cell(self, cell: Cell, room: Room) -> bool:
        """Whether a cell is the only one that doors have left to a small room's furniture."""
        if room.area > SMALL_ROOM_CELLS or self._kind[room.id].access == "circulation":
            return False
        return [each for each in room.cells() if each not in self._busy] == [cell]


def _line_of(span: Span) -> tuple[bool, int, int]:
    """Returns what two doors have in common if they face each other across a room."""
    return span.horizontal, span.start, span.length
