"""The clear height over a storey's floor: its ceiling's, or in an attic that of the slopes and the dormers."""

from collections.abc import Set
from functools import cached_property

from housewright.model.building import Building
from housewright.model.geometry import Cell, regions
from housewright.model.heights import ATTIC_DOOR_HEAD_M, ceiling_of
from housewright.model.slopes import DORMER_GRADIENT, Point, RoofShape, is_pitched
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness, door_width
from housewright.model.wall_lines import BODY_RADIUS_M

STANDING_M = 2.0  # over the middle of each cell of an attic
BODY_HEIGHT_M = 1.8  # of a person who walks there
UPRIGHT_M = 1.95  # clear from wall to wall, in a cell that one can pass with a wall or a rail beside it


class Headroom:
    """Heights are in metres above the storey's floor. Stairs, vaults and voids are not counted."""

    def __init__(self, building: Building, storey: Storey) -> None:
        self._building, self._storey, self._ceiling = building, storey, ceiling_of(storey)
        roofs = (r for r in building.roofs if storey.attic and r.level == storey.level - 1 and is_pitched(r))
        own = storey.room_at.keys()  # there are none while the attic is being planned
        self.shapes: list[RoofShape] = []  # of the roofs that an attic lies within
        self._shape_at: dict[Cell, RoofShape] = {}
        for roof in roofs:
            cells = roof.cells()
            if not (own and own.isdisjoint(cells)):
                self.shapes.append(RoofShape(building, roof))
                self._shape_at.update(dict.fromkeys(cells, self.shapes[-1]))
        self.steepest = max([DORMER_GRADIENT, *(shape.steepest for shape in self.shapes)])
        self._middles: dict[Cell, float] = {}

    def at(self, point: Point, cell: Cell) -> float:
        """The clear height at a point, in metres on the plan, that is in or beside a cell."""
        shape = self._shape_at.get(cell)
        if shape is None:
            return self._ceiling
        return min(self._ceiling, shape.underside(*point) - self._storey.elevation)

    def over(self, cell: Cell, reach: float = 0.0) -> float:
        """The clear height over a cell's middle, or the least at so many metres from there toward each side."""
        x, y = (cell[0] + 0.5) * self._building.cell, (cell[1] + 0.5) * self._building.cell
        if reach:
            return min(
                self.at(at, cell) for at in ((x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach))
            )
        if cell not in self._middles:
            self._middles[cell] = self.at((x, y), cell)
        return self._middles[cell]

    def stands(self, cell: Cell) -> bool:
        """Whether a person has room to stand in a cell."""
        middle = self.over(cell)
        is_ample = middle - BODY_RADIUS_M * self.steepest >= BODY_HEIGHT_M
        return middle >= STANDING_M and (is_ample or self.over(cell, BODY_RADIUS_M) >= BODY_HEIGHT_M)

    def lower_than(self, height: float) -> set[Cell]:
        """The storey's cells in which the roof comes under some height, anywhere clear of the walls."""
        return self._low(self._building.cell / 2 - Thickness.of(self._building).inward, height)

    @cached_property
    def stooping(self) -> set[Cell]:
        """The storey's cells along the eaves. One stands in them, but they must not be the only way through."""
        return self.lower_than(UPRIGHT_M)

    def parts_floor(self, floor: Set[Cell], taken: Set[Cell]) -> bool:
        """Whether taking some cells would part a floor, for someone who walks upright."""
        upright = floor - self.stooping
        return len(list(regions(upright - taken))) > len(list(regions(upright)))

    def too_low_for_doors(self) -> set[Cell]:
        """The storey's cells in which the roof would cut a door or its open leaf."""
        width = door_width(1, self._building.cell, Thickness.of(self._building))
        return self._low(width / 2, ATTIC_DOOR_HEAD_M)

    def _low(self, reach: float, height: float) -> set[Cell]:
        cells = self._storey.room_at if self.shapes else ()
        ample = height + reach * self.steepest  # at a middle so high, no other point need be sounded
        doubtful = (cell for cell in cells if self.over(cell) < ample)
        return {cell for cell in doubtful if self.over(cell) < height or self.over(cell, reach) < height}
