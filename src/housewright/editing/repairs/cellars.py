"""Mends cellars: one that is too low is dug deeper, and one that lies out past the house is cut back."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors.cutting_back import cut_back_to
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.true_shapes import lines_like
from housewright.stages.features.cellars.ways import LEAST_HEIGHT_M


def _deepened(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    low, sunk = {fault.level for fault in faults}, 0.0
    for storey in building.cellars[::-1]:
        height = max(storey.height, LEAST_HEIGHT_M) if storey.level in low else storey.height
        sunk += height - storey.height
        building = building.with_storeys(
            replace(storey, height=height, elevation=round(storey.elevation - sunk, 6))
        )
    return building


def _cut_back(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each cellar room that is at fault under the house only, but for the trench of a hatch."""
    trenches = {cell for stair in outside_hatches(building) for cell in stair.cells()}
    allowed = (building.ground_storey.room_at.keys() | trenches) - set(building.neighbours)
    for storey in building.cellars:
        places = {fault.place for fault in faults if fault.level == storey.level}
        floors = {room.id: set(room.cells()) for room in storey.rooms}
        strays = [name for name, cells in floors.items() if cells & places and name not in mending.held]
        cut = cut_back_to(storey, floors | {name: floors[name] & allowed for name in strays}, building.cell)
        if strays and cut.rooms:
            building = building.with_storeys(replace(cut, lines=lines_like(cut, building.ground_storey)))
    return building


REPAIRS = (Repair(("cellar-headroom",), _deepened), Repair(("cellar-outside",), _cut_back))
