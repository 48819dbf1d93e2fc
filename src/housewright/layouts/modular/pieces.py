"""A module on the grid: its size in cells, its quarter turns, its exits and its stair."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from housewright.model.geometry import Cell, Rect, Side, Span, neighbours
from housewright.model.kinds import RoomKind
from housewright.model.kit import Exit, Face, Module, Role, in_cells
from housewright.solids.stairwells import Stairwell, stairwells

CLOCKWISE = (Side.SOUTH, Side.WEST, Side.NORTH, Side.EAST)
FACES: tuple[Face, ...] = ("front", "left", "back", "right")  # those sides, before any turn
QUARTERS = {"left": 1, "": 2, "right": 3}  # how far an exit is along its wall


class Doorway(NamedTuple):
    """The cell inside an exit, and the side of it that the exit is in."""

    cell: Cell
    side: Side

    @property
    def beyond(self) -> Cell:
        return self.side.of(self.cell)

    @property
    def span(self) -> Span:
        return Span.between(self.cell, self.beyond)

    @property
    def facing(self) -> "Doorway":
        """The one that would meet it."""
        return Doorway(self.beyond, self.side.opposite)


class Pattern:
    """A kit's entry, at one size of cell."""

    def __init__(self, name: str, module: Module, role: Role, kind: RoomKind, cell: float) -> None:
        self.name, self.module, self.role, self.kind, self.cell = name, module, role, kind, cell
        self.size = in_cells(module.width, cell), in_cells(module.length, cell)
        self.reach = in_cells(module.projects, cell) if module.projects else 0

    def goes_on(self, level: int) -> bool:
        if level == 0:
            return self.role.storey != "upper"
        grounded = self.role.entrance or (self.module.craft and not self.module.upstairs)
        return self.role.storey != "ground" and not grounded

    def turned_size(self, turns: int) -> tuple[int, int]:
        return self.size[::-1] if turns % 2 else self.size

    def turned(self, cell: Cell, turns: int) -> Cell:
        """Where one of its cells comes to lie, counted from the north-west corner before and after."""
        (x, y), (width, depth) = cell, self.size
        for _ in range(turns):
            x, y, width, depth = depth - 1 - y, x, depth, width
        return x, y

    @cached_property
    def doorways(self) -> tuple[dict[Exit, Doorway], ...]:
        """For each number of turns. In a narrow module two exits may fall in one cell, and are then one."""
        unturned = {exit: self._doorway(exit) for exit in self.module.exits}
        return tuple(
            {
                exit: Doorway(self.turned(cell, turns), side_of(face, turns))
                for exit, (cell, face) in unturned.items()
            }
            for turns in range(4)
        )

    def _doorway(self, exit: Exit) -> tuple[Cell, Face]:
        """The cell that holds the exit's point. Rounding up and taking one gives a tie to the left or the back."""
        half, _, wall = exit.rpartition("-")
        (width, depth), face = self.size, next(face for face in FACES if face == wall)
        if face in ("left", "right"):
            return (0 if face == "left" else width - 1, (depth - 1) // 2), face
        return ((QUARTERS[half] * width + 3) // 4 - 1, 0 if face == "back" else depth - 1), face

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
        cells = (self.pattern.turned(cell, self.turns) for cell in well.path)
        return tuple((self.rect.x + x, self.rect.y + y) for x, y in cells)


def side_of(face: Face, turns: int) -> Side:
    return CLOCKWISE[(FACES.index(face) + turns) % 4]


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
        for x, y in room.beyond(wall).moved(*wall.opposite.step).cells():
            well = shape.at(x - first_x, y - first_y)
            if floor.issuperset(well.path):
                loose = sum(floor.issuperset(neighbours(tread)) for tread in well.flight)
                corners = sum(len(floor.intersection(neighbours(end))) == 2 for end in well.path[:2])
                blocked = sum(2 + (exit[0] in (0, room.w - 1)) for exit in exits if exit in well.flight)
                found.append((well.steep + 0.6 * loose + blocked - 0.5 * corners, well))
    return sorted(found)
