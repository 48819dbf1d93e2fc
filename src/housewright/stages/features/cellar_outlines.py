"""Where a cellar lies: under which cells, and with its walls under those of the storey above."""

import math
from collections.abc import Set
from random import Random

from housewright.model.building import Building, Storey
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, is_connected, neighbours, regions
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import rects_of

NARROWEST_M = 1.8
SAMPLES, TRIALS = 60, 8  # of rectangles: those that are drawn, and the likeliest of them that are looked at
LONGEST = 2.2  # length ÷ width, past which an outline costs more

# The costs of an outline.
AREA_COST = 2.5  # times the logarithm of the factor by which it misses the area aimed at
UNBORNE_COST = 4.0  # times the share of its walls that have none above them
RAGGED_COST = 0.35  # for each rectangle after the first
LONG_COST = 0.6
DARK_COST = 2.0  # if no wall of it is an outer wall of the house
UNDER_COSTS = {"taproom": -1.0, "kitchen": -0.5, "chapel": -0.7, "sanctuary": -1.0, "nave": -1.0}


def diggable(building: Building) -> set[Cell]:
    """The cells that could have a cellar: those under rooms indoors, but for pools, porticoes and slanted walls."""
    ground = building.ground_storey
    cells = {
        cell for room in ground.rooms if room.indoors and room.kind not in OPEN_SIDED for cell in room.cells()
    }
    cells.difference_update(cells_of(piece.rect for piece in ground.furniture))
    cells.difference_update(cell for line in ground.lines for span in line.spans for cell in span.beside())
    return _roomy(cells, building.cell)


def wall_edges(storey: Storey) -> set[Span]:
    """The edges of a storey, one cell long, that have a wall in them."""
    gaps = {edge for way in storey.openings if way.is_wall_less for edge in way.span.edges()}
    return {edge for border in storey.borders for edge in border.span.edges()} - gaps


def outline(
    building: Building,
    level: int,
    cells: Set[Cell],
    held: Set[Cell],
    area: float,
    least: float,
    toward: Cell | None,
    rng: Random,
) -> set[Cell]:
    """Returns a part of some cells that takes in those `held`, has about an area in m², and no less than `least`.

    It reaches the cell `toward` too, if it can.
    """
    ground, above, cell_m2 = building.ground_storey, building.over(level), building.cell**2
    flights, walls = building.flight_cells(level), wall_edges(ground) | wall_edges(above)
    core = Rect.around([*held, *filter(None, [toward])])
    reach = math.sqrt(LONGEST * area / cell_m2)
    bounds = Rect.around(cells)

    def lines(side: Side) -> list[int]:
        """The lines of the walls above that might bound the cellar on one side."""
        own, sign = core.side(side).line, sum(side.step)
        found = {
            rect.side(each).line for rect in (*ground.rects, *above.rects) for each in (side, side.opposite)
        }
        return sorted(line for line in found if 0 <= (line - own) * sign <= reach) or [own]

    def misfit(size: int) -> float:
        return AREA_COST * abs(math.log(size * cell_m2 / area))

    def cost(part: set[Cell]) -> float:
        edges = [(cell, near) for cell in part for near in neighbours(cell) if near not in part]
        unborne = sum(Span.between(*edge) not in walls for edge in edges) / len(edges)
        dark = all(near in ground.room_at for _, near in edges)
        short, long = sorted(Rect.around(part)[2:])
        kinds = [ground.room_at[cell].kind for cell in part]
        under = sum(
            price for kind, price in UNDER_COSTS.items() if kinds.count(kind) * cell_m2 > 2 * NARROWEST_M**2
        )
        ragged = RAGGED_COST * (len(rects_of(part)) - 1) + LONG_COST * max(0, long / short - LONGEST)
        return (
            misfit(len(part)) + UNBORNE_COST * unborne + DARK_COST * dark + ragged + under + rng.random() / 2
        )

    def within(rect: Rect) -> set[Cell]:
        """The part of the cells in a rect that holds the stairs, or none if it would be cramped or cut in two."""
        inside = _roomy(cells & set(rect.cells()), building.cell) | held
        part = next(part for part in regions(sorted(inside)) if not part.isdisjoint(held))
        floor = part - flights
        is_whole = part >= held and is_connected(floor) and _roomy(floor, building.cell)
        return part if is_whole and len(part) * cell_m2 >= least else set()

    choices = [lines(side) for side in (Side.WEST, Side.NORTH, Side.EAST, Side.SOUTH)]
    drawn = ([rng.choice(each) for each in choices] for _ in range(SAMPLES))
    rects = {Rect(west, north, east - west, south - north) for west, north, east, south in drawn}
    likely = sorted(rects, key=lambda rect: (misfit(rect.area), rect))[:TRIALS]
    likely += [bounds] * (len(cells) * cell_m2 <= area * LONGEST)
    if parts := list(filter(None, map(within, likely))):
        return min(parts, key=cost)
    wider = (within(core.grown(margin)) for margin in range(1, max(bounds[2:])))
    return next(filter(None, wider), None) or {*cells, *held}


def _roomy(cells: Set[Cell], cell: float) -> set[Cell]:
    """The cells that lie in some square which is wide enough for a room."""
    side = max(1, math.ceil(NARROWEST_M / cell))
    square = Rect(0, 0, side, side).cells()
    corners = set(cells).intersection(*({(x - dx, y - dy) for x, y in cells} for dx, dy in square[1:]))
    return {(x + dx, y + dy) for x, y in corners for dx, dy in square}
