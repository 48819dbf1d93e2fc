"""Where a spiral's rails stand: on its treads' outer ends, and on the floor round its well.

Both stop short of the open side, which leaves a way on and off that is as wide as a door.
"""

import math
from itertools import groupby, pairwise
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.stair import Stair
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box
from housewright.solids.stairs.rails import RAIL_WIDTH_M, open_edges
from housewright.solids.stairs.spirals import MAX_RISER_M, Spiral, spiral_of

MOUTH = math.radians(60)  # the turn at which the rails start
STRETCH = math.radians(5)  # of a rail, that is tried for whether a wall takes its place
LEAST_RAIL = math.radians(16)  # a shorter one would be all post


class Arc(NamedTuple):
    """A curved rail, between two turns and two radii."""

    start: float
    end: float
    inner: float
    outer: float
    climbs: bool  # it follows the treads. Otherwise it is on the upper floor

    def base(self, spiral: Spiral, turn: float) -> float:
        """The height of its foot above the lower floor."""
        return spiral.height(turn) if self.climbs else spiral.rise

    @property
    def lift(self) -> float:
        """How much higher it is than a level rail, so as to clear the nosings."""
        return MAX_RISER_M * self.climbs

    def turns(self, step: float) -> list[float]:
        """Evenly spaced from its start to its end, and at most a step apart."""
        count = max(1, math.ceil((self.end - self.start) / step - 1e-9))
        return [self.start + (self.end - self.start) * index / count for index in range(count + 1)]


def round_rails(building: Building, stair: Stair) -> list[Arc]:
    """A spiral's handrail, and then the lengths of rail round its well that have floor behind them."""
    spiral = spiral_of(building, stair)
    handrail = Arc(MOUTH, math.tau - MOUTH, spiral.rail, spiral.radius, True)
    start = MOUTH if is_continued(building, stair) else spiral.start
    ring = Arc(start, handrail.end, spiral.radius, spiral.radius + RAIL_WIDTH_M * spiral.slimness, False)
    walls, rails = _walls_round(building, stair), [handrail]

    def is_clear(stretch: tuple[float, float]) -> bool:
        spot = Box.about(spiral.at(sum(stretch) / 2, ring.outer), 0)
        return not any(wall.holds(spot) for wall in walls)

    for clear, run in groupby(pairwise(ring.turns(STRETCH)), is_clear):
        turns = [turn for stretch in run for turn in stretch]
        in_a_nook = turns[0] > ring.start and turns[-1] < ring.end and turns[-1] - turns[0] < math.pi / 2
        if clear and not in_a_nook and turns[-1] - turns[0] > LEAST_RAIL:
            rails.append(ring._replace(start=turns[0], end=turns[-1]))
    return rails


def is_continued(building: Building, stair: Stair) -> bool:
    """Whether another spiral goes on up from a spiral's landing. If none does, a rail closes the landing's far edge."""
    return any(above.path == stair.path for above in building.stairs_up(stair.levels[1]))


def _walls_round(building: Building, stair: Stair) -> list[Box]:
    """The parts of a spiral's square that walls take on the upper storey."""
    square, storey = Rect.around(stair.path[1:-1]), building.storey(stair.levels[1])
    inward, is_open = Thickness.of(building).inward, open_edges(storey)
    return [
        Box.of(Rect(*cell, 1, 1), building.cell).strip(side, -inward, inward)
        for side in Side
        for cell in square.strip(side).cells()
        if not is_open(cell, side)
    ]
