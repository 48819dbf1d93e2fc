"""Spares the other rooms when a wall that was moved by hand has run over a stair, or past a door.

The wall goes round the stair, as a stair that moved would upset the storey at its other end. The door slides back to
its room if there is a free place for it. If there is none, and no place for another, the wall goes round that too.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors import handed_over
from housewright.editing.floors.fittings import walls_between
from housewright.editing.floors.flaws import public_rooms_beside
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.geometry import Cell, Span, cells_of, is_connected, neighbours, regions
from housewright.model.kinds import RoomKind
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import exchanged, new_ids
from housewright.model.ways import Way, rooms_reached, ways_of

LONGEST_WAY_CELLS = 4  # that a room keeps, to get to the end of its stair
MOST_ROOMS = 200  # that are cut off, and are looked at in one round
RUG_M = 0.1  # a piece no higher than this is in no door's way


def with_walls_round_stairs(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    if not mending.by_hand:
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
            bent = (_given(building, storey, _with_way(building, storey, cells, to), to) for to in homes)
            building = next(filter(None, bent), building)
    return building


def _with_way(building: Building, storey: Storey, cells: Sequence[Cell], room: Room) -> set[Cell]:
    """A stair's cells, its end being the last, with those by which one gets from there to each part of a room."""
    flights, own, found = building.flight_cells(storey.level), set(room.cells()), set(cells)
    ways = {cells[-1]: [cells[-1]]}
    for cell in (queue := [cells[-1]]):
        for step in neighbours(cell) if len(ways[cell]) <= LONGEST_WAY_CELLS else ():
            if (
                step not in ways
                and step not in flights
                and storey.room_at.get(step) in (room, storey.room_at[cells[-1]])
            ):
                ways[step] = [*ways[cell], step]
                queue.append(step)
    for part in regions(sorted(own - flights)):
        found.update(next((way for cell, way in ways.items() if cell in part), ()))
    return found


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
    transfers = dict.fromkeys(sorted(cells), room)
    for loser in {storey.room_at[cell] for cell in cells} - {room}:
        _, *scraps = sorted(regions(sorted(set(loser.cells()) - cells)), key=len, reverse=True) or [set()]
        transfers |= dict.fromkeys(sorted(set().union(*scraps)), room)
    after = handed_over(building, storey.level, transfers)
    keeps_all = len(after.storey(storey.level).rooms) == len(storey.rooms)
    return after if keeps_all and is_connected(after.room(room).cells()) else None


def with_doors_given_back(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a way into a room that is cut off because it has lost its door to its neighbour."""
    if not mending.by_hand:
        return building
    kind, reached = building.brief.kind, rooms_reached(ways_of(building))
    cut_off = [room for room in building.rooms if room.id not in reached and not room.void][:MOST_ROOMS]
    # The doors that were left behind will be put back in their walls, and then lead into some of those rooms.
    left = [(room, other) for room in cut_off for other in _left_behind(building.storey_of(room), room)]
    lesser = {other.id for room, other in left if other and _is_lesser(kind(other.kind), kind(room.kind))}
    ways = [
        Way((room.id, to.id if to else None), False, False)
        for room, to in left
        if not (to and to.id in lesser)
    ]
    awaited = rooms_reached([*ways_of(building), *ways])
    for room in (room for room in cut_off if room.id not in awaited):
        is_within = kind(room.kind).access == "closet" and building.rooms_joined_to(room)
        doors = sorted(_lost_doors(building.storey_of(room), room), key=partial(_claim, building))
        for lost in () if is_within else doors:
            for mended in _ways_back(building, room, lost):
                now = rooms_reached([*ways_of(mended), *ways])
                if room.id in now and awaited - now <= lesser:
                    return mended
    return building


def _left_behind(storey: Storey, room: Room) -> Iterator[Room | None]:
    """Yields the room, or None for the outside, that each door led to from one, before their wall moved off it."""
    for door in (way for way in storey.openings if way.passable):
        one, other = map(storey.room_at.get, door.span.flanks()[0])
        for side in door.span.sides if one is other else ():
            pair = [storey.room_at.get(side.of(cell)) for cell in door.span.flanks()[0]]
            if pair.count(room) == 1:
                yield pair[pair[0] is room]


def _is_lesser(kind: RoomKind, than: RoomKind) -> bool:
    """Whether one enters a room of one kind from a room of another, and never the other way."""
    return kind.access == "closet" or (than.passable and not kind.passable)


class Lost(NamedTuple):
    """A door that lies just past the end of one of a room's walls."""

    door: Opening
    cells: set[Cell]  # on the room's side of it
    taker: Room  # which holds those
    before: Room  # on its other side


def _lost_doors(storey: Storey, room: Room) -> Iterator[Lost]:
    for door in (way for way in storey.openings if way.passable and way.has_lintel):
        for side in door.span.sides:
            cells, beyond = door.span.cells_on(side), door.span.cells_on(side.opposite)
            taker, before = storey.room_at.get(cells[0]), storey.room_at.get(beyond[0])
            is_next = any(
                storey.room_at.get(end.of(cell)) is room for cell in cells for end in door.span.ends
            )
            if is_next and taker and before and len({room.id, taker.id, before.id}) == 3:
                yield Lost(door, set(cells), taker, before)


def _claim(building: Building, lost: Lost) -> tuple[bool, bool]:
    """How likely a door is to have been its taker's all along: it has no twin, or people pass through that."""
    storey, pair = building.storey_of(lost.taker), {lost.taker, lost.before}
    ways = sum(way.passable and set(storey.rooms_beside(way.span)) == pair for way in storey.openings)
    return ways == 1, building.brief.kind(lost.taker.kind).passable


def _ways_back(building: Building, room: Room, lost: Lost) -> Iterator[Building]:
    """Yields the building with a lost door slid back, with a new one from a passable room, and with the wall bent."""
    storey, door = building.storey_of(room), lost.door
    if span := _free_place(building, room, lost.before, door.span):
        hung = door if span.horizontal == door.span.horizontal else replace(door, hinge=None, swing=None)
        yield exchanged(building, {door.id: replace(hung, span=span)})
    if building.brief.kind(lost.taker.kind).passable and not door.secret:
        for other in public_rooms_beside(building, room):
            if span := _free_place(building, room, other, door.span.part(0), other is not lost.taker):
                new = Opening(new_ids(building).next("door"), "door", span)
                yield building.with_openings({storey.level: [*storey.openings, new]})
    if bent := _given(building, storey, lost.cells, room):
        yield bent


def _free_place(
    building: Building, room: Room, other: Room, near: Span, is_spared: bool = True
) -> Span | None:
    """The nearest place for a door between two rooms. If the other is spared, none of its pieces is in the way."""
    storey = building.storey_of(room)
    pieces = (
        p for p in building.contents(other).furniture if is_spared and building.design(p).height > RUG_M
    )
    taken = building.flight_cells(storey.level).union(cells_of(piece.rect for piece in pieces))
    pierced = storey.opening_edges() - set(near.edges())
    walls = walls_between(storey, room.id, other.id)
    places = (
        at for wall in walls for clear in wall.clear_of(taken, pierced) for at in clear.parts(near.length)
    )
    return min(places, key=lambda place: math.dist(place, near), default=None)
