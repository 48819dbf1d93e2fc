"""Square fields that tile without a seam: noise, and the ways of dividing a surface into stones or boards.

Rows run down a wall or a slope. Only sums, products and roots are used, as every processor rounds those alike.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

SIDE_PX = 256

Field = NDArray[np.floating[Any]]  # kept in single precision, for speed
PIXELS: Field = np.arange(SIDE_PX, dtype=np.float32) + 0.5


class Swatch(NamedTuple):
    """A tile of some material, before it is given a colour."""

    shade: Field  # about 1; it multiplies the colour
    relief: Field  # from 0 at the deepest to about 1
    warmth: Field | None = None  # from -1, which is bluer, to 1, which is redder
    mortar: Field | None = None  # 1 where the mortar shows, which keeps its own colour


class Jointing(NamedTuple):
    """For each pixel, the unit that it is in and its place there."""

    unit: NDArray[np.intp]
    edge: Field  # pixels from the nearest joint
    across: Field  # from 0 at the unit's left to 1 at its right
    down: Field

    def each(self, rng: Generator) -> Field:
        """A number from -1 to 1 for each unit."""
        return _signed(rng, int(self.unit.max()) + 1).take(self.unit)


def ramp(field: Field, low: float, high: float) -> Field:
    """Rises smoothly from 0 to 1 between two values."""
    share = ((field - low) / (high - low)).clip(0, 1)
    smooth: Field = share * share * (3 - 2 * share)
    return smooth


def noise(rng: Generator, across: int, down: int | None = None) -> Field:
    """Smooth, from -1 to 1, with so many bumps each way."""
    field = _signed(rng, across, down or across)
    for _ in range(2):
        place = PIXELS * (len(field) / SIDE_PX)
        knot = place.astype(np.intp)
        share = ramp(place % 1, 0, 1)[:, None]
        field = (field[knot] + (np.roll(field, -1, axis=0) - field)[knot] * share).T
    return np.ascontiguousarray(field.T)


def dabs(rng: Generator, across: int, down: int | None = None) -> Field:
    """Patches of three tones with soft edges, as a loaded brush leaves them."""
    field = noise(rng, across, down) + 0.45 * noise(rng, 3 * across, min(3 * (down or across), SIDE_PX))
    return ramp(field, 0.15, 0.4) - ramp(field, -0.15, -0.4)


def courses(
    rng: Generator,
    rows: int,
    units: int,
    uneven: float = 0,
    uneven_rows: float = 0,
    lap: float = 0.5,
    corner_px: float = 3,
) -> Jointing:
    """Level rows, each lapping the last by a share of a unit. Unevenness is a share of a unit too."""
    row, down, height = _divided(rng, rows, uneven_rows, 0)
    lines = [_divided(rng, units, uneven, index * lap / units) for index in range(rows)]
    column, across, width = (np.stack(part)[row] for part in zip(*lines, strict=True))
    to_perpend = np.minimum(across, 1 - across) * width
    to_bed = (np.minimum(down, 1 - down) * height)[:, None]
    nearness = (corner_px - to_perpend).clip(0) ** 2 + (corner_px - to_bed).clip(0) ** 2
    edge = np.where(nearness > 0, corner_px - np.sqrt(nearness), np.minimum(to_perpend, to_bed))
    return Jointing(row[:, None] * units + column, edge, across, np.broadcast_to(down[:, None], edge.shape))


def cobbles(rng: Generator, rows: int, units: int) -> Jointing:
    """Stones of no two shapes: the cells round scattered points, by a measure that squares them a little."""
    size = np.array([SIDE_PX / units, SIDE_PX / rows], np.float32)
    nearest, second = np.full((2, SIDE_PX, SIDE_PX), 16, np.float32)
    unit = np.zeros(nearest.shape, np.intp)
    for index, (dx, dy) in enumerate(_signed(rng, rows * units, 2)):
        row, column = divmod(index, units)
        centre = np.array([column + row % 2 / 2 + 0.36 * dx, row + 0.3 * dy], np.float32) * size
        xs, ys = (np.arange(int(c - 1.4 * s), int(c + 1.4 * s)) for c, s in zip(centre, size, strict=True))
        x, y = (((at.astype(np.float32) - centre[i]) / size[i]) ** 2 for i, at in enumerate((xs, ys)))
        reach = np.sqrt(np.sqrt(x * x + (y * y)[:, None] + 0.7 * x * y[:, None]))
        window = np.ix_(ys % SIDE_PX, xs % SIDE_PX)
        before = nearest[window]
        second[window] = np.minimum(second[window], np.maximum(before, reach))
        unit[window] = np.where(reach < before, index, unit[window])
        nearest[window] = np.minimum(before, reach)
    return Jointing(unit, (second - nearest) * size.min() * 0.6, nearest, nearest)


def _divided(
    rng: Generator, count: int, uneven: float, shift: float
) -> tuple[NDArray[np.intp], Field, Field]:
    """Along one line: each pixel's part, how far through that it is, and the part's length in pixels."""
    strays = np.resize(_signed(rng, count), count + 1) * uneven
    joints = (np.arange(count + 1, dtype=np.float32) + strays) / count
    place = (PIXELS / SIDE_PX + shift - joints[0]) % 1 + joints[0]
    part = (np.searchsorted(joints, place, side="right") - 1).clip(0, count - 1)
    length = np.diff(joints)[part]
    return part, (place - joints[part]) / length, length * SIDE_PX


def _signed(rng: Generator, *shape: int) -> Field:
    return rng.random(shape, np.float32) * 2 - 1
