"""The stairs that come up from a cellar out of doors, each in a trench that belongs to the room at its foot."""

import math
from collections.abc import Iterator, Set
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import without_cells
from housewright.editing.stairs.floors import stair_faults, with_stair
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, neighbours
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import Stair
from housewright.stages.features.cellars.ways import outside_stairs, with_trench


def is_in_trench(building: Building, stair: Stair) -> bool:
    """Whether a stair leads up to a hatch, with earth on both sides of it."""
    beside = {near for cell in stair.cells() for near in neighbours(cell)}.difference(stair.path)
    is_sunk = stair.hatch and stair.levels[1] == GROUND_LEVEL
    return is_sunk and building.under(GROUND_LEVEL).room_at.keys().isdisjoint(beside)


def without_stair(building: Building, stair: Stair) -> Building:
    """The building without a stair. Its trench, if it has one, is filled in."""
    if is_in_trench(building, stair):
        building = building.with_storeys(without_cells(building.under(GROUND_LEVEL), set(stair.cells())))
    return replace(building, stairs=tuple(each for each in building.stairs if each is not stair))


def outside_places(
    building: Building, cells: Set[Cell], near: Cell | None, rng: Random, may_shift: bool = False
) -> Iterator[Stair]:
    """Yields the flights that could lead from some cells of the first cellar out to a hatch, the best first.

    Those north or west of the grid come last, and only if all the building `may_shift` to make room.
    """
    unbounded = replace(building, brief=replace(building.brief, size=None))
    dug, old = building.under(GROUND_LEVEL).room_at.keys(), stair_faults(building)
    stairs = [stair for stair in outside_stairs(unbounded, cells, rng) if dug.isdisjoint(stair.cells())]
    for stair in sorted(stairs, key=lambda s: (min(s.head) < 0, math.dist(s.foot, near or s.foot))):
        is_allowed = may_shift or min(stair.head) >= 0
        if is_allowed and not stair_faults(with_outside_stair(building, stair)) - old:
            yield stair


def with_outside_stair(building: Building, stair: Stair, index: int | None = None) -> Building:
    """The building with a stair in a new trench, on a grid that reaches east and south to hold it."""
    grid = Rect.enclosing([Rect(0, 0, *building.size), Rect.around(stair.path)])
    return with_stair(replace(with_trench(building, stair), size=(grid.east, grid.south)), stair, index)
