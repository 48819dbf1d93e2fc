"""Draws a town's hills as contours that are lit toward the sun and shaded on the other side (Tanaka's method)."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np
import shapely

from housewright.draw.canvas import eased, lines_of
from housewright.draw.colours import SHADOW, SUNLIGHT, glaze
from housewright.draw.contours import contour_pieces, interval_for
from housewright.draw.inks import Pen
from housewright.draw.town.canvas import SHADOWWARD, Places, TownCanvas, places
from housewright.model.ground import Ground
from housewright.model.town import Land
from housewright.solids.boxes import Box

MOST_CONTOURS = 18
LEAST_INTERVAL_M = 0.5
MOST_SAMPLES = 60  # of the land's height, along a side
CONTOUR = Pen(glaze("#7a5226", 0.5), 0.6)
BANKS_PX = (4, 10)  # how far the light and the shade reach from a contour, in two coats


def draw_hills(canvas: TownCanvas, land: Land, extent: Box) -> float | None:
    """Draws the contours, and returns the metres between them, or None if the land has none."""
    step = max(extent.x1 - extent.x0, extent.y1 - extent.y0) / MOST_SAMPLES
    xs, ys = (np.arange(low, high + step, step).tolist() for low, high in (extent[::2], extent[1::2]))
    heights = tuple(tuple(land.at(x, y) for x in xs) for y in ys)
    interval = interval_for(float(np.ptp(heights)), MOST_CONTOURS, LEAST_INTERVAL_M)
    box = Box(0, 0, (len(xs) - 1) * step, (len(ys) - 1) * step)
    if not (pieces := list(contour_pieces(Ground((0, 0), heights), step, box, 0, interval))):
        return None
    merged = shapely.line_merge(shapely.multilinestrings(np.array(pieces) + extent[:2])).simplify(step / 12)
    contours = [_with_uphill_to_the_right(eased(places(line), 2), land, step) for line in lines_of(merged)]
    with canvas.unsmoothed():
        for reach in BANKS_PX:
            for way, coat in ((1, glaze(SHADOW, 0.055)), (-1, glaze(SUNLIGHT, 0.17))):
                cast = way * SHADOWWARD * reach / canvas.scale
                canvas.shapes((bank for contour in contours for bank in _banks(contour, cast)), coat)
    canvas.lines(contours, CONTOUR)
    return interval


def _with_uphill_to_the_right(contour: Places, land: Land, step: float) -> Places:
    rise = 0.0
    for start, end in list(pairwise(contour))[::4]:
        across = 0.5j * step * (end - start) / (abs(end - start) or 1)
        right, left = start + across, start - across
        rise += land.at(right.real, right.imag) - land.at(left.real, left.imag)
    return contour if rise > 0 else contour[::-1]


def _banks(contour: Places, cast: complex) -> Iterator[Places]:
    """Yields the band that `cast` sweeps from each part of a contour where the land falls away in that direction."""
    for falls, run in groupby(
        pairwise(contour), lambda ends: (cast * (ends[1] - ends[0]).conjugate()).imag < 0
    ):
        if falls:
            stretches = list(run)
            line = [stretches[0][0], *(end for _, end in stretches)]
            yield [*line, *(at + cast for at in reversed(line))]
