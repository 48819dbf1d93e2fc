"""The canvas of a town's map. Its unit is the metre, and a place is a complex number: east, and south."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import Canvas, rings_of
from housewright.draw.inks import Pen
from housewright.model.town import Plot

Places = Sequence[complex]

SHADOWWARD = cmath.rect(1, math.radians(48))  # the sun stands in the north-west, as on most maps
CAST = 0.42 * SHADOWWARD  # the shadow of what is a metre high


class TownCanvas(Canvas):
    def shapes(self, rings: Iterable[Places], colour: str, pen: Pen | None = None) -> None:
        """Fills some rings. Where they overlap, they are painted once."""
        steps = "".join(f"{self._along(ring)}Z" for ring in rings)
        self._path(steps, colour, pen, ' stroke-linejoin="bevel"' * bool(pen))

    def lines(self, lines: Iterable[Places], pen: Pen) -> None:
        self._path("".join(map(self._along, lines)), "none", pen)

    def area(self, shape: BaseGeometry, colour: str, pen: Pen | None = None) -> None:
        self.shapes(map(places, rings_of(shape)), colour, pen)

    @contextmanager
    def on_plot(self, plot: Plot) -> Iterator[None]:
        """Puts what is drawn meanwhile on the grid of the plot's building, in metres."""
        self._elements.append(f'<g transform="translate({self._at(plot.at)}) rotate({plot.bearing:g})">')
        yield
        self._elements.append("</g>")

    def _along(self, line: Places) -> str:
        scale = self.scale
        return "M" + " ".join([f"{at.real * scale:.1f},{at.imag * scale:.1f}" for at in line])


def places(line: Iterable[Sequence[float]]) -> list[complex]:
    return [complex(x, y) for x, y in line]


def frame_of(plot: Plot) -> tuple[complex, complex]:
    """The origin and the turn of a plot's building. A place on its grid is at `origin + turn * place` on the map."""
    return complex(*plot.at), cmath.rect(1, math.radians(plot.bearing))


def circle(centre: complex, radius: float, sides: int = 20) -> list[complex]:
    return [centre + cmath.rect(radius, math.tau * side / sides) for side in range(sides)]


def scattered(shape: BaseGeometry, gap: float, rng: Random) -> Iterator[complex]:
    """Yields random places in a shape, about one to each square whose side is `gap`."""
    west, north, east, south = shape.bounds if shape.area else (0, 0, 0, 0)
    shapely.prepare(shape)
    for row in range(math.ceil((south - north) / gap)):
        for column in range(math.ceil((east - west) / gap)):
            x, y = west + (column + 0.8 * rng.random()) * gap, north + (row + 0.8 * rng.random()) * gap
            if shapely.contains_xy(shape, x, y):
                yield complex(x, y)


def swept(shapes: Iterable[Places]) -> list[BaseGeometry]:
    """The convex hull of each set of places, such as the foot of a thing and the shadow of its top."""
    sets = list(shapes)
    owners = [index for index, each in enumerate(sets) for _ in each]
    points = [(at.real, at.imag) for each in sets for at in each]
    return list(shapely.convex_hull(np.asarray(shapely.linestrings(points, indices=owners)))) if sets else []


def outlines(polygons: Sequence[BaseGeometry]) -> list[Places]:
    """The rings of many shapes, all running the same way but for their holes."""
    parts = shapely.get_parts(polygons)
    areas = parts[shapely.area(parts) > 0] if len(parts) else parts
    rings = shapely.get_rings(shapely.orient_polygons(areas))
    points = iter((shapely.get_coordinates(rings) @ (1, 1j)).tolist())
    return [list(islice(points, count))[:-1] for count in shapely.get_num_coordinates(rings).tolist()]
