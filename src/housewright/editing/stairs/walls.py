"""Moves inner walls for a stair: round it where one would cross it, or so that it is not reached through a bedroom."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import islice, pairwise

from msgspec.structs import replace

from housewright.editing.floors import with_room_cells
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.model.building import Building
from housewright.model.geometry import Cell, is_connected, neighbours
from housewright.model.outline import rects_of, within_squares
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey

LEAST_KEPT = 0.55  # the share of its floor that a room keeps when it gives some to a stair
LONGEST_LOBBY_M = 4.0  # from a stair to the passage that it joins
MOST_BOXED_CELLS = (1, 2, 4)  # that a stair may take from other rooms, in each search
BOX_REACH_CELLS = 2  # past the walls of a room that is named for it
BOXES_PER_SEARCH = 12
MOST_PRIVATE = 8  # further places that are tried, for one that can have a lobby

StairChoice = tuple[list[Storey], Stair]  # a stair, with the storeys whose walls have moved for it


def best_places(site: StairSite, wanted: WantedStair, most: int) -> Iterator[StairChoice]:
    """Yields some of the best places for a stair. One in a private room comes late, unless it can have a lobby."""
    private = []
    for stair in islice(site.places(wanted), most + MOST_PRIVATE):
        if not _private_ends(site, stair, wanted):
            yield [], stair
        elif lobbies := _lobbies(site, stair, wanted):
            yield lobbies, stair
        else:
            private.append(stair)
            continue
        if not (most := most - 1):
            return
    yield from (([], stair) for stair in private[:most])


def boxed_places(site: StairSite, wanted: WantedStair, most: int) -> Iterator[StairChoice]:
    """Yields up to so many places that a stair has only if a wall gives way."""
    return islice(_boxed_places(site, wanted), 0 if site.building.modules else most)


def boxed_in(site: StairSite, stair: Stair, rooms: Collection[str] = ()) -> list[Storey]:
    """The storeys with their walls taken round a stair, if it can then stand in one of some rooms, or else none."""
    storeys = [site.building.storey(level) for level in stair.levels]
    boxed = []
    for storey in storeys:
        cells = [stair.end_on(storey.level), *stair.cells()]
        holders = [room for room, _ in Counter(map(storey.room_at.get, cells)).most_common()]
        hosts = [room for room in holders if room and room.id in rooms]
        is_named = any(room.id in rooms for room in storey.rooms)
        host = next(iter(hosts if is_named else holders), None)
        if host is None or (made := _with_cells(storey, host, set(cells))) is None:
            return []
        boxed.append(made)
    return boxed if boxed != storeys and not site.building.modules and _suit(boxed, site, stair) else []


def _suit(storeys: list[Storey], site: StairSite, stair: Stair) -> bool:
    """Whether a stair can stand among the moved walls of some storeys, with no room shut in."""
    if any(site.shuts_in(stair, storey) for storey in storeys):
        return False
    return not StairSite(site.building.with_storeys(*storeys), site.level).flaw(stair)


def _boxed_places(site: StairSite, wanted: WantedStair) -> Iterator[StairChoice]:
    """Yields the places that a stair would have if there were no inner walls, and that cross few."""
    storeys = [site.building.storey(level) for level in (site.level, site.level + 1)]
    named = [[room for room in storey.rooms if room.id in wanted.rooms] for storey in storeys]
    area = {
        cell
        for rooms in named
        for room in rooms
        for rect in room.rects
        for cell in rect.grown(BOX_REACH_CELLS).cells()
    }
    open_plans = []
    for storey in storeys:
        cells = {cell for cell, room in storey.room_at.items() if room.indoors and not room.void}
        if not (cells := cells & area if area else cells):
            return
        open_plans.append(replace(storey, rooms=(Room("", "landing", rects_of(cells)),)))

    def crosses(few: range, stair: Stair) -> bool:
        count = 0
        for storey, own in zip(storeys, named, strict=True):
            holders = Counter(map(storey.room_at.get, (stair.end_on(storey.level), *stair.cells())))
            count += holders.total() - max(holders[room] for room in own or holders)
        return count in few and wanted.allows(stair)

    open_site = StairSite(site.building.with_storeys(*open_plans), site.level)
    for fewest, most in pairwise((0, *MOST_BOXED_CELLS)):
        search = wanted._replace(rooms=(), allows=partial(crosses, range(fewest + 1, most + 1)))
        for stair in islice(open_site.places(search), BOXES_PER_SEARCH):
            if boxed := boxed_in(site, stair, wanted.rooms):
                yield boxed, stair


def _private_ends(site: StairSite, stair: Stair, wanted: WantedStair) -> list[Storey]:
    """The storeys on which a stair ends in a private room that nobody chose."""
    storeys = []
    for storey in map(site.building.storey, stair.levels):
        room = storey.room_at[stair.end_on(storey.level)]
        was_there = wanted.like and storey.room_at.get(wanted.like.end_on(storey.level)) is room
        if not (site.building.brief.kind(room.kind).passable or room.id in wanted.rooms or was_there):
            storeys.append(storey)
    return storeys


def _lobbies(site: StairSite, stair: Stair, wanted: WantedStair) -> list[Storey]:
    """Those storeys, with that end of the stair given to a passage, or none if this can't be done on them all."""
    building, storeys = site.building, list[Storey]()
    for storey in () if building.modules or wanted.hatch else _private_ends(site, stair, wanted):
        made = (_with_cells(storey, host, cells) for host, cells in _ways_out(building, storey, stair))
        if (lobbied := next(filter(None, made), None)) is None:
            return []
        storeys.append(lobbied)
    return storeys if storeys and _suit(storeys, site, stair) else []


def _ways_out(building: Building, storey: Storey, stair: Stair) -> Iterator[tuple[Room, set[Cell]]]:
    """Yields each room that people pass through near a stair's end, with the cells that would join the stair to it."""
    end, taken = stair.end_on(storey.level), building.flight_cells(storey.level).union(stair.cells())
    own, paths, seen = storey.room_at[end], [[end]], {end}
    for path in paths:  # a search by breadth, which lengthens the list as it goes
        for near in neighbours(path[-1]):
            room = storey.room_at.get(near)
            if room is None or near in taken or near in seen:
                continue
            seen.add(near)
            if room is own and len(path) * building.cell < LONGEST_LOBBY_M:
                paths.append([*path, near])
            elif room.indoors and not room.void and building.brief.kind(room.kind).passable:
                yield room, {*path, *stair.cells()}


def _with_cells(storey: Storey, host: Room, cells: set[Cell]) -> Storey | None:
    """The storey with some cells given to one room, or None if another can't spare its own."""
    floors = {host: cells.union(host.cells())}
    for room in dict.fromkeys(map(storey.room_at.get, sorted(cells.difference(host.cells())))):
        if room is None or room.void or not room.indoors or room.pinned or host.pinned:
            return None
        own = set(room.cells())
        slivers = (own - cells - within_squares(own - cells, 2)) & within_squares(own, 2)
        floors[room], floors[host] = own - cells - slivers, floors[host] | slivers
        if len(floors[room]) < LEAST_KEPT * len(own) or not _keeps_a_window(storey, room, floors):
            return None
    if len(floors) == 1:
        return storey
    if not all(map(is_connected, floors.values())):
        return None
    return with_room_cells(storey, {room.id: cells for room, cells in floors.items()})


def _keeps_a_window(storey: Storey, room: Room, floors: Mapping[Room, set[Cell]]) -> bool:
    windows = [
        way.span.beside()
        for way in storey.openings
        if way.is_window and room in storey.rooms_beside(way.span)
    ]
    return not windows or any(not floors[room].isdisjoint(cells) for cells in windows)
