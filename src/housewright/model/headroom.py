"""The clear height over a storey's floor: its ceiling's, or in an attic that of the slopes and the dormers."""

from housewright.model.building import Building, Storey
from housewright.model.geometry import Cell
from housewright.model.heights import ATTIC_DOOR_HEAD_M, ceiling_of
from housewright.model.slopes import Point, RoofShape, is_pitched
from housewright.model.thickness import Thickness, door_width

STANDING_M = 2.0  # over the middle of each cell of an attic
BODY_RADIUS_M, BODY_HEIGHT_M = 0.3, 1.8  # of a person who walks there


class Headroom:
    """Heights are in metres above the storey's floor. Stairs, vaults and voids are not counted."""

    def __init__(self, building: Building, storey: Storey) -> None:
        self._building, self._storey, self._ceiling = building, storey, ceiling_of(storey)
        roofs = (r for r in building.roofs if storey.attic and r.level == storey.level - 1 and is_pitched(r))
        self.shapes = [RoofShape(building, roof) for roof in roofs]  # of the roofs that an attic lies within
        self._shape_at = {cell: shape for shape in self.shapes for cell in shape.roof.cells()}

    def at(self, point: Point, cell: Cell) -> float:
        """The clear height at a point, in metres on the plan, that is in or beside a cell."""
        shape = self._shape_at.get(cell)
        return (
            min(self._ceiling, shape.underside(*point) - self._storey.elevation) if shape else self._ceiling
        )

    def over(self, cell: Cell, reach: float = 0.0) -> float:
        """The clear height over a cell's middle, or the least at so many metres from there toward each side."""
        x, y = ((along + 0.5) * self._building.cell for along in cell)
        points = ((x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)) if reach else ((x, y),)
        return min(self.at(point, cell) for point in points)

    def stands(self, cell: Cell) -> bool:
        """Whether a person has room to stand in a cell."""
        return self.over(cell) >= STANDING_M and self.over(cell, BODY_RADIUS_M) >= BODY_HEIGHT_M

    def lower_than(self, height: float) -> set[Cell]:
        """The storey's cells in which the roof comes under some height, anywhere clear of the walls."""
        reach = self._building.cell / 2 - Thickness.of(self._building).inward
        return {cell for cell in self._storey.room_at if self.shapes and self.over(cell, reach) < height}

    def too_low_for_doors(self) -> set[Cell]:
        """The storey's cells in which the roof would cut a door or its open leaf."""
        reach = door_width(1, self._building.cell, Thickness.of(self._building)) / 2
        cells = self._storey.room_at if self.shapes else ()
        return {cell for cell in cells if self.over(cell, reach) < ATTIC_DOOR_HEAD_M}
