"""Which plans a seed tries, when the brief leaves the choice to it: those most like Palladio's own."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from housewright.layouts.palladian.catalogue import ROWS, Scheme, catalogue
from housewright.layouts.palladian.fronts import recess_of
from housewright.layouts.palladian.stairs import unfitness

SMALL_GRID = 0.06  # the chance of 3x3 where both would fit
FIVE_COLUMNS_M = 22.0  # on narrower grounds their rooms would be closets
FIVE_COLUMNS_CELLS = 18
PASS_OVER = 0.8  # the chance of that, for a plan with no room for a loggia that was asked for


def grid_for(grids: list[str], width: int, cell: float, rng: Random) -> str:
    """One of some grids, the smaller first, for grounds so many cells wide."""
    narrow = width * cell < FIVE_COLUMNS_M or width < FIVE_COLUMNS_CELLS
    return grids[0] if narrow or rng.random() < SMALL_GRID else grids[-1]


def schemes(grid: str, front: str | None, rng: Random) -> Iterator[Scheme]:
    """Without end, and either way round."""
    plans = catalogue(grid)
    odds = [_likeness(plan) for plan in plans]
    while True:
        (plan,) = rng.choices(plans, odds)
        ways = [plan, plan.reversed()]
        (way,) = rng.choices(ways, [_welcome(way) for way in ways])
        if front != "loggia" or recess_of(way) or rng.random() >= PASS_OVER:
            yield way


@cache
def _likeness(scheme: Scheme) -> float:
    """His villas have one great hall in the middle, suites of rooms to each side, and small stairs."""
    axial, western = scheme.axial, scheme.western
    hall = scheme.rows[1][scheme.columns // 2]
    size = scheme.count(hall)
    back, middle, front = (row.count(hall) for row in scheme.rows)
    traits = {
        "a cross, like the Villa Foscari's, which few plans have": (middle > back == front > 0, 1.5),
        "a hall of one square": (size == 1, 0.3),
        "a larger room elsewhere on the axis": (any(scheme.count(room) > size for room in axial), 0.15),
        "a side room as large": (any(scheme.count(room) >= max(2, size) for room in western), 0.3),
        "a hall from wall to wall": (any(row[0] in axial for row in scheme.rows), 0.1),
        "a side room from front to back": (any(all(r in row for row in scheme.rows) for r in western), 0.1),
        "no small room by a hall for a stair": (min(unfitness(scheme, r) for r in western) >= 2, 0.2),
    }
    suite = min(1.0, len(western) / (ROWS + scheme.columns // 2 - 1))
    return suite**2 * math.prod(odds for found, odds in traits.values() if found)


def _welcome(scheme: Scheme) -> float:
    """The odds of one end as the front: the larger side rooms are there, and the stairs are not."""
    back, _, front = scheme.rows
    stair = min(unfitness(scheme, room) for room in scheme.western)
    behind, before = (len(set(row).intersection(scheme.western)) for row in (back, front))
    return math.exp(behind - before - stair)
