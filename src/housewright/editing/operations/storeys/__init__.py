"""Adds or removes a storey, a cellar or an attic."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.storeys import attics, cellars, raising
from housewright.editing.operations.storeys.new_plans import bedroom_of
from housewright.editing.operations.storeys.removing import nearest_removals, removals
from housewright.editing.trials import Operation, Operations, Trial
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, AddRoom, AddStorey, Edit, RemoveStorey, Where
from housewright.model.limits import MAX_CELLARS
from housewright.model.outline import refuse_oversized

MAKERS = {"storey": raising.trials, "cellar": cellars.trials, "attic": attics.trials}


def _added(building: Building, edit: AddStorey, rng: Random) -> Iterator[Trial]:
    refuse_oversized(*building.size, len(building.storeys) + 1)
    return MAKERS[edit.which](building, edit, rng)


def _nearest(building: Building, edit: AddStorey) -> Iterator[Edit]:
    if edit.which == "storey" and edit.where.room:  # over a lower wing, a room can be built on
        x, y, width, depth = building.room(edit.where.room).rects[0]
        over = Where(level=building.storey_of(edit.where.room).level + 1, cell=(x, y))
        if not building.over(building.storey_of(edit.where.room).level).is_indoors((x, y)):
            yield AddRoom((*edit.rooms, bedroom_of(building))[0], over, (width, depth))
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
