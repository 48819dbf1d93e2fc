"""Takes the one-cell steps, spikes and slots out of a snapped outline, where that costs little overlap.

Each remedy is written once, for a bit of building that juts out to the north. Turning the grid gives the
other sides, and swapping building with ground gives the notches. None joins or parts anything.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from housewright.readers.footprint.raster import Floats, Mask, runs

MARGIN = 4  # the empty cells that the grid must have on each side

# The weights of a trim: the corners that it removes, against the overlap with the true outline that it loses.
CORNER_WORTH = (0.3, 2.0)  # the overlap, in cells, that one corner fewer is worth: least and most
CORNER_WORTH_SHARE = 0.002  # between those, as a share of the building
MAX_LOSS_SHARE = 0.015  # of the building, for all the tidying together
MAX_STEP_COVER = 0.85  # a step whose cells are on average fuller than this is really there


class _Trim(NamedTuple):
    """A block of cells that could be flipped to simplify the outline."""

    loss: float  # of overlap, in cells
    corners: int  # how many it removes
    rows: range
    columns: range


def tidied(built: Mask, cover: Floats) -> Mask:
    """A copy of `built` with the cheapest trims made. `cover` is the share of each cell within the true outline."""
    built = built.copy()
    area = float(cover.sum())
    worth = float(np.clip(CORNER_WORTH_SHARE * area, *CORNER_WORTH))
    allowance = max(MAX_LOSS_SHARE * area, 4 * worth)
    touched = np.zeros_like(built)
    views = [(np.rot90(built, turns), np.rot90(cover, turns), np.rot90(touched, turns)) for turns in range(4)]
    while True:
        offers = [
            (trim, turned, seen)
            for turned, share, seen in views
            for solid, fullness in ((turned, share), (~turned, 1 - share))
            for trim in _trims(solid, fullness)
            if trim.loss <= min(worth * trim.corners, allowance)
        ]
        if not offers:
            return built
        touched[:] = False
        for trim, turned, seen in sorted(offers, key=lambda offer: offer[0].loss / offer[0].corners):
            # An offer lapses when the cells near it change. The next round looks at them afresh.
            if trim.loss <= allowance and not seen[_window(trim, 2)].any():
                turned[_window(trim, 0)] ^= True
                seen[_window(trim, 0)] = True
                allowance -= max(trim.loss, 0)


def _window(trim: _Trim, margin: int) -> tuple[slice, slice]:
    rows, columns = (slice(span.start - margin, span.stop + margin) for span in (trim.rows, trim.columns))
    return rows, columns


def _trims(solid: Mask, cover: Floats) -> Iterator[_Trim]:
    depth, width = solid.shape
    for above, start, stop in runs(solid[1:] & ~solid[:-1]).T.tolist():
        row = above + 1
        if min(row, start, depth - 1 - row, width - stop) < 2:
            continue
        trim = _step(solid, cover, row, start, stop)
        if stop - start == 1 and not (solid[row, start - 1] or solid[row, stop]):
            trim = _spike(solid, cover, row, start) or trim
        if trim:
            yield trim


def _step(solid: Mask, cover: Floats, row: int, start: int, stop: int) -> _Trim | None:
    """The trim that sets a stretch of wall back one cell, into line with the wall beside it. None if there is none."""
    ends = [(solid[row, column], solid[row + 1, column]) for column in (start - 1, stop)]
    corners = 2 * ends.count((False, True))
    if not corners or (True, False) in ends or not solid[row + 1 : row + 3, start:stop].all():
        return None
    covered, length = float(cover[row, start:stop].sum()), stop - start
    if covered > MAX_STEP_COVER * length:
        return None
    return _Trim(round(2 * covered - length, 4), corners, range(row, row + 1), range(start, stop))


def _spike(solid: Mask, cover: Floats, tip: int, column: int) -> _Trim | None:
    """The trim that takes off a whole spike one cell wide, or None if there is no such spike."""
    base = tip
    while base < len(solid) - 2 and solid[base, column - 1 : column + 2].tolist() == [False, True, False]:
        base += 1
    if not solid[base : base + 2, column].all():
        return None
    corners = 2 * int(solid[base, [column - 1, column + 1]].sum())
    loss = round(2 * float(cover[tip:base, column].sum()) - (base - tip), 4)
    return _Trim(loss, corners, range(tip, base), range(column, column + 1)) if corners else None
