"""A spiral stair's true shape, in metres, which its drawings, its model and its colliders share.

Its foot and its head are at the two ends of one side of its square, which is its open side. A place on it is given by
a distance from the newel's middle and a `turn`: the radians that one has gone round, upward, from the middle of the
open side. The first riser stands a little past 0, and the last tread ends as far short of a whole turn. The gap
between them is level floor, so that one spiral can stand over another.
"""

import math
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.stair import Stair
from housewright.model.thickness import slimness

EASY_RISER_M, MAX_RISER_M = 0.2, 0.23
DEEP_TREADS = 13  # more are too shallow near the newel, so the risers grow before their number does
MARGIN_M = 0.03  # from the treads to the sides of the square
HANDRAIL_M = 0.03  # its width. It stands on the treads' outer ends
BODY_RADIUS_M = 0.3
CLEARANCE_M = 0.07  # kept from the treads' ends, which is more than a handrail or a wall takes
STEEPEST = math.tan(math.radians(42))  # at the walking line. An engine's body sticks a little short of 45°
CHORD = math.radians(7.5)  # the most that one straight piece of a curve turns through
NEWEL_SHARE = 1 / 16  # of the radius
FIRST_RISER = {2: math.radians(22.5), 3: math.radians(45)}  # its turn, by the cells along the square's side

Point = tuple[float, float]


class Spiral(NamedTuple):
    centre: Point
    radius: float  # of the treads and of the well. They run a little way into any wall beside the square
    open_side: Side
    hand: int  # 1 if it goes up clockwise on the plan, and -1 if anticlockwise
    start: float  # the turn of the first riser
    rise: float
    slimness: float  # by which rails are thinned on small cells

    @property
    def end(self) -> float:
        """The turn at which the last tread, which is level with the upper floor, meets the landing."""
        return math.tau - self.start

    @property
    def newel(self) -> float:
        """The radius of the post in the middle."""
        return self.radius * NEWEL_SHARE

    @property
    def rail(self) -> float:
        """The radius of the handrail's inner face."""
        return self.radius - HANDRAIL_M * self.slimness

    @property
    def clear(self) -> float:
        """The radius within which a body is clear of the handrail and of any wall."""
        return self.radius - CLEARANCE_M * self.slimness

    @property
    def walking_radius(self) -> float:
        """The radius of the line that a body follows with its side near the handrail, or a wall."""
        return self.clear - BODY_RADIUS_M * self.slimness

    @property
    def slope(self) -> float:
        """Rise ÷ going, on the walking line."""
        return self.rise / (self.walking_radius * (self.end - self.start))

    @property
    def risers(self) -> int:
        fewest, easy = (math.ceil(self.rise / riser - 1e-9) for riser in (MAX_RISER_M, EASY_RISER_M))
        return max(1, fewest, min(easy, DEEP_TREADS))

    def treads(self) -> list[tuple[float, float, float]]:
        """For each tread from the bottom up, the turns at which it starts and ends, and its height."""
        going, riser = (self.end - self.start) / self.risers, self.rise / self.risers
        return [
            (self.start + going * index, self.start + going * (index + 1), riser * (index + 1))
            for index in range(self.risers)
        ]

    def height(self, turn: float) -> float:
        """The height, above the lower floor, of the smooth slope through the feet of the risers."""
        return self.rise * min(max((turn - self.start) / (self.end - self.start), 0), 1)

    def angle(self, turn: float) -> float:
        """A turn as a direction on the plan: radians from east toward south."""
        dx, dy = self.open_side.step
        return math.atan2(dy, dx) + self.hand * turn

    def at(self, turn: float, radius: float) -> Point:
        angle = self.angle(turn)
        return self.centre[0] + radius * math.cos(angle), self.centre[1] + radius * math.sin(angle)

    def turn_of(self, point: Point) -> float:
        """The turn at which a point of the plan lies, from 0 up to a whole turn."""
        angle = math.atan2(point[1] - self.centre[1], point[0] - self.centre[0])
        return (angle - self.angle(0)) * self.hand % math.tau

    def arc(self, start: float, end: float, radius: float, step: float = CHORD) -> list[Point]:
        """Points from one turn to another, at most a step apart."""
        count = max(1, math.ceil(abs(end - start) / step - 1e-9))
        return [self.at(start + (end - start) * index / count, radius) for index in range(count + 1)]


def spiral_of(building: Building, stair: Stair) -> Spiral:
    """The shape of a well-formed stair whose form is `spiral`."""
    lower, upper = (building.storey(level).elevation for level in stair.levels)
    return spiral_along(stair.path, upper - lower, building.cell, slimness(building))


def spiral_along(path: tuple[Cell, ...], rise: float, cell: float, slimness: float = 1.0) -> Spiral:
    """The spiral whose path goes along three sides of a square."""
    square, side = Rect.around(path[1:-1]), Side.between(path[1], path[0])
    (dx, dy), (x, y) = side.step, (path[0][0] - path[-1][0], path[0][1] - path[-1][1])
    centre = (square.x + square.w / 2) * cell, (square.y + square.h / 2) * cell
    hand = 1 if dx * y - dy * x > 0 else -1
    radius = square.w * cell / 2 - MARGIN_M * slimness
    return Spiral(centre, radius, side, hand, FIRST_RISER[square.w], rise, slimness)


def spiral_path(across: int) -> tuple[Cell, ...]:
    """The path of a clockwise spiral that is open to the east, in a square of some cells from (0, 0)."""
    south = [(x, across - 1) for x in range(across, 0, -1)]
    west = [(0, y) for y in range(across - 1, 0, -1)]
    return (*south, *west, *((x, 0) for x in range(across + 1)))
