"""The lines that a route takes off the level: up a stair, and over steps and uneven ground. Lengths are in metres."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.geometry import Rect, Side
from housewright.model.levels import GROUND_LEVEL, on_ground
from housewright.model.stair import Stair
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box
from housewright.solids.ground.outside_steps import perrons
from housewright.solids.stairs.hatches import way_off
from housewright.solids.stairs.spirals import spiral_of
from housewright.solids.stairs.treads import pitches

SPIRAL_CHORD = math.radians(30)  # between the points of a route round a spiral
STRAIGHT_M = 0.005  # a route has no point where it bends less than this


class Waypoint(NamedTuple):
    x: float
    y: float
    height: float  # above the ground
    level: int  # on a flight, the lower one

    @property
    def plan(self) -> tuple[float, float]:
        return self.x, self.y


def length_of(line: Sequence[Waypoint]) -> float:
    return math.fsum(math.dist(one[:3], other[:3]) for one, other in pairwise(line))


def walking_line(building: Building, stair: Stair, radius: float) -> list[Waypoint]:
    """Up a stair, between the places at its foot and its head where an agent touches it."""
    lower, upper = (building.storey(level) for level in stair.levels)
    rise = upper.elevation - lower.elevation

    def beyond(box: Box, side: Side, distance: float) -> tuple[float, float]:
        return box.strip(side, -distance, -distance).middle

    first, last = (Box.of(Rect(*stair.path[end], 1, 1), building.cell) for end in (1, -2))
    back, onward = Side.between(stair.path[1], stair.foot), way_off(stair)
    climb = [(beyond(first, back, away), 0.0) for away in (radius, 0)]
    if stair.form == "flight":
        for run, _, high, _ in pitches(building, stair):
            box = Box.of(run.rect, building.cell)
            if not run.sloping:
                climb.append((box.middle, high))
            climb.append((beyond(box, run.heading, 0), high))
    elif stair.form == "spiral":
        climb += [*_round(building, stair, radius), (beyond(last, onward, 0), rise)]
    else:
        climb += [(first.middle, 0), (first.middle, rise), (beyond(last, onward, 0), rise)]
    line = [Waypoint(*place, lower.elevation + height, lower.level) for place, height in climb]
    line.append(Waypoint(*beyond(last, onward, radius), upper.elevation, upper.level))
    return line if radius else [*line[1:-2], line[-1]]


def _round(building: Building, stair: Stair, radius: float) -> list[tuple[tuple[float, float], float]]:
    """Places round a spiral's walking line, or nearer its newel for a wide agent, each with its height."""
    spiral = spiral_of(building, stair)
    places = spiral.arc(
        spiral.start, spiral.end, min(spiral.walking_radius, spiral.clear - radius), SPIRAL_CHORD
    )
    return [(place, spiral.rise * index / (len(places) - 1)) for index, place in enumerate(places)]


def draped(building: Building, line: list[Waypoint]) -> list[Waypoint]:
    """A route over the ground storey's level mesh, laid on the steps and the ground that it crosses."""
    ground, cell = building.ground, building.cell
    if ground is None or not any(storey.on_ground for storey in building.storeys):
        return line
    storey = building.ground_storey
    pitches = [pitch for perron in perrons(building, storey) for pitch in perron.pitches]
    floored = {*storey.room_at, *(place for stair in outside_hatches(building) for place in stair.cells())}
    wall, known = Thickness.of(building).outward / cell, ground.rect
    rulings = [
        {*(cell * each for each in lines), *(edge for pitch in pitches for edge in pitch.box[axis::2])}
        for axis, lines in enumerate((range(known.x, known.east + 1), range(known.y, known.south + 1)))
    ]

    def laid(point: Waypoint) -> Waypoint:
        x, y = point.x / cell, point.y / cell
        near = ((math.floor(x + dx), math.floor(y + dy)) for dx in (-wall, wall) for dy in (-wall, wall))
        spot = Box.about(point.plan, 0)
        stepped = [pitch.height_at(*point.plan) for pitch in pitches if pitch.box.widened(1e-6).holds(spot)]
        if not on_ground(point.level) or (not stepped and not floored.isdisjoint(near)):
            return point
        return point._replace(height=max([ground.at(x, y), *stepped]))

    points = [laid(line[0])]
    for start, end in pairwise(line):
        level = start.level == end.level == GROUND_LEVEL and start.height == end.height == storey.elevation
        for point in map(laid, _crossings(start, end, rulings) if level else ()):
            _extend(points, point, start)
        _extend(points, laid(end) if end.height == storey.elevation else end, start)
    return points


def _crossings(start: Waypoint, end: Waypoint, rulings: list[set[float]]) -> Iterator[Waypoint]:
    shares = {
        round((ruling - first) / (last - first), 9)
        for first, last, lines in zip(start.plan, end.plan, rulings, strict=True)
        for ruling in lines
        if min(first, last) + 1e-6 < ruling < max(first, last) - 1e-6
    }
    for share in sorted(shares):
        yield start._replace(x=start.x + (end.x - start.x) * share, y=start.y + (end.y - start.y) * share)


def _extend(points: list[Waypoint], point: Waypoint, turn: Waypoint) -> None:
    """Adds a point, in place of the last if that lies on the straight way to it from after a turn."""
    if points[-1].plan != turn.plan:
        before, last = points[-2:]
        share = math.dist(before.plan, last.plan) / math.dist(before.plan, point.plan)
        if abs(before.height + (point.height - before.height) * share - last.height) < STRAIGHT_M:
            points.pop()
    points.append(point)
