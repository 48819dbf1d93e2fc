"""The lattice on which the corners of a Godot navmesh lie, and rectangles of it."""

from typing import NamedTuple

import numpy as np

from housewright.rectangles.uneven import Floats
from housewright.solids.boxes import Box

LEAST_PITCH_M = 0.25
HAIR_M = 1e-6

Point = tuple[float, float, float]  # X, Y and Z in the model
Corner = tuple[int, int, float]  # a column and a row of the lattice, and a height


class LatticePatch(NamedTuple):
    """A rectangle of the lattice, from a column and a row, with the height at each of its points."""

    column: int
    row: int
    heights: Floats

    def corner(self, column: int, row: int) -> Corner:
        return column, row, round(float(self.heights[row - self.row, column - self.column]), 3) + 0.0

    def corners(self) -> list[Corner]:
        west, north = self.column, self.row
        east, south = west + self.heights.shape[1] - 1, north + self.heights.shape[0] - 1
        return [self.corner(*at) for at in ((west, north), (east, north), (east, south), (west, south))]

    def box(self, xs: Floats, ys: Floats) -> Box:
        (west, north, _), _, (east, south, _), _ = self.corners()
        return Box(xs[west], ys[north], xs[east], ys[south])

    def middle(self, xs: Floats, ys: Floats) -> Point:
        x, y = self.box(xs, ys).middle
        return float(x), float(self.heights.mean()), float(y)


def strips(starts: Floats, ends: Floats, lines: Floats) -> tuple[list[int], list[int]]:
    """The first and last lines within each stretch, or those round its middle if it holds no whole strip."""
    first, last = lines.searchsorted(starts - HAIR_M), lines.searchsorted(ends + HAIR_M) - 1
    middle = lines.searchsorted((starts + ends) / 2 + HAIR_M) - 1
    return np.where(first < last, first, middle).tolist(), np.where(first < last, last, middle + 1).tolist()
