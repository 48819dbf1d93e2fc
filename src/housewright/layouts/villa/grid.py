"""Sets out the regular grid of bays on the ground that there is, and picks an outline on it."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.layouts.ranking import good_first
from housewright.layouts.villa.massing import Massing, axes, dealt, mass
from housewright.model.brief import Brief
from housewright.model.geometry import Rect, Side
from housewright.model.openings import double_door_cells
from housewright.solids.stairs.stairwells import stairwells

BAY_M = (5.0, 5.9)  # the grid's pitch, least and most
FITTED_BAY_M = (4.5, 6.2)  # and what is aimed at, where it must fill a given size
LEAST_BAY_M = 4.0
LEAST_BAY_CELLS = 3
LARGEST_HOUSE_M = (120, 90)  # on more ground than this, the rest is park
FORECOURT_M = (1.0, 2.0, 4.0)  # what is kept clear before the front, for a frontispiece and a porch

MANOR_BAYS = (12, 17)  # on the ground storey, when no size is given
BREADTH = (1.0, 2.05)  # of its grid: columns² ÷ bays
SPREAD = (0.8, 1.5)  # and columns × rows ÷ bays
MOST_BAYS = 150  # however many rooms are listed
QUADRANGLE = 0.08  # the chance that such a house is sure to have a court
MOST_DARK = 0.3  # the share of bays with no outer wall
GRIDS = 25  # drawn at most, to find an outline that will do
OUTLINES = 12  # on each


class Grid(NamedTuple):
    """The lines between the bays, in cells."""

    xs: list[int]
    ys: list[int]
    size: tuple[int, int]  # with the margins before and behind


def least_room(brief: Brief) -> int:
    """The side, in cells, of the least bay that makes a room."""
    return max(LEAST_BAY_CELLS, round(LEAST_BAY_M / brief.cell))


def least_bay(brief: Brief) -> int:
    """Returns the least side of a bay in cells, which is enough for a room and for any stair."""
    least = least_room(brief)
    if brief.storey_count == 1:
        return least
    return max(least, min(max(well.rect[2:]) for well in stairwells(brief.height, brief.cell)))


def least_size(brief: Brief) -> tuple[int, int]:
    """Returns the least size of a villa in cells: a hall between two rooms, and a row of rooms behind it.

    Two axes need three rows.
    """
    bay = least_bay(brief)
    across, along = axes(brief)
    width, depth = 3 * bay, (3 if along else 2) * bay
    return width + _odd_cell(width, across, brief), depth + _odd_cell(depth, along, brief)


def set_out(
    brief: Brief, ground: Rect | None, needed: float, growth: float, rng: Random
) -> tuple[Grid, Massing]:
    """Returns a grid and an outline on it: the first that has no fault, or else the best.

    With no ground given, the house has the bays of a manor or those `needed`, times some growth.
    """
    growth *= max(1.0, min(needed, MOST_BAYS) / MANOR_BAYS[0])
    least, most = (round(bays * growth) for bays in MANOR_BAYS)
    courts = sum(entry.required for entry in brief.rooms if not entry.roofed)
    courtless = any(not entry.roofed and not entry.count for entry in brief.rooms)
    if not (ground or courtless):
        courts = max(courts, rng.random() < QUADRANGLE)

    def outlines() -> Iterator[tuple[Grid, Massing]]:
        for _ in range(GRIDS):
            grid = _grid_on(ground, brief, rng) if ground else _free_grid(most, brief, rng)
            massings = (mass((len(grid.xs) - 1, len(grid.ys) - 1), brief, rng) for _ in range(OUTLINES))
            yield from ((grid, massing) for massing in massings if massing)

    def cost(massing: Massing) -> float:
        bays = len(massing.storeys[0])
        faults = max(0.0, 1 - len(massing.lit) / bays - MOST_DARK)
        faults += max(0, courts - len(massing.courts)) + courtless * len(massing.courts)
        return faults + (0 if ground else max(0, least - bays, bays - most) / most)

    if best := next(good_first(outlines(), lambda outline: cost(outline[1])), None):
        return best
    raise DoesNotFit("No outline of good proportions was found for the villa. Try another size or seed.")


def _grid_on(ground: Rect, brief: Brief, rng: Random) -> Grid:
    """The grid that fills some ground."""
    across, along = axes(brief)
    width, depth = (
        min(has, round(most / brief.cell)) for has, most in zip(ground[2:], LARGEST_HOUSE_M, strict=True)
    )
    width, depth = width - _odd_cell(width, across, brief), depth - _odd_cell(depth, along, brief)
    front, back = _margins(brief, rng)
    if depth - front - back < least_size(brief)[1] + 2:
        front = back = 0
    columns = _bays_in(width, 3, across, brief, rng)
    rows = _bays_in(depth - front - back, 2 + along, along, brief, rng)
    ys = [back + line for line in dealt(depth - front - back, rows)]
    return Grid(dealt(width, columns), ys, (width, depth))


def _free_grid(bays: int, brief: Brief, rng: Random) -> Grid:
    """Returns a grid that is broader than it is deep, with room for about so many bays and the courts between them."""
    across, along = axes(brief)
    columns = max(5, round(math.sqrt(bays * rng.uniform(*BREADTH))) // 2 * 2 + 1)
    rows = max(2, min(columns, round(bays * rng.uniform(*SPREAD) / columns))) | along
    width, depth = (
        max(count * least_bay(brief), round(count * rng.uniform(*BAY_M) / brief.cell))
        for count in (columns, rows)
    )
    width, depth = width + width % 2, depth + depth % 2 * along
    width, depth = width + _odd_cell(width, across, brief), depth + _odd_cell(depth, along, brief)
    front, back = _margins(brief, rng)
    return Grid(
        dealt(width, columns), [back + line for line in dealt(depth, rows)], (width, back + depth + front)
    )


def _odd_cell(length: int, symmetric: bool, brief: Brief) -> bool:
    """Whether a length must change by one cell, lest the doors on its axis be too wide."""
    return symmetric and length % 2 == 0 and double_door_cells(brief.cell) == 1


def _margins(brief: Brief, rng: Random) -> tuple[int, int]:
    front, back = (max(1, round(depth / brief.cell)) for depth in (rng.choice(FORECOURT_M), FORECOURT_M[0]))
    built_against = Side.NORTH in brief.blind
    if brief.symmetry == "both":
        return (0, 0) if built_against else (front, front)
    return front, 0 if built_against else back


def _bays_in(length: int, fewest: int, odd: bool, brief: Brief, rng: Random) -> int:
    counts = range(fewest, length // least_bay(brief) + 1, 2 if odd else 1)
    pitch = rng.uniform(*FITTED_BAY_M) / brief.cell
    return min(counts, key=lambda count: abs(math.log(length / count / pitch)))
