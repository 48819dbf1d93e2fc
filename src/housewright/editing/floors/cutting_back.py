"""Cuts the rooms of a cellar or an attic back to the floor that is left for them."""

from collections import Counter
from collections.abc import Set

from msgspec.structs import replace

from housewright.editing.floors import with_room_cells
from housewright.model.geometry import Cell, neighbours, regions
from housewright.model.outline import square_corners
from housewright.model.storey import Storey

LEAST_ROOM_M2 = 3.0  # what is left of a room goes to its neighbour if it is smaller, or only one cell wide


def cut_back_to(storey: Storey, floors: dict[str, set[Cell]], cell: float) -> Storey:
    """The storey with each room on the cells that are given for its id.

    A room that has changed keeps its largest part. Scraps go to the room beside them, or are given up.
    """
    scraps: list[set[Cell]] = []
    for room in storey.rooms:
        if floors[room.id] != set(room.cells()):
            parts = sorted(regions(sorted(floors[room.id])), key=len, reverse=True)
            is_room = parts and len(parts[0]) * cell**2 >= LEAST_ROOM_M2 and square_corners(parts[0], 2)
            floors = floors | {room.id: parts.pop(0) if is_room else set()}
            scraps += parts
    owner = {at: name for name, cells in floors.items() for at in cells}
    for scrap in scraps:
        beside = Counter(owner[near] for at in sorted(scrap) for near in neighbours(at) if near in owner)
        for name, _ in beside.most_common(1):
            floors = floors | {name: floors[name] | scrap}
            owner |= dict.fromkeys(scrap, name)
    return _without_strays(with_room_cells(storey, floors), storey.room_at.keys() - owner.keys())


def _without_strays(storey: Storey, lost: Set[Cell]) -> Storey:
    """The storey without the openings and posts that some lost cells held. What is pinned is left to be moved."""
    openings = (
        way
        for way in storey.openings
        if way.pinned
        or lost.isdisjoint(way.span.beside())
        or (way.passable and storey.rooms_beside(way.span))
    )
    columns = (column for column in storey.columns if column.cell not in lost)
    return replace(storey, openings=tuple(openings), columns=tuple(columns))
