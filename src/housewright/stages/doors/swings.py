"""The ways in which one door can hang: those in which its open leaves hit nothing, and can be walked round."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.levels import on_ground
from housewright.model.storey import Opening, Room, Storey
from housewright.solids.columns.spacing import column_cells
from housewright.solids.exits import spare_exit_cells
from housewright.solids.leaves import ranked_ends, screens_of, swept_rows

SMALL_ROOM_CELLS = 6  # a leaf that stands out from its wall leaves such a room no place for furniture
# What it costs for a door to open into a place.
CIRCULATION_COST = 1
CRAMPED_COST = 2  # a room of one cell, the end of a stair, or the inside of a module's spare exit
OUTSIDE_COST = 4
DIVIDING_COST = 5  # the middle of a small room
OPEN_AIR_COST = 6  # a yard or a portico


class Hanging(NamedTuple):
    """A door with its swing and its hinge, and the floor that it then takes."""

    door: Opening
    swept: frozenset[Cell]
    screens: frozenset[Span]  # the edges along which its open leaves stand
    detours: frozenset[Span]  # the edges that one crosses to walk round them

    def clashes_with(self, other: "Hanging") -> bool:
        return not (
            self.swept.isdisjoint(other.swept)
            and self.screens.isdisjoint(other.detours)
            and self.detours.isdisjoint(other.screens)
        )


class Swings:
    """Tries the doors of a storey against its walls, stairs, columns and furniture, but not against other leaves."""

    def __init__(self, building: Building, storey: Storey, order: Mapping[str, int]) -> None:
        """`order` ranks the rooms' ids by how late one comes to them."""
        self._building, self._storey, self._order, level = building, storey, order, storey.level
        self._flights = building.flight_cells(level)
        self._is_level = building.ground is None and on_ground(level) and not storey.steps
        self._columns = column_cells(storey, building.cell)
        self._ways = dict(storey.way_at)
        self._neighbours = set(building.neighbours)
        self._furniture = {cell for piece in storey.furniture if piece.blocks for cell in piece.rect.cells()}
        ends = [
            stair.path[:2] if stair.levels[0] == level else stair.path[:-3:-1]
            for stair in building.stairs_at(level)
        ]
        self._thresholds = {Span.between(*pair) for pair in ends}
        self._cramped = {floor for floor, _ in ends} | spare_exit_cells(building, level)

    def choices(self, door: Opening, outward: bool) -> Iterator[Opening]:
        """A door hung in each way, best first: into the room that is reached later, and back against a wall.

        Unless `outward` allows more, only the door of a small room on level ground opens out of the building.
        """
        span, room_at = door.span, self._storey.room_at.get
        beside = dict(zip(span.sides, span.flanks()[0], strict=True))
        rooms = {swing: room_at(cell) for swing, cell in beside.items()}

        def cost(way: tuple[Side, Side | None]) -> tuple[int, int]:
            (swing, hinge), room = way, rooms[way[0]]
            if room is None:
                return OUTSIDE_COST + OPEN_AIR_COST * outward, 0
            if not room.indoors or room.kind in OPEN_SIDED:
                return OPEN_AIR_COST, 0
            if hinge and self._is_small(room) and room_at(hinge.of(beside[swing])) is room:
                return DIVIDING_COST, 0
            cramped = beside[swing] in self._cramped or room.area == 1
            return CRAMPED_COST * cramped + CIRCULATION_COST * self._is_hall(room), -self._order[room.id]

        may_open_out = outward or (self._is_level and any(map(self._is_small, filter(None, rooms.values()))))
        ways = [
            (swing, hinge)
            for swing, room in rooms.items()
            if room or may_open_out
            for hinge in ([None] if span.length > 1 else ranked_ends(self._storey, span, swing))
        ]
        return (replace(door, swing=swing, hinge=hinge) for swing, hinge in sorted(ways, key=cost))

    def tried(self, door: Opening) -> Hanging | None:
        """A door as it says that it hangs, or None if a leaf would hit something or bar a way."""
        assert door.swing
        rows, room_at = swept_rows(self._storey, door.span, door.swing), self._storey.room_at.get
        swept = frozenset(cell for row in rows for cell in row)
        beyond = [door.swing.of(cell) for cell in rows[-1]]
        # The leaves of an even number of cells end on a grid line, where there must be no wall.
        reached = swept.union(beyond) if door.span.length % 2 == 0 else swept
        room = room_at(rows[0][0])
        if any(room_at(cell) is not room or cell in self._neighbours for cell in reached):
            return None
        if not (swept.isdisjoint(self._flights) and swept.isdisjoint(self._columns)):
            return None
        screens, detours = screens_of(self._building, self._storey, door), set()
        for cell, hinge in screens:
            if self._is_across_a_way(cell, hinge):
                return None
            if self._is_step(cell, hinge.of(cell)):
                path = list(_round_the_tip(cell, hinge, door.swing, swept))
                # The way round may not stray into a third room, whose furniture knows nothing of this leaf.
                strays = not {room, room_at(path[-1])}.issuperset(map(room_at, path))
                if strays or not all(self._is_step(*step) for step in pairwise(path)):
                    return None
                if not (self._furniture.isdisjoint(path[1:-1]) and self._columns.isdisjoint(path[1:-1])):
                    return None
                detours |= {Span.between(*step) for step in pairwise(path)}
        return Hanging(door, swept, _edges(screens), frozenset(detours))

    def kept(self, door: Opening, fixed: bool = False) -> Hanging | None:
        """A door that hangs already. Unless it is `fixed`, it is None if a way has come to lie behind its leaf."""
        assert door.swing
        rows = swept_rows(self._storey, door.span, door.swing)
        screens = screens_of(self._building, self._storey, door)
        if not fixed and any(self._is_across_a_way(cell, hinge) for cell, hinge in screens):
            return None
        swept = frozenset(cell for row in rows for cell in row)
        return self.tried(door) or Hanging(door, swept, _edges(screens), frozenset())

    def exchange(self, old: Opening, new: Opening) -> None:
        """Takes one opening out of its wall, and puts in another."""
        for edge in old.span.edges():
            self._ways.pop(edge, None)
        self._ways.update(dict.fromkeys(new.span.edges(), new))

    def _is_hall(self, room: Room) -> bool:
        return self._building.brief.kind(room.kind).access == "circulation"

    def _is_small(self, room: Room) -> bool:
        return room.area <= SMALL_ROOM_CELLS and not self._is_hall(room)

    def _is_across_a_way(self, cell: Cell, side: Side) -> bool:
        """Whether one side of a cell is a door, an opening of one cell, or the end of a stair."""
        way = self._ways.get(edge := Span.between(cell, side.of(cell)))
        return edge in self._thresholds or (way is not None and (way.has_leaf or way.span.length == 1))

    def _is_step(self, cell: Cell, onward: Cell) -> bool:
        """Whether one can walk from a cell to the next, on the level and through no door."""
        if onward in self._flights:
            return False
        if self._storey.room_at.get(cell) is self._storey.room_at.get(onward):
            return True
        way = self._ways.get(Span.between(cell, onward))
        return way is not None and not way.has_leaf


def _round_the_tip(cell: Cell, hinge: Side, swing: Side, swept: frozenset[Cell]) -> Iterator[Cell]:
    """The shortest walk from a cell on one side of an open leaf to the cell on its other side."""
    out = [cell]
    while out[-1] in swept:
        out.append(swing.of(out[-1]))
    yield from out
    yield from map(hinge.of, reversed(out))


def _edges(sides: list[tuple[Cell, Side]]) -> frozenset[Span]:
    return frozenset(Span.between(cell, side.of(cell)) for cell, side in sides)
