"""The rooms that see one another through a void: a tall hall, and the galleries that look down on it."""

from collections import defaultdict
from typing import NamedTuple

from housewright.model.building import Building, Room
from housewright.model.geometry import Cell


class Overlook(NamedTuple):
    """What one room sees of another storey."""

    level: int  # of that storey
    rooms: tuple[Room, ...]
    void: frozenset[Cell]  # where a line of sight passes from the one storey to the other


def overlooks_of(building: Building) -> dict[str, list[Overlook]]:
    """By the id of each tall room and each gallery."""
    found = defaultdict(list)
    for storey in (storey for storey in building.storeys if storey.void_cells):
        below = building.under(storey.level)
        tall = {
            cell for piece in below.furniture if building.design(piece).tall for cell in piece.rect.cells()
        }
        galleries: defaultdict[str, dict[str, Room]] = defaultdict(dict)  # by the ids of the void and of each
        for way in (way for way in storey.openings if way.traits.sight and not way.secret):
            for edge in way.span.flanks():
                for one, other in (map(storey.room_at.get, cells) for cells in (edge, edge[::-1])):
                    if one and other and one.void and not other.void:
                        galleries[one.id][other.id] = other
        for void in (room for room in storey.rooms if room.id in galleries):
            halls = {room.id: room for cell in void.cells() if (room := below.room_at.get(cell))}
            cells = frozenset(void.cells()) - tall
            for id in halls:
                found[id].append(Overlook(storey.level, tuple(galleries[void.id].values()), cells))
            for id in galleries[void.id]:
                found[id].append(Overlook(below.level, tuple(halls.values()), cells))
    return dict(found)
