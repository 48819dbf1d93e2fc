"""Which plans a seed tries, when the brief leaves the choice to it: those most like Palladio's own."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from housewright.layouts.palladian.catalogue import ROWS, Scheme, catalogue
from housewright.layouts.palladian.fronts import recess_of
from housewright.layouts.palladian.stairs import stair_room_cost

SMALL_GRID = 0.06  # the chance of 3x3 where both would fit
FIVE_COLUMNS_M = 22.0  # on narrower grounds their rooms would be closets
FIVE_COLUMNS_CELLS = 18
FAIR_STAIR = 1.2  # the cost, for a stair, of a corner room, or of one at the front
BEST_ODDS = 1.6  # those of a cross with no fault
NO_RECESS = 0.2  # the odds of a plan that has no room for a loggia that was asked for


def grid_for(grids: list[str], width: int, cell: float, rng: Random) -> str:
    """Returns one of `grids`, which lists the smaller first, for grounds so many cells wide."""
    narrow = width * cell < FIVE_COLUMNS_M or width < FIVE_COLUMNS_CELLS
    return grids[0] if narrow or rng.random() < SMALL_GRID else grids[-1]


def schemes(grid: str, front: str | None, rng: Random) -> Iterator[Scheme]:
    """Yields plans of the catalogue without end, either way round, and more often those like Palladio's own."""
    plans = catalogue(grid)
    while True:
        plan = rng.choice(plans)
        way = plan.reversed() if rng.random() < 0.5 else plan
        unsuited = front == "loggia" and not recess_of(way)
        if rng.random() * BEST_ODDS < _odds(way) * (NO_RECESS if unsuited else 1.0):
            yield way


@cache
def _odds(scheme: Scheme) -> float:
    """Returns the odds of choosing a plan.

    Palladio's villas have one great hall in the middle, suites of rooms to each side, and small stairs.
    """
    axial, western = scheme.axial, scheme.western
    hall = scheme.rows[1][scheme.columns // 2]
    size = scheme.count(hall)
    back, middle, front = (row.count(hall) for row in scheme.rows)
    stair = min(stair_room_cost(scheme, room) for room in western)
    traits = {
        "a cross, like the Villa Foscari's, which few plans have": (middle > back == front > 0, BEST_ODDS),
        "a hall of one square": (size == 1, 0.3),
        "a larger room elsewhere on the axis": (any(scheme.count(room) > size for room in axial), 0.15),
        "a side room as large": (any(scheme.count(room) >= max(2, size) for room in western), 0.3),
        "a hall from wall to wall": (any(row[0] in axial for row in scheme.rows), 0.1),
        "a side room from front to back": (any(all(r in row for row in scheme.rows) for r in western), 0.1),
        "a hall with no window on the garden, as the front shades its other end": (back == 0, 0.15),
        "no small room for a stair, by a hall and off the front": (stair >= FAIR_STAIR, 0.15),
    }
    suite = min(1.0, len(western) / (ROWS + scheme.columns // 2 - 1))
    return suite**2 * math.prod(odds for found, odds in traits.values() if found)
