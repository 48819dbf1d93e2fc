"""Hands floor from one room of a storey to another. Every change to an inner wall is made of that."""

from collections import Counter
from collections.abc import Mapping, Set

from msgspec.structs import replace

from housewright.editing.floors.fittings import with_openings_refitted
from housewright.editing.floors.flaws import rooms_round
from housewright.model.building import Building
from housewright.model.geometry import Cell, regions
from housewright.model.outline import rects_of
from housewright.model.storey import Room, Storey
from housewright.model.things import new_ids

# The room that takes each of some cells. It may be a new one, or an old one with other fields.
Transfers = Mapping[Cell, Room]


def handed_over(building: Building, level: int, transfers: Transfers) -> Building:
    """The building with some cells in other rooms, and nothing else changed. A room left with none is taken out."""
    storey, below = building.storey(level), building.under(level)
    takers = {room.id: room for room in transfers.values()}
    gained: dict[str, set[Cell]] = {name: set() for name in takers}
    for cell, room in transfers.items():
        gained[room.id].add(cell)
    rooms = []
    for name, room in ({room.id: room for room in storey.rooms} | takers).items():
        had = set(room.cells())
        if (cells := had - transfers.keys() | gained.get(name, set())) and cells != had:
            hangs = storey.above_ground and not storey.attic and not cells <= below.room_at.keys()
            room = replace(room, rects=rects_of(cells), projects=hangs)
        if cells:
            rooms.append(room)
    return building.with_storeys(replace(storey, rooms=tuple(rooms)))


def with_room_cells(storey: Storey, floors: Mapping[str, Set[Cell]]) -> Storey:
    """The storey with the rooms of some ids on other cells, and nothing else changed. One with none is taken out."""
    changed = {r.id for r in storey.rooms if r.id in floors and floors[r.id] != set(r.cells())}
    rooms = (replace(r, rects=rects_of(floors[r.id])) if r.id in changed else r for r in storey.rooms)
    return replace(storey, rooms=tuple(room for room in rooms if room.rects))


def without_cells(storey: Storey, cells: Set[Cell]) -> Storey:
    """The storey with some cells in no room."""
    return with_room_cells(storey, {room.id: set(room.cells()) - cells for room in storey.rooms})


def with_voids_fitted(building: Building, level: int) -> Building:
    """The building with a floor laid wherever a void over a storey is no longer over its tall hall."""
    storey, above = building.storey(level), building.over(level)
    strays: list[Cell] = []
    for void in (room for room in above.rooms if room.void):
        under = {cell: storey.room_at[cell].id for cell in void.cells() if storey.is_indoors(cell)}
        hall = max(counts := Counter(under.values()), key=counts.__getitem__, default=None)
        kept = max(regions(cell for cell in under if under[cell] == hall), key=len, default=set())
        strays += [cell for cell in void.cells() if cell not in kept]
    if not strays:
        return building
    transfers: dict[Cell, Room] = {}
    for part in regions(strays):
        transfers |= dict.fromkeys(part, _gallery(building, above, part))
    return with_openings_refitted(building, handed_over(building, above.level, transfers), above.level)[0]


def _gallery(building: Building, storey: Storey, cells: set[Cell]) -> Room:
    """The room that takes a new floor beside a void: one that people pass through, if any is there."""
    shared = Counter(room for room in rooms_round(storey, cells) if room and room.indoors and not room.void)
    if shared:
        return max(
            shared, key=lambda room: (building.brief.kind(room.kind).access == "circulation", shared[room])
        )
    void = storey.room_at[min(cells)]
    return Room(
        new_ids(building).next("gallery"), "landing", (), True, void.construction, void.cladding, "gallery"
    )
