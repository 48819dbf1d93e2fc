"""Grids whose rows and columns have any widths.

Walls with thickness, and obstacles grown by an agent's radius, have edges that are off the cell grid. Their
distinct coordinates make a grid of their own, and whatever works on cells works on that.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housewright.errors import HousewrightError
from housewright.rectangles.cover import MAX_CELLS, MAX_SIDE, cover

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

DECIMALS = 9  # coordinates that agree to so many places are one line, so that 0.1 + 0.2 meets 0.3


class UnevenGrid(NamedTuple):
    """`cells[row, column]` lies between `xs[column]` and the next, and `ys[row]` and the next."""

    cells: Flags
    xs: Floats
    ys: Floats

    @staticmethod
    def ruled(*lots: ArrayLike) -> "UnevenGrid":
        """An all-false grid with a line through each point, or along each side of each box (x0, y0, x1, y1)."""
        points = np.concatenate([_rounded(lot).reshape(-1, 2) for lot in lots])
        xs, ys = (np.unique(places) if len(places) else np.zeros(1) for places in points.T)
        return UnevenGrid(np.zeros((len(ys) - 1, len(xs) - 1), bool), xs, ys)

    def painted(self, boxes: ArrayLike, value: bool = True) -> "UnevenGrid":
        """A copy of the grid with the cells of some boxes set to a value. The boxes' sides must be on its lines."""
        cells = self.cells.copy()
        for west, north, east, south in self._numbered(boxes).tolist():
            cells[north:south, west:east] = value
        return self._replace(cells=cells)

    def enclosed(self, edges: ArrayLike) -> "UnevenGrid":
        """A copy of the grid that is true within an outline, given as edges along its lines, by the even-odd rule."""
        x0, y0, x1, y1 = self._numbered(edges).T
        flips = np.zeros((len(self.ys), len(self.xs)), bool)
        for y in (y0, y1):
            np.logical_xor.at(flips, (y[x0 == x1], x0[x0 == x1]), True)
        return self._replace(cells=np.logical_xor.accumulate(np.logical_xor.accumulate(flips), 1)[:-1, :-1])

    def transposed(self) -> "UnevenGrid":
        return UnevenGrid(self.cells.T, self.ys, self.xs)

    def boxes(self) -> Floats:
        """The fewest boxes that cover the true cells, with few seams, even along the grid's own edge."""
        return placed(cover(np.pad(self.cells, 1)).rects - (1, 1, 0, 0), self.xs, self.ys)

    def _numbered(self, boxes: ArrayLike) -> NDArray[np.intp]:
        sides = _rounded(boxes).reshape(-1, 4).T
        return np.column_stack([*map(np.searchsorted, (self.xs, self.ys) * 2, sides)])


def placed(rects: NDArray[np.integer], xs: Floats, ys: Floats) -> Floats:
    """Rectangles of cells (x, y, width, height) as boxes (x0, y0, x1, y1) on a grid with these lines."""
    x, y, width, height = rects.T
    return np.column_stack([xs[x], ys[y], xs[x + width], ys[y + height]])


def shrunk(grid: UnevenGrid, radius: float, slack: float) -> tuple[UnevenGrid, Floats, Floats]:
    """The grid of where a square's centre can be while the square stays on the true cells, and its exact xs and ys.

    The grid is for a half-side of `radius - slack`, so that a passage exactly as wide as the square keeps a
    cell. The second xs and ys are where its lines would be with no slack.
    """
    grid, ys = _shrunk_rows(grid, radius, slack)
    grid, xs = _shrunk_rows(grid.transposed(), radius, slack)
    return grid.transposed(), xs, ys


def _shrunk_rows(grid: UnevenGrid, radius: float, slack: float) -> tuple[UnevenGrid, Floats]:
    """The grid shrunk along y alone, and its exact ys. Doing this along both axes shrinks it for a square."""
    cells, xs, ys = grid
    edged = np.pad(cells, ((1, 1), (0, 0)))
    # The grid's own edges are always lines, so that there is a row even where nothing is free.
    opens, closes = (edged[2:] & ~cells).any(axis=1), (edged[:-2] & ~cells).any(axis=1)
    opens, closes = np.append(True, opens), np.append(closes, True)
    sources = np.concatenate([ys[opens], ys[closes]])
    signs = np.repeat([1.0, -1.0], [opens.sum(), closes.sum()])
    lines, kept = np.unique(_rounded(sources + signs * (radius - slack)), return_index=True)
    if len(lines) == 1:
        lines, kept = np.append(lines, lines + slack), kept.repeat(2)
    if (len(lines) - 1) * cells.shape[1] > MAX_CELLS:
        raise HousewrightError(
            f"Grown by the agent's radius, the obstacles' edges make a grid past {MAX_SIDE}×{MAX_SIDE} cells. "
            f"Use no radius, or a map of up to {MAX_SIDE // 2}×{MAX_SIDE // 2}."
        )

    middles = (lines[:-1] + lines[1:]) / 2
    blocked_before = np.zeros((len(edged) + 1, edged.shape[1]), np.min_scalar_type(len(edged)))
    np.cumsum(~edged, axis=0, out=blocked_before[1:], dtype=blocked_before.dtype)
    first, last = (ys.searchsorted(middles + way * (radius - slack)) for way in (-1, 1))
    free = blocked_before[first] == blocked_before[last + 1]
    return UnevenGrid(free, xs, lines), _rounded(sources + signs * radius)[kept]


def _rounded(places: ArrayLike) -> Floats:
    rounded: Floats = np.asarray(places, float).round(DECIMALS) + 0.0  # the sum turns -0.0 into 0.0
    return rounded
