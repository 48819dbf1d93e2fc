"""Rectangles on the plan that may lie at any angle, in metres with y running south."""

import math
from typing import NamedTuple

from housewright.model.polylines import Point, dot


class Strip(NamedTuple):
    """A rectangle as seen from before one of its sides, its face. So a symbol is drawn once for every direction."""

    middle: Point
    along: Point  # the unit direction of its face, from its first end to its last
    outward: Point  # the unit direction in which it faces
    width: float  # along its face
    depth: float

    @staticmethod
    def between(start: Point, end: Point) -> "Strip":
        """A strip of no depth along a line, which faces to the left of it."""
        (x0, y0), (x1, y1), length = start, end, math.dist(start, end)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        return Strip(((x0 + x1) / 2, (y0 + y1) / 2), (dx, dy), (dy, 0 - dx), length, 0)

    def at(self, along: float, out: float) -> Point:
        """The point that is so far from its first end, and so far out from its face."""
        along, out = along - self.width / 2, out + self.depth / 2
        (x, y), (ax, ay), (ox, oy) = self.middle, self.along, self.outward
        return x + ox * out + ax * along, y + oy * out + ay * along

    def line(self, out: float) -> tuple[Point, Point]:
        """The line from end to end, so far out from its face."""
        return self.at(0, out), self.at(self.width, out)

    def part(self, along: tuple[float, float], out: tuple[float, float]) -> "Strip":
        """The strip between two distances from its first end, and two out from its face."""
        middle = self.at(sum(along) / 2, sum(out) / 2)
        return Strip(middle, self.along, self.outward, abs(along[1] - along[0]), abs(out[1] - out[0]))

    def grown(self, along: float, across: float) -> "Strip":
        """The strip with each end, and each of its other two sides, moved out by some length."""
        return self._replace(width=self.width + 2 * along, depth=self.depth + 2 * across)

    def facing(self, way: Point) -> "Strip":
        """The same rectangle, seen from whichever of its face and its back looks more nearly some way."""
        x, y = self.outward
        return self if dot(self.outward, way) >= 0 else self._replace(outward=(0 - x, 0 - y))

    def corners(self) -> list[Point]:
        """Its corners, clockwise on the plan."""
        ring = [*self.line(0), *self.line(-self.depth)[::-1]]
        return ring if self.along[0] * self.outward[1] < self.along[1] * self.outward[0] else ring[::-1]

    @property
    def turn(self) -> float:
        """The angle about the vertical, in radians, that turns a model which faces south to face as it does."""
        return math.atan2(*self.outward)
