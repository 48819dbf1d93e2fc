"""Masonry, renders, and floors of stone and earth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from housewright.mesh.textures.brushes import (
    PIXELS,
    SIDE_PX,
    Jointing,
    Swatch,
    cobbles,
    courses,
    dabs,
    noise,
    ramp,
)


class Masonry(NamedTuple):
    """A way of laying stones. Each has its own tone, and a painted light along its upper edge."""

    bond: Callable[[Generator], Jointing]
    joint_px: float
    bevel_px: float
    wear_px: float
    variety: float  # of tone, from stone to stone
    shadow: float | None = None  # in dry joints, which are of the stone's own colour. None for mortar

    def paint(self, rng: Generator) -> Swatch:
        bond, joint_px, bevel_px, wear_px, variety, shadow = self
        joints = bond(rng)
        edge = joints.edge + wear_px * noise(rng, 24)
        mortar, patches = 1 - ramp(edge, joint_px - 0.7, joint_px + 0.7), dabs(rng, 9)
        relief = ramp(edge, joint_px - 1, joint_px + bevel_px)
        lit = np.roll(relief, -1, axis=0) - np.roll(relief, 1, axis=0)
        shade = (1 + variety * joints.each(rng) + 0.035 * patches + 0.13 * lit) * (0.86 + 0.14 * relief)
        swatch = Swatch(shade, relief * (1 + 0.07 * patches), variety * 3 * joints.each(rng), mortar)
        return swatch if shadow is None else swatch._replace(shade=shade * (1 - shadow * mortar), mortar=None)


RUBBLE = Masonry(lambda rng: cobbles(rng, 8, 5), 1.5, 6, 0.8, 0.13, 0.27)
ASHLAR = Masonry(lambda rng: courses(rng, 6, 3, uneven=0.16, corner_px=5), 0.9, 3, 0.6, 0.06, 0.22)
PAINTED_ASHLAR = Masonry(ASHLAR.bond, 0.6, 3.5, 0.7, 0.015, 0.06)
BRICK = Masonry(lambda rng: courses(rng, 16, 6, uneven=0.04), 1.0, 2, 0.45, 0.1)
FLAGSTONES = Masonry(lambda rng: courses(rng, 4, 3, 0.25, 0.17, corner_px=9), 1.1, 3, 0.8, 0.08, 0.3)
SETTS = Masonry(lambda rng: courses(rng, 8, 6, 0.22, 0.1, corner_px=8), 1.3, 5, 0.9, 0.09, 0.25)
QUARRIES = Masonry(lambda rng: courses(rng, 6, 6, lap=0), 1.0, 2, 0.3, 0.08)


def chequers(rng: Generator) -> Swatch:
    joints = courses(rng, 4, 4, lap=0)
    laid = Masonry(lambda _: joints, 0.4, 1.5, 0, 0.02, 0.15).paint(rng)
    dark = ((joints.unit + joints.unit // 4) % 2).astype(np.float32)
    return Swatch(laid.shade * (1 - 0.42 * dark), laid.relief, 0.9 * dark)


def mosaic(rng: Generator) -> Swatch:
    """Red lozenges in a dark lattice, on a pale ground."""
    count = 32
    joints = courses(rng, count, count, lap=0)
    steps = np.abs(PIXELS // (SIDE_PX // count) % (count // 2) - count // 4)
    ring = steps + steps[:, None]
    red, black = ((ring <= 3) & (ring != 1)).astype(np.float32), (ring == count // 4).astype(np.float32)
    relief = ramp(joints.edge, 0, 1.4)
    shade = (1 + 0.04 * joints.each(rng)) * (0.84 + 0.16 * relief) * (1 - 0.42 * red - 0.58 * black)
    return Swatch(shade, relief, 4 * red)


def freestone(rng: Generator) -> Swatch:
    """With no joints, for whatever is carved."""
    patches = dabs(rng, 5)
    return Swatch(1 + 0.025 * patches + 0.015 * noise(rng, 48), 0.5 + 0.2 * patches, 0.2 * noise(rng, 4))


def plaster(rng: Generator) -> Swatch:
    patches = dabs(rng, 5, 7)
    return Swatch(1 + 0.011 * patches + 0.008 * noise(rng, 3), 0.5 + 0.2 * patches + 0.1 * noise(rng, 40))


def stucco(rng: Generator) -> Swatch:
    patches, grit = dabs(rng, 5, 6), noise(rng, 64)
    shade = 1 + 0.02 * patches + 0.016 * noise(rng, 10, 2) + 0.01 * grit
    return Swatch(shade, 0.5 + 0.22 * patches + 0.12 * grit, 0.15 * noise(rng, 3))


def daub(rng: Generator) -> Swatch:
    patches, lumps = dabs(rng, 6), noise(rng, 12)
    shade = 1 + 0.022 * patches + 0.015 * lumps
    return Swatch(shade, 0.5 + 0.12 * patches + 0.4 * lumps, 0.2 * noise(rng, 4))


def earth(rng: Generator) -> Swatch:
    patches, pebbles = dabs(rng, 5), ramp(noise(rng, 56) + 0.3 * noise(rng, 7), 0.88, 1.05)
    shade = 1 + 0.05 * patches + 0.025 * noise(rng, 40) + 0.14 * pebbles
    return Swatch(shade, 0.4 + 0.15 * patches + 0.5 * pebbles, 0.3 * noise(rng, 4) - pebbles)
