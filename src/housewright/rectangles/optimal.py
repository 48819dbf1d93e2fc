"""The fewest rectangles that partition a map, with the proof that no fewer will do.

Every concave corner needs a cut. A chord, from one such corner straight to another, serves two with one cut, so
the best partition uses as many chords as can be drawn without meeting. Only a chord across and a chord down can
meet, which makes a bipartite graph, and by König's theorem its largest independent set comes from a maximum
matching. docs/cover-method.md has the argument.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.rectangles.kernels.chords import find_chords, find_meetings
from housewright.rectangles.kernels.cutting import cut_across, draw_chords
from housewright.rectangles.kernels.matching import match
from housewright.rectangles.kernels.pieces import count_pieces
from housewright.rectangles.walls import WALLS, Walls, walls_of

Ints = NDArray[np.intc]


@dataclass(frozen=True, eq=False)
class Proof:
    """Why no partition has fewer rectangles than `lower_bound`. Counts are summed over all kinds of solid."""

    concave_corners: int
    independent_chords: int
    """The most chords of which no two meet."""
    components: int
    """Cells that touch only at a corner are not joined."""
    holes: int
    matching: Ints = field(repr=False)
    """(m, 2): the grid point x, y at which each matched pair of chords, one across and one down, meets."""

    @property
    def lower_bound(self) -> int:
        return self.concave_corners - self.independent_chords + self.components - self.holes


class Solution(NamedTuple):
    """What each step found. A chord across is y, x0, x1, and a chord down is x, y0, y1."""

    walls: Walls
    across: Ints
    down: Ints
    chosen_down: Ints
    rects: Ints  # a row of x, y, width and height for each, in reading order
    proof: Proof

    def chosen_across(self) -> Ints:
        """The chords across that meet no chosen chord down."""
        drawn = {(x, y) for x, y0, y1 in self.chosen_down.tolist() for y in range(y0, y1 + 1)}
        clear = [drawn.isdisjoint((x, y) for x in range(x0, x1 + 1)) for y, x0, x1 in self.across.tolist()]
        return self.across.compress(np.array(clear, bool), axis=0)


def solve(cells: NDArray[Any]) -> Solution:
    """Finds the fewest rectangles, and returns them with what each step found on the way."""
    walls = walls_of(cells)
    columns = walls.shape[1]
    # The kernels check no bounds, so their arrays are sized by the number of grid points on the outline. There are
    # never more chords, or more rectangles, than that.
    outline = int(np.count_nonzero(walls & WALLS))

    corners, across, down = _chords(walls, outline)
    matching, chosen = _independent(across, down, columns)
    components, holes = count_pieces(walls.data, columns, outline)
    proof = Proof(corners, len(across) + len(down) - len(matching), components, holes, matching)

    # The chosen horizontal chords need not be drawn, as the horizontal cuts from their corners follow them anyway.
    cut = walls.copy()
    draw_chords(cut.data, chosen.data)
    rects = np.empty((outline, 4), np.intc)
    return Solution(walls, across, down, chosen, rects[: cut_across(cut.data, columns, rects.data)], proof)


def _chords(walls: Walls, outline: int) -> tuple[int, Ints, Ints]:
    """The number of concave corners, the chords across as y, x0, x1, and the chords down as x, y0, y1."""
    across, down = np.empty((2, outline // 2, 3), np.intc)
    corners, acrosses, downs = find_chords(walls.data, walls.shape[1], across.data, down.data)
    return corners, across[:acrosses][::-1].copy(), down[:downs][::-1].copy()


def _independent(across: Ints, down: Ints, columns: int) -> tuple[Ints, Ints]:
    """The points where matched chords meet, and the chords down of a largest set in which none meet."""
    starts = np.empty(len(across) + 1, np.intc)
    met = np.empty((across[:, 2] - across[:, 1] + 1).sum(), np.intc)
    find_meetings(across.data, down.data, columns, starts.data, met.data)

    mates, distances = np.empty((2, len(down)), np.intc)
    # Ctrl-C and other threads get their turn only while Python runs, so a long matching calls this empty function.
    match(starts.data, met[: starts[-1]].data, mates.data, distances.data, lambda: None)
    matched = mates >= 0
    matching = np.column_stack((down[:, 0][matched], across[:, 0][mates[matched]]))
    # König: take the chords down that an alternating path joins to an unmatched one.
    return matching, down.compress(distances < len(down), axis=0)
