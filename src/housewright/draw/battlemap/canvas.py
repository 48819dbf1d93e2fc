"""A battle map's canvas, for thousands of small shapes, glazes and glows. A point is x + yj, in metres."""

import math
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
import shapely
from numpy.random import Generator
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.palette import INK
from housewright.draw.canvas import UNSMOOTHED, Canvas, Point, opacity_of
from housewright.draw.inks import SHADOW, Pen, blend, glaze, weight_at
from housewright.draw.typeface import Typeface
from housewright.model.building import Building
from housewright.model.limits import HOME_CELL_M

Points = NDArray[Any]  # of n points, or of n shapes by their k corners

SHADOWWARD = 0.62 + 0.78j  # the sun stands in the north-west
OUTLINE_M = 0.018
DETAILED_FROM_PX = 20  # a smaller square has no room for boards and blades of grass
# How much a glow has faded, and at what shares of its radius.
FALL_OFF = ((0, 0.3, 0.62, 0.85, 1), (0, 0.22, 0.48, 0.74, 1))
FINE = 4  # corners are whole numbers of these parts of a pixel, which keeps an SVG and a PDF small
GLOW_STEP = 0.028  # of opacity, between two bands
FAINT = 0.55  # the opacity under which a glaze's edge is not smoothed


class BattleCanvas(Canvas):
    def __init__(self, building: Building, typeface: Typeface, pixels: int) -> None:
        cell = building.cell
        # Boards and trees keep their size on the map when the cell is far smaller or larger than a home's.
        self.metre = cell / min(max(cell, HOME_CELL_M[0]), HOME_CELL_M[1])
        super().__init__(typeface, pixels / cell, weight_at(pixels / cell * self.metre))
        self.detailed = pixels >= DETAILED_FROM_PX
        self._building, self._pixels = building, pixels

    def blank(self) -> "BattleCanvas":
        return BattleCanvas(self._building, self.typeface, self._pixels)

    def stream(self, name: str) -> Generator:
        """The random stream of one subject. Each has its own, so that it looks the same from every storey."""
        return np.random.default_rng([self._building.brief.seed, zlib.crc32(name.encode(errors="replace"))])

    def line(self, colour: str = INK, width: float = OUTLINE_M) -> Pen:
        return self.pen(colour, width * self.metre)

    def area(self, shape: BaseGeometry, colour: str, pen: Pen | None = None) -> None:
        self._fine_path(self._outlines([shape])[0], colour, pen)

    def shapes(self, shapes: Points, colour: str, pen: Pen | None = None) -> None:
        joined = ' stroke-linejoin="round"' if pen else ""
        self._fine_path(_steps(shapes * self.scale * FINE), colour, pen, joined)

    def shapes_within(self, shapes: Points, bounds: BaseGeometry, colour: str) -> None:
        polygons = np.asarray(shapely.polygons(np.stack([shapes.real, shapes.imag], axis=-1)))
        shapely.prepare(bounds)
        whole = shapely.covers(bounds, polygons)
        astride = polygons[~whole]
        cut = shapely.intersection(astride[shapely.intersects(bounds, astride)], bounds)
        self.shapes(shapes[whole], colour)
        self._fine_path("".join(self._outlines(list(cut))), colour, None)

    def fade(self, bounds: Sequence[BaseGeometry], colour: str, opacities: Iterable[float]) -> None:
        """Paints a glaze in each of the bands between some shapes, which lie each within the next."""
        for (inner, outer), opacity in zip(pairwise(self._outlines(bounds)), opacities, strict=True):
            if inner != outer:
                self._fine_path(outer + inner, glaze(colour, opacity), None, ' fill-rule="evenodd"')

    def shadow(self, shape: BaseGeometry, length: float, depth: float, bands: int = 3) -> None:
        """Paints a shadow round a shape, furthest on the side away from the sun. `depth` is its greatest opacity."""
        bounds, shares = [shape], np.arange(bands) / bands
        for reach in length * (shares + 1 / bands):
            cast = 0.4 * reach * SHADOWWARD
            bounds.append(translate(shape.buffer(0.6 * reach, quad_segs=3), cast.real, cast.imag))
        self.fade(bounds, SHADOW, depth * (1 - shares) ** 1.5)

    def glow(self, shape: BaseGeometry, centre: Point, radius: float, colour: str, strength: float) -> None:
        """Paints light that fades from a point, within a shape."""
        shares = np.linspace(0, 1, math.ceil(strength / GLOW_STEP) + 1)
        discs = shapely.buffer(shapely.Point(centre), radius * np.interp(shares, *FALL_OFF), quad_segs=6)
        self.fade(list(shapely.intersection(discs, shape)), colour, strength * (1 - shares[:-1]))

    def veil(self, colour: str, share: float) -> None:
        """Tints all that is painted so far. It changes each colour, as a glaze would cost the renderer time."""
        veiled, colours = cache(lambda own: blend(own, colour, share)), re.compile("#[0-9a-fA-F]{6}")
        self._elements = [colours.sub(lambda own: veiled(own[0]), each) for each in self._elements]

    def _fine_path(self, steps: str, fill: str, pen: Pen | None, style: str = "") -> None:
        pen = pen and pen._replace(width=FINE * pen.width)
        self._path(steps, fill, pen, f'{style} transform="scale({1 / FINE})"')

    def _path(self, steps: str, fill: str, pen: Pen | None, style: str = "") -> None:
        faint = pen is None and opacity_of(fill) < FAINT
        super()._path(steps, fill, pen, style + f' class="{UNSMOOTHED}"' * faint)

    def _outlines(self, shapes: Sequence[BaseGeometry]) -> list[str]:
        """The SVG path round each shape's areas."""
        parts, owners = shapely.get_parts(np.array(shapes, object), return_index=True)
        rings, part_of = shapely.get_rings(shapely.orient_polygons(parts), return_index=True)
        corners = np.rint(shapely.get_coordinates(rings) * self.scale * FINE).astype(int)
        numbers = iter(corners.ravel().tolist())
        outlines: list[list[str]] = [[] for _ in shapes]
        for owner, count in zip(owners[part_of], shapely.get_num_coordinates(rings), strict=True):
            if count:
                outlines[owner].append(("M" + "%d %d " * count + "Z") % tuple(islice(numbers, 2 * count)))
        return ["".join(steps) for steps in outlines]


def _steps(shapes: Points) -> str:
    """The SVG path round some shapes. Each corner is given from the last, which takes half the digits."""
    corners = np.rint(np.stack([shapes.real, shapes.imag], axis=-1)).astype(int)
    form = "M%d %dl" + " ".join(["%d %d"] * (shapes.shape[1] - 1)) + "Z"
    return form * len(shapes) % tuple(np.diff(corners, axis=1, prepend=0).ravel().tolist())


def scattered(rng: Generator, shape: BaseGeometry, density: float) -> Points:
    """Random points in a shape, about `density` of them to a unit of area."""
    if shape.is_empty:
        return np.zeros(0, complex)
    x0, y0, x1, y1 = shape.bounds
    x, y = rng.uniform((x0, y0), (x1, y1), (rng.poisson((x1 - x0) * (y1 - y0) * density), 2)).T
    shapely.prepare(shape)
    points: Points = (x + 1j * y)[shapely.contains_xy(shape, x, y)]
    return points


def blobs(rng: Generator, centres: Points, radii: Points | float, sides: int, rough: float) -> Points:
    """The corners of a rounded shape at each centre, whose radius wanders by the share `rough`."""
    count = len(centres)
    turns = np.arange(sides) * (2 * np.pi / sides) + rng.uniform(0, 2 * np.pi, (count, 1))
    waves = [wave for wave in (2, 3, 5, 8, 13) if 2 * wave < sides]
    swell = sum(np.sin(wave * turns + rng.uniform(0, 7, (count, 1))) / wave**0.8 for wave in waves)
    shapes: Points = centres[:, None] + np.reshape(radii, (-1, 1)) * (1 + rough * swell) * np.exp(1j * turns)
    return shapes


def slivers(starts: Points, reaches: Points, width: float) -> Points:
    """The corners of strokes that taper to both ends, such as grain, straws and leaves."""
    middles, across = starts + reaches / 2, 0.5j * width * reaches / np.abs(reaches)
    return np.stack([starts, middles - across, starts + reaches, middles + across], axis=1)
