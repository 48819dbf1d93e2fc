"""Recuts a cover so that it has few seams.

A seam is where two rectangles meet along an open face: a straight stretch of the outline with uncovered cells
beyond it. A body that slides along the face can catch there. The map's own edge is no such face.
"""

import numpy as np

from housewright.rectangles.kernels.recutting import Recutter
from housewright.rectangles.optimal import Ints
from housewright.rectangles.walls import Walls

# The effort of the search. A sweep tries each pair of neighbours once, and a round of sweeps starts from disorder.
VISITS = 10_000  # to rectangles, over all the sweeps, unless the least sweeps take more
LEAST_SWEEPS = 2
ROUND_SWEEPS = 16


def recut(
    walls: Walls, rects: Ints, cap: tuple[int, int], fewest: int, least_sweeps: int = LEAST_SWEEPS
) -> tuple[Ints, int]:
    """The best cover that a short search finds from this one, in reading order, and its number of seams.

    Fewer rectangles are better, and then fewer seams. None grows past the width and height of `cap`. The search
    ends early at a cover of `fewest` rectangles with no seam.
    """
    boxes = rects.astype(np.intc, order="C")
    for axis in range(2):  # numpy is slow along short rows
        boxes[:, axis + 2] += boxes[:, axis]
    best = boxes.copy()
    search = Recutter(boxes.data, walls.data, walls.shape[1], *cap)
    score = search.count, search.seams
    sweeps = max(least_sweeps, min(VISITS // max(len(rects), 1), ROUND_SWEEPS * len(rects)))
    for _ in range(max(1, sweeps // ROUND_SWEEPS)):
        if score == (fewest, 0):
            break
        search.anneal(min(sweeps, ROUND_SWEEPS))
        if (search.count, search.seams) < score:
            best[:], score = boxes, (search.count, search.seams)
    for axis in range(2):
        best[:, axis + 2] -= best[:, axis]
    return in_reading_order(best.compress(best[:, 2] > 0, axis=0)), score[1]


def in_reading_order(rects: Ints) -> Ints:
    corners = rects[:, 1].astype(np.int64) << 32 | rects[:, 0]
    return rects.take(corners.argsort(kind="stable"), axis=0)  # which is quick on what is nearly in order
