"""Winds a spiral that another program wrote in the way that spirals are built.

The file format lets a spiral's path go round its square in any way. The one that is built goes along three sides,
from a foot and to a head on the fourth, as only that has the length to climb a storey.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, neighbours
from housewright.model.stair import Stair

SQUARES = ((2, 2), (3, 3))  # the sizes of a spiral, in cells

Path = tuple[Cell, ...]


def with_spirals_wound(building: Building) -> Building:
    """The building with the nearest path that can be built for each spiral, and a note on each that has changed."""
    stairs = tuple(_wound(building, stair) if stair.form == "spiral" else stair for stair in building.stairs)
    return replace(building, stairs=stairs)


def _wound(building: Building, stair: Stair) -> Stair:
    """The spiral with a path that joins the same two rooms. One that is broken is left for the checks to report."""
    square = Rect.enclosing(stair.rects or [Rect(*stair.foot, 1, 1)])
    if square[2:] not in SQUARES or stair.path in (paths := list(_paths(square))):
        return stair
    inside = set(square.cells())
    is_unbroken = all(ahead in neighbours(cell) for cell, ahead in pairwise(stair.path))
    if not (
        is_unbroken and inside.issuperset(stair.path[1:-1]) and inside.isdisjoint((stair.foot, stair.head))
    ):
        return stair

    def rooms_at_ends(path: Path) -> list[str | None]:
        return [_room_at(building, *end) for end in zip(stair.levels, (path[0], path[-1]), strict=True)]

    def distance_moved(path: Path) -> float:
        return math.dist(path[0], stair.foot) + math.dist(path[-1], stair.head)

    joined = rooms_at_ends(stair.path)
    if not (paths := [path for path in paths if rooms_at_ends(path) == joined]):
        return stair
    path = min(paths, key=distance_moved)
    warn(
        f"The spiral at {square.x},{square.y} on storey {stair.levels[0]} is taken to go along three sides of its "
        f"square, by the path {[list(cell) for cell in path]}."
    )
    return replace(stair, path=path)


def _paths(square: Rect) -> Iterator[Path]:
    """Yields the eight paths that can be built in a square: either way round, from each side."""
    for side in Side:
        foot, *_, head = square.beyond(side).cells()
        inward, outward = [foot], [head]
        for _ in range(square.w):
            inward.append(side.opposite.of(inward[-1]))
            outward.append(side.opposite.of(outward[-1]))
        path = (*inward, *square.strip(side.opposite).cells()[1:-1], *reversed(outward))
        yield from (path, path[::-1])


def _room_at(building: Building, level: int, cell: Cell) -> str | None:
    """The id of a cell's room. No cells are listed, as the rects have not been checked yet."""
    rooms = (room for storey in building.storeys if storey.level == level for room in storey.rooms)
    return next(
        (room.id for room in rooms if any(rect.holds(Rect(*cell, 1, 1)) for rect in room.rects)), None
    )
