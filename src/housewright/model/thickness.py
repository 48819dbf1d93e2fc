"""How thick walls are, and how wide that leaves a door."""

from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.limits import HOME_CELL_M

INNER_WALL_M = 0.14  # leaves a 0.9 m cell 0.76 m clear
OUTER_WALL_M = 0.4  # where the building names no construction
MAX_LEAF_M = 1.0


def slimness(building: Building) -> float:
    """The factor, up to 1, by which walls and rails are thinned on small cells, so that one cell is still a room."""
    return min(1.0, building.cell / HOME_CELL_M[0])


class Thickness(NamedTuple):
    """How far a wall reaches from its grid line, into a roofed room and into the open air."""

    inward: float
    outward: float

    @staticmethod
    def of(building: Building) -> "Thickness":
        scale = slimness(building)
        outer = max((kind.thickness for kind in building.constructions.values()), default=OUTER_WALL_M)
        return Thickness(scale * INNER_WALL_M / 2, scale * max(outer - INNER_WALL_M / 2, INNER_WALL_M / 2))


def door_width(cells: int, cell: float, thickness: Thickness) -> float:
    """The metres between the jambs of a door or a window whose span is so many cells."""
    return min(cells * cell - 2 * thickness.inward, MAX_LEAF_M * max(cells, cell / HOME_CELL_M[1]))
