"""Which plans a seed tries, when the brief leaves the choice to it: those most like Palladio's own."""

from collections.abc import Iterator
from functools import cache
from random import Random

from housewright.layouts.palladian.catalogue import ROWS, Scheme, catalogue, numbered
from housewright.layouts.palladian.fronts import recess_of
from housewright.layouts.palladian.stairs import unfitness

USUAL_GRID = "5x3"  # of a plan that is picked by its number alone
SMALL_GRID = 0.2  # the chance of 3x3 where both would fit
FIVE_COLUMNS_M = 22.0  # on narrower grounds their rooms would be closets
FIVE_COLUMNS_CELLS = 18
PASS_OVER = 0.8  # the chance of that, for a plan with no room for a loggia that was asked for


def grid_for(grids: list[str], width: int, cell: float, rng: Random) -> str:
    """One of some grids, the smaller first, for grounds so many cells wide."""
    narrow = width * cell < FIVE_COLUMNS_M or width < FIVE_COLUMNS_CELLS
    return grids[0] if narrow or rng.random() < SMALL_GRID else grids[-1]


def schemes(grid: str, number: int | None, front: str | None, rng: Random) -> Iterator[Scheme]:
    """Without end. Either end of a numbered plan may be its front."""
    plans = catalogue(grid) if number is None else [numbered(grid, number)]
    while True:
        (plan,) = rng.choices(plans, [_likeness(plan) for plan in plans])
        ways = [plan, plan.reversed()]
        if front == "loggia" and (recessed := [way for way in ways if recess_of(way)]):
            ways = recessed
        elif front == "loggia" and number is None and rng.random() < PASS_OVER:
            continue
        yield rng.choices(ways, [_welcome(way) for way in ways])[0]


@cache
def _likeness(scheme: Scheme) -> float:
    """His villas have one great hall in the middle, suites of rooms to each side, and small stairs."""
    half, axial = scheme.columns // 2, scheme.axial
    hall = scheme.rows[1][half]
    size = scheme.count(hall)
    odds = 1.0 if size > 1 else 0.3
    if len(axial) == 1 and scheme.rows[1].count(hall) > scheme.rows[0].count(hall) == scheme.rows[2].count(
        hall
    ):
        odds *= 8  # the cross of the Villa Foscari, which few plans have
    if any(scheme.count(room) > size for room in axial):
        odds *= 0.15
    if any(scheme.count(room) > size for room in scheme.western):
        odds *= 0.3
    if any(row[0] in axial for row in scheme.rows):
        odds *= 0.15  # a hall from wall to wall
    if any(all(room in row for row in scheme.rows) for room in scheme.western):
        odds *= 0.1
    return odds * min(1.0, len(scheme.western) / (ROWS + half - 1)) ** 3


def _welcome(scheme: Scheme) -> float:
    """The odds of one end as the front: the larger side rooms are there, and the stairs are not."""
    back, _, front = scheme.rows
    stair = min(unfitness(scheme, room) for room in scheme.western)
    return 3.0 ** (len(set(back) - set(scheme.axial)) / 2 - len(set(front) - set(scheme.axial)) / 2 - stair)
