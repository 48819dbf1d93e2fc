"""Where a module's cells, faces and exits come to lie when it is mirrored and turned."""

from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.kit import FRONTS, Exit, Module, Placed

CLOCKWISE = FRONTS
FACES = ("front", "left", "back", "right")  # those sides, before any turn
QUARTERS = {"left": 1, "": 2, "right": 3}  # how far an exit is along the front or the back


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


def side_of(face: str, turns: int, mirrored: bool = False) -> Side:
    return CLOCKWISE[(FACES.index(face) * (-1 if mirrored else 1) + turns) % 4]


def turned(rect: Rect, turns: int, cell: Cell, mirrored: bool = False) -> Cell:
    """Where a cell lies, counted from the back left corner of a module that has been turned to fill a rect."""
    (x, y), (width, depth) = cell, _unturned(rect, turns)
    x = width - 1 - x if mirrored else x
    for _ in range(turns):
        x, y, width, depth = depth - 1 - y, x, depth, width
    return rect.x + x, rect.y + y


def doorway_of(rect: Rect, turns: int, exit: Exit, mirrored: bool = False) -> Doorway:
    """The cell that holds the exit's point. To round up and take one gives a tie to the left or the back."""
    (half, _, face), (width, depth) = exit.rpartition("-"), _unturned(rect, turns)
    if face in ("left", "right"):
        cell = 0 if face == "left" else width - 1, (depth - 1) // 2
    else:
        cell = (QUARTERS[half] * width + 3) // 4 - 1, 0 if face == "back" else depth - 1
    return Doorway(turned(rect, turns, cell, mirrored), side_of(face, turns, mirrored))


def exit_of(placed: Placed, exit: Exit) -> Doorway:
    """Where an exit of a module in a building is."""
    return doorway_of(placed.rect, placed.turns, exit, placed.mirrored)


def spare_exit_cells(building: Building, level: int) -> set[Cell]:
    """The cells of a storey that are just inside a walled-up exit, which `grow` may yet open."""
    modules = (placed for placed in building.modules if placed.level == level)
    return {exit_of(each, exit).cell for each in modules for exit in each.spare}


def modules_of(building: Building, part: str) -> list[tuple[Placed, Module]]:
    """A building's "room", "roof" or "undercroft" modules, each with its entry in the kit."""
    kit = building.kit
    return [
        (placed, module)
        for placed in building.modules
        if kit and (module := kit.modules.get(placed.module))
        if (role := kit.role(module.role)) and role.part == part
    ]


def _unturned(rect: Rect, turns: int) -> tuple[int, int]:
    return (rect.h, rect.w) if turns % 2 else (rect.w, rect.h)
