"""Roof coverings. Each course lies in the shadow of the one above."""

import numpy as np
from numpy.random import Generator

from housewright.mesh.textures.brushes import Field, Jointing, Swatch, courses, dabs, noise, ramp


def _lapped(rng: Generator, joints: Jointing, ragged: float, variety: float, grain: Field) -> Swatch:
    down = joints.down - ragged * (1 + joints.each(rng))
    gap = ramp(np.minimum(joints.across, 1 - joints.across), 0.005, 0.07)
    lit = ramp(down, 0.0, 0.3) * gap
    tip = ramp(joints.down, 0.78, 0.95)
    shade = (1 + variety * joints.each(rng) + grain + 0.09 * tip) * (0.58 + 0.42 * lit)
    return Swatch(shade, (0.25 + 0.75 * joints.down) * gap, 3 * variety * joints.each(rng))


def slates(rng: Generator) -> Swatch:
    return _lapped(rng, courses(rng, 8, 6, uneven=0.1), 0.04, 0.1, 0.035 * dabs(rng, 9))


def shingles(rng: Generator) -> Swatch:
    return _lapped(rng, courses(rng, 8, 10, uneven=0.25), 0.08, 0.12, 0.06 * noise(rng, 90, 8))


def pantiles(rng: Generator) -> Swatch:
    joints = courses(rng, 6, 8, lap=0)
    roll = 4 * joints.across * (1 - joints.across)
    down = joints.down - 0.16 * roll  # the tail of the tile above hangs lowest in its middle
    lit = np.maximum(ramp(down, -0.02, 0.2), ramp(down, -0.02, -0.08))
    shade = (1 + 0.09 * joints.each(rng) + 0.03 * dabs(rng, 8)) * (0.68 + 0.32 * lit) * (0.66 + 0.34 * roll)
    return Swatch(shade, 0.8 * roll + 0.3 * (down % 1), 0.45 * joints.each(rng))


def thatch(rng: Generator) -> Swatch:
    straws = 0.6 * noise(rng, 120, 8) + 0.5 * dabs(rng, 30, 5)
    down = (courses(rng, 4, 1).down + 0.1 * noise(rng, 70, 4) + 0.07 * noise(rng, 7, 4)) % 1
    shade = (1 + 0.1 * straws) * (0.72 + 0.28 * ramp(down, -0.1, 0.55))
    return Swatch(shade, 0.6 * down + 0.2 * straws, 0.35 * noise(rng, 9, 4))


def sheets(rng: Generator) -> Swatch:
    """Lead, dressed over rolls."""
    joints = courses(rng, 1, 3)
    roll = ramp(np.minimum(joints.across, 1 - joints.across), 0.07, 0)
    return Swatch(1 + 0.03 * joints.each(rng) + 0.025 * dabs(rng, 5) + 0.1 * roll, roll)
