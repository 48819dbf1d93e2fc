"""Sets the storeys on one another again, and the lowest on its ground."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.checks.support import MAX_SUNK_M, STACKING_TOLERANCE_M
from housewright.editing.repairs.form.levels import with_levels_closed_up
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.plan import GROUND_FLOOR_M
from housewright.stages.ground.levelling import dug_out, extend_ground


def restacked(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with no level missing, and each floor on top of the storey below. The ground floor stays."""
    levels = [storey.level for storey in building.picked()]
    if GROUND_LEVEL not in levels or levels[-1] - levels[0] >= len(levels):
        return with_levels_closed_up(building, faults, mending)
    ground = building.ground_storey
    lowest = min(map(min, building.ground.heights)) if building.ground else 0.0
    top = building.undercroft.top if building.ground and building.undercroft else 0.0
    is_on_ground = lowest - MAX_SUNK_M <= ground.elevation <= top + MAX_PODIUM_M
    return _stacked_from(building, ground.elevation if is_on_ground else top + GROUND_FLOOR_M)


def _stacked_from(building: Building, floor: float) -> Building:
    """The building with its ground floor at some elevation, and the other storeys over and under that."""
    elevations, storeys = {GROUND_LEVEL: floor}, []
    for storey in sorted(building.storeys, key=lambda storey: abs(storey.level)):
        level = storey.level
        if storey.above_ground:
            elevations[level] = elevations[level - 1] + building.under(level).height
        elif storey.below_ground:
            elevations[level] = elevations[level + 1] - storey.height
        if abs(storey.elevation - elevations[level]) > STACKING_TOLERANCE_M:
            storeys.append(replace(storey, elevation=round(elevations[level], 6)))
        else:
            elevations[level] = storey.elevation
    return building.with_storeys(*storeys) if storeys else building


def regrounded(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with an undercroft that fits its footprint, and the hill cut back where a room runs into it."""
    if building.ground is None:
        return replace(building, undercroft=None)
    building = on_its_ground(building)
    return restacked(building, faults, mending)


def on_its_ground(building: Building) -> Building:
    """The building with ground all round its grid and none above its floor, and with an undercroft that fits."""
    return extend_ground(dug_out(extend_ground(building)))
