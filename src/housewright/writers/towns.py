"""The limits on a town's 3D model, which are checked before any heavy library is loaded."""

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers.options import Options

MAX_INTERIORS = 300  # buildings
MAX_INTERIORS_M2 = 120_000  # of floor, in all
MAX_SHELLS_M2 = 4_000_000


def refuse_oversized(town: Town, options: Options) -> None:
    """Refuses a model that no engine would open. Until the town is built, only its plots can be counted."""
    count = sum(not plot.refusal for plot in town.plots)
    floor = sum(_floor_area(plot.building) for plot in town.plots if plot.building)
    if not options.interiors:
        if floor > MAX_SHELLS_M2:
            raise HousewrightError(
                f"A model of {floor:,.0f} m² of floor is past the limit of {MAX_SHELLS_M2:,}. Ask for fewer houses."
            )
        return
    limits = (count, MAX_INTERIORS, "buildings"), (floor, MAX_INTERIORS_M2, "m² of floor")
    for amount, limit, unit in limits:
        if amount > limit:
            raise HousewrightError(
                f"Interiors for {amount:,.0f} {unit} are past the limit of {limit:,}. Leave out --interiors for "
                "light shells, and take each building that is entered with --plot. Or ask for fewer houses."
            )


def _floor_area(building: Building) -> float:
    return sum(room.area for storey in building.storeys for room in storey.rooms) * building.cell**2
