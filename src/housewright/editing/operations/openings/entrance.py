"""Makes one of the ways in from outside the main entrance."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.openings.fitting import opening_of, pairs_joined, place_of
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Edit, Hide, SetEntrance
from housewright.model.storey import Opening, Storey
from housewright.model.things import exchanged


def _leads_out(storey: Storey, way: Opening) -> bool:
    return storey.on_ground and any(OUTSIDE in pair for pair in pairs_joined(storey, way))


def _made_main(building: Building, edit: SetEntrance, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    if way.secret or not _leads_out(storey, way):
        raise HousewrightError(f"{way.id} is no plain way in from outside on the ground storey.")
    others = {each.id: replace(each, main=False) for each in storey.openings if each.main}
    made = exchanged(building, {**others, way.id: replace(way, main=True, pinned=True)})
    yield Trial(made, f"{way.id}, {place_of(storey, way)}, is now the main entrance")


def _nearest(building: Building, edit: SetEntrance) -> Iterator[Edit]:
    ground, way = building.ground_storey, opening_of(building, edit.id)[1]
    if way.secret:
        yield Hide(way.id, hidden=False)
    doors = [each for each in ground.openings if _leads_out(ground, each)]
    yield from (
        SetEntrance(each.id) for each in sorted(doors, key=lambda each: way.span.distance_to(each.span))
    )


OPERATIONS: Operations = {(SetEntrance, Opening): Operation(_made_main, _nearest)}
