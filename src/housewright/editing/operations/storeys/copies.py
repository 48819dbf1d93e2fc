"""Plans a new storey with its walls on those below, and gives its rooms the purposes of an upper floor.

Rooms that lie on the way to others stay rooms that one passes through, and dead ends become bedrooms or stores.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from msgspec.structs import replace

from housewright.checks.shafts import cells_under
from housewright.editing.operations.storeys.new_plans import LANDING, bedroom_of, windows_in_line
from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, regions
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.outline import rects_of
from housewright.model.plan import Ids
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import new_ids
from housewright.model.true_shapes import lines_like
from housewright.solids.exits import modules_of
from housewright.stages.frontage import frontages, window_edges

# The kinds that a room may take from the one under it.
REPEATED = {
    "room",
    "corridor",
    "landing",
    "stair tower",
    "tower room",
    "anteroom",
    "closet",
    "store",
    "privy",
}
REPEATED |= {"bathroom", "loggia", *RECESSES}
COLUMN_REACH_CELLS = 0.01  # past its centre, so that a column on a wall counts as in the cells on both sides
BEDROOM_M2 = (7.0, 50.0)  # least and most
LEAST_SITTING_M2 = 9.0
# The costs of the way to a room.
NEW_DOOR_COST = 2.0  # for each wall that has no door below
THROUGH_COSTS = {"circulation": 0.1, "shared": 4.0, "private": 9.0, "closet": 12.0, "outside": 9.0}


def copied_walls(building: Building, empty: Storey, cells: Set[Cell]) -> Storey:
    """A new storey on some cells, with a landing over each room below, and the same doors and columns.

    What is over a secret room is a part of the room beside it, so that it gives nothing away.
    """
    below, hidden, ids = building.under(empty.level), hidden_rooms(building), Ids()
    floors = {room: cells & set(room.cells()) for room in below.rooms}
    for room in (room for room in below.rooms if room.id in hidden):
        around = Counter(
            below.room_at.get(cell) for rect in room.rects for cell in rect.rim() if cell in cells
        )
        if host := next((each for each, _ in around.most_common() if each and each.id not in hidden), None):
            floors[host], floors[room] = floors[host] | floors[room], set()
    lower = [storey.room_at.keys() for storey in building.main_storeys if storey.level < empty.level]
    rooms = tuple(
        Room(
            ids.next("new room"),
            LANDING,
            room.rects if part == set(room.cells()) else rects_of(part),
            construction=room.construction,
            cladding=room.cladding,
            paint=room.paint,
            projects=room.projects or not all(each >= part for each in lower),
        )
        for room, floor in floors.items()
        for part in regions(sorted(floor))
    )
    columns = tuple(
        column for column in below.columns if not cells.isdisjoint(cells_under(column, COLUMN_REACH_CELLS))
    )
    storey = replace(empty, rooms=rooms, columns=columns)
    return replace(storey, openings=tuple(_ways(building, storey, ids)), lines=lines_like(storey, below))


def _ways(building: Building, storey: Storey, ids: Ids) -> Iterator[Opening]:
    """Yields the inner doors and arches of the storey below, and a balustrade for each of its open sides."""
    below = building.under(storey.level)
    for way in below.openings:
        sides = [{storey.room_at.get(cell) for cell in way.span.cells_on(side)} for side in way.span.sides]
        rooms = below.rooms_beside(way.span)
        if way.secret or way.is_window or sides[0] == sides[1]:
            continue
        if None not in sides[0] | sides[1]:
            if way.passable and sides[0].isdisjoint(sides[1]):
                yield Opening(ids.next("new way"), way.kind, way.span, hinge=way.hinge, swing=way.swing)
        elif {None} in sides and not way.has_leaf and None not in min(sides, key=lambda side: None in side):
            is_open = any(room.kind in OPEN_SIDED or not room.indoors for room in rooms) or way.is_railed
            if is_open and sum(room.indoors for room in rooms) == way.span.length:
                yield Opening(ids.next("new way"), "rail", way.span)


def with_purposes(building: Building, level: int, listed: Sequence[RoomKind], rng: Random) -> Building:
    """The building with purposes and windows for a storey of copied walls. Some rooms get those `listed`."""
    storey, floor = building.storey(level), _NewStorey(building, level)
    kinds = {room: floor.purpose_of(room) for room in storey.rooms}
    free = [room for room in storey.rooms if not floor.is_fixed(room)]
    for entry in sorted(listed, key=lambda entry: -entry.area[0]):
        for _ in range(entry.count):
            if (room := floor.best_for(entry, free)) is None:
                raise DoesNotFit(f"No room over those of storey {level - 1} suits a {entry.kind}.")
            kinds[free.pop(free.index(room))] = entry
    ids = new_ids(building)
    ways = [replace(way, id=ids.next(way.kind)) for way in storey.openings if floor.keeps(way, kinds)]
    rooms = [
        replace(room, id=ids.next(kind.kind), kind=kind.kind, name=kind.name) for room, kind in kinds.items()
    ]
    building = building.with_storeys(replace(storey, rooms=tuple(rooms), openings=tuple(ways)))
    building = building.with_openings({level: [*ways, *windows_in_line(building, level, ids)]})
    return _with_modules(building, level)


class _NewStorey:
    """The rooms of a new storey, with the way to each from its stairs."""

    def __init__(self, building: Building, level: int) -> None:
        self.building, self.storey = building, building.storey(level)
        storey, below, stairs = self.storey, building.under(level), building.stairs_at(level)
        self.under = {
            room: Counter(map(below.room_at.__getitem__, room.cells())).most_common(1)[0][0]
            for room in storey.rooms
        }
        edges = window_edges(building, storey, list(frontages(building, storey)))
        self.lit = {room for edge in edges for room in storey.rooms_beside(edge)}
        ends = [(stair, storey.room_at.get(stair.end_on(level))) for stair in stairs]
        self.entered = self._ways_from([room for stair, room in ends if room and stair.levels[1] == level])
        self.passed = {room for _, room in ends if room}
        self.passed |= {storey.room_at[s.path[1]] for s in stairs if s.path[1] in storey.room_at}
        self.passed |= {by for room, by in self.entered.items() if by and self._access(room) != "closet"}
        self.bedroom, self.sitting_rooms = bedroom_of(building), 0

    def _access(self, room: Room) -> str:
        under = self.under[room]
        return "circulation" if under.kind in OPEN_SIDED else self.building.brief.kind(under.kind).access

    def _ways_from(self, starts: Sequence[Room]) -> dict[Room, Room | None]:
        """For each room, the one that it is best entered from: by passages, and by the doors that are there."""
        storey, flights = self.storey, self.building.flight_cells(self.storey.level)
        costs: dict[Room, dict[Room, float]] = {room: {} for room in storey.rooms}
        for span, one, other in storey.borders:
            if one and other and any(span.clear_of(flights)):
                cost = NEW_DOOR_COST * storey.way_at.keys().isdisjoint(span.edges())
                costs[one][other] = costs[other][one] = min(cost, costs[one].get(other, cost))
        rank, entered = {room: index for index, room in enumerate(storey.rooms)}, dict[Room, Room | None]()
        queue = [(0.0, rank[room], -1) for room in starts]
        while queue:
            cost, index, by = heapq.heappop(queue)
            if (room := storey.rooms[index]) not in entered:
                entered[room] = storey.rooms[by] if by >= 0 else None
                for other, step in costs[room].items():
                    is_free = by < 0 or (self._access(other) == "closet" and not step)
                    through = 0.0 if is_free else THROUGH_COSTS[self._access(room)]
                    heapq.heappush(queue, (cost + step + through, rank[other], index))
        return entered

    def is_fixed(self, room: Room) -> bool:
        """Whether a room's purpose follows from its place in the building."""
        return self._access(room) in ("circulation", "closet")

    def purpose_of(self, room: Room) -> RoomKind:
        kind_of, under = self.building.brief.kind, self.under[room]
        area = room.area * self.building.cell**2
        same = replace(kind_of(under.kind), name=None)
        if under.kind in OPEN_SIDED and same.access != "circulation":
            return kind_of("loggia")
        if under.kind in REPEATED and (same.passable or room not in self.passed):
            return same
        if self._access(room) == "circulation":
            return replace(kind_of(LANDING), name="gallery" if area > BEDROOM_M2[1] else None)
        is_lit = room in self.lit
        is_habitable = BEDROOM_M2[0] <= area <= BEDROOM_M2[1] and (is_lit or self.bedroom.window != "needed")
        if is_habitable and room not in self.passed:
            return self.bedroom
        if area > BEDROOM_M2[1] or (area >= LEAST_SITTING_M2 and is_lit):
            self.sitting_rooms += 1
            kind = (
                "gallery" if area > BEDROOM_M2[1] else "chamber" if self.sitting_rooms > 1 else "sitting room"
            )
        elif room in self.passed:
            kind = LANDING if self.entered.get(room) is None else "anteroom"
        else:
            kind = "store"
        return replace(kind_of(kind), name=None)

    def best_for(self, entry: RoomKind, rooms: Sequence[Room]) -> Room | None:
        """The one of some rooms that is nearest in size to an entry, of those that could have its purpose."""
        aim = sum(entry.area) / 2 / self.building.cell**2
        fit = [room for room in rooms if entry.passable or room not in self.passed]
        fit = [room for room in fit if entry.window != "needed" or room in self.lit]
        return min(fit, key=lambda room: max(room.area / aim, aim / room.area), default=None)

    def keeps(self, way: Opening, kinds: dict[Room, RoomKind]) -> bool:
        """Whether a copied opening stays: it is off the stairs, and is no arch or second door to a private room."""
        if not way.passable:
            return True
        one, other = (self.storey.room_at[cell] for cell in way.span.flanks()[0])
        level = self.storey.level
        ends = {stair.end_on(level) for stair in self.building.stairs_at(level)}
        flights = self.building.flight_cells(level)
        if any(not flights.isdisjoint(pair) and ends.isdisjoint(pair) for pair in way.span.flanks()):
            return False
        if kinds[one].passable and kinds[other].passable:
            return True
        is_way_in = self.entered.get(one) is other or self.entered.get(other) is one
        is_recess = any(kinds[room].access == "closet" for room in (one, other))
        return is_way_in and (way.has_leaf or is_recess)


def _with_modules(building: Building, level: int) -> Building:
    """The building with the roof modules that are over its new storey on the rooms of that."""
    room_at = building.storey(level).room_at
    modules = []
    for placed in building.modules:
        room = room_at.get(placed.rect[:2]) if placed.level == level - 1 else None
        is_roof = any(placed is each for each, _ in modules_of(building, "roof"))
        modules.append(replace(placed, level=level, room=room.id) if room and is_roof else placed)
    return replace(building, modules=tuple(modules))
