"""Makes the outside steps follow their doors."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.classical import Steps
from housewright.model.geometry import Span
from housewright.model.storey import Storey
from housewright.stages.ground.outside_steps import add_steps


def with_steps_following(before: Building, building: Building) -> Building:
    """The building without the steps of the outside doors that are gone, and with steps for those that are new."""
    if not all(any(storey.on_ground for storey in each.storeys) for each in (before, building)):
        return building
    ground = building.ground_storey
    if before.ground_storey.openings == ground.openings:
        return building
    old = {way.span for way in before.ground_storey.openings if way.passable}
    gone = {edge for span in old for edge in span.edges()} - ground.way_at.keys()
    new = [span for span in ways_out(ground) if span not in old]
    stale = [steps for steps in ground.steps if _is_stale(steps, ground, gone)]
    return laid_again(building, stale) if new or stale else building


def ways_out(ground: Storey) -> list[Span]:
    """The spans of the doors and arches that have the outside on one side, for all or some of their width."""
    ways = (way.span for way in ground.openings if way.passable)
    return [span for span in ways if not all(cell in ground.room_at for cell in span.beside())]


def _is_stale(steps: Steps, ground: Storey, gone: set[Span]) -> bool:
    top = steps.top.edges()
    return not gone.isdisjoint(top) and ground.way_at.keys().isdisjoint(top)


def laid_again(building: Building, stale: Sequence[Steps]) -> Building:
    """The building without some steps, and with new ones for each door that lacks them, if all find room."""
    ground = building.ground_storey
    if stale:
        ground = replace(ground, steps=tuple(steps for steps in ground.steps if steps not in stale))
        building = building.with_storeys(ground)
    try:
        flights = add_steps(building).ground_storey.steps
    except DoesNotFit:
        return building
    return building if flights == ground.steps else building.with_storeys(replace(ground, steps=flights))
