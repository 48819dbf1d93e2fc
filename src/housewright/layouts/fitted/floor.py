"""The outline of a storey as the planner sees it: wings, offcuts, and the walls that daylight reaches."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from housewright.layouts.fitted.indexes import Marks
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.kit import in_cells
from housewright.model.outline import rects_of

ROOMY_M = 2.5  # the narrowest room that people live in


@dataclass(frozen=True)
class FloorShape:
    cell: float
    cells: Set[Cell]
    wings: tuple[Rect, ...]  # the largest first
    offcuts: tuple[Rect, ...]  # too narrow to be wings: porches, necks, and the steps of an oblique wall
    light: Marks  # the cells beside which a room can have a window
    street: Marks  # those of them that are not in a yard
    air: Marks  # those of them that are not in an offcut, and so give light whoever takes that
    cut: Set[Cell] = frozenset()  # the cells of which a true wall takes a part

    def cells_in(self, metres: float) -> int:
        return in_cells(metres, self.cell)

    @cached_property
    def roomy(self) -> int:
        """The width in cells of the narrowest room that people live in."""
        return in_cells(ROOMY_M, self.cell)

    @property
    def area_m2(self) -> float:
        return len(self.cells) * self.cell**2

    def lit(self, rect: Rect, side: Side) -> int:
        """Returns how many cells along one side of a rectangle could have a window."""
        return self.light.within(rect.beyond(side))


def survey(
    cells: Set[Cell], yards: Set[Cell], party_walls: Set[Cell], brief: Brief, cut: Set[Cell] = frozenset()
) -> FloorShape:
    """Returns a storey's cells divided into wings, with its daylight. `party_walls` are the cells beyond such walls."""
    roomy = in_cells(ROOMY_M, brief.cell)
    wings = next(wings for least in range(roomy, 0, -1) if (wings := rects_of(cells, least)))
    in_wings = set(cells_of(wings))
    offcuts = rects_of(cell for cell in cells if cell not in in_wings)
    light, street, air = Marks(), Marks(), Marks()
    for rect in wings + offcuts:
        for side in Side:
            for cell in rect.beyond(side).cells():
                # An offcut will be part of the room behind it, so it takes no light from that room.
                ahead, steps = cell, 1
                while ahead in cells and ahead not in in_wings and steps < roomy:
                    ahead, steps = side.of(ahead), steps + 1
                if ahead not in cells and ahead not in party_walls and not _in_nook(ahead, side, cells):
                    light.add(Rect(*cell, 1, 1))
                    if ahead == cell:
                        air.add(Rect(*cell, 1, 1))
                    if ahead not in yards:
                        street.add(Rect(*cell, 1, 1))
    return FloorShape(brief.cell, cells, wings, offcuts, light, street, air, cut)


def _in_nook(cell: Cell, facing: Side, cells: Set[Cell]) -> bool:
    """Whether a cell before a wall lies in an inside corner, and not just at a step of an oblique wall."""
    (x, y), (dx, dy) = cell, facing.step
    return any(
        (x + ex, y + ey) in cells
        and (x + ex + dx, y + ey + dy) in cells
        and (x - ex - dx, y - ey - dy) in cells
        and (x - ex, y - ey) not in cells
        for ex, ey in ((dy, dx), (-dy, -dx))
    )
