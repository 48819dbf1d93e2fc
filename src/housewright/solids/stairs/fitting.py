"""Finds places for stairs among rooms that are already drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import islice, pairwise
from random import Random

from housewright.errors import DoesNotFit
from housewright.model.brief import Brief
from housewright.model.building import Room, Stair, Storey
from housewright.model.geometry import Cell, is_connected, neighbours, regions
from housewright.solids.stairs.stairwells import Stairwell, smallest_stairwell, stairwells

MOST_STARTS = 200  # cells tried for a flight to start on, in one pair of rooms
MOST_TRIALS = 200  # of the best places there, tested for the floor that they leave

# The costs of a stair's place.
ROOM_COST = {"circulation": 0, "shared": 2, "private": 5, "closet": 5, "outside": 5}  # by its access
STEEP_COST = 1.5
OPEN_SIDE_COST = 0.3  # for each side of a tread that faces the room's floor
INNER_WALL_COST = 0.1  # for each that faces another room, where a door might go
FRONT_WALL_COST = 0.4  # for each against the front wall of the ground storey, where the main door goes


def fit_stairs(storeys: Sequence[Storey], brief: Brief, rng: Random) -> tuple[Stair, ...]:
    """Returns a stair up to each separate part of each upper storey, in the most public rooms that can hold one."""
    stairs = []
    arriving: list[Stairwell] = []
    for below, above in pairwise(storeys):
        leaving: list[Stairwell] = []
        for part in regions(above.room_at):
            leaving.append(_fit(below, above, part, arriving, leaving, brief, rng))
        stairs += [well.stair(below.level) for well in leaving]
        arriving = leaving
    return tuple(stairs)


def _fit(
    below: Storey,
    above: Storey,
    part: Set[Cell],
    arriving: list[Stairwell],
    leaving: list[Stairwell],
    brief: Brief,
    rng: Random,
) -> Stairwell:
    """Returns the best stairwell up to one part of a storey, clear of the stairs `arriving` below and `leaving`."""
    stacks: defaultdict[tuple[Room, Room], list[Cell]] = defaultdict(list)
    for cell in sorted(part):
        stacks[below.room_at[cell], above.room_at[cell]].append(cell)
    flights = {cell for well in arriving + leaving for cell in well.flight}
    ends = {well.path[-1] for well in arriving} | {well.path[0] for well in leaving}

    def rooms_cost(rooms: tuple[Room, Room]) -> float:
        return sum(ROOM_COST[brief.kind(room.kind).access] for room in rooms) + rng.random()

    for lower, upper in sorted(stacks, key=rooms_cost):
        floor, landing = set(lower.cells()) - flights, set(upper.cells())
        free = set(stacks[lower, upper]) - flights - ends
        places = [well for well in arriving if well.path[0] in floor and landing.issuperset(well.path[1:])]
        places += sorted(
            (well for well in _places(free, brief) if well.path[0] in floor and well.path[-1] in landing),
            key=lambda well: (
                _flight_cost(well, floor, below) + _flight_cost(well, landing, above) + rng.random() / 2
            ),
        )
        for well in places[:MOST_TRIALS]:
            if _leaves_floor(well, floor, below) and _leaves_floor(well, landing, above):
                return well
    _, _, across, along = smallest_stairwell(brief.height, brief.cell).rect
    raise DoesNotFit(
        f"There is no place for a stair from storey {below.level} to storey {above.level}. Draw a room of at "
        f"least {across} × {along} cells, such as a hall, with a room as large straight over it."
    )


def _places(free: set[Cell], brief: Brief) -> Iterator[Stairwell]:
    """Yields every flight that lies within some cells and starts at their edge."""
    starts = (cell for cell in sorted(free) if not free.issuperset(neighbours(cell)))
    for x, y in islice(starts, MOST_STARTS):
        for shape in stairwells(brief.height, brief.cell):
            first_x, first_y = shape.flight[0]
            well = shape.at(x - first_x, y - first_y)
            if free.issuperset(well.flight):
                yield well


def _flight_cost(well: Stairwell, floor: Set[Cell], storey: Storey) -> float:
    """Returns the cost of a flight on one storey. It is best easy, against a wall, and out of the way of doors."""
    cost = STEEP_COST * well.steep
    for cell in well.flight:
        for beside in neighbours(cell):
            if beside in floor:
                cost += OPEN_SIDE_COST * (beside not in well.path)
            elif beside in storey.room_at:
                cost += INNER_WALL_COST
            else:
                cost += FRONT_WALL_COST * (beside[1] > cell[1] and storey.on_ground)
    return cost


def _leaves_floor(well: Stairwell, floor: set[Cell], storey: Storey) -> bool:
    """Whether a room's floor stays in one piece, and still reaches each room beside it."""

    def beside(cells: Set[Cell]) -> set[str]:
        return {room.id for cell in cells for near in neighbours(cell) if (room := storey.room_at.get(near))}

    left = floor.difference(well.flight)
    return is_connected(left) and beside(left) == beside(floor)
