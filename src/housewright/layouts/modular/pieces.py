"""A module on the grid: its size in cells, its quarter turns, its exits and its stair."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from housewright.model.geometry import Cell, Rect, Side, neighbours
from housewright.model.kinds import RoomKind
from housewright.model.kit import Exit, Module, Role, in_cells
from housewright.model.levels import on_ground
from housewright.solids.exits import Doorway, doorway_of, side_of, turned
from housewright.solids.stairs.stairwells import Stairwell, stairwells


class Pattern:
    """A kit's entry, at one size of cell."""

    def __init__(self, name: str, module: Module, role: Role, kind: RoomKind, cell: float) -> None:
        self.name, self.module, self.role, self.kind, self.cell = name, module, role, kind, cell
        self.size = in_cells(module.width, cell), in_cells(module.length, cell)
        self.reach = in_cells(module.projects, cell) if module.projects else 0

    def goes_on(self, level: int) -> bool:
        if on_ground(level):
            return self.role.storey != "upper"
        grounded = self.role.entrance or (self.module.craft and not self.module.upstairs)
        return self.role.storey != "ground" and not grounded

    def turned_size(self, turns: int) -> tuple[int, int]:
        return self.size[::-1] if turns % 2 else self.size

    @cached_property
    def doorways(self) -> tuple[dict[Exit, Doorway], ...]:
        """For each number of turns, with its corner at (0, 0). Two exits that fall in one cell are one."""
        rects = (Rect(0, 0, *self.turned_size(turns)) for turns in range(4))
        return tuple(
            {exit: doorway_of(rect, turns, exit) for exit in self.module.exits}
            for turns, rect in enumerate(rects)
        )

    @cached_property
    def facing(self) -> dict[Side, list[tuple[int, Cell, tuple[int, int]]]]:
        """For each exit, when it is turned to a side: the turns, the exit's cell, and the size."""
        return {
            side: [
                (turns, doorways[exit].cell, self.turned_size(turns))
                for exit in self.doorways[0]
                for turns, doorways in enumerate(self.doorways)
                if doorways[exit].side is side
            ]
            for side in Side
        }

    @cached_property
    def flights(self) -> list[tuple[float, Stairwell]]:
        """The stairs that it could hold, unturned, each after how awkward it is."""
        if self.module.stair is None:
            return []
        exits = tuple(doorway.cell for doorway in self.doorways[0].values())
        return _flights(self.size, side_of(self.module.stair, 0), exits, self.module.height, self.cell)


class Piece(NamedTuple):
    """A module in its place."""

    pattern: Pattern
    level: int
    rect: Rect
    turns: int

    @property
    def module(self) -> Module:
        return self.pattern.module

    def doorways(self) -> dict[Exit, Doorway]:
        x, y, _, _ = self.rect
        return {
            exit: Doorway((x + column, y + row), side)
            for exit, ((column, row), side) in self.pattern.doorways[self.turns].items()
        }

    def railed(self) -> list[Side]:
        return [side_of(face, self.turns) for face in self.module.railed]

    def path_of(self, well: Stairwell) -> tuple[Cell, ...]:
        return tuple(turned(self.rect, self.turns, cell) for cell in well.path)


@lru_cache(maxsize=256)
def _flights(
    size: tuple[int, int], wall: Side, exits: tuple[Cell, ...], rise: float, cell: float
) -> list[tuple[float, Stairwell]]:
    """A flight is best easy, against the walls, and clear of the exits."""
    room = Rect(0, 0, *size)
    floor = set(room.cells())
    found = []
    for shape in stairwells(rise, cell):
        first_x, first_y = shape.flight[0]
        for x, y in room.strip(wall).cells():
            well = shape.at(x - first_x, y - first_y)
            if floor.issuperset(well.path):
                loose = sum(floor.issuperset(neighbours(tread)) for tread in well.flight)
                corners = sum(len(floor.intersection(neighbours(end))) == 2 for end in well.path[:2])
                blocked = sum(2 + (exit[0] in (0, room.w - 1)) for exit in exits if exit in well.flight)
                found.append((well.steep + 0.6 * loose + blocked - 0.5 * corners, well))
    return sorted(found)
