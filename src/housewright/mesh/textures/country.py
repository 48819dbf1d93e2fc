"""What a town has round it: fields, leaves and the sea."""

import numpy as np
from numpy.random import Generator

from housewright.mesh.textures.brushes import PIXELS, SIDE_PX, Swatch, dabs, noise, ramp

FURROWS = 8  # to a tile


def furrows(rng: Generator) -> Swatch:
    """They run across the tile."""
    place = (PIXELS[:, None] * (FURROWS / SIDE_PX) + 0.07 * noise(rng, 12, 16)) % 1
    ridge, clods = ramp(np.minimum(place, 1 - place), 0.02, 0.36), dabs(rng, 48)
    shade = 0.76 + 0.28 * ridge + 0.04 * clods + 0.02 * noise(rng, 3)
    return Swatch(shade, ridge + 0.1 * clods, 0.6 * (1 - ridge))


def leaves(rng: Generator) -> Swatch:
    clumps, sprigs = dabs(rng, 7), dabs(rng, 26)
    return Swatch(0.9 + 0.08 * clumps + 0.19 * sprigs, 0.5 + 0.3 * sprigs, 0.4 * clumps + 0.4 * sprigs)


def ripples(rng: Generator) -> Swatch:
    swell = 0.6 * noise(rng, 7, 19) + 0.4 * noise(rng, 23, 47)
    return Swatch(1 + 0.05 * swell, 0.5 + 0.5 * swell)
