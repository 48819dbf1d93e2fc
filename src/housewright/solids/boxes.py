"""Rectangles on the plan whose edges need not lie on the grid. They are in metres, unless their user says otherwise."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.shell.strips import Strip


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def of(rect: Rect, cell: float) -> "Box":
        return Box(rect.x * cell, rect.y * cell, rect.east * cell, rect.south * cell)

    @staticmethod
    def along(span: Span, cell: float) -> "Box":
        """A box of no width along a span."""
        x0, y0, x1, y1 = span.part(0, span.length)
        return Box(x0 * cell, y0 * cell, x1 * cell, y1 * cell)

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def about(middle: tuple[float, float], half: float) -> "Box":
        """A square that reaches so far each way."""
        x, y = middle
        return Box(x - half, y - half, x + half, y + half)

    def corners(self) -> list[tuple[float, float]]:
        """Its corners, clockwise on the plan."""
        return [(self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1)]

    def seen_from(self, side: Side) -> Strip:
        dx, dy = side.step
        return Strip(self.middle, (abs(dy), abs(dx)), (dx, dy), self.size[abs(dx)], self.length(side))

    def widened(self, by: float) -> "Box":
        """With every side moved outward, or inward by a negative length."""
        return Box(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def grown(self, side: Side, by: float) -> "Box":
        """With one side moved outward, or inward by a negative length."""
        dx, dy = side.step
        x0, y0, x1, y1 = self
        if dx + dy < 0:
            return Box(x0 + dx * by, y0 + dy * by, x1, y1)
        return Box(x0, y0, x1 + dx * by, y1 + dy * by)

    def length(self, toward: Side) -> float:
        return self.x1 - self.x0 if toward in (Side.EAST, Side.WEST) else self.y1 - self.y0

    def thickened(self, side: Side, by: float) -> "Box":
        """With one side and the opposite one both moved outward."""
        return self.grown(side, by).grown(side.opposite, by)

    def strip(self, side: Side, start: float, end: float) -> "Box":
        """What lies between two distances in from one side. A negative distance is outside it."""
        return self.grown(side, -start).grown(side.opposite, end - self.length(side))

    def holds(self, other: "Box") -> bool:
        return self.x0 <= other.x0 and self.y0 <= other.y0 and other.x1 <= self.x1 and other.y1 <= self.y1

    def overlaps(self, other: "Box") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1 and self.y0 < other.y1 and other.y0 < self.y1

    @property
    def size(self) -> tuple[float, float]:
        return self.x1 - self.x0, self.y1 - self.y0

    @property
    def area(self) -> float:
        return (self.x1 - self.x0) * (self.y1 - self.y0)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2


class Ramp(NamedTuple):
    """A box whose top slopes from a low height to a high one, along a heading. A rail's base is one too."""

    box: Box
    heading: Side
    low: float
    high: float

    @property
    def length(self) -> float:
        return self.box.length(self.heading)

    def height(self, along: float) -> float:
        """The height of its top at a distance from its low end."""
        return self.low + (self.high - self.low) * along / self.length

    def height_at(self, x: float, y: float) -> float:
        """The height of the plane of its top, over a point of the plan."""
        (x0, y0), (dx, dy) = self.box.middle, self.heading.step
        return self.height(self.length / 2 + (x - x0) * dx + (y - y0) * dy)

    def shortened(self, at_start: float, at_end: float) -> "Ramp":
        start, end = at_start, self.length - at_end
        box = self.box.strip(self.heading.opposite, start, end)
        return Ramp(box, self.heading, self.height(start), self.height(end))

    def slices(self, riser: float) -> Iterator["Ramp"]:
        """Yields the ramp in equal parts from its low end, each of which climbs no more than a riser."""
        count = max(1, math.ceil((self.high - self.low) / riser))
        for near, far in pairwise(self.length * index / count for index in range(count + 1)):
            yield self.shortened(near, self.length - far)


def united(boxes: Iterable[Box | Strip]) -> BaseGeometry:
    """Some boxes or strips as one shape."""
    return shapely.union_all(shapely.polygons(np.reshape([box.corners() for box in boxes], (-1, 4, 2))))


def middle_of(place: Cell, cell: float) -> tuple[float, float]:
    return (place[0] + 0.5) * cell, (place[1] + 0.5) * cell


def rects_shape(rects: Iterable[Rect], cell: float) -> BaseGeometry:
    """Some rectangles of cells as one shape, in metres."""
    return united(Box.of(rect, cell) for rect in rects)


def outset(shape: BaseGeometry, by: float) -> BaseGeometry:
    """A shape with its edges moved outward, or inward by a negative length, and its corners kept sharp."""
    with np.errstate(
        divide="ignore", invalid="ignore"
    ):  # GEOS tries, and gives up, a mitre of edges in one line
        return shape.buffer(by, join_style="mitre")
