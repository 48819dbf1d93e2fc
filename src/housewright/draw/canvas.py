"""The canvas that every picture is drawn on, which sets shapes and text down as SVG."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from housewright.draw.inks import INK, Pen
from housewright.draw.typeface import CAP_HEIGHT_EM, Typeface
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box

Point = tuple[float, float]
Line = Sequence[Point]
Shape = Line | Box | Strip | BaseGeometry

PX_PER_INCH = 96
SHEET_SHAPE = math.sqrt(2)  # width ÷ height, of the sheet that several storeys come nearest to
HAIR_M = 0.001  # what is thinner than this is an error of rounding
UNSMOOTHED = "unsmoothed"  # the class of the shapes that a PNG draws in whole pixels
BOLD_EM = 0.045  # the stroke round a letter that thickens it, as the font has one weight
HALO_EM = 0.36
# For a viewer that lacks the font. Each text also states its length, so that it fits in any of them.
FALLBACK_FAMILIES = "'Source Serif 4', Charter, Georgia, 'Times New Roman', serif"


class Picture(NamedTuple):
    """A finished drawing. Its size is in pixels, at 96 to the inch."""

    width: int
    height: int
    title: str
    body: str
    typeface: Typeface
    letters: frozenset[str]  # those that it shows
    printed: tuple[float, float] | None = None  # its exact size, if it is for paper of some size

    def svg(self, zoom: float = 1.0) -> str:
        family = self.typeface.family.replace("\\", "\\\\").replace("'", "\\'")
        size = self.printed or (self.width, self.height)
        width, height = (
            f"{_number(side / PX_PER_INCH * 25.4)}mm" if self.printed and zoom == 1 else round(side * zoom)
            for side in size
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {_number(size[0])} {_number(size[1])}" role="img" '
            f"font-family=\"'{escape(family)}', {FALLBACK_FAMILIES}\" "
            'text-rendering="geometricPrecision" style="max-width:100%;height:auto">\n'
            f"<title>{escape(self.title)}</title>\n{self.body}\n</svg>\n"
        )


class Canvas:
    """A drawing in the making. Places and sizes are in its own unit, such as the metre, and pens are in pixels.

    A colour is #rrggbb, or a glaze, which has its opacity in two more digits.
    """

    def __init__(self, typeface: Typeface, scale: float, weight: float) -> None:
        self.typeface = typeface
        self.scale = scale  # pixels to its unit
        self.weight = weight  # by which every pen is multiplied
        self._elements: list[str] = []
        self.letters: set[str] = set()  # those that it shows

    def fill(self, shapes: Iterable[Shape], colour: str, pen: Pen | None = None) -> None:
        """Fills closed shapes. A ring of points that runs against the one round it is a hole."""
        rings = (ring for shape in shapes for ring in rings_of(shape))
        self._path("".join(f"{self._through(ring)}Z" for ring in rings), colour, pen)

    def blocks(self, boxes: NDArray[np.float64], colour: str) -> None:
        """Fills many boxes at once, from rows of left, top, right and bottom."""
        if len(boxes):
            self._covers(tuple(boxes[:, :2].min(axis=0).tolist()), tuple(boxes[:, 2:].max(axis=0).tolist()))
        edges, which = np.unique(np.rint(boxes * (100 * self.scale)) / 100, return_inverse=True)
        written = np.array([_number(edge) for edge in edges.tolist()], object)
        numbers = written[which.reshape(boxes.shape)[:, [0, 1, 2, 3, 0]]].ravel()
        self._path("M%s %sH%sV%sH%sZ" * len(boxes) % tuple(numbers), colour, None)

    def stroke(self, shapes: Iterable[Line | BaseGeometry], pen: Pen) -> None:
        self._path("".join(self._through(line) for shape in shapes for line in lines_of(shape)), "none", pen)

    def trail(self, lines: Iterable[Line], pen: Pen, bend: float = 0.0) -> None:
        """Draws lines with round ends, whose corners are rounded over the length `bend`."""
        steps = []
        for line in filter(None, lines):
            steps.append(f"M{self._at(line[0])}")
            for before, at, after in zip(line, line[1:], line[2:], strict=False):
                start, end = _toward(at, before, bend), _toward(at, after, bend)
                if math.isclose(math.dist(before, at) + math.dist(at, after), math.dist(before, after)):
                    continue
                steps.append(f"L{self._at(start)}" + f"Q{self._at(at)} {self._at(end)}" * (bend > 0))
            steps.append(f"L{self._at(line[-1])}")
        self._path("".join(steps), "none", pen, ' stroke-linecap="round" stroke-linejoin="round"')

    def pen(self, colour: str, width: float) -> Pen:
        """A pen whose width is given in the canvas's own unit."""
        return Pen(colour, width * self.scale / self.weight)

    def arcs(self, arcs: Iterable[tuple[Point, Point, Point]], pen: Pen) -> None:
        """Draws arcs. Each is given as a centre, and the two ends of the shorter arc about it."""
        steps = []
        for (x, y), start, end in arcs:
            radius = _number(self.scale * abs(complex(start[0] - x, start[1] - y)))
            clockwise = (start[0] - x) * (end[1] - y) > (start[1] - y) * (end[0] - x)
            steps.append(f"M{self._at(start)}A{radius} {radius} 0 0 {clockwise:d} {self._at(end)}")
        self._path("".join(steps), "none", pen)

    def disc(self, centre: Point, radius: float, colour: str, pen: Pen | None = None) -> None:
        self._covers(*((centre[0] + way * radius, centre[1] + way * radius) for way in (-1, 1)))
        x, y, r = (_number(length * self.scale) for length in (*centre, radius))
        self._elements.append(f'<circle cx="{x}" cy="{y}" r="{r}" fill="{colour}"{self._inked(pen)}/>')

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = INK,
        *,
        align: Literal["start", "middle"] = "middle",
        turned: bool = False,
        bold: bool = False,
        halo: str | None = None,
    ) -> None:
        """Draws one line of plain text, with its capitals centred on a height. Turned, it reads upward.

        A halo of some colour parts it from whatever lies under it, and takes the place of bold.
        """
        length = self.typeface.width(text) * size
        x = at[0] - (length / 2 if align == "middle" else 0)
        y = at[1] + CAP_HEIGHT_EM * size / 2
        left, base, px, long = (_number(value * self.scale) for value in (x, y, size, length))
        turn = f' transform="rotate(-90 {self._at(at)})"' if turned else ""
        thick = self._inked(self.pen(colour, BOLD_EM * size)) if bold else ""
        if halo:
            rim = _number(HALO_EM * size * self.scale)
            thick = f' stroke="{halo}" stroke-width="{rim}" stroke-linejoin="round" paint-order="stroke"'
        reach = (size, length) if turned else (length, size)
        self._covers(*((at[0] + way * reach[0], at[1] + way * reach[1]) for way in (-1, 1)))
        self.letters.update(text)
        self._elements.append(
            f'<text x="{left}" y="{base}" font-size="{px}" fill="{colour}" textLength="{long}" '
            f'lengthAdjust="spacingAndGlyphs"{turn}{thick}>{escape(text, quote=False)}</text>'
        )

    def place(self, other: "Canvas", origin: Point, name: str) -> None:
        """Lays another canvas on this one, as a group of some class."""
        self._elements += [f'<g class="{name}" transform="translate({self._at(origin)})">']
        self._elements += [*other._elements, "</g>"]
        self.letters |= other.letters

    @contextmanager
    def unsmoothed(self) -> Iterator[None]:
        """Draws without anti-aliasing meanwhile, which renders faster, for edges that are faint, straight or inked."""
        self._elements.append(f'<g class="{UNSMOOTHED}">')
        yield
        self._elements.append("</g>")

    def markup(self) -> str:
        return "\n".join(self._elements)

    def picture(self, width: int, height: int, title: str) -> Picture:
        return Picture(width, height, title, self.markup(), self.typeface, frozenset(self.letters))

    def _covers(self, *points: Point) -> None:
        """Does nothing. It is called with every place that is drawn on, so that a subclass can track its extent."""

    def _path(self, steps: str, fill: str, pen: Pen | None, style: str = "") -> None:
        """Adds a path. A glaze's opacity is written apart, as not every program reads a colour of eight digits."""
        if pen and (opacity := opacity_of(pen.colour)) < 1:
            pen, style = pen._replace(colour=pen.colour[:7]), f'{style} stroke-opacity="{opacity:.3f}"'
        if (opacity := opacity_of(fill)) < 1:
            style += f' fill-opacity="{opacity:.3f}"'
        if steps:
            self._elements.append(f'<path d="{steps}" fill="{fill[:7]}"{self._inked(pen)}{style}/>')

    def _inked(self, pen: Pen | None) -> str:
        if pen is None:
            return ""
        dashes = " ".join(_number(dash * self.weight) for dash in pen.dashes)
        dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
        return f' stroke="{pen.colour}" stroke-width="{_number(pen.width * self.weight)}"{dashed}'

    def _through(self, line: Line) -> str:
        """The SVG path through a line's points. Most of a drawing's time goes here, so it does not call `_at`."""
        self._covers(*line)
        fine = 100 * self.scale
        return "M" + "L".join([f"{round(x * fine) / 100:.7g} {round(y * fine) / 100:.7g}" for x, y in line])

    def _at(self, point: Point) -> str:
        self._covers(point)
        return f"{_number(point[0] * self.scale)} {_number(point[1] * self.scale)}"


def rings_of(shape: Shape) -> list[Line]:
    """The edges of a shape's areas, with those of its holes running the other way."""
    if not isinstance(shape, BaseGeometry):
        return [shape.corners() if isinstance(shape, (Box, Strip)) else shape]
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shape)))
    return [shapely.get_coordinates(ring)[:-1].tolist() for ring in rings if not ring.is_empty]


def lines_of(shape: Line | BaseGeometry) -> list[Line]:
    if not isinstance(shape, BaseGeometry):
        return [shape]
    return [shapely.get_coordinates(part).tolist() for part in shapely.get_parts(shape) if part.length]


def _toward(start: Point, end: Point, length: float) -> Point:
    """The point at some length from the start toward the end, but no further than half way."""
    share = min(0.5, length / (math.dist(start, end) or 1))
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _number(pixels: float) -> str:
    return f"{round(pixels, 2) + 0.0:.7g}"


def opacity_of(colour: str) -> float:
    return int(colour[7:] or "ff", 16) / 255


def eased(line: Sequence[complex], times: int) -> list[complex]:
    """The line with its corners cut so many times, which is Chaikin's curve. A closed line stays closed."""
    for _ in range(times):
        cut = [point for a, b in pairwise(line) for point in ((3 * a + b) / 4, (a + 3 * b) / 4)]
        line = [*cut, cut[0]] if line[0] == line[-1] else [line[0], *cut, line[-1]]
    return list(line)
