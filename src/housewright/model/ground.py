"""The uneven ground under a building, and the undercroft that makes a level base on it."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Cell, Rect
from housewright.model.limits import MAX_SIDE_CELLS, Altitude

STEEPEST = 1.0  # rise ÷ run, of ground that one can walk on

Offset = Annotated[int, Meta(ge=-2 * MAX_SIDE_CELLS, le=MAX_SIDE_CELLS)]
Rows = Sequence[Sequence[float]]


class Ground(Struct, frozen=True, forbid_unknown_fields=True):
    """Heights in metres at each grid point from `origin`, in rows from north to south."""

    origin: tuple[Offset, Offset]
    heights: tuple[tuple[Altitude, ...], ...]
    datum: Altitude = 0.0  # the heightmap's own height for what is 0 here

    @property
    def rect(self) -> Rect:
        """The rect of cells whose ground is known."""
        return Rect(*self.origin, len(self.heights[0]) - 1, len(self.heights) - 1)

    def at(self, x: float, y: float) -> float:
        """The height at a point, in cells. It is bilinear in each cell, and level beyond the last."""
        return interpolated(self.heights, x - self.origin[0], y - self.origin[1])

    def within(self, x0: float, y0: float, x1: float, y1: float) -> list[float]:
        """Heights sampled in a box, which is given in cells. They include its lowest and its highest."""
        xs = (x0, *range(math.floor(x0) + 1, math.ceil(x1)), x1)
        ys = (y0, *range(math.floor(y0) + 1, math.ceil(y1)), y1)
        return [self.at(x, y) for y in ys for x in xs]

    def under(self, rects: Iterable[Rect], margin: float = 0) -> list[float]:
        """The heights at all corners of some cells, and out to a margin in cells."""
        boxes = ((x - margin, y - margin, x + w + margin, y + h + margin) for x, y, w, h in rects)
        return [height for box in boxes for height in self.within(*box)]

    def is_cliff(self, cell: Cell, cell_m: float) -> bool:
        """Whether a cell of some size is too steep to walk on."""
        x, y, rows = cell[0] - self.origin[0], cell[1] - self.origin[1], self.heights
        if 0 <= x < len(rows[0]) - 1 and 0 <= y < len(rows) - 1:
            (nw, ne), (sw, se) = rows[y][x : x + 2], rows[y + 1][x : x + 2]
        else:
            nw, ne, sw, se = (interpolated(rows, x + dx, y + dy) for dy in (0, 1) for dx in (0, 1))
        return math.hypot(ne - nw + se - sw, sw - nw + se - ne) / 2 > STEEPEST * cell_m


class Undercroft(Struct, frozen=True, forbid_unknown_fields=True):
    """A base on the building's footprint, whose top is level with the highest ground under it."""

    rects: tuple[Rect, ...]
    top: Altitude
    bottom: Altitude


def interpolated(rows: Rows, x: float, y: float) -> float:
    """The bilinear value at a point of a grid of at least two by two samples. Past the edge, the edge's goes on."""
    width, depth = len(rows[0]) - 1, len(rows) - 1
    # Conditionals are quicker than min and max, and a town on hills spends much of its time here.
    column = 0 if x < 0 else int(x) if x < width else width - 1
    row = 0 if y < 0 else int(y) if y < depth else depth - 1
    east = 0 if x < 0 else x - column if x < width else 1
    south = 0 if y < 0 else y - row if y < depth else 1
    north_row, south_row = rows[row], rows[row + 1]
    near = float(north_row[column]) * (1 - east) + float(north_row[column + 1]) * east
    far = float(south_row[column]) * (1 - east) + float(south_row[column + 1]) * east
    return near * (1 - south) + far * south
