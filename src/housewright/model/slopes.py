"""The surface of a pitched roof, in metres with y running south.

Each of the eaves allows the roof a height that grows with the distance from it, and the roof takes the least.
Past the end of its eaves a slope flares out along the valley that it makes with the next. So hips, ridges,
valleys and cross gables all follow from the outline, whatever its angles, and the surface has no step in it.
"""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product, starmap
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.heights import ceiling_of
from housewright.model.roofs import Covering, Dormer, Ring, Roof
from housewright.model.thickness import Thickness

USUAL_PITCH_DEGREES = 35.0
# Measured upright. At the eaves the underside is level with the ceiling, so that it hides no opening below.
DEPTH_M: dict[Covering, float] = {"tiles": 0.2, "slate": 0.18, "thatch": 0.4, "shingles": 0.2, "canvas": 0.16}
PARAPET_M = 0.55
LEAST_FLARE = 0.02
PATCH_M = 16.0  # the side of a square of roof whose slopes are sought once
REMEMBERED_ROOFS, REMEMBERED_POINTS = 8, 10_000  # whose heights are not worked out again
DORMER_EAVES_M = 1.87  # from the attic's floor to the underside of a dormer's roof, at its cheeks
DORMER_GRADIENT = 1.0
DORMER_DEPTH = 0.75  # of its covering, as a share of the main roof's
CHEEK_M = 0.14  # from the grid line beside a dormer to the outside of its cheek
LONGEST_DORMER_M, SOUNDING_M = 8.0, 0.05  # the roof behind its face is sounded so far, in steps no shorter

Point = tuple[float, float]


class Slope(NamedTuple):
    """The plane that rises to the right of some eaves."""

    start: Point
    heading: Point  # of unit length
    length: float
    gradient: float
    flares: tuple[float, float]  # how far it spreads past its start and its end, for each metre in

    def bears_on(self, middle: Point, rise: float) -> bool:
        """Whether the slope might be under the roof's flat top anywhere in the patch round a point."""
        (x0, y0), (x, y) = self.start, middle
        reach = self.length + PATCH_M + rise / self.gradient * (1 + max(self.flares))
        return abs(x - x0) < reach and abs(y - y0) < reach


class _Surface(dict[Point, float]):
    """How far a roof rises above its eaves at each point. A point is worked out when it is first asked for."""

    def __init__(self, outline: tuple[Ring, ...], pitch: float, rise: float, cell: float) -> None:
        self.rings = [[(edge.start[0] * cell, edge.start[1] * cell) for edge in ring] for ring in outline]
        pairs = zip(outline, self.rings, strict=True)
        self.slopes = [slope for ring, points in pairs for slope in _slopes(ring, points, pitch)]
        self.steepest = max((slope.gradient for slope in self.slopes), default=DORMER_GRADIENT)
        xs, ys = zip(*(point for ring in self.rings for point in ring), strict=True)
        self.bounds = min(xs), min(ys), max(xs), max(ys)
        self._rise, self._near = rise, dict[Point, list[Slope]]()

    def __missing__(self, point: Point) -> float:
        (x, y), rise = point, self._rise
        if (patch := (x // PATCH_M, y // PATCH_M)) not in self._near:
            middle = (patch[0] + 0.5) * PATCH_M, (patch[1] + 0.5) * PATCH_M
            self._near[patch] = [slope for slope in self.slopes if slope.bears_on(middle, rise)]
        for (x0, y0), (dx, dy), length, gradient, (before, after) in self._near[patch]:
            across = abs((y - y0) * dx - (x - x0) * dy)
            if gradient * across < rise:
                along = (x - x0) * dx + (y - y0) * dy
                if not 0 <= along <= length:
                    across = max(across, -along / before, (along - length) / after)
                if gradient * across < rise:
                    rise = gradient * across
        if len(self) < REMEMBERED_POINTS:
            self[point] = rise
        return rise


# Stage after stage sounds the same roof at the same points, to plan an attic, to furnish it and to judge it.
_surface = lru_cache(maxsize=REMEMBERED_ROOFS)(_Surface)


class DormerShape:
    """A dormer's body. A place in it is so far `across` from its ridge, and so far `back` from its span."""

    def __init__(self, shape: "RoofShape", dormer: Dormer) -> None:
        (x0, y0, x1, y1), cell = dormer.span, shape.cell
        self.dormer, self.front = dormer, -shape.outward
        self.middle, self.inward = ((x0 + x1) * cell / 2, (y0 + y1) * cell / 2), dormer.facing.opposite.step
        self.half_width = dormer.span.length * cell / 2 + CHEEK_M
        self.depth = DORMER_DEPTH * shape.depth
        self.ridge = shape.floor + DORMER_EAVES_M + DORMER_GRADIENT * self.half_width  # its underside
        self.back = 0.0  # where its ridge is lost in the roof
        while (short := self.ridge + shape.depth - shape.height(*self.point(0, self.back))) > 0:
            self.back += short / shape.steepest + SOUNDING_M
            if self.back > LONGEST_DORMER_M:
                break
        self.meets_roof = short <= 0

    def point(self, across: float, back: float) -> Point:
        (x, y), (dx, dy) = self.middle, self.inward
        return x + back * dx - across * dy, y + back * dy + across * dx

    def underside(self, x: float, y: float) -> float:
        """The height of its ceiling at a point, or minus infinity if it is not over that."""
        (x0, y0), (dx, dy) = self.middle, self.inward
        across, back = abs((y - y0) * dx - (x - x0) * dy), (x - x0) * dx + (y - y0) * dy
        is_over = across <= self.half_width and self.front <= back <= self.back
        return self.ridge - DORMER_GRADIENT * across if is_over else -math.inf


class RoofShape:
    """The surface of one pitched roof. Its heights are above the datum, as a storey's elevation is."""

    def __init__(self, building: Building, roof: Roof) -> None:
        storey, cell = building.storey(roof.level), building.cell
        self.roof, self.cell, self.outward = roof, cell, Thickness.of(building).outward
        self.floor = storey.elevation + storey.height  # of any attic in it
        self.depth = DEPTH_M[roof.covering or "tiles"]
        self.eaves = storey.elevation + ceiling_of(storey) + roof.drum + self.depth
        surface = _surface(roof.outline, roof.pitch or USUAL_PITCH_DEGREES, roof.rise, cell)
        self.rings, self.slopes, self.bounds = surface.rings, surface.slopes, surface.bounds
        self.steepest, self._rises = surface.steepest, surface

    def height(self, x: float, y: float) -> float:
        return self.eaves + self._rises[x, y]

    @cached_property
    def dormers(self) -> list[DormerShape]:
        return [DormerShape(self, dormer) for dormer in self.roof.dormers]

    def underside(self, x: float, y: float) -> float:
        """The height of the space under the covering at a point, with the dormers."""
        height = self.eaves + self._rises[x, y] - self.depth
        for dormer in self._dormers_near.get((x // PATCH_M, y // PATCH_M), ()) if self.roof.dormers else ():
            if dormer.ridge > height:
                height = max(height, dormer.underside(x, y))
        return height

    @cached_property
    def _dormers_near(self) -> dict[Point, list[DormerShape]]:
        """The dormers that have a corner in each patch."""
        near: dict[Point, list[DormerShape]] = {}
        for each in self.dormers:
            corners = product((-each.half_width, each.half_width), (each.front, each.back))
            for patch in {(x // PATCH_M, y // PATCH_M) for x, y in starmap(each.point, corners)}:
                near.setdefault(patch, []).append(each)
        return near

    def is_over(self, x: float, y: float) -> bool:
        """Whether the roof is over a point, by the number of times that its outline winds round it."""
        west, north, east, south = self.bounds
        if not (west < x < east and north < y < south):
            return False
        winding = 0
        for ring in self.rings:
            x0, y0 = ring[-1]
            for x1, y1 in ring:
                if (y0 <= y) != (y1 <= y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0):
                    winding += 1 if y1 > y0 else -1
                x0, y0 = x1, y1
        return winding > 0


def is_pitched(roof: Roof) -> bool:
    return roof.form != "flat" and bool(roof.outline)


def gradient_of(pitch: float) -> float:
    return math.tan(math.radians(pitch))


def _slopes(ring: Ring, points: list[Point], pitch: float) -> Iterator[Slope]:
    ends = points[1:] + points[:1]
    bearings = [math.atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in zip(points, ends, strict=True)]

    def flare(own: int, other: int) -> float:
        turn = abs(math.remainder(bearings[own] - bearings[other], math.tau))
        mitre = math.tan(min(turn, math.pi / 2) / 2) if ring[other].kind == "eaves" else 1.0
        ratio = gradient_of(ring[own].pitch or pitch) / gradient_of(ring[other].pitch or pitch)
        return max(mitre * ratio, LEAST_FLARE)

    for index, (edge, start, end) in enumerate(zip(ring, points, ends, strict=True)):
        if edge.kind == "eaves" and (length := math.dist(start, end)):
            heading = (end[0] - start[0]) / length, (end[1] - start[1]) / length
            flares = flare(index, index - 1), flare(index, (index + 1) % len(ring))
            yield Slope(start, heading, length, gradient_of(edge.pitch or pitch), flares)
