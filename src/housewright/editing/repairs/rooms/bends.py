"""Spares the other rooms when a wall that was moved by hand has run over a stair, or past a door.

The wall goes round the stair, as a stair that moved would upset the storey at its other end. The door slides back to
its room if there is a free place for it, and otherwise the wall goes round that too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors import handed_over
from housewright.editing.floors.fittings import walls_between
from housewright.editing.floors.flaws import least_width
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.geometry import Cell, cells_of, is_connected, regions
from housewright.model.outline import within_squares
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import exchanged
from housewright.model.ways import rooms_reached, ways_of


def with_walls_round_stairs(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    if mending.trial.building is not mending.before:
        return building
    places = {(fault.level, fault.place) for fault in faults}
    for stair in building.stairs:
        levels = [level for level in stair.levels if any((level, cell) in places for cell in stair.path)]
        if len(levels) == 1 and _stands_clear(building, stair):  # otherwise it is the stair that was moved
            storey, cells = building.storey(levels[0]), [*stair.cells(), stair.end_on(levels[0])]
            shares = Counter(map(storey.room_at.get, cells))
            homes = [room for room in shares if room and not room.void and None not in shares]
            homes.sort(
                key=lambda room: (building.brief.kind(room.kind).access != "circulation", -shares[room])
            )
            building = next(
                filter(None, (_given(building, storey, set(cells), home) for home in homes)), building
            )
    return building


def _stands_clear(building: Building, stair: Stair) -> bool:
    """Whether a stair has floor at both ends, and no furniture in its way."""
    for level in stair.levels:
        storey, cells = building.storey(level), {*stair.cells(), stair.end_on(level)}
        if any(piece.blocks and not cells.isdisjoint(piece.rect.cells()) for piece in storey.furniture):
            return False
        if not (stair.hatch or storey.room_at.keys() >= cells):
            return False
    return True


def _given(building: Building, storey: Storey, cells: Set[Cell], room: Room) -> Building | None:
    """The building with some cells in a room, and with them any scrap that they cut off another. None if that fails."""
    gifts = dict.fromkeys(sorted(cells), room)
    for loser in {storey.room_at[cell] for cell in cells} - {room}:
        _, *scraps = sorted(regions(sorted(set(loser.cells()) - cells)), key=len, reverse=True) or [set()]
        gifts |= dict.fromkeys(sorted(set().union(*scraps)), room)
    after = handed_over(building, storey.level, gifts)
    is_whole = len(after.storey(storey.level).rooms) == len(storey.rooms) and is_connected(
        after.room(room).cells()
    )
    return after if is_whole else None


def with_doors_given_back(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a room that is cut off given the door that it has lost to its neighbour."""
    if mending.trial.building is not mending.before:
        return building
    reached = rooms_reached(ways_of(building))
    for fault in faults:
        room = (
            building.room_at(*fault.place, fault.level) if fault.place and fault.level is not None else None
        )
        for mended in _with_lost_door(building, room) if room and room.id not in reached else ():
            if rooms_reached(ways_of(mended)) > reached:
                return mended
    return building


def _with_lost_door(building: Building, room: Room) -> Iterator[Building]:
    """Yields the building with each door that is just past the end of one of a room's walls, leading into that room."""
    storey = building.storey_of(room)
    for door in (way for way in storey.openings if way.passable and way.has_lintel):
        for side in door.span.sides:
            within, before = (
                door.span.cells_on(side),
                storey.room_at.get(door.span.cells_on(side.opposite)[0]),
            )
            taker = storey.room_at.get(within[0])
            is_next = any(
                storey.room_at.get(end.of(cell)) is room for cell in within for end in door.span.ends
            )
            if not (is_next and taker and before) or room in (taker, before) or taker is before:
                continue
            if slid := _at_free_place(building, storey, door, room, before):
                yield exchanged(building, {door.id: slid})
            elif _stays_a_room(building, taker, set(within)) and (
                bent := _given(building, storey, set(within), room)
            ):
                yield bent


def _at_free_place(
    building: Building, storey: Storey, door: Opening, room: Room, other: Room
) -> Opening | None:
    """A door at the nearest place in its own line between two rooms, at which the other has nothing in its way."""
    span = door.span
    taken = building.flight_cells(storey.level).union(
        cells_of(p.rect for p in building.contents(other).furniture)
    )
    pierced = {edge for way in storey.openings if way is not door for edge in way.span.edges()}
    places = (
        clear.part(start, span.length)
        for wall in walls_between(storey, room.id, other.id)
        if (wall.horizontal, wall.line) == (span.horizontal, span.line)
        for clear in wall.clear_of(taken, pierced)
        for start in range(clear.length - span.length + 1)
    )
    place = min(places, key=lambda place: abs(place.start - span.start), default=None)
    return place and replace(door, span=place)


def _stays_a_room(building: Building, room: Room, lost: Set[Cell]) -> bool:
    least = least_width(building.brief.kind(room.kind), building.cell)
    return bool(within_squares(set(room.cells()) - lost, least))
