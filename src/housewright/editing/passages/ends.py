"""The places where a passage could end: at a door, under a trapdoor in a room, or under one out of doors."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.solids.stair_floor import is_walked_round
from housewright.stages.features.secrets.doors import busy_cells
from housewright.stages.features.secrets.ways import CLEAR_CELLS, TUNNEL_M, ladder_to

# The costs of an end, in cells of passage.
PIECE_COST = 3.0  # for each cell where a piece must make way
LADDER_COST = 7.0
ISLAND_COST = 3.0  # for a trapdoor that has no wall behind it
CROWDED_COST = 6.0  # for one that is close to a door
NEAR_COST = 8.0  # for a hatch that is close to the house
FRONT_COST = 8.0  # for one before the front, where all can see it
SHIFT_COST = 2.0  # for one that moves the grid


class End(NamedTuple):
    cost: float
    cell: Cell  # the passage's last cell of floor
    way: Span | Stair  # the place of a door, or the stair that rises from that cell

    def stair_cells(self) -> list[Cell]:
        return self.way.cells() if isinstance(self.way, Stair) else []


def fixed_cells(building: Building, storey: Storey) -> set[Cell]:
    """The cells that are needed by what does not make way: stairs, columns, true walls, pools and what is pinned."""
    ways = [way for way in storey.openings if way.pinned or way.secret or not way.has_lintel]
    pieces = [piece for piece in storey.furniture if piece.pinned or piece.is_pool]
    return busy_cells(building, storey.with_openings(ways).with_furniture(pieces)) | storey.void_cells


def doors_into(building: Building, room: Room) -> Iterator[End]:
    """Yields an end behind each cell's length of a room's walls."""
    storey, cells = building.storey_of(room), set(room.cells())
    barred, furnished = building.flight_cells(storey.level), storey.blocked_cells()
    barred |= {cell for piece in storey.furniture if piece.pinned for cell in piece.rect.cells()}
    taken = storey.opening_edges() | storey.lined_edges
    for cell in sorted(cells - barred):
        for beyond in (side.of(cell) for side in Side):
            if beyond not in cells and (span := Span.between(cell, beyond)) not in taken:
                yield End(PIECE_COST * (cell in furnished), beyond, span)


def doors_out(building: Building) -> Iterator[End]:
    """Yields an end behind each cell's length of the outer walls of the ground storey."""
    ground, next_door = building.ground_storey, building.next_door_cells()
    taken = ground.opening_edges() | ground.lined_edges
    for cell in ground.room_at:
        for side in Side:
            is_open = side.of(cell) not in ground.room_at and side.of(cell) not in next_door
            if is_open and (span := Span.between(cell, side.of(cell))) not in taken:
                yield End(FRONT_COST * (side is building.facing), cell, span)


def ladders_into(building: Building, room: Room) -> Iterator[End]:
    """Yields an end under each place in a room's floor that could have a trapdoor."""
    storey = building.storey_of(room)
    floor, furnished = set(room.cells()) - building.flight_cells(storey.level), storey.blocked_cells()
    doors = storey.with_openings([way for way in storey.openings if way.passable]).with_furniture(())
    doorways, crowded = (
        {cell for edge in storey.way_at for cell in edge.beside()},
        busy_cells(building, doors),
    )
    for at in sorted(floor - fixed_cells(building, storey) - doorways):
        for side in Side if is_walked_round({at}, floor) else ():
            if (head := side.of(at)) in floor:
                cost = LADDER_COST + PIECE_COST * len(furnished & {at, head})
                cost += ISLAND_COST * (side.opposite.of(at) in floor) + CROWDED_COST * (at in crowded)
                for foot in (head, side.opposite.of(at)):
                    yield End(cost, foot, ladder_to(storey.level, foot, at, head))


def ladders_out(building: Building) -> Iterator[End]:
    """Yields an end under each place round the building that could have a hatch, whatever the ground is like."""
    bounds = Rect.enclosing(rect for storey in building.storeys for rect in storey.built_rects())
    near, level = CLEAR_CELLS + 1, building.ground_storey.level
    for reach in sorted({near, max(near + 1, round(TUNNEL_M / building.cell))}):
        for side in Side:
            for at in bounds.beyond(side, reach).strip(side).cells():
                cost = NEAR_COST * (reach == near) + FRONT_COST * (side is building.facing)
                foot, head = side.opposite.of(at), side.of(at)
                yield End(cost + SHIFT_COST * (min(head) < 0), foot, ladder_to(level, foot, at, head))
