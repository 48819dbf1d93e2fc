"""Finds the cheapest route for a passage on one storey, by Dijkstra's search over cells and headings.

A route keeps along the walls of the rooms that it crosses, so that a wall only seems thick. Below ground it may also
be dug through the earth.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cache
from itertools import count
from typing import NamedTuple

from housewright.editing.floors import handed_over
from housewright.editing.floors.flaws import NARROWEST_M, flaw_in
from housewright.editing.openings.changes import shut_in, without_openings
from housewright.editing.passages.ends import PIECE_COST, End, fixed_cells
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.heist import Loot
from housewright.model.secrets import SECRET_PASSAGE, hidden_rooms
from housewright.model.storey import Room
from housewright.model.things import things_in

MOST_SEARCHES = 12  # each shuns the cells that a room could not spare for the last

# The costs of a route. A cell that is dug costs 1.
ROOM_COST = 2.0  # for a cell that is taken from a room
TURN_COST = 1.5
WINDOW_COST, DOOR_COST = 6.0, 20.0  # for each cell beside one, which is walled up
LOOT_COST = 10.0  # for a cell that has loot

Diggable = Callable[[Cell], bool]  # whether a cell that is in no room may be dug


class Route(NamedTuple):
    cost: float
    level: int
    cells: frozenset[Cell]  # with those of the stairs at its ends
    ends: tuple[End, End]


class Router:
    """Routes passages on one storey, and through none of some `spared` rooms."""

    def __init__(self, building: Building, level: int, spared: Set[str], diggable: Diggable) -> None:
        self._building, self._storey, self._diggable = building, building.storey(level), diggable
        storey, spared = self._storey, spared | hidden_rooms(building)
        self._barred = fixed_cells(building, storey) | building.over(level).void_cells.intersection(
            storey.room_at
        )
        self._givers = {room.id for room in storey.rooms if room.id not in spared and self._is_roomy(room)}
        self._extras = dict.fromkeys(storey.blocked_cells(), PIECE_COST)
        for at in things_in(building).values():
            if at.level == level and isinstance(at.thing, Loot):
                self._extras[at.cell] = LOOT_COST
        for way in storey.openings:
            self._extras |= dict.fromkeys(way.span.beside(), DOOR_COST if way.passable else WINDOW_COST)
            rooms = [storey.room_at.get(cell) for cell in way.span.beside()]
            kinds = (room and building.brief.kind(room.kind).access for room in rooms)
            if way.passable and not {None, "circulation"}.isdisjoint(kinds):  # the house depends on these
                self._barred.update(way.span.beside())
        self._cost_of = cache(self._cell_cost)

    def routes(self, starts: Iterable[End], goals: Iterable[End]) -> Iterator[Route]:
        """Yields the routes from any of some ends to any of some others, the best first."""
        first, last = list(starts), list(goals)
        for _ in range(MOST_SEARCHES):
            if not (route := self._cheapest(first, last)):
                return
            if spoiling := self._spoiling(route):
                self._barred |= spoiling
            else:
                yield route
                first, last = ([end for end in ends if end not in route.ends] for ends in (first, last))

    def _is_roomy(self, room: Room) -> bool:
        width = max(min(rect.w, rect.h) for rect in room.rects)
        return room.indoors and not room.projects and (width - 1) * self._building.cell >= NARROWEST_M

    def _cell_cost(self, cell: Cell) -> float | None:
        room_at, extra = self._storey.room_at, self._extras.get(cell, 0.0)
        if not (room := room_at.get(cell)):
            return 1 + extra if self._storey.below_ground and self._diggable(cell) else None
        is_by_wall = any(room_at.get(near) is not room for near in Rect(*cell, 1, 1).grown(1).cells())
        return ROOM_COST + extra if is_by_wall and room.id in self._givers else None

    def _price(self, cells: Iterable[Cell]) -> float | None:
        """What some cells cost together, or None if one of them can't be had."""
        costs = [None if cell in self._barred else self._cost_of(cell) for cell in cells]
        return None if None in costs else sum(filter(None, costs))

    def _cheapest(self, starts: list[End], goals: list[End]) -> Route | None:
        goals_at: dict[Cell, list[End]] = {}
        for goal in goals:
            goals_at.setdefault(goal.cell, []).append(goal)
        order, seen = count(), set[tuple[Cell, Side | None]]()
        # Each entry has the cells so far, the last heading, the start, and the goal once that is reached.
        queue: list[tuple[float, int, tuple[Cell, ...], Side | None, End, End | None]] = []
        for start in starts:
            if (price := self._price(path := (*start.stair_cells(), start.cell))) is not None:
                heapq.heappush(queue, (start.cost + price, next(order), path, None, start, None))
        while queue:
            cost, _, path, heading, start, reached = heapq.heappop(queue)
            if reached:
                return Route(cost, self._storey.level, frozenset(path), (start, reached))
            if (path[-1], heading) in seen:
                continue
            seen.add((path[-1], heading))
            for goal in goals_at.get(path[-1], ()):
                price = self._price(cells := goal.stair_cells())
                if price is not None and set(cells).isdisjoint(path):
                    heapq.heappush(
                        queue, (cost + goal.cost + price, next(order), (*path, *cells), None, start, goal)
                    )
            for side in Side:
                if (cell := side.of(path[-1])) not in path and (price := self._price([cell])) is not None:
                    price += TURN_COST * (heading not in (None, side))
                    heapq.heappush(queue, (cost + price, next(order), (*path, cell), side, start, None))
        return None

    def _spoiling(self, route: Route) -> set[Cell]:
        """The cells of a route that lie in the rooms which can't spare them, or before an opening that is needed."""
        building, storey = self._building, self._storey
        passage, found = Room("", SECRET_PASSAGE, ()), set[Cell]()
        shut = [way for way in storey.openings if not route.cells.isdisjoint(way.span.beside())]
        walled = without_openings(building, route.level, *(way.id for way in shut))
        dark = storey.lit_rooms() - walled.storey(route.level).lit_rooms()
        needy = shut_in(building, walled) | (hidden_rooms(walled) - hidden_rooms(building)) if shut else set()
        for way in shut:
            rooms = storey.rooms_beside(way.span)
            is_dark = any(r.id in dark and building.brief.kind(r.kind).window == "needed" for r in rooms)
            if is_dark if way.is_window else any(room.id in needy for room in rooms):
                found |= route.cells.intersection(way.span.beside())
        for room in self._storey.rooms:
            if taken := route.cells.intersection(room.cells()):
                after = handed_over(self._building, route.level, dict.fromkeys(sorted(taken), passage))
                if flaw_in(self._building, after, route.level):
                    found |= taken
        return found
