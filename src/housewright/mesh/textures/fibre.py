"""Wood, cloth and grass. Grain runs across the tile."""

import numpy as np
from numpy.random import Generator

from housewright.mesh.textures.brushes import PIXELS, SIDE_PX, Field, Swatch, courses, dabs, noise, ramp


def _grain(rng: Generator) -> Field:
    return 0.6 * dabs(rng, 2, 26) + 0.5 * noise(rng, 5, 110)


def wood(rng: Generator) -> Swatch:
    grain = _grain(rng)
    return Swatch(1 + 0.075 * grain, 0.5 + 0.3 * grain, 0.3 * noise(rng, 2, 9))


def boards(rng: Generator) -> Swatch:
    joints, grain = courses(rng, 10, 1, uneven=0.08, uneven_rows=0.1, lap=0.38), _grain(rng)
    relief = ramp(joints.edge, 0, 1.8)
    shade = (1 + 0.085 * joints.each(rng) + 0.05 * grain) * (0.58 + 0.42 * relief)
    return Swatch(shade, relief + 0.06 * grain, 0.35 * joints.each(rng))


def parquet(rng: Generator) -> Swatch:
    """Basket weave: squares of four strips, each square turned from the last."""
    joints, grain = courses(rng, 16, 4, lap=0), _grain(rng)
    square = PIXELS // (SIDE_PX // 4)
    turned = (square + square[:, None]) % 2 == 1
    relief = ramp(joints.edge, -0.4, 1.4)
    shade = (1 + 0.07 * joints.each(rng) + 0.04 * grain) * (0.7 + 0.3 * relief)
    warmth = 0.3 * joints.each(rng)
    woven = np.where(turned, 0.92 * shade.T, shade)
    return Swatch(woven, np.where(turned, relief.T, relief), np.where(turned, warmth.T, warmth))


def weatherboard(rng: Generator) -> Swatch:
    joints, grain = courses(rng, 10, 1, uneven=0.1, uneven_rows=0.06, lap=0.38), _grain(rng)
    shadow = ramp(joints.down + 0.04 * noise(rng, 8, 10), 0.02, 0.26)
    butt = ramp(np.minimum(joints.across, 1 - joints.across), 0, 0.005)
    shade = (1 + 0.06 * joints.each(rng) + 0.045 * grain + 0.06 * joints.down) * (0.55 + 0.45 * shadow)
    return Swatch(shade * (0.75 + 0.25 * butt), joints.down + 0.04 * grain, 0.25 * joints.each(rng))


def canvas(rng: Generator) -> Swatch:
    """Widths of cloth, which hang in folds between their seams."""
    joints, folds = courses(rng, 1, 3), noise(rng, 14, 2)
    seam = ramp(np.minimum(joints.across, 1 - joints.across), 0.01, 0.035)
    weave = noise(rng, 128, 24) + noise(rng, 24, 128)
    shade = (1 + 0.03 * joints.each(rng) + 0.04 * folds + 0.015 * weave) * (0.86 + 0.14 * seam)
    return Swatch(shade, 0.4 + 0.5 * folds + 0.15 * seam)


def grass(rng: Generator) -> Swatch:
    patches, tufts = dabs(rng, 6), dabs(rng, 30)
    return Swatch(1 + 0.03 * patches + 0.04 * tufts, 0.5 + 0.3 * tufts, 0.25 * noise(rng, 5) + 0.15 * tufts)
