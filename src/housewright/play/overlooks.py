"""The rooms that see one another through a void: a tall hall, and the galleries that look down on it."""

from collections import defaultdict
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, cells_of


class Overlook(NamedTuple):
    """What one room sees of another storey."""

    level: int  # of that storey
    cells: frozenset[Cell]  # of its halls or its galleries
    void: frozenset[Cell]  # where a line of sight passes from the one storey to the other


def overlooks_of(building: Building) -> dict[str, list[Overlook]]:
    """By the id of each tall room and each gallery. All the voids of one storey count as one."""
    found = defaultdict(list)
    for storey in (storey for storey in building.storeys if storey.void_cells):
        below, void = building.under(storey.level), storey.void_cells
        rails = (way for way in storey.openings if way.traits.sight and not way.secret)
        brink = {
            cell for way in rails for edge in way.span.flanks() if void.intersection(edge) for cell in edge
        }
        galleries = {room.id: room for room in map(storey.room_at.get, brink - void) if room}
        halls = {room.id: room for room in map(below.room_at.get, void) if room}
        clear = void.difference(
            cells_of(piece.rect for piece in below.furniture if building.design(piece).tall)
        )
        for own, level, seen in ((halls, storey.level, galleries), (galleries, below.level, halls)):
            cells = frozenset(cell for room in seen.values() for cell in room.cells())
            for id in own if cells else ():
                found[id].append(Overlook(level, cells, clear))
    return dict(found)
