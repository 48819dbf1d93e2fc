"""A building as places to stand, and the moves between them."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, cells_of, neighbours
from housewright.model.heist import Place
from housewright.model.levels import GROUND_LEVEL, on_ground
from housewright.model.limits import MAX_CELLARS
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.play.ground_ways import Edge, is_climbable, is_doorstep

MARGIN_CELLS = 3  # of ground, round the rooms and the outside steps

Move = tuple[Place, Place]


class Board:
    """The places of a building and the moves between them. The building must be well formed, but need not be sound."""

    def __init__(self, building: Building) -> None:
        self.building = building
        self.storeys = {storey.level: storey for storey in building.storeys}
        self.bounds = bounds_of(building)
        self.next_door = next_door(building, self.bounds)
        self.moves: dict[Place, list[Place]] = {}  # from each place, whatever is locked
        self.openings: dict[Move, Opening] = {}  # that a move passes through
        self.stairs: dict[Move, Stair] = {}  # that a move goes along
        self.thief_only: dict[Move, str] = {}  # the moves that no guard makes, each with what it passes
        self.hiding: dict[Place, Furniture] = {}  # the places in or under furniture
        self.cramped: set[Place] = set()  # those of them where no guard goes
        self.flights: dict[Place, int] = {}  # the places on a stair, each with the level that it climbs to
        self.shut_in: set[Place] = set()  # those of them that are under a trapdoor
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

    def rise(self, here: Place, there: Place) -> int:
        """Returns 1 for a move that leads up, -1 for one that leads down, and 0 for one on the level."""
        if stair := self.stairs.get((here, there)):
            return 1 if (here, there) in pairwise(_places_along(stair)) else -1
        return (there[0] > here[0]) - (there[0] < here[0])

    def within_reach(self, at: Place) -> list[Place]:
        """The places from which a thing is taken: its own, and those beside it in the same room."""
        near = [at, *((at[0], x, y) for x, y in neighbours(at[1:]))]
        return [place for place in near if place in self.moves and self.room(place) is self.room(at)]

    def _add_floor(self, storey: Storey) -> set[Edge]:
        """Adds the floor, the ground and the hiding places. Returns the edges that columns bar."""
        level, building = storey.level, self.building
        pillared, barred = _column_cells(storey, building.cell)
        holes = building.flight_cells(level) | pillared | storey.void_cells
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
                    if stair.hatch or stair.secret:
                        self.shut_in.add((lower, x, y))
        for stair in self.building.stairs:
            for below, above in pairwise(_places_along(stair)):
                storey, edge = self.storeys[above[0]], (min(below[1:], above[1:]), max(below[1:], above[1:]))
                if storey.room_at.get(edge[0]) is storey.room_at.get(edge[1]):
                    self._join(below, above, stair=stair)
                elif ways := [way for way in storey.openings if way.passable and edge in way.span.flanks()]:
                    self._join(below, above, ways[0], stair)

    def _add_openings(self, storey: Storey, barred: set[Edge]) -> None:
        tops = {edge for steps in storey.steps for edge in steps.top.flanks()}
        for opening in storey.openings:
            is_casement = opening.opens and opening.is_window
            for edge in opening.span.flanks() if opening.passable or is_casement else ():
                # Beyond an outer wall is the ground, whose places have its level beside any storey.
                one, other = ((storey.level if at in storey.room_at else GROUND_LEVEL, *at) for at in edge)
                if edge in barred or any(end in self.flights or end in self.cramped for end in (one, other)):
                    continue
                indoors = edge[0] in storey.room_at and edge[1] in storey.room_at
                outside, inside = (other, one) if edge[0] in storey.room_at else (one, other)
                on_grounds = outside in self.out and inside[1:] in storey.room_at
                if is_casement:
                    passes = (indoors or on_grounds) and is_climbable(self.building, storey, opening, edge)
                else:
                    stepped = edge in tops and storey.on_ground
                    passes = indoors or stepped or (on_grounds and is_doorstep(self.building, storey, edge))
                if passes:
                    self._join(one, other, opening)

    def _join(
        self, one: Place, other: Place, opening: Opening | None = None, stair: Stair | None = None
    ) -> None:
        if one not in self.moves or other not in self.moves or other in self.moves[one]:
            return
        for move in ((one, other), (other, one)):
            self.moves[move[0]].append(move[1])
            if opening:
                self.openings[move] = opening
                if opening.secret or not opening.passable:
                    self.thief_only[move] = "a secret door" if opening.passable else "a window"
            if stair:
                self.stairs[move] = stair
                if stair.secret:
                    self.thief_only[move] = "a secret trapdoor"


def _places_along(stair: Stair) -> list[Place]:
    lower, upper = stair.levels
    return [*((lower, x, y) for x, y in stair.path[:-1]), (upper, *stair.head)]


def counted_storeys(building: Building) -> int:
    """The storeys that count toward the limit on a board's cells. The cellars and one attic are free."""
    return max(len(building.main_storeys), len(building.storeys) - MAX_CELLARS - 1)


def bounds_of(building: Building) -> Rect:
    """The cells within which a heist is played."""
    rects = [rect for storey in building.storeys for rect in storey.built_rects()]
    return Rect.enclosing(rects or [Rect(0, 0, 1, 1)]).grown(MARGIN_CELLS)


def next_door(building: Building, bounds: Rect) -> set[Cell]:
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
