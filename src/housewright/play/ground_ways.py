"""Where the walls of a building can be passed from the ground: doorsteps, and the sills that a thief can reach."""

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.heights import sill_and_head
from housewright.model.storey import Opening, Storey

DOORSTEP_M = 0.5  # the highest that one steps up or down without steps
SILL_REACH_M = 2.0  # the highest sill that a thief can climb to

Edge = tuple[Cell, Cell]  # in the order of `Span.flanks`


def is_doorstep(building: Building, storey: Storey, edge: Edge) -> bool:
    """Whether one can step between a storey's floor and the ground at an edge of its outer wall."""
    rise_m = _over_ground(building, storey, edge)
    return rise_m <= DOORSTEP_M and (storey.on_ground or rise_m >= -DOORSTEP_M)


def is_climbable(building: Building, storey: Storey, window: Opening, edge: Edge) -> bool:
    """Whether a window's sill is in reach from both sides of an edge. A light well's is not, as it has a grating."""
    sill_m, _ = sill_and_head(window, storey, building.cell)
    if sill_m > SILL_REACH_M:
        return False
    if all(cell in storey.room_at for cell in edge):
        return True
    return 0 <= sill_m + _over_ground(building, storey, edge) <= SILL_REACH_M


def _over_ground(building: Building, storey: Storey, edge: Edge) -> float:
    """The height of a storey's floor over the lowest ground along an edge, in metres."""
    ground = building.ground
    return storey.elevation - (min(ground.within(*Span.between(*edge))) if ground else 0)
