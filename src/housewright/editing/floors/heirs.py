"""Chooses the neighbour that takes the floor of a room which has gone."""

from collections import Counter
from collections.abc import Set

from housewright.editing.floors.flaws import rooms_round, shape_cost
from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.kinds import OPEN_SIDED
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room, Storey

# The costs of an heir, besides that of its new shape.
UNFIT_COST = 20.0  # if it is secret, a void, a bay or a porch, or differs in having a roof
THOROUGHFARE_COST = 8.0  # if it is private, and people must cross the floor
PASSAGE_COST = 3.0  # at least, for the shape of a passage, which gains nothing by the floor
PINNED_COST = 4.0
OVERGROWN_COST = 1.5  # times the share by which it would be larger than its kind should be
NECK_COST = 4.0  # times the share of the floor's walls that it does not have


def heirs_to(building: Building, storey: Storey, cells: Set[Cell], roofed: bool = True) -> list[Room]:
    """The rooms beside some cells, the one that would best take them first."""
    around, hidden = rooms_round(storey, cells), hidden_rooms(building)
    ways = [way for way in storey.openings if way.passable and not cells.isdisjoint(way.span.beside())]
    is_crossed = len(ways) > 1 or not cells.isdisjoint(building.flight_cells(storey.level))
    shared = Counter(room for room in around if room)

    def cost(room: Room) -> float:
        kind, own = building.brief.kind(room.kind), set(room.cells())
        is_unfit = (
            room.id in hidden or room.void or room.roofed != roofed or room.kind in (*RECESSES, *OPEN_SIDED)
        )
        total = shape_cost(own | cells, kind, building.cell) - shape_cost(own, kind, building.cell)
        total = max(total, PASSAGE_COST) if kind.access == "circulation" else total
        total += UNFIT_COST * is_unfit + THOROUGHFARE_COST * (is_crossed and not kind.passable)
        total += OVERGROWN_COST * max(0.0, (len(own) + len(cells)) * building.cell**2 / kind.area[1] - 1)
        return total + PINNED_COST * room.pinned + NECK_COST * (1 - shared[room] / len(around))

    return sorted(shared, key=cost)
