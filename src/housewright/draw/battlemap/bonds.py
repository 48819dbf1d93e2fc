"""Lays boards, stones and tiles over a shape on a battle map. Each board, stone or tile is a unit."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.canvas import BattleCanvas, Points
from housewright.draw.inks import blend, lit

TONES = 5
WARM, COOL = "#c47a3c", "#6f7f8c"
MOST_CHIPPED = 0.45  # of a unit's narrower side. Deeper chips would cross, and the unit could not be clipped


class UnitPattern(NamedTuple):
    """A pattern of units, each given by its two opposite corners before the whole is turned."""

    starts: Points
    ends: Points
    turn: complex = 1

    def units(self, rng: Generator, joint: float, corner: float = 0) -> Points:
        """The corners of each unit. It stands a joint clear of its neighbours, and is chipped by up to `corner`."""
        start, end = self.starts + joint * (0.5 + 0.5j), self.ends - joint * (0.5 + 0.5j)
        square = np.stack([start, end.real + 1j * start.imag, end, start.real + 1j * end.imag], axis=1)
        if corner:
            chips = np.array([1j, 1, -1, 1j, -1j, -1, 1, -1j]) * rng.uniform(0.25, 1, (len(square), 8))
            across, down = rng.uniform(-0.06, 0.06, (2, len(square), 4))
            narrowest = np.minimum(abs((end - start).real), abs((end - start).imag))
            chip = np.minimum(corner, MOST_CHIPPED * narrowest)[:, None]
            square = np.repeat(square + chip * (across + 1j * down), 2, axis=1) + chip * chips
        return np.asarray(square * self.turn)

    def heads(self, rng: Generator, depth: float) -> Points:
        """The corners of a strip of some depth along the first edge of each unit."""
        return self._replace(ends=self.ends.real + 1j * (self.starts.imag + depth)).units(rng, 0)


def courses(
    rng: Generator, shape: BaseGeometry, size: complex, uneven: complex = 0, lap: float = 0, turn: complex = 1
) -> UnitPattern:
    """A pattern of rows that covers a shape.

    `size` is a unit's length and depth, `uneven` is the share by which each varies, and `lap` is the share of a
    length by which a row is shifted from the last.
    """
    x0, y0, x1, y1 = _bounds(shape, turn)
    rows = np.arange(y0 // size.imag - 1, y1 // size.imag + 3)
    joints = np.arange(x0 // size.real - 2, x1 // size.real + 3) + (rows * lap % 1)[:, None]
    xs = (joints + uneven.real * rng.uniform(-1, 1, joints.shape)) * size.real
    ys = (rows + uneven.imag * rng.uniform(-1, 1, rows.shape))[:, None] * size.imag
    return UnitPattern((xs[:-1, :-1] + 1j * ys[:-1]).ravel(), (xs[:-1, 1:] + 1j * ys[1:]).ravel(), turn)


def herringbone(shape: BaseGeometry, width: float, widths: int) -> UnitPattern:
    """A herringbone pattern that covers a shape, in blocks that are so many widths long."""
    turn = (1 + 1j) / abs(1 + 1j)
    x0, y0, x1, y1 = (edge // width for edge in _bounds(shape, turn))
    rows = np.arange(y0 - 1, y1 + widths + 1)[:, None]
    period = 2 * widths
    xs = np.arange(x0 // period - 2, x1 // period + 1) * period + rows % period
    lying = (xs + 1j * rows).ravel()
    standing = lying + widths + 1j * (1 - widths)
    ends = np.concatenate([lying + widths + 1j, standing + 1 + 1j * widths])
    return UnitPattern(np.concatenate([lying, standing]) * width, ends * width, turn)


def lay(
    canvas: BattleCanvas, rng: Generator, units: Points, shape: BaseGeometry, colour: str, variety: float
) -> None:
    """Paints units within a shape, each in one of a few tones of a colour."""
    tones = rng.integers(TONES, size=len(units))
    for tone, light in enumerate(np.linspace(-variety, variety, TONES)):
        hue = blend(colour, WARM if tone % 2 else COOL, 0.6 * variety)
        canvas.shapes_within(units[tones == tone], shape, lit(hue, light))


def _bounds(shape: BaseGeometry, turn: complex) -> tuple[float, float, float, float]:
    return rotate(shape, -np.angle(turn), origin=(0, 0), use_radians=True).bounds
