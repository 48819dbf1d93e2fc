"""The walking lines of stairs, which link one storey's navmesh to the next. Lengths are in metres."""

from typing import NamedTuple

from housewright.model.building import Building, Stair
from housewright.model.geometry import Rect, Side
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box
from housewright.solids.stairs.treads import pitches


class Waypoint(NamedTuple):
    x: float
    y: float
    height: float  # above the ground
    level: int  # on a flight, the lower one

    @property
    def plan(self) -> tuple[float, float]:
        return self.x, self.y


def widest_climber(building: Building) -> float:
    """The radius of the largest agent that fits on a flight, which is one cell less a wall on each side."""
    return building.cell / 2 - Thickness.of(building).inward


def walking_line(building: Building, stair: Stair, radius: float) -> list[Waypoint]:
    """Up the middle of a flight, between the places at its foot and its head where an agent touches it."""
    lower, upper = (building.storey(level) for level in stair.levels)

    def beyond(box: Box, side: Side, distance: float) -> tuple[float, float]:
        return box.strip(side, -distance, -distance).middle

    first, back = Box.of(Rect(*stair.path[1], 1, 1), building.cell), Side.between(stair.path[1], stair.foot)
    line = [Waypoint(*beyond(first, back, away), lower.elevation, lower.level) for away in (radius, 0)]
    for run, _, high, _ in pitches(building, stair):
        box = Box.of(run.rect, building.cell)
        places = [beyond(box, run.heading, 0)] if run.sloping else [box.middle, beyond(box, run.heading, 0)]
        line += [Waypoint(*place, lower.elevation + high, lower.level) for place in places]
    line.append(Waypoint(*beyond(box, run.heading, radius), upper.elevation, upper.level))
    return line if radius else [*line[1:-2], line[-1]]
