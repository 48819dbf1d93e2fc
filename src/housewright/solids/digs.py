"""Where the ground is dug out for cellars, and what covers them, as their colliders need it. Lengths are in metres."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.heights import ceiling_of
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box, united
from housewright.solids.ground.outside_steps import lowest_ground
from housewright.solids.stairs.hatches import hatch_rect

TUNNEL_HEADROOM_M = 2.15  # in what reaches past the house, however low the ground is


def dug_out(building: Building) -> BaseGeometry:
    """The plan of all the cellars, with their walls."""
    return shapely.union_all([shell_of(building, cellar).shapes.mass for cellar in building.cellars])


def kerbs(building: Building) -> BaseGeometry:
    """The plan of the outside hatches, each with its kerb."""
    outward = Thickness.of(building).outward
    return united(
        Box.of(hatch_rect(stair), building.cell).widened(outward) for stair in outside_hatches(building)
    )


def over_cellars(building: Building) -> BaseGeometry:
    """The plan of what covers cellars at the level of the ground floor. Elsewhere a cellar is under the turf."""
    return shell_of(building, building.over(-1)).shapes.mass.union(kerbs(building))


def sunk_height(building: Building, cellar: Storey, plan: BaseGeometry) -> float:
    """The height of the walls of a part of a cellar that reaches past the house, which stop at the ground."""
    depth = lowest_ground(building, Box(*plan.bounds)) - cellar.elevation
    return min(max(depth, TUNNEL_HEADROOM_M), ceiling_of(cellar))
