"""The fewest rectangles that partition a map, with the proof that no fewer will do."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.kernels.chords import find_chords, find_meetings
from housewright.rectangles.kernels.cutting import count_pieces, cut_across, draw_chords
from housewright.rectangles.kernels.matching import match
from housewright.rectangles.walls import WALLS, walls_of


@dataclass(frozen=True, eq=False)
class Proof:
    """Why no partition of the map has fewer rectangles than `lower_bound`."""

    concave_corners: int
    independent_chords: int
    components: int
    holes: int
    matching: NDArray[np.intc]
    """(m, 2): the grid point x, y at which each matched pair of chords, one across and one down, meets."""

    @property
    def lower_bound(self) -> int:
        return self.concave_corners - self.independent_chords + self.components - self.holes


def fewest(cells: NDArray[Any]) -> tuple[NDArray[np.intc], Proof]:
    """The rectangles, in reading order, and their proof."""
    walls = walls_of(cells)
    most = int(np.count_nonzero(walls & WALLS))
    across, down = np.empty((2, most, 3), np.intc)
    corners, a, d = find_chords(walls.data, across.data, down.data, np.zeros(walls.shape[1], np.intc).data)
    across, down = across[:a][::-1].copy(), down[:d][::-1].copy()
    starts = np.empty(a + 1, np.intc)
    met = np.empty((across[:, 2] - across[:, 1] + 1).sum(), np.intc)
    find_meetings(across.data, down.data, np.full(walls.shape[1], -1, np.intc).data, starts.data, met.data)
    met = met[: starts[-1]]
    back = np.repeat(np.arange(a, dtype=np.intc), np.diff(starts))[np.argsort(met, kind="stable")]
    back_starts = np.r_[0, np.bincount(met, minlength=d).cumsum()].astype(np.intc)
    left, right, distance = np.full(a, -1, np.intc), np.full(d, -1, np.intc), np.empty(d, np.intc)
    match(starts.data, met.data, back_starts.data, back.data, left.data, right.data, distance.data)
    matching = np.column_stack((down[right >= 0, 0], across[right[right >= 0], 0]))
    proof = Proof(corners, a + d - len(matching), *count_pieces(walls.data, most), matching)
    draw_chords(walls.data, down[distance < d].data)
    rects = np.empty((most, 4), np.intc)
    return rects[: cut_across(walls.data, rects.data)].copy(), proof
