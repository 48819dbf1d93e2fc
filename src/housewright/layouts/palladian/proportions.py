"""Sizes the columns and rows of a plan so that its rooms take Palladio's proportions.

Each column or row is a band, and gets a random target size. A branch-and-bound search finds the whole numbers of cells
nearest to those targets at which every rectangular room is in proportion, or, on a cramped plot, as near it as can be.
"""

import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from housewright.layouts.palladian.catalogue import ROWS, Scheme
from housewright.layouts.palladian.stairs import most_slopes
from housewright.model.geometry import Rect
from housewright.solids.stairs.stairwells import EASY_SLOPE

PROPORTIONS = (1, 4 / 3, math.sqrt(2), 3 / 2, 5 / 3, 2)  # his seven shapes of room, less the circle
TOLERANCE = 0.06

LEAST_BAND_CELLS = 3  # a window or a door, and a pier to each side
LEAST_CENTRE_CELLS = 4
MOST_BAND_CELLS = 12
HIGHEST_CEILING_M = 7.0

# The ranges of the target sizes, in metres.
CENTRE_M = (6.0, 11.5)
CROSSING_M = (5.2, 9.5)  # the centre column, where a hall spreads into those beside it
LOGGIA_M = (8.5, 12.0)  # the centre column, where it has four columns to hold
OUTER_M = (4.3, 8.2)
INNER_M = (3.0, 5.8)
FRONT_ROW_M = (4.5, 8.5)
ROW_M = (3.3, 7.5)
STAIR_M = (3.3, 5.8)

# Costs, against 1 for a band that is e times its target.
OUT_OF_PROPORTION = 10.0
INEXACT = 0.25  # for each unit of error within the tolerance
NOISE = 0.12  # at most, for any size: without it the few sizes that suit most plans would recur
SMALL_AXIAL_DOOR = 0.12  # the parity of the centre column sets the width of the doors on the axis
UNEVEN_ARMS = 0.08  # of a cross or an I
STEEP_STAIR = 0.02  # for each sloping cell that an easy stair lacks
LOW_CEILING = 0.3  # for each that any stair lacks
BOUNDS = (0.15, 0.3, 0.6, 1.2, 2.4, math.inf)  # on the cost: each is tried in turn, as a low one prunes most
WIDE_DOOR_M = 2.6  # two cells are a fine double door up to this


class SizedScheme(NamedTuple):
    """A plan, and the letters of its rooms that have a size to keep to."""

    scheme: Scheme
    stair: str | None  # the western one
    loggia: str | None


class Sizing(NamedTuple):
    """The widths of the columns from the west and the depths of the rows from the back, in cells."""

    columns: tuple[int, ...]
    rows: tuple[int, ...]
    error: float  # of the room that is farthest from a proportion


class _Demand(NamedTuple):
    """A rectangular room, by the indices of the bands that add up to each of its sides."""

    across: tuple[int, ...]
    along: tuple[int, ...]
    stair: bool


@cache
def error_of(width: int, depth: int) -> float:
    """How far a room is from the nearest proportion, as a share of that."""
    ratio = max(width, depth) / min(width, depth)
    return min(abs(ratio / proportion - 1) for proportion in PROPORTIONS)


@cache
def disproportion(width: int, depth: int) -> float:
    """Returns the cost of a room's shape: slight within the tolerance of a proportion, and great outside it."""
    error = error_of(width, depth)
    return INEXACT * error if error < TOLERANCE else OUT_OF_PROPORTION * (1 + 5 * error)


def least_size(columns: int) -> tuple[int, int]:
    return (columns - 1) * LEAST_BAND_CELLS + LEAST_CENTRE_CELLS, ROWS * LEAST_BAND_CELLS


def sized(
    programme: SizedScheme, within: tuple[int, int], grandeur: float, cell: float, rng: Random
) -> Sizing:
    """Returns the sizes of a plan's columns and rows, `within` a size that is at least `least_size`.

    `grandeur` scales the target sizes, as far as there is room.
    """
    # The bands are the centre column, the columns from there outward, and the rows.
    scheme, stair, _ = programme
    half = scheme.columns // 2
    shares = [(1 if band == 0 else 2, 0) for band in range(half + 1)] + [(0, 1)] * ROWS
    demands = [
        _demand(rects[0], half, room == stair)
        for room in scheme.axial + scheme.western
        if len(rects := scheme.rects(room)) == 1
    ]
    targets = [grandeur * target / cell for target in _targets(programme, demands, grandeur, rng)]
    for axis, bands in enumerate((range(half + 1), range(half + 1, len(targets)))):
        squeeze = min(1.0, within[axis] / sum(targets[band] * shares[band][axis] for band in bands))
        targets[bands.start : bands.stop] = [squeeze * targets[band] for band in bands]
    most = round(MOST_BAND_CELLS * max(1.0, grandeur))
    choices = [_choices(band, target, most, cell, rng) for band, target in enumerate(targets)]
    slopes = min(HIGHEST_CEILING_M / cell, (targets[0] + targets[half]) / 2)
    bands_found = _search(choices, shares, within, demands, slopes, _has_arms(scheme))

    sides = bands_found[1 : half + 1]
    error = max((error_of(*_sides(demand, bands_found)) for demand in demands), default=0.0)
    return Sizing((*sides[::-1], bands_found[0], *sides), tuple(bands_found[half + 1 :]), error)


def _demand(rect: Rect, half: int, stair: bool) -> _Demand:
    across = tuple(abs(x - half) for x in range(rect.x, rect.east))
    return _Demand(across, tuple(half + 1 + y for y in range(rect.y, rect.south)), stair)


def _sides(demand: _Demand, bands: Sequence[int]) -> tuple[int, int]:
    band = bands.__getitem__
    return sum(map(band, demand.across)), sum(map(band, demand.along))


def _has_arms(scheme: Scheme) -> bool:
    back, middle, front = (row.count(scheme.axial[0]) for row in scheme.rows)
    return len(scheme.axial) == 1 and back == front != middle


def _targets(programme: SizedScheme, demands: list[_Demand], grandeur: float, rng: Random) -> list[float]:
    scheme, stair, loggia = programme
    half = scheme.columns // 2
    spreads = scheme.rows[1][half] == scheme.rows[1][half - 1]
    centre = LOGGIA_M if loggia and scheme.count(loggia) == 1 else CROSSING_M if spreads else CENTRE_M
    ranges = [centre, *[INNER_M] * (half - 1), OUTER_M, ROW_M, ROW_M, FRONT_ROW_M]
    targets = [rng.uniform(*span) for span in ranges]
    for demand in demands:
        for bands in (demand.across, demand.along):
            # The outer column sets the width of the best rooms, so a stair does not narrow it.
            if demand.stair and len(bands) == 1 and bands != (half,):
                targets[bands[0]] = rng.uniform(*STAIR_M) / grandeur
    if centre is CROSSING_M and not (stair and stair in scheme.rows[1]):
        targets[-2] = targets[0]  # so that its arms are of one breadth
    if _has_arms(scheme):
        targets[-1] = targets[-ROWS] = (targets[-1] + targets[-ROWS]) / 2
    return targets


def _choices(band: int, target: float, most: int, cell: float, rng: Random) -> list[tuple[float, int]]:
    """Returns each size that a band may have, as (cost, size), the cheapest first."""
    parity = 0 if 2 * cell <= WIDE_DOOR_M else 1

    def cost(size: int) -> float:
        door = SMALL_AXIAL_DOOR * (band == 0 and size % 2 != parity)
        return math.log(size / target) ** 2 + door + NOISE * rng.random()

    sizes = range(LEAST_BAND_CELLS if band else LEAST_CENTRE_CELLS, most + 1)
    costs = sorted((cost(size), size) for size in sizes)
    return [(each - costs[0][0], size) for each, size in costs]  # from 0, which tightens the search's bound


def _search(
    choices: list[list[tuple[float, int]]],
    shares: list[tuple[int, int]],
    within: tuple[int, int],
    demands: list[_Demand],
    slopes: float,
    arms: bool,
) -> list[int]:
    """The cheapest size of each band. A room is priced as soon as all its bands have sizes."""
    cheapest = [sizes[0][1] for sizes in choices]

    def priority(demand: _Demand) -> tuple[float, int]:
        """Returns a sort key that puts first a room that is too long, as its cost then bounds the rest."""
        narrow, long = sorted(_sides(demand, cheapest))
        return -max(long / narrow, PROPORTIONS[-1]), len({*demand.across, *demand.along})

    order = [band for demand in sorted(demands, key=priority) for band in demand.across + demand.along]
    order = list(dict.fromkeys([*order, *range(len(choices))]))
    due: list[list[_Demand]] = [[] for _ in order]
    for demand in demands:
        due[max(map(order.index, demand.across + demand.along))].append(demand)
    least = [min(size for _, size in sizes) for sizes in choices]
    bands, best, lowest = list(least), list(least), math.inf

    def descend(step: int, cost: float, spare_x: int, spare_y: int) -> None:
        nonlocal best, lowest
        if step == len(order):
            if (cost := cost + UNEVEN_ARMS * (arms and bands[-1] != bands[-ROWS])) < lowest:
                best, lowest = list(bands), cost
            return
        band = order[step]
        share_x, share_y = shares[band]
        for price, size in choices[band]:
            total, extra = cost + price, size - least[band]
            if total >= lowest:
                break
            if extra * share_x <= spare_x and extra * share_y <= spare_y:
                bands[band] = size
                for demand in due[step]:
                    sides = _sides(demand, bands)
                    total += disproportion(*sides) + (_stair_cost(*sides, slopes) if demand.stair else 0.0)
                if total < lowest:
                    descend(step + 1, total, spare_x - extra * share_x, spare_y - extra * share_y)

    used = [sum(size * share[axis] for size, share in zip(least, shares, strict=True)) for axis in (0, 1)]
    for bound in BOUNDS:
        lowest = bound
        descend(0, 0.0, within[0] - used[0], within[1] - used[1])
        if lowest < bound:
            break
    return best


def _stair_cost(width: int, depth: int, slopes: float) -> float:
    """The cost of a room for a stair that needs so many sloping cells at its steepest."""
    held = most_slopes(width, depth)
    return LOW_CEILING * max(0.0, slopes - held) + STEEP_STAIR * max(0.0, slopes / EASY_SLOPE - held)
