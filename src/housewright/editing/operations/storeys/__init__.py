"""Adds or removes a storey, a cellar or an attic."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.storeys import attics, cellars, raising
from housewright.editing.operations.storeys.removing import nearest_removals, removals
from housewright.editing.trials import Operation, Operations, Trial
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, AddStorey, Edit, RemoveStorey
from housewright.model.limits import MAX_CELLARS
from housewright.model.outline import refuse_oversized

MAKERS = {"storey": raising.trials, "cellar": cellars.trials, "attic": attics.trials}


def _added(building: Building, edit: AddStorey, rng: Random) -> Iterator[Trial]:
    refuse_oversized(*building.size, len(building.storeys) + 1)
    return MAKERS[edit.which](building, edit, rng)


def _nearest(building: Building, edit: AddStorey) -> Iterator[Edit]:
    if edit.where != ANYWHERE:
        yield replace(edit, where=ANYWHERE)
    if edit.rooms:
        yield replace(edit, rooms=edit.rooms[:-1])
    if edit.rooms[1:]:
        yield replace(edit, rooms=())
    others = [AddStorey("storey"), *[AddStorey("attic")] * (not building.attic)]
    others += [AddStorey("cellar")] * (len(building.cellars) < MAX_CELLARS)
    yield from (other for other in others if other.which != edit.which)


OPERATIONS: Operations = {
    (AddStorey, None): Operation(_added, _nearest),
    (RemoveStorey, None): Operation(removals, nearest_removals),
}
