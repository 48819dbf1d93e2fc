"""A second opinion on a cover and its proof. It shares no code with the solver, and searches for nothing.

A partition into rectangles has at least corners − independent chords + components − holes of them. Of two chords
that meet, only one can be independent, so any matching caps the independent chords at chords − pairs. A cover that
reaches the resulting bound is therefore the smallest, however the cover and the matching were found.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from housewright.rectangles.cover import Cover
    from housewright.rectangles.optimal import Proof

Array = NDArray[Any]


def verify(grid: ArrayLike, cover: "Cover") -> list[str]:
    """What is wrong with a cover of this grid, and with its proof if it has one. Empty when both are sound."""
    cells = np.asarray(grid) != 0 if cover.kinds is None else np.asarray(grid)
    faults = _cover_faults(cells, cover.rects, cover.kinds)
    if cover.proof is not None:
        faults += _proof_faults(cells, cover.proof, len(cover.rects))
    return faults


def _cover_faults(cells: Array, rects: Array, kinds: Array | None) -> list[str]:
    height, width = cells.shape
    x, y, w, h = rects.T
    astray = (x < 0) | (y < 0) | (w < 1) | (h < 1) | (w > width - x) | (h > height - y)
    if astray.any():
        return [f"The rectangle {rects[astray][0].tolist()} is empty or leaves the map."]
    if kinds is not None and len(kinds) != len(rects):
        return [f"There are {len(kinds)} kinds for {len(rects)} rectangles."]

    def painted(values: Array) -> Array:
        """Each cell's sum of the values of the rectangles over it."""
        sums = np.zeros((height + 1, width + 1), np.int32)
        for rows, columns, sign in (y, x, 1), (y, x + w, -1), (y + h, x, -1), (y + h, x + w, 1):
            np.add.at(sums, (rows, columns), sign * values)
        return sums.cumsum(0, out=sums).cumsum(1, out=sums)[:-1, :-1]

    layers = painted(np.ones(len(rects), np.int32))
    wrong = {
        "is covered more than once": layers > 1,
        "is not covered": (layers == 0) & (cells != 0),
        "is covered, and should not be": (layers > 0) & (cells == 0),
    }
    if kinds is not None and len(kinds):
        owners = painted(np.arange(len(rects), dtype=np.int32))
        wrong["is not of its rectangle's kind"] = (layers == 1) & (kinds.take(owners, mode="clip") != cells)
    firsts = {fault: divmod(int(where.argmax()), width) for fault, where in wrong.items() if where.any()}
    return [f"The cell at x={column}, y={row} {fault}." for fault, (row, column) in firsts.items()]


def _proof_faults(cells: Array, proof: "Proof", count: int) -> list[str]:
    # The four cells around each grid point, clockwise.
    padded = np.pad(cells, 1)
    around = [padded[:-1, :-1], padded[:-1, 1:], padded[1:, 1:], padded[1:, :-1]]
    concave, convex = np.zeros(around[0].shape, bool), 0
    for turn in range(4):
        cell, after, opposite, before = around[turn:] + around[:turn]
        concave |= (cell != 0) & (cell == after) & (cell == before) & (cell != opposite)
        convex += int(np.count_nonzero((cell != 0) & (cell != after) & (cell != before)))
    corners = int(np.count_nonzero(concave))

    x, y = proof.matching.T.astype(np.int64)
    across, paired_across = _chords_across(padded, concave, x, y)
    down, paired_down = _chords_across(padded.T, concave.T, y, x)
    if min(paired_across, paired_down) < len(x):
        return ["The matching has a point where no two chords meet, or uses a chord twice."]

    independent = across + down - len(x)
    pieces = (convex - corners) // 4  # an outline makes four more turns one way than the other
    claims = {
        "concave corners": (proof.concave_corners, corners),
        "independent chords": (proof.independent_chords, independent),
        "components less holes": (proof.components - proof.holes, pieces),
    }
    faults = [
        f"The proof has {said} {what}, not {found}."
        for what, (said, found) in claims.items()
        if said != found
    ]
    if count != (bound := corners - independent + pieces):
        faults.append(f"The cover has {count} rectangles, but the matching proves a bound of {bound}.")
    return faults


def _chords_across(padded: Array, concave: Array, x: Array, y: Array) -> tuple[int, int]:
    """How many chords run along the rows, and how many different ones the points x, y lie on."""
    inner = (padded[:-1] == padded[1:]) & (padded[1:] != 0)  # edges with cells of one kind on both sides
    through = inner[:, :-1] & inner[:, 1:] & (padded[1:, :-1] == padded[1:, 1:])
    starts, ends = np.flatnonzero(inner[:, 1:] & ~through), np.flatnonzero(inner[:, :-1] & ~through)
    is_chord = concave.flat[starts] & concave.flat[ends]
    starts, ends = starts[is_chord], ends[is_chord]

    points = (y * concave.shape[1] + x)[(x >= 0) & (x < concave.shape[1])]
    begun, ended = np.searchsorted(starts, points, "right"), np.searchsorted(ends, points, "left")
    return len(starts), int(np.count_nonzero(np.bincount(ended[begun > ended])))
