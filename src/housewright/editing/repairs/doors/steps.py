"""Sets out again the outside steps that are at fault, and moves a door to which none can lead."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.openings.steps import laid_again, ways_out
from housewright.editing.repairs.doors.sliding import slid
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.classical import Steps

# The rules whose place is the top of some steps, without "steps-", and those whose place is a door.
OF_STEPS = ("indoors", "to-nothing", "blocked", "steep", "broken", "short", "buried", "high")
OF_DOORS = ("no-steps", "cut-off")


def _restepped(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    start = building
    for storey in building.storeys:
        if not storey.on_ground and storey.steps and any(fault.level == storey.level for fault in faults):
            building = building.with_storeys(replace(storey, steps=()))
    if not any(storey.on_ground for storey in building.storeys):
        return building
    ground = building.ground_storey
    places = {fault.place for fault in faults if fault.rule in OF_DOORS}
    edges = {e for span in ways_out(ground) if not places.isdisjoint(span.beside()) for e in span.edges()}
    stale = [
        steps
        for steps in ground.steps
        if not edges.isdisjoint(steps.top.edges()) or any(_is_about(fault, steps) for fault in faults)
    ]
    if (building := laid_again(building, stale)) != start:
        return building
    edges.update(edge for steps in stale for edge in steps.top.edges())
    stuck = (way for way in ground.openings if not edges.isdisjoint(way.span.edges()))
    door = next((way for way in stuck if way.passable and way.id not in mending.held), None)
    return slid(building, ground.level, door, mending, elsewhere=True) if door else building


def _is_about(fault: Fault, steps: Steps) -> bool:
    """Whether some steps are at fault. That of a cellar's hatch lies under them, and that of its door beside them."""
    if fault.rule == "hatch-blocked" or (fault.rule == "steps-blocked" and fault.level != 0):
        return any(fault.place in flight.rect.grown(fault.level != 0).cells() for flight in steps.flights)
    return fault.rule not in OF_DOORS and fault.place == steps.rect[:2]


STEPS = Repair((*(f"steps-{flaw}" for flaw in OF_STEPS), *OF_DOORS, "hatch-blocked"), _restepped)
