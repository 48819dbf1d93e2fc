"""A grid of cells, restated as the walls that meet at each grid point. This is all that the cover's kernels see.

A wall lies between two cells that differ, and the cells outside the grid are empty. So one sweep serves a plain
map and a map of any number of kinds alike.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# The bits of a grid point: a wall leaves it in that direction, or the cell on that side of it is to be covered.
NORTH, SOUTH, WEST, EAST, SOUTH_EAST, NORTH_WEST = 1, 2, 4, 8, 16, 32
WALLS = NORTH | SOUTH | WEST | EAST

Walls = NDArray[np.uint8]

BAND_CELLS = 2**17  # worked at once, so that the intermediate arrays stay in the processor's cache


def walls_of(cells: NDArray[Any]) -> Walls:
    """The bits of every grid point, as `walls[y, x]`: one row and one column more than the cells."""
    height, width = cells.shape
    padded = np.zeros((height + 2, width + 2), cells.dtype)
    padded[1:-1, 1:-1] = cells
    walls = np.empty((height + 1, width + 1), np.uint8)
    rows = BAND_CELLS // (width + 1) + 1
    for top in range(0, height + 1, rows):
        band, points = padded[top : top + rows + 1], walls[top : top + rows]
        upright = band[:, :-1] != band[:, 1:]
        level = band[:-1] != band[1:]
        filled = band.astype(bool, copy=False)
        points[:] = filled[:-1, :-1].view(np.uint8)
        for bit in filled[1:, 1:], level[:, 1:], level[:, :-1], upright[1:], upright[:-1]:
            points += points  # numpy adds bytes faster than it shifts them
            points += bit.view(np.uint8)
    return walls
