"""Where a cellar lies: under which cells, and with its walls under those of the storey above."""

import math
from collections.abc import Set
from itertools import chain
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, cells_of, neighbours, regions
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import within_squares
from housewright.model.storey import Room, Storey
from housewright.model.true_shapes import lines_like
from housewright.stages.features.cutting import rects_in, wall_lines

NARROWEST_M = 1.8
SAMPLES = 50  # rectangles that are drawn at random
TRIALS = 12  # those of them, the nearest in area, whose costs are compared
# The margins round its stairs that are tried where none of those rectangles will do.
WIDER_CELLS = (1, 2, 3, 4, 6, 8, 12, 16, 24)
LEAST_SHARE = 0.7  # of the area aimed at
LONGEST = 2.2  # length ÷ width, past which an outline costs more

# The costs of an outline.
AREA_COST = 2.5  # times the logarithm of the factor by which it misses the area aimed at
UNBORNE_COST = 4.0  # times the share of its walls that have none above them
RAGGED_COST = 1.5  # times the share of its rectangle that lies past the house
LONG_COST = 0.6  # times the excess of its length ÷ its width
NOISE = 0.5  # the most that the seed adds
DARK_COST = 2.0  # if no wall of it is an outer wall of the house
# For lying under the whole of a room of each of these kinds.
UNDER_COSTS = {"taproom": -1.0, "kitchen": -0.5, "chapel": -0.7, "sanctuary": -1.0, "nave": -1.0}


def diggable(building: Building) -> set[Cell]:
    """The cells that could have a cellar: those under rooms indoors, but for pools and porticoes."""
    ground = building.ground_storey
    cells = {
        cell for room in ground.rooms if room.indoors and room.kind not in OPEN_SIDED for cell in room.cells()
    }
    cells.difference_update(cells_of(piece.rect for piece in ground.furniture if piece.is_pool))
    return _roomy(cells, building.cell)


def undivided(storey: Storey, cells: Set[Cell]) -> Storey:
    """Returns a storey with one space, which fills some cells."""
    space = Room(f"undivided cellar {storey.level}", "undivided cellar", rects_in(frozenset(cells)))
    return replace(storey, rooms=(space,))


def within_true_walls(storey: Storey, above: Storey, ground: Storey, held: Set[Cell]) -> Storey:
    """Returns an undivided cellar with the slanted and round walls that are over it.

    Where it meets too little of such a wall to follow it, it keeps a cell inside it.
    """
    while ground.lines:
        storey = replace(storey, lines=lines_like(storey, above))
        bare = ground.lined_edges - storey.lined_edges
        cut = {cell for edge in bare for cell in edge.beside() if cell in storey.room_at} - held
        if not cut:
            break
        parts = regions(cell for cell in storey.room_at if cell not in cut)
        storey = undivided(storey, set().union(*(part for part in parts if not part.isdisjoint(held))))
    return storey


def outline(
    building: Building,
    level: int,
    cells: Set[Cell],
    held: Set[Cell],
    areas: tuple[float, float],
    toward: Cell | None,
    rng: Random,
) -> set[Cell]:
    """Returns a part of some cells that takes in those `held`. `areas` are its least and the one aimed at, in m².

    It is what lies in a rectangle whose sides are on the lines of walls above, and it reaches the cell `toward` too.
    """
    ground, cell_m2, (least, area) = building.ground_storey, building.cell**2, areas
    walls = wall_lines(border.span for border in ground.borders + building.over(level).borders)
    flights, whole = building.flight_cells(level), building.storey(level).rects
    core, bounds = Rect.around([*held, *filter(None, [toward])]), Rect.enclosing(whole)
    reach = math.sqrt(LONGEST * area / cell_m2)
    favoured = [(UNDER_COSTS[room.kind], room.rects[0]) for room in ground.rooms if room.kind in UNDER_COSTS]

    def lines(axis: int, own: int, sign: int) -> list[int]:
        """The lines of the walls above that might bound the cellar on one side."""
        found = [line for each, line in walls if each == axis and 0 <= (line - own) * sign <= reach]
        return sorted(found) or [own]

    def misfit(size: int) -> float:
        return AREA_COST * abs(math.log(size * cell_m2 / area))

    def cost(rect: Rect) -> float:
        x, y, width, depth = rect
        size = sum(part.area for part in map(rect.overlap, whole) if part)
        borne = sum(len(walls[0, line].intersection(range(y, y + depth))) for line in (x, x + width))
        borne += sum(len(walls[1, line].intersection(range(x, x + width))) for line in (y, y + depth))
        missing = 1 - size / rect.area  # the part that lies past the house, whose walls bound it there
        price = misfit(size) + UNBORNE_COST * max(0, 1 - borne / (2 * (width + depth)) - missing)
        price += RAGGED_COST * missing
        price += DARK_COST * all(map(ground.room_at.__contains__, rect.rim()))
        price += LONG_COST * max(0, max(width, depth) / min(width, depth) - LONGEST)
        price += sum(
            under * part.area / room.area for under, room in favoured if (part := rect.overlap(room))
        )
        return price + NOISE * rng.random()

    def within(rect: Rect) -> set[Cell]:
        """The part of the cells in a rect that holds the stairs, or none if it would be cramped or cut in two."""
        inside = _roomy(cells & set(rect.cells()), building.cell) | held
        floor = next(part for part in regions(sorted(inside - flights)) if not part.isdisjoint(held))
        part = floor | flights
        is_whole = part >= held and not any(
            near in inside for cell in flights for near in neighbours(cell) if near not in part
        )
        return part if is_whole and _roomy(floor, building.cell) else set()

    choices = [lines(0, core.x, -1), lines(1, core.y, -1), lines(0, core.east, 1), lines(1, core.south, 1)]
    drawn = zip(*(rng.choices(each, k=SAMPLES) for each in choices), strict=True)
    rects = {Rect(west, north, east - west, south - north) for west, north, east, south in drawn}
    likely = sorted(rects, key=lambda rect: (misfit(rect.area), rect))[:TRIALS]
    likely += [bounds] * (len(cells) * cell_m2 <= area * LONGEST)
    wider = (core.grown(margin).overlap(bounds) or core for margin in WIDER_CELLS)
    for part in filter(None, map(within, chain(sorted(likely, key=cost), wider))):
        if len(part) * cell_m2 >= max(least, LEAST_SHARE * area):
            return part
    return within(bounds) or set(held)


def _roomy(cells: Set[Cell], cell: float) -> set[Cell]:
    """The cells that lie in some square which is wide enough for a room."""
    return within_squares(cells, math.ceil(NARROWEST_M / cell))
