"""The scanner: a greedy cover, tried on each of the eight flips and turns of a map.

It takes the first cell that is still uncovered, runs along the row until blocked, and extends that row downward
until blocked. It is what most games do, in one position, and it may miss the optimum in all eight.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.kernels.scanning import scan
from housewright.rectangles.walls import walls_of

# How each position is reached: by swapping x and y or not, then by a step along x and along y. Turns are clockwise.
POSITIONS = {
    "as given": (False, 1, 1),
    "flipped left to right": (False, -1, 1),
    "flipped top to bottom": (False, 1, -1),
    "turned 180": (False, -1, -1),
    "transposed": (True, 1, 1),
    "turned 90": (True, -1, 1),
    "turned 270": (True, 1, -1),
    "transposed and turned 180": (True, -1, -1),
}


def scanned(cells: NDArray[Any]) -> tuple[NDArray[np.intc], dict[str, int]]:
    """The rectangles of the first position that needs the fewest, and the count of every position."""
    counts: dict[str, int] = {}
    for name, position in POSITIONS.items():
        rects = _scanned_in(cells, *position)
        if not counts or len(rects) < min(counts.values()):
            best = rects
        counts[name] = len(rects)
    return best[np.lexsort((best[:, 0], best[:, 1]))], counts


def _scanned_in(cells: NDArray[Any], swapped: bool, x_step: int, y_step: int) -> NDArray[np.intc]:
    board = (cells.T if swapped else cells)[::y_step, ::x_step]
    rects = np.empty((np.count_nonzero(cells), 4), np.intc)
    walls = walls_of(board)
    rects = rects[: scan(walls.data, walls.shape[1], rects.data)]
    for axis, step in enumerate((x_step, y_step)):
        if step < 0:
            rects[:, axis] = board.shape[1 - axis] - rects[:, axis] - rects[:, axis + 2]
    return rects[:, [1, 0, 3, 2]] if swapped else rects
