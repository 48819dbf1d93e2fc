"""Divides the plot of a Roman house into quarters, each a court with its rooms.

A draft sets the atrium on the street and a garden behind it, on one axis. What they leave at the sides and the back is
cut into further quarters. Drafts are only a few rectangles, so many are drawn and ranked.
"""

import math
from random import Random
from typing import NamedTuple

from housewright.layouts.courtyard.measures import Garden, Measures, atria, gardens
from housewright.layouts.courtyard.quarters import (
    RANGE_M,
    STATE_RANGE_M,
    TABLINUM_RANGE_M,
    Quarter,
    atrium_quarter,
    fitting,
    has_dining_place,
    peristyle_quarter,
    quarter_cost,
)
from housewright.model.geometry import Rect

DRAFTS = 24
SHORTLIST = 8
MOST_TRIALS = 600
USUAL_PLOT_M = ((16.0, 36.0), (36.0, 52.0))  # the least and most width, and depth, when no size is given
LARGEST_HOUSE_M = 120.0  # each way, unless more courts are asked for
ATRIUM_HOUSE_M2 = (240.0, 460.0)
COURT_WITH_ROOMS_M2 = (300.0, 650.0)
LONGEST_QUARTER = 3.2  # times its width
ASIDE_CHANCE = 0.6
TWIN_CHANCE = 0.55

# What a draft costs for each fault. A range that is 2 m too deep costs 1.
NO_GARDEN = 10.0  # once for none on the axis, and again for none at all
NO_DINING_PLACE = 15.0
CROWDED = 1.5  # for each court more than the area suits
WRONG_AREA = 40.0  # times the logarithm of its ratio to the area that is wanted
WRONG_ATRIUM = 4.0  # likewise, for its width
WRONG_GARDEN = 6.0
GRAND_SECOND_ATRIUM = 3.0  # a second atrium that is no smaller than the first
TWIN = -3.0  # a second atrium, if one is wanted
THIRD_ATRIUM = 12.0
REPEATED = {"atrium": 1.5, "peristyle": 0.3, "yard": 1.2, "hortus": 3.0}  # for each earlier court of its use

# The random parts of the costs of the courts on the axis.
ATRIUM_NOISE = 0.6
GARDEN_NOISE = 2


class DomusDraft(NamedTuple):
    """A house as quarters. The atrium is the first, and the garden on its axis, if there is one, the second."""

    cost: float
    house: Rect
    quarters: tuple[Quarter, ...]


class _Targets(NamedTuple):
    """The sizes, in cells, and choices that one seed aims at, so that ranking does not give all seeds one house."""

    size: tuple[int, int]
    atrium: float
    garden: float
    aside: bool  # the axis lies toward one side of the plot
    twin: bool  # a second atrium stands beside the first
    quarter_area: float
    hortus: float  # what a kitchen garden costs


def drafts(
    plot: tuple[int, int] | None, courts: int | None, measures: Measures, rng: Random
) -> list[DomusDraft]:
    """Returns the best few drafts, the cheapest first.

    Unless `courts` is given, a plot that holds the smallest house has at least one.
    """
    targets = _targets(plot, courts, measures, rng)
    found: list[DomusDraft] = []
    for trial in range(MOST_TRIALS):
        size = _size(targets, plot, courts, trial / (MOST_TRIALS - 1), measures, rng)
        if draft := _draft(Rect(0, 0, *size), courts, targets, measures, rng):
            found.append(draft)
        if len(found) == DRAFTS:
            break
    return sorted(found, key=lambda draft: draft.cost)[:SHORTLIST]


def _targets(plot: tuple[int, int] | None, courts: int | None, measures: Measures, rng: Random) -> _Targets:
    cell = measures.cell
    if courts:
        area = (rng.uniform(*ATRIUM_HOUSE_M2) + (courts - 1) * rng.uniform(*COURT_WITH_ROOMS_M2)) / cell**2
        depth = math.sqrt(area * (1.3 if courts == 1 else rng.uniform(1.2, 2.2)))
        width = area / depth
        if plot:
            width = min(plot[0], area / min(depth, plot[1]))
            depth = min(plot[1], area / width)
    elif plot:
        width, depth = (min(side, LARGEST_HOUSE_M / cell) for side in plot)
    else:
        width, depth = (rng.uniform(*bounds) / cell for bounds in USUAL_PLOT_M)
    across = math.sqrt(width * depth) * cell  # the courts grow with the house
    return _Targets(
        size=(round(width), round(depth)),
        atrium=(4.2 + across / 10) * rng.uniform(0.85, 1.15) / cell,
        garden=min(width * 0.6, (3 + across / 3.6) / cell) * rng.uniform(0.8, 1.25),
        aside=rng.random() < ASIDE_CHANCE,
        twin=rng.random() < TWIN_CHANCE,
        quarter_area=rng.uniform(*COURT_WITH_ROOMS_M2) / cell**2,
        hortus=rng.uniform(0, 3),
    )


def _size(
    targets: _Targets,
    plot: tuple[int, int] | None,
    courts: int | None,
    progress: float,
    measures: Measures,
    rng: Random,
) -> tuple[int, int]:
    """Returns the target size, or one that strays further from it as the trials' `progress` goes from 0 to 1."""
    if progress == 1:
        return measures.least_house

    def side(axis: int) -> int:
        strays = rng.random() < 0.15 + 2 * progress
        stray = strays * (0.1 + progress / 2) * rng.uniform(-1, 1 if courts else 0)
        cells = max(measures.least_house[axis], round(targets.size[axis] * (1 + stray)))
        return min(cells, plot[axis]) if plot else cells

    return side(0), side(1)


def _draft(
    house: Rect, courts: int | None, targets: _Targets, measures: Measures, rng: Random
) -> DomusDraft | None:
    """Returns one random division of a house into quarters, with its cost, or None if it does not work out."""
    axis = _axis(house, courts != 1, targets, measures, rng)
    if axis is None:
        return None
    rest = _left_over(house, axis, targets, measures, rng)
    counts = _allotted(rest, courts - len(axis)) if courts else [_suited(r, targets, measures) for r in rest]
    if counts is None:
        return None
    parts = [part for pair in zip(rest, counts, strict=True) for part in _divided(*pair, measures, rng)]
    if any(min(part.w, part.h) < measures.quarter for part in parts):
        return None

    quarters = list(axis)
    cost = sum(quarter_cost(quarter, measures) for quarter in axis)
    for part in parts:
        choices = fitting(part, house, measures, rng)
        quarter = min(
            choices, key=lambda each: _choice_cost(each, quarters, targets, measures) + rng.random()
        )
        cost += _choice_cost(quarter, quarters, targets, measures) / math.sqrt(len(parts))
        quarters.append(quarter)
    cost += WRONG_AREA * _discrepancy(house.area, math.prod(targets.size))
    cost += WRONG_ATRIUM * _discrepancy(axis[0].court.w, targets.atrium)
    cost += WRONG_GARDEN * _discrepancy(axis[1].sky.w, targets.garden) if len(axis) > 1 else NO_GARDEN
    cost += NO_GARDEN * all(quarter.use != "peristyle" for quarter in quarters)
    cost += CROWDED * max(0, len(quarters) - 1 - house.area / targets.quarter_area)
    if not any(has_dining_place(q, measures) or q.sky.w > axis[0].court.w for q in quarters):
        cost += NO_DINING_PLACE
    return DomusDraft(cost, house, tuple(quarters))


def _left_over(
    house: Rect, axis: list[Quarter], targets: _Targets, measures: Measures, rng: Random
) -> list[Rect]:
    """The rectangles at the sides of the axis and behind it, with a strip marked off for a twin atrium."""
    rest = [house.cut(axis[-1].rect.south, vertically=False)[1]]
    for _, (x, y, w, h), *_ in axis:
        west, east = Rect(0, y, x, h), Rect(x + w, y, house.w - x - w, h)
        twin = max(measures.least_house[0], w - rng.randint(0, measures.room))
        beside_atrium = y == 0 and targets.twin and east.w >= twin + measures.quarter
        rest += [west, *(east.cut(twin, vertically=True) if beside_atrium else (east,))]
    return [rect for rect in rest if rect.area]


def _choice_cost(quarter: Quarter, others: list[Quarter], targets: _Targets, measures: Measures) -> float:
    """Returns the cost of a quarter beside others. Their uses should vary, and none outdo the main atrium."""
    alike = sum(other.use == quarter.use for other in others)
    cost = quarter_cost(quarter, measures) + REPEATED[quarter.use] * alike
    if quarter.use == "atrium":
        cost += GRAND_SECOND_ATRIUM * (quarter.court.area >= others[0].court.area)
        cost += THIRD_ATRIUM if alike > 1 else TWIN * targets.twin
    return cost + targets.hortus * (quarter.use == "hortus")


def _discrepancy(size: float, wanted: float) -> float:
    return abs(math.log(size / wanted))


def _axis(
    house: Rect, planted: bool, targets: _Targets, measures: Measures, rng: Random
) -> list[Quarter] | None:
    """Returns the atrium's quarter and, if one is wanted and fits, the garden's. None if the atrium does not fit."""
    room = measures.room
    atrium = min(
        (a for a in atria(measures) if a.width + 2 * room <= house.w and a.length + 2 * room <= house.h),
        key=lambda a: _discrepancy(a.width, targets.atrium) + ATRIUM_NOISE * rng.random(),
    )
    across, along = house.w - atrium.width, house.h - atrium.length
    side = rng.randint(room, measures.cells(RANGE_M[1]))
    x = across // 2
    if targets.aside != (rng.random() < 0.2):
        x = min(x, rng.choice((side, rng.randint(room, x))))
    front = rng.randint(room, min(measures.cells(RANGE_M[1]), along - room))
    back = rng.randint(room, min(measures.cells(TABLINUM_RANGE_M[1]), along - front))
    west, east = _range(x, side, measures), _range(across - x, side, measures)
    first = atrium_quarter(atrium, x, west, east, front, back)
    if planted and (second := _garden(first, house, targets, measures, rng)):
        return [first, second]
    back = _range(along - front, back, measures)
    if back > measures.cells(TABLINUM_RANGE_M[1]):
        return None
    return [atrium_quarter(atrium, x, west, east, front, back)]


def _garden(
    first: Quarter, house: Rect, targets: _Targets, measures: Measures, rng: Random
) -> Quarter | None:
    """Returns the best quarter for a garden on the axis behind the `first`, or None if none fits."""
    y, usual = first.rect.south, rng.randint(measures.room, measures.cells(RANGE_M[1]))
    state = rng.randint(measures.cells(TABLINUM_RANGE_M[0]), measures.cells(STATE_RANGE_M))

    def placed(garden: Garden) -> Quarter | None:
        width, depth = garden.width + 2 * garden.walk, garden.depth + 2 * garden.walk
        x, askew = divmod(2 * first.court.x + first.court.w - width, 2)
        spaces = (x, house.w - x - width, house.h - y - depth)
        walled = spaces[2] == -garden.walk
        if askew or any(0 != space < measures.room for space in spaces[: 3 - walled]):
            return None
        west, east, back = map(_range, spaces, (usual, usual, state), (measures,) * 3)
        return peristyle_quarter(garden, Rect(x - west, y, west + width + east, depth + back), x, y)

    def cost(quarter: Quarter) -> float:
        misfit = WRONG_GARDEN * _discrepancy(quarter.sky.w, targets.garden)
        return misfit + quarter_cost(quarter, measures) + GARDEN_NOISE * rng.random()

    return min(filter(None, map(placed, gardens(measures))), key=cost, default=None)


def _range(space: int, usual: int, measures: Measures) -> int:
    """How much of the space beside a court its rooms take: all of it, unless that leaves a quarter out."""
    return space if space < measures.room + measures.quarter else min(usual, space - measures.quarter)


def _suited(rect: Rect, targets: _Targets, measures: Measures) -> int:
    """How many quarters suit a rectangle."""
    short, long = sorted(rect[2:])
    wanted = max(round(rect.area / targets.quarter_area), math.ceil(long / short / LONGEST_QUARTER))
    return min(wanted, (short // measures.quarter) * (long // measures.quarter))


def _allotted(rects: list[Rect], courts: int) -> list[int] | None:
    """Returns each rectangle's share of some courts, by area and one at least, or None if that cannot be."""
    if courts < len(rects) or (courts and not rects):
        return None
    counts = [1] * len(rects)
    for _ in range(courts - len(rects)):
        counts[max(range(len(rects)), key=lambda index: rects[index].area / (counts[index] + 1))] += 1
    return counts


def _divided(rect: Rect, count: int, measures: Measures, rng: Random) -> list[Rect]:
    if count <= 1:
        return [rect]
    long, first = max(rect.w, rect.h), rng.choice((count // 2, count - count // 2))
    offset = round(long * first / count * rng.uniform(0.75, 1.25))
    near, far = rect.cut(max(1, min(max(offset, measures.quarter), long - measures.quarter)), rect.w > rect.h)
    return _divided(near, first, measures, rng) + _divided(far, count - first, measures, rng)
