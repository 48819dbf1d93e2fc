"""Gives a spiral stair to a building that has none yet: as a back stair, or in place of its main one."""

from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.plan import Draft
from housewright.solids.stairs.fitting import fit_stair
from housewright.solids.stairs.stairwells import spirals

BACK_STAIR_FROM_M2 = 150.0  # of the ground storey. A smaller house would rather give up its flight


def add_spiral(draft: Draft, wish: Wish, rng: Random) -> Draft:
    building = draft.building
    if any(stair.form == "spiral" for stair in building.stairs):
        return draft
    is_large = len(building.ground_storey.room_at) * building.cell**2 >= BACK_STAIR_FROM_M2
    ways = (_with_back_stair, _with_flights_replaced)[:: 1 if is_large else -1]
    for way in ways if not building.modules else ():
        if changed := way(building, rng):
            return draft._replace(building=changed)
    raise DoesNotFit(_refusal(building))


def _with_back_stair(building: Building, rng: Random) -> Building | None:
    """Returns the building with a spiral through as many of its main storeys as can hold one, or None."""
    before = building
    for storey in building.main_storeys[:-1]:
        if stair := fit_stair(building, storey.level, ["spiral"], rng):
            building = replace(building, stairs=(*building.stairs, stair))
        elif building is not before:
            break
    return None if building is before else building


def _with_flights_replaced(building: Building, rng: Random) -> Building | None:
    """Returns the building with spirals in place of the flights in one of its stairwells, or None."""
    for first in building.stairs_up(GROUND_LEVEL):
        flights = [stair for stair in building.stairs if stair.rects == first.rects and not stair.hatch]
        changed = replace(building, stairs=tuple(stair for stair in building.stairs if stair not in flights))
        for flight in sorted(flights, key=lambda stair: stair.levels):
            ends = zip(flight.levels, (flight.foot, flight.head), strict=True)
            rooms = [building.storey(level).room_at[cell].id for level, cell in ends]
            if not (stair := fit_stair(changed, flight.levels[0], ["spiral"], rng, rooms=rooms)):
                break
            changed = replace(changed, stairs=(*changed.stairs, stair))
        else:
            return changed
    return None


def _refusal(building: Building) -> str:
    height, cell = building.ground_storey.height, building.cell
    if building.modules:
        cause = (
            "A modular building's stairs are its kit's, so only a cellar's can be a spiral. Set cellars = 1"
        )
    elif len(building.storeys) == 1:
        cause = (
            "A building of one storey has nowhere for a spiral stair to go. Set storeys = 2 or cellars = 1"
        )
    elif not spirals(height, cell):
        cause = (
            f"No spiral stair climbs {height:g} m on cells of {cell:g} m. Use lower storeys or larger cells"
        )
    else:
        cause = "No hall or shared room has floor to spare for a spiral stair. Use a larger size"
    return f"{cause}, or spiral = false."
