"""Mends the void of a tall hall, and the rails round it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors import with_voids_fitted
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.storey import Opening, Storey
from housewright.model.things import exchanged


def with_voids_over_rooms(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a roof over each void, and with a floor wherever one has no roofed room under it."""
    for fault in faults:
        if fault.level is None or not fault.place:
            continue
        room, below = building.room_at(*fault.place, fault.level), building.under(fault.level)
        if not (room and room.void) or room.id in mending.held:
            continue
        if not any(map(below.is_indoors, room.cells())):
            building = exchanged(building, {room.id: replace(room, void=False)})
        else:
            roofed = exchanged(building, {room.id: replace(room, roofed=True)})
            building = with_voids_fitted(roofed, below.level)
    return building


def with_voids_railed(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a rail in place of each way into a void, and with none that has no floor behind it."""
    levels = {fault.level for fault in faults}
    return building.with_openings(
        {s.level: list(_railed(s, mending.held)) for s in building.storeys if s.level in levels}
    )


def _railed(storey: Storey, held: frozenset[str]) -> Iterator[Opening]:
    void = storey.void_cells
    for way in storey.openings:
        edges = [edge for edge in way.span.edges() if not void.isdisjoint(edge.beside())]
        if not edges or way.is_window or way.id in held:
            yield way
            continue
        floorless = {
            e for e in edges if all(cell in void or cell not in storey.room_at for cell in e.beside())
        }
        if way.passable and not way.has_leaf and void.issuperset(way.span.beside()):
            yield way
        elif span := max(way.span.clear_of(set(), floorless), key=lambda part: part.length, default=None):
            yield replace(way, span=span) if way.is_railed else Opening(way.id, "rail", span)
