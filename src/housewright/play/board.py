"""A building as places to stand, and the moves between them."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from housewright.model.building import Building, Furniture, Opening, Room, Storey
from housewright.model.geometry import Cell, Rect, Span, cells_of, neighbours
from housewright.model.heist import Place
from housewright.model.levels import on_ground

MARGIN_CELLS = 3  # of ground, round the rooms and the outside steps
DOORSTEP_M = 0.5  # the highest that one steps up without steps

Edge = tuple[Cell, Cell]  # in the order of `Span.flanks`
Move = tuple[Place, Place]


class Board:
    """The places of a building and the moves between them. The building must be well formed, but need not be sound."""

    def __init__(self, building: Building) -> None:
        self.building = building
        self.storeys = {storey.level: storey for storey in building.storeys}
        self.bounds = bounds_of(building)
        self.next_door = _next_door(building, self.bounds)
        self.moves: dict[Place, list[Place]] = {}  # from each place, whatever is locked
        self.openings: dict[Move, Opening] = {}  # that a move passes through
        self.hiding: dict[Place, Furniture] = {}  # the places in or under furniture
        self.cramped: set[Place] = set()  # those of them where no guard goes
        self.flights: dict[Place, int] = {}  # the places on a stair, each with the level that it climbs to
        self.out: set[Place] = set()  # the ground outside, which the outside steps are not
        barred = {storey.level: self._add_floor(storey) for storey in building.storeys}
        self._add_stairs()
        for storey in building.storeys:
            self._add_openings(storey, barred[storey.level])

    @property
    def locks(self) -> dict[str, str]:
        """The id of each locked door, with that of its key."""
        return {door.id: door.lock for door in self.openings.values() if door.lock is not None}

    def room(self, place: Place) -> Room | None:
        storey = self.storeys.get(place[0])
        return storey.room_at.get(place[1:]) if storey else None

    def within_reach(self, at: Place) -> list[Place]:
        """The places from which a thing is taken: its own, and those beside it in the same room."""
        near = [at, *((at[0], x, y) for x, y in neighbours(at[1:]))]
        return [place for place in near if place in self.moves and self.room(place) is self.room(at)]

    def _add_floor(self, storey: Storey) -> set[Edge]:
        """Adds the floor, the ground and the hiding places. Returns the edges that columns bar."""
        level, building = storey.level, self.building
        pillared, barred = _column_cells(storey, building.cell)
        holes = building.flight_cells(level) | pillared
        pieces = {cell: piece for piece in storey.furniture if piece.blocks for cell in piece.rect.cells()}
        hiding = {cell: piece for piece in storey.furniture if piece.hides for cell in piece.rect.cells()}
        pieces |= {cell: piece for cell, piece in hiding.items() if cell not in pieces}
        # One walks between cells of the same room, the same flight of steps, or the ground (None).
        surfaces: dict[Cell, Room | Rect | None] = dict(self._outside(storey)) if on_ground(level) else {}
        surfaces |= storey.room_at
        for cell in holes | {cell for cell, piece in pieces.items() if not piece.hides}:
            surfaces.pop(cell, None)
        self.moves |= {(level, x, y): [] for x, y in surfaces}
        self.hiding |= {(level, *cell): piece for cell, piece in pieces.items() if cell in surfaces}
        self.cramped |= {(level, *cell) for cell in pieces.keys() & surfaces if pieces[cell].blocks}
        self.out |= {(level, *cell) for cell, surface in surfaces.items() if surface is None}
        for cell, surface in surfaces.items():
            x, y = cell
            for other in ((x + 1, y), (x, y + 1)):
                if other in surfaces and surfaces[other] is surface and (cell, other) not in barred:
                    apart = cell in pieces and other in pieces and pieces[cell] is not pieces[other]
                    if not apart:
                        here, there = (level, x, y), (level, *other)
                        self.moves[here].append(there)
                        self.moves[there].append(here)
        for steps in storey.steps if on_ground(level) else ():
            last = steps.flights[-1]
            joints = [flight.rect.side(flight.heading) for flight in steps.onward]
            for joint in (*joints, last.rect.side(last.heading.opposite)):
                for edge in joint.flanks():
                    if all(cell in surfaces and cell not in storey.room_at for cell in edge):
                        self._join((level, *edge[0]), (level, *edge[1]))
        return barred

    def _outside(self, storey: Storey) -> Iterator[tuple[Cell, Rect | None]]:
        ground, taken = self.building.ground, self.next_door
        for cell in self.bounds.cells():
            is_barred = cell in taken or (ground and ground.is_cliff(cell, self.building.cell))
            if cell in storey.room_at or not is_barred:
                yield cell, None
        for flight in storey.outside_flights:
            yield from ((cell, flight.rect) for cell in flight.rect.cells())

    def _add_stairs(self) -> None:
        for stair in self.building.stairs:
            lower, upper = stair.levels
            for x, y in stair.path[1:-1]:
                if (x, y) in self.storeys[lower].room_at:
                    self.moves.setdefault((lower, x, y), [])
                    self.flights[lower, x, y] = upper
        for stair in self.building.stairs:
            lower, upper = stair.levels
            line = [*((lower, x, y) for x, y in stair.path[:-1]), (upper, *stair.head)]
            for below, above in pairwise(line):
                storey, edge = self.storeys[above[0]], (min(below[1:], above[1:]), max(below[1:], above[1:]))
                if storey.room_at.get(edge[0]) is storey.room_at.get(edge[1]):
                    self._join(below, above)
                elif ways := [way for way in storey.openings if way.passable and edge in way.span.flanks()]:
                    self._join(below, above, ways[0])

    def _add_openings(self, storey: Storey, barred: set[Edge]) -> None:
        tops = {edge for steps in storey.steps for edge in steps.top.flanks()}
        for opening in storey.openings:
            for edge in opening.span.flanks() if opening.passable else ():
                ends = (storey.level, *edge[0]), (storey.level, *edge[1])
                if edge in barred or any(end in self.flights or end in self.cramped for end in ends):
                    continue
                indoors = edge[0] in storey.room_at and edge[1] in storey.room_at
                if indoors or edge in tops or self._is_doorstep(storey, ends):
                    self._join(*ends, opening)

    def _is_doorstep(self, storey: Storey, ends: Move) -> bool:
        ground, sill = self.building.ground, Span.between(ends[0][1:], ends[1][1:])
        drop_m = storey.elevation - (min(ground.within(*sill)) if ground else 0)
        return drop_m <= DOORSTEP_M and not self.out.isdisjoint(ends)

    def _join(self, one: Place, other: Place, opening: Opening | None = None) -> None:
        if one in self.moves and other in self.moves and other not in self.moves[one]:
            self.moves[one].append(other)
            self.moves[other].append(one)
            if opening:
                self.openings[one, other] = self.openings[other, one] = opening


def bounds_of(building: Building) -> Rect:
    """The cells within which a heist is played."""
    rects = [rect for storey in building.storeys for rect in storey.built_rects()]
    return Rect.enclosing(rects or [Rect(0, 0, 1, 1)]).grown(MARGIN_CELLS)


def _next_door(building: Building, bounds: Rect) -> set[Cell]:
    """The ground that neighbours stand on: all that lies beyond a party wall."""
    grid = Rect(0, 0, *building.size)
    plots = (grid.beyond(side, max(bounds.w, bounds.h)) for side in building.brief.blind)
    return {*building.neighbours, *cells_of(filter(None, map(bounds.overlap, plots)))}


def _column_cells(storey: Storey, cell_m: float) -> tuple[set[Cell], set[Edge]]:
    """The cells whose middles are inside a column, and the edges whose middles are."""
    cells: set[Cell] = set()
    edges: set[Edge] = set()
    for column in storey.columns:
        radius = column.diameter / 2 / cell_m
        near = (range(math.floor(along - radius) - 1, math.ceil(along + radius)) for along in column.at)
        for x, y in product(*near):
            if math.dist(column.at, (x + 0.5, y + 0.5)) < radius:
                cells.add((x, y))
            for dx, dy in ((1, 0), (0, 1)):
                if math.dist(column.at, (x + (1 + dx) / 2, y + (1 + dy) / 2)) < radius:
                    edges.add(((x, y), (x + dx, y + dy)))
    return cells, edges
