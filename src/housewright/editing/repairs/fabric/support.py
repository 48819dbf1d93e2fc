"""Holds up what hangs in the air: on brackets if they reach, and otherwise on a room that is built under it."""

import math
from collections import Counter
from collections.abc import Sequence, Set

from msgspec.structs import replace

from housewright.checks import Fault, support
from housewright.checks.survey import Survey
from housewright.editing.floors import with_room_cells, without_cells
from housewright.editing.floors.flaws import rooms_round
from housewright.editing.repairs.faulty import rooms_at_fault
from housewright.editing.trials import Mending
from housewright.editing.walling import walled_like_neighbours
from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, regions
from housewright.model.outline import rects_of, square_corners
from housewright.model.recesses import RECESSES
from housewright.model.storey import Room
from housewright.model.things import exchanged, new_ids

LEAST_ROOM_M = 2.0  # wide. What is narrower is added to a room beside it
UNDER_KIND = "store"  # of a room that is built to hold up another


def unsupported_rooms(building: Building) -> list[Room]:
    """The rooms of the main storeys that are not held up, from the lowest up."""
    faults = (f for f in support.faults(Survey(building)) if f.rule in ("overhang", "over-yard"))
    return sorted(_main_rooms_at(building, list(faults)), key=lambda room: building.storey_of(room).level)


def _main_rooms_at(building: Building, faults: Sequence[Fault]) -> list[Room]:
    """The rooms at some faults, but for an attic's, which are cut back to its roof."""
    return [room for room in rooms_at_fault(building, faults) if not building.storey_of(room).attic]


def jettied(building: Building, excused: Set[str] = frozenset()) -> Building | None:
    """The building with all its hanging rooms on brackets, but for the `excused`, or None if those can't reach."""
    while rooms := [room for room in unsupported_rooms(building) if room.id not in excused]:
        if any(room.projects for room in rooms):
            return None
        building = exchanged(building, {room.id: replace(room, projects=True) for room in rooms})
    return building


def supported(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with the lowest of the rooms at fault held up. Those over them may then need nothing."""
    rooms = _main_rooms_at(building, faults)
    lowest = min((building.storey_of(room).level for room in rooms), default=None)
    for room in [room for room in rooms if building.storey_of(room).level == lowest]:
        bracketed = exchanged(building, {room.id: replace(room, projects=True)})
        if all(other.id != room.id for other in unsupported_rooms(bracketed)):
            building = bracketed
        elif not room.indoors or room.kind in RECESSES:  # a balcony or an oriel that has lost its wall
            building = building if room.id in mending.held else exchanged(building, {room.id: None})
        else:
            building = _built_under(building, room, mending)
    return building


def _built_under(building: Building, room: Room, mending: Mending) -> Building:
    """The building with roofed rooms under the whole of one, on each storey down to the ground."""
    for storey in building.main_storeys[: building.storey_of(room).level]:
        bare = [cell for cell in sorted(room.cells()) if not storey.is_indoors(cell)]
        if yard := next((r for c in bare if (r := storey.room_at.get(c)) and r.id in mending.held), None):
            raise DoesNotFit(f"{room.id} stands over {yard.id}, so that can't be open to the sky.")
        for cells in regions(bare):
            building = _filled(building, storey.level, cells, mending)
    return building


def _filled(building: Building, level: int, cells: set[Cell], mending: Mending) -> Building:
    """The building with some cells indoors: as a room of their own or, if they are narrow, in the one beside them."""
    storey = without_cells(building.storey(level), cells)
    beside = rooms_round(storey, cells)
    hosts = Counter(r for r in beside if r and r.indoors and not r.void and r.id not in mending.held)
    if hosts and not square_corners(cells, math.ceil(LEAST_ROOM_M / building.cell)):
        ((host, _),) = hosts.most_common(1)
        return building.with_storeys(with_room_cells(storey, {host.id: cells.union(host.cells())}))
    new = Room(new_ids(building).next(UNDER_KIND), UNDER_KIND, rects_of(cells))
    rooms = (*storey.rooms, walled_like_neighbours(building, level, new))
    return building.with_storeys(replace(storey, rooms=rooms))
