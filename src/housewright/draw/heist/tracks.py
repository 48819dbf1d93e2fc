"""Draws the patrols and the thief's way, as lines on a plan.

Each walker keeps a lane, set off the middles of the cells diagonally, so that two who share a corridor lie
side by side whichever way it runs. A stretch that is walked again is drawn once.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Point
from housewright.draw.heist.signs import arrowhead
from housewright.draw.inks import WHITE
from housewright.model.geometry import Cell
from housewright.model.heist import Place
from housewright.solids.boxes import Box

LANES_CELLS = 0.6  # from the first lane to the last, at most
LANE_CELLS = 0.19  # from one to the next, at most
BEND_CELLS = 0.4
ARROW_EVERY = 6  # steps
LINE_RADII = 0.18  # a line's width, against the radius of a sign


class Track(NamedTuple):
    """Someone's place at each turn, and the lane in which that is drawn."""

    places: Sequence[Place]
    lane: float  # in cells
    cell: float

    def point(self, place: Place) -> Point:
        return (place[1] + 0.5 + self.lane) * self.cell, (place[2] + 0.5 + self.lane) * self.cell

    def steps(self, level: int) -> list[tuple[Place, Place]]:
        """The steps that show on a storey, each as its two places. One from a storey to another shows on both."""
        return [(a, b) for a, b in pairwise(self.places) if a[1:] != b[1:] and level in (a[0], b[0])]

    def runs(self, level: int) -> list[list[Place]]:
        """The unbroken stretches on a storey that are walked for the first time."""
        runs: list[list[Place]] = []
        walked = set()
        for one, other in self.steps(level):
            if (other, one) in walked or (one, other) in walked:
                continue
            walked.add((one, other))
            if runs and runs[-1][-1] == one:
                runs[-1].append(other)
            else:
                runs.append([one, other])
        return runs

    def pauses(self, level: int) -> dict[Place, int]:
        """The longest wait at each place, in turns."""
        stays = [(place, len(list(turns)) - 1) for place, turns in groupby(self.places) if place[0] == level]
        return {place: turns for place, turns in sorted(stays, key=lambda stay: stay[1]) if turns}

    def boxes(self, level: int) -> Iterator[Box]:
        """Yields a box for the floor that each straight leg crosses on a storey."""
        for run in self.runs(level):
            for _, leg in groupby(pairwise(run), key=_heading):
                yield Box.around(self.point(place) for step in leg for place in step)


def in_lanes(routes: Sequence[Sequence[Place]], level: int, cell: float) -> list[Track]:
    """A track for each route.

    Each takes the first lane that is free in all its cells on the storey, so that the lanes are few and wide.
    """
    taken: list[set[Cell]] = []
    numbers = []
    for route in routes:
        cells = {place[1:] for step in Track(route, 0, cell).steps(level) for place in step}
        number = next((i for i, lane in enumerate(taken) if lane.isdisjoint(cells)), len(taken))
        taken += [set()] * (number == len(taken))
        taken[number] |= cells
        numbers.append(number)
    gap = min(LANE_CELLS, LANES_CELLS / max(1, len(taken) - 1))
    lanes = [(number - (len(taken) - 1) / 2) * gap for number in numbers]
    return [Track(route, lane, cell) for route, lane in zip(routes, lanes, strict=True)]


def draw_track(
    canvas: Canvas, track: Track, level: int, radius: float, colour: str, dotted: bool = False
) -> None:
    lines = [[track.point(place) for place in run] for run in track.runs(level)]
    pen = canvas.pen(colour, LINE_RADII * radius)
    canvas.trail(lines, pen._replace(colour=WHITE, width=1.6 * pen.width), BEND_CELLS * track.cell)
    if dotted:
        pen = pen._replace(width=1.2 * pen.width, dashes=(0.5 * pen.width, 2.1 * pen.width))
    canvas.trail(lines, pen, BEND_CELLS * track.cell)
    canvas.fill((arrowhead(at, radius, heading) for at, heading in _arrows(track, level)), colour)


def _arrows(track: Track, level: int) -> Iterator[tuple[Point, Point]]:
    """Yields the place and the heading of each arrow: every few steps on a straight, and at an end.

    A stretch that is walked both ways has arrows that point both ways.
    """
    taken, steps = set(track.pauses(level)), track.steps(level)
    if steps and track.places[0] != track.places[-1] == steps[-1][1]:
        yield track.point(steps[-1][1]), _heading(steps[-1])
    since = ARROW_EVERY // 2
    for step, following in pairwise(steps):
        since += 1
        straight = step[1] == following[0] and _heading(step) == _heading(following)
        if since >= ARROW_EVERY and straight and taken.isdisjoint((*step, following[1])):
            taken.add(step[1])
            since = 0
            yield track.point(step[1]), _heading(step)


def _heading(step: tuple[Place, Place]) -> Point:
    (_, x0, y0), (_, x1, y1) = step
    return (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)
