"""A module on the grid: its size in cells, its quarter turns, its exits and its stair."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from housewright.model.geometry import Cell, Rect, Side, neighbours
from housewright.model.kinds import RoomKind
from housewright.model.kit import Exit, Module, Role, in_cells
from housewright.model.levels import on_ground
from housewright.solids.exits import Doorway, doorway_of, side_of, turned
from housewright.solids.stairs.stairwells import Stairwell, stairwells

# The costs of a stair in a module. A steep one costs 1 more.
LOOSE_TREAD_COST = 0.6  # for each tread that touches no wall
BLOCKED_EXIT_COST = 2  # for each exit that the flight covers, and 1 more for one in an east or west wall
CORNER_BONUS = 0.5  # for starting in a corner


class KitPattern:
    """A module of a kit, measured in the cells of one building, and not yet placed."""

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
        """The doorway of each exit, for 0 to 3 quarter turns, with the module's corner at (0, 0)."""
        rects = (Rect(0, 0, *self.turned_size(turns)) for turns in range(4))
        return tuple(
            {exit: doorway_of(rect, turns, exit) for exit in self.module.exits}
            for turns, rect in enumerate(rects)
        )

    @cached_property
    def facing(self) -> dict[Side, list[tuple[int, Cell, tuple[int, int]]]]:
        """For each side, the ways to turn an exit toward it, as (quarter turns, the exit's cell, the turned size)."""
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
        """The stairs that the unturned module could hold, as (cost, stairwell), the cheapest first."""
        if self.module.stair is None:
            return []
        exits = tuple(doorway.cell for doorway in self.doorways[0].values())
        return _flights(self.size, side_of(self.module.stair, 0), exits, self.module.height, self.cell)


class KitPiece(NamedTuple):
    """A module that is set down on a storey, with some quarter turns."""

    pattern: KitPattern
    level: int
    rect: Rect
    turns: int
    mirrored: bool = False  # as only one of a building that the user has mirrored is

    @property
    def module(self) -> Module:
        return self.pattern.module

    def doorways(self) -> dict[Exit, Doorway]:
        if self.mirrored:
            return {exit: doorway_of(self.rect, self.turns, exit, True) for exit in self.module.exits}
        x, y, _, _ = self.rect
        return {
            exit: Doorway((x + column, y + row), side)
            for exit, ((column, row), side) in self.pattern.doorways[self.turns].items()
        }

    def railed(self) -> list[Side]:
        return [side_of(face, self.turns, self.mirrored) for face in self.module.railed]

    def path_of(self, well: Stairwell) -> tuple[Cell, ...]:
        return tuple(turned(self.rect, self.turns, cell, self.mirrored) for cell in well.path)


@lru_cache(maxsize=256)
def _flights(
    size: tuple[int, int], wall: Side, exits: tuple[Cell, ...], rise: float, cell: float
) -> list[tuple[float, Stairwell]]:
    """Returns each stair that starts at one wall of a room, as (cost, stairwell), the cheapest first."""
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
                blocked = sum(
                    BLOCKED_EXIT_COST + (exit[0] in (0, room.w - 1)) for exit in exits if exit in well.flight
                )
                found.append((well.steep + LOOSE_TREAD_COST * loose + blocked - CORNER_BONUS * corners, well))
    return sorted(found)
