"""The shapes of stair from which a layout reserves its stairwell, before it cuts rooms."""

import math
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from housewright.model.geometry import Cell, Rect
from housewright.model.mirrors import Mirror
from housewright.model.outline import rects_of
from housewright.model.stair import Stair, StairForm
from housewright.solids.stairs.spirals import FIRST_RISER, STEEPEST, spiral_along, spiral_path

EASY_SLOPE = math.tan(math.radians(38))  # a stair may be as steep as 45°, but this is what a builder aims for
LEAST_SPIRAL_WIDTH_M = 0.83  # clear of the newel. Recast, with voxels of 5 cm, finds no way up a narrower one

StairShape = Literal["straight", "quarter-turn", "dog-leg", "spiral", "ladder"]


class Stairwell(NamedTuple):
    """A flight, and the floor that joins its head to its foot so that the next flight can stand over it."""

    shape: StairShape
    rect: Rect
    path: tuple[Cell, ...]  # the floor at the foot, the flight, the floor at the head
    steep: bool

    @property
    def flight(self) -> tuple[Cell, ...]:
        """The cells that the stair takes, from its first tread on. Those of a spiral's square off its path are last."""
        walked = self.path[1:-1]
        if self.shape != "spiral":
            return walked
        return walked + tuple(cell for cell in Rect.around(walked).cells() if cell not in walked)

    @property
    def form(self) -> StairForm:
        return self.shape if self.shape == "spiral" or self.shape == "ladder" else "flight"

    def floor(self) -> list[Cell]:
        flight = set(self.flight)
        return [cell for cell in self.rect.cells() if cell not in flight]

    def at(self, x: int, y: int) -> "Stairwell":
        """The same, with its north-west corner moved to a cell."""
        dx, dy = x - self.rect.x, y - self.rect.y
        path = tuple((column + dx, row + dy) for column, row in self.path)
        return Stairwell(self.shape, self.rect.moved(dx, dy), path, self.steep)

    def reflected(self, mirror: Mirror) -> "Stairwell":
        return self._replace(rect=mirror.rect(self.rect), path=tuple(map(mirror.cell, self.path)))

    def stair(self, level: int) -> Stair:
        """Its flight from a storey to the next one up."""
        return Stair((level, level + 1), rects_of(self.flight), self.path, self.form)


@cache
def stairwells(rise: float, cell: float) -> tuple[Stairwell, ...]:
    """Every shape that climbs a rise, in each of its turns and mirror images, with its corner at (0, 0)."""
    fewest = math.ceil(rise / cell - 1e-9)
    easy = math.ceil(rise / cell / EASY_SLOPE)
    shapes = []
    for slopes in sorted({fewest, easy}):
        path = _column(0, slopes + 1, 0)
        shapes.append(Stairwell("straight", Rect(0, 0, 2, slopes + 2), path, slopes < easy))
        if first := slopes // 2:
            second = slopes - first
            path = _column(0, first + 1, 0) + tuple((x, 0) for x in range(1, second + 2))
            shapes.append(Stairwell("quarter-turn", Rect(0, 0, second + 2, first + 2), path, slopes < easy))
        each = math.ceil(slopes / 2)
        path = _column(0, each + 1, 0) + _column(1, each + 1, 0)[::-1]
        shapes.append(Stairwell("dog-leg", Rect(0, 0, 2, each + 2), path, 2 * each < easy))
    return tuple(dict.fromkeys(turned for shape in shapes for turned in _orientations(shape)))


@cache
def spirals(rise: float, cell: float) -> tuple[Stairwell, ...]:
    """The smallest spiral that climbs a rise, in each of its turns and mirror images, or none if none does."""
    for across in FIRST_RISER:
        path = spiral_path(across)
        spiral = spiral_along(path, rise, cell)
        if spiral.clear - spiral.newel >= LEAST_SPIRAL_WIDTH_M and spiral.slope <= STEEPEST:
            return tuple(_orientations(Stairwell("spiral", Rect(0, 0, across + 1, across), path, False)))
    return ()


@cache
def ladders() -> tuple[Stairwell, ...]:
    """Every ladder, with its corner at (0, 0). Those that one leaves sideways or backward count as `steep`."""
    shapes = (
        Stairwell("ladder", Rect(0, 0, 1, 3), ((0, 2), (0, 1), (0, 0)), False),
        Stairwell("ladder", Rect(0, 0, 2, 2), ((0, 1), (0, 0), (1, 0)), True),
        Stairwell("ladder", Rect(0, 0, 1, 2), ((0, 1), (0, 0), (0, 1)), True),
    )
    return tuple(dict.fromkeys(turned for shape in shapes for turned in _orientations(shape)))


def smallest_stairwell(rise: float, cell: float) -> Stairwell:
    return min(stairwells(rise, cell), key=lambda well: (well.rect.area, well.rect.w))


def _column(x: int, south: int, north: int) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(south, north - 1, -1))


def _orientations(well: Stairwell) -> list[Stairwell]:
    _, _, w, h = well.rect
    turned = []
    for mirror_x, mirror_y in product((False, True), repeat=2):
        path = tuple((w - 1 - x if mirror_x else x, h - 1 - y if mirror_y else y) for x, y in well.path)
        turned.append(well._replace(path=path))
        turned.append(well._replace(rect=well.rect.transposed(), path=tuple((y, x) for x, y in path)))
    return turned
