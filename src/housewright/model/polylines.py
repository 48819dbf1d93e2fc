"""Lines of straight pieces on the plan, in any one unit, with y running south. It needs no shapely."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

Point = tuple[float, float]

HAIR = 1e-6  # points that are nearer than this are one


def dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def heading(start: Point, end: Point) -> Point:
    """The unit direction from one point to another."""
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def turn(before: Point, after: Point) -> float:
    """The angle from one direction to another, in radians. It is positive to the right."""
    return math.atan2(before[0] * after[1] - before[1] * after[0], dot(before, after))


def foot(point: Point, start: Point, end: Point) -> tuple[float, float]:
    """The distance from a point to a straight piece, and the share of the way along it at which that is least."""
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0.0), 1.0)
    return math.hypot(x - share * dx, y - share * dy), share


def gap(one: tuple[Point, Point], other: tuple[Point, Point]) -> float:
    """The least distance between two straight pieces."""

    def parts(piece: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (x0, y0), (x1, y1) = piece
        first, last = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends)
        return first * last < 0

    if parts(one, other) and parts(other, one):
        return 0.0
    return min(foot(end, *piece)[0] for ends, piece in ((one, other), (other, one)) for end in ends)


class Crossing(NamedTuple):
    """Where a ray leaves through a line."""

    distance: float  # along the ray
    along: float  # the line
    squareness: float  # the cosine between the ray and the line's left-hand normal


class Polyline:
    """A line through some points. A place on it is named by its distance from the first."""

    def __init__(self, points: Iterable[Point]) -> None:
        self.points: list[Point] = []
        for point in points:
            if not self.points or math.dist(point, self.points[-1]) > HAIR:
                self.points.append(point)
        self.pieces = list(pairwise(self.points))
        self.stops = [0.0, *accumulate(math.dist(*piece) for piece in self.pieces)]
        self.length = self.stops[-1]

    @property
    def is_closed(self) -> bool:
        return bool(self.pieces) and math.dist(self.points[0], self.points[-1]) <= HAIR

    def piece_at(self, along: float) -> int:
        """The index of the piece that holds a place."""
        return min(max(bisect_right(self.stops, along) - 1, 0), len(self.pieces) - 1)

    def at(self, along: float) -> Point:
        """The point at a place. Within a hair of a corner, it is that corner exactly."""
        corner = min(bisect_left(self.stops, along - HAIR), len(self.pieces))
        if self.stops[corner] <= along + HAIR or corner == 0:
            return self.points[corner]
        (x0, y0), (x1, y1) = self.pieces[corner - 1]
        share = (along - self.stops[corner - 1]) / (self.stops[corner] - self.stops[corner - 1])
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def between(self, start: float, end: float) -> list[Point]:
        """The points from one place on to another. A closed line goes on past its first point if it must."""
        if end <= start + HAIR and self.is_closed:
            return self._between(start, self.length)[:-1] + self._between(0, end)
        return self._between(start, max(start, end))

    def _between(self, start: float, end: float) -> list[Point]:
        corners = self.points[bisect_right(self.stops, start + HAIR) : bisect_left(self.stops, end - HAIR)]
        return [self.at(start), *corners, self.at(end)]

    def corners(self, least: float) -> list[float]:
        """The places at which it ends, or turns by more than some radians."""
        ways = [heading(*piece) for piece in self.pieces]
        sharp = [
            self.stops[index] for index, way in enumerate(ways) if abs(turn(ways[index - 1], way)) > least
        ]
        return sharp if self.is_closed else sorted({0.0, *sharp, self.length})

    def nearest(self, point: Point) -> tuple[float, float]:
        """The distance from a point to the line, and the place at which that is least."""
        feet = [foot(point, *piece) for piece in self.pieces]
        index = feet.index(min(feet))
        distance, share = feet[index]
        return distance, self.stops[index] + share * (self.stops[index + 1] - self.stops[index])

    def crossing(self, origin: Point, way: Point) -> Crossing | None:
        """Where a ray in a unit direction first passes from the line's right to its left, if it does."""
        (x, y), (wx, wy), found = origin, way, None
        for ((x0, y0), (x1, y1)), start, end in zip(self.pieces, self.stops, self.stops[1:], strict=False):
            dx, dy = x1 - x0, y1 - y0
            if (facing := wx * dy - wy * dx) > HAIR:
                share = ((x0 - x) * wy - (y0 - y) * wx) / facing
                distance = ((x0 - x) * dy - (y0 - y) * dx) / facing
                if -HAIR <= share <= 1 + HAIR and 0 <= distance < (found.distance if found else math.inf):
                    along = start + min(max(share, 0), 1) * (end - start)
                    found = Crossing(distance, along, facing / (end - start))
        return found


def without_straight_corners(points: Iterable[Point], tolerance: float = HAIR) -> list[Point]:
    """The points of a line, without those that lie on the way from the one before to the one after."""
    kept: list[Point] = []
    for point in points:
        while len(kept) > 1 and foot(kept[-1], kept[-2], point)[0] <= tolerance:
            kept.pop()
        kept.append(point)
    return kept
