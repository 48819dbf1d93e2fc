"""Colours for rectangles, so that no two that share an edge have the same.

The rectangles of a partition make a planar graph, which always has a node of five neighbours or fewer. Setting such
nodes aside one by one and colouring them in reverse (Matula and Beck's smallest-last order) never needs more than
six colours.
"""

import colorsys
import zlib
from collections.abc import Sequence
from itertools import product
from random import Random

import numpy as np

from housewright.model.geometry import Rect

ENOUGH_COLOURS = 6
RANDOM_HUES = 12
ORDERS = 251  # in which a rectangle may try the colours


def neighbours_of(rects: Sequence[Rect]) -> list[list[int]]:
    """Returns, for each rectangle, the indices of those that share an edge with it."""
    found: list[list[int]] = [[] for _ in rects]
    if not rects:
        return found
    bounds = Rect.enclosing(rects)
    owner = np.full((bounds.south, bounds.east), -1)
    for index, (x, y, w, h) in enumerate(rects):
        owner[y : y + h, x : x + w] = index
    for one, other in ((owner[:, :-1], owner[:, 1:]), (owner[:-1], owner[1:])):
        meet = (one != other) & (one >= 0) & (other >= 0)
        for a, b in dict.fromkeys(zip(one[meet].tolist(), other[meet].tolist(), strict=True)):
            found[a].append(b)
            found[b].append(a)
    return found


def coloured(rects: Sequence[Rect], palette: Sequence[str], seed: int) -> list[str]:
    """Returns a colour for each rectangle, unlike its neighbours'. A short palette gains shades where it must.

    The order in which a rectangle tries the colours depends on its corner alone, so a small change to a board changes
    few colours.
    """
    rng = Random(f"{seed}/palette")
    own = list(palette) or _random_palette(rng)
    orders = [rng.sample(own, len(own)) for _ in range(ORDERS)]
    spare, neighbours = _shades(own), neighbours_of(rects)
    colours = [""] * len(rects)
    for index in reversed(_smallest_last(neighbours)):
        taken = {colours[other] for other in neighbours[index]}
        preferred = orders[zlib.crc32(b"%d,%d" % rects[index][:2]) % ORDERS]
        colours[index] = next(colour for colour in (*preferred, *spare) if colour not in taken)
    return colours


def _smallest_last(neighbours: list[list[int]]) -> list[int]:
    """Returns the indices in an order in which each has fewer than `ENOUGH_COLOURS` neighbours after it."""
    left = [len(others) for others in neighbours]
    order = sorted((i for i, count in enumerate(left) if count < ENOUGH_COLOURS), key=left.__getitem__)
    for index in order:
        for other in neighbours[index]:
            left[other] -= 1
            if left[other] == ENOUGH_COLOURS - 1:
                order.append(other)
    return order


def _shades(palette: list[str]) -> list[str]:
    """Returns spare colours for a palette: paler shades of its dark colours, and darker shades of its pale ones."""
    shades = []
    for share, colour in product((0.45, 0.75, 0.22, 0.6, 0.9), palette):
        channels = bytes.fromhex(colour[1:])
        goal = 0 if min(channels) > 170 else 255
        shades.append("#" + bytes(round(own + (goal - own) * share) for own in channels).hex())
    return shades


def _random_palette(rng: Random) -> list[str]:
    """Returns one colour from each sector of the wheel, so that any two can be told apart."""
    start = rng.random()
    hues = [(start + sector / RANDOM_HUES) % 1 for sector in range(RANDOM_HUES)]
    colours = (colorsys.hsv_to_rgb(hue, rng.uniform(0.35, 0.8), rng.uniform(0.65, 0.97)) for hue in hues)
    return ["#" + bytes(round(255 * channel) for channel in colour).hex() for colour in colours]
