"""Draws the country on a town's map: fields, meadows, trees and hills.

Hills are contours that are lit toward the sun and shaded on the other side, which is Tanaka's method.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from housewright.draw.canvas import eased, lines_of
from housewright.draw.contours import contour_pieces, interval_for
from housewright.draw.inks import SHADOW, SUNLIGHT, Pen, blend, glaze, lit
from housewright.draw.town.canvas import CAST, SHADOWWARD, Places, TownCanvas, circle, places, scattered
from housewright.draw.town.colours import Country, colours
from housewright.model.fabric import Terrain
from housewright.model.ground import Ground
from housewright.model.town import Area, Land, Tree
from housewright.solids.boxes import Box
from housewright.towns.yards import TreeKind, kind_of

FURROW_PX = 5.0  # between furrows
TUFT_PX = 26.0  # the side of the square that has one tuft of grass
# How many lobes each has, and how far the corners of one reach.
CROWNS = {"broadleaf": (7, (0.82, 1, 1)), "conifer": (9, (1.05, 0.68)), "palm": (7, (0.25, 0.8, 1.15, 0.8))}
YOUNG_LEAF = "#d5dc7a"
LEAST_LOBED_PX = 3.0  # the radius of a tree that has more than an outline

MOST_CONTOURS = 18
LEAST_INTERVAL_M = 0.5
MOST_SAMPLES = 60  # of the land's height, along a side
CONTOUR = Pen(glaze("#7a5226", 0.5), 0.6)
BANKS_PX = (4, 10)  # how far the light and the shade reach from a contour, in two coats


def draw_grass(canvas: TownCanvas, extent: Box, country: Country, rng: Random) -> None:
    tufts = _tufts(shapely.box(*extent), canvas.scale, 2 * TUFT_PX, rng)
    canvas.lines(tufts, Pen(lit(country.ground, -0.28), 0.6))


def draw_fields(canvas: TownCanvas, areas: Sequence[Area], country: Country, rng: Random) -> None:
    hedge = Pen(lit(country.leaves[0], -0.1), min(1.2, 0.3 * canvas.scale))
    for area in areas:
        ring, land = places(area.outline), Polygon(area.outline)
        if area.kind == "field":
            colour = rng.choice(country.fields)
            canvas.shapes([ring], colour, Pen(lit(colour, -0.35), 0.7))
            canvas.lines(_furrows(land, FURROW_PX / canvas.scale, rng), Pen(lit(colour, -0.2), 0.6))
        elif area.kind == "meadow":
            canvas.shapes([ring], lit(country.meadow, rng.uniform(-0.03, 0.1)), hedge)
            canvas.lines(_tufts(land, canvas.scale, TUFT_PX, rng), Pen(lit(country.meadow, -0.32), 0.6))


def _furrows(field: Polygon, gap: float, rng: Random) -> Iterator[Places]:
    """The furrows of a field, `gap` metres apart and along one of its longest sides."""
    ring = places(field.exterior.coords)
    sides = sorted((end - start for start, end in pairwise(ring)), key=abs)
    side = rng.choice([side for side in sides[-3:] if side])
    along = side / abs(side)
    turned = np.array(ring) / along
    rows = np.arange(turned.imag.min() + gap / 2, turned.imag.max(), gap)
    ends = (np.array([turned.real.min(), turned.real.max()]) + 1j * rows[:, None]) * along
    furrows = shapely.multilinestrings(np.stack([ends.real, ends.imag], axis=-1)) if len(rows) else Polygon()
    return map(places, lines_of(furrows & field.buffer(-gap / 2, 1)))


def _tufts(meadow: Polygon, scale: float, gap: float, rng: Random) -> Iterator[Places]:
    for at in scattered(meadow, gap / scale, rng):
        for root, tip in ((-1, -2.4 - 2.4j), (0, -3.4j), (1, 2.4 - 2.4j)):
            yield at + root / scale, at + tip / scale


def draw_trees(canvas: TownCanvas, trees: Sequence[Tree], terrain: Terrain, rng: Random) -> None:
    shadows = (circle(complex(t.x, t.y) + 1.3 * t.radius * CAST, 0.95 * t.radius, 10) for t in trees)
    canvas.shapes(shadows, glaze(SHADOW, 0.22))
    for tree in trees:
        centre, leaves = complex(tree.x, tree.y), rng.choice(colours().terrains[terrain].leaves)
        crown = _crown(tree.radius, kind_of(tree, terrain), rng)
        pen = Pen(lit(leaves, -0.6), min(0.8, 0.2 * canvas.scale))
        canvas.shapes([[centre + spoke for spoke in crown]], leaves, pen)
        if tree.radius * canvas.scale >= LEAST_LOBED_PX:
            top = centre - 0.2 * tree.radius * SHADOWWARD
            with canvas.unsmoothed():
                canvas.shapes([[top + 0.6j * spoke for spoke in crown]], blend(leaves, YOUNG_LEAF, 0.32))


def _crown(radius: float, kind: TreeKind, rng: Random) -> Places:
    (lobes, lobe), start = CROWNS[kind], rng.uniform(0, math.tau)
    reaches = [size * share for size in (rng.uniform(0.88, 1.06) for _ in range(lobes)) for share in lobe]
    return [
        cmath.rect(radius * reach, start + math.tau * index / len(reaches))
        for index, reach in enumerate(reaches)
    ]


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
    for falls, run in groupby(pairwise(contour), lambda leg: (cast * (leg[1] - leg[0]).conjugate()).imag < 0):
        if falls:
            stretches = list(run)
            line = [stretches[0][0], *(end for _, end in stretches)]
            yield [*line, *(at + cast for at in reversed(line))]
