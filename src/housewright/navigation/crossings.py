"""The polygons by which a Godot navmesh runs from one storey to another."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side
from housewright.model.stair import Stair
from housewright.model.storey import Opening
from housewright.model.thickness import Thickness
from housewright.navigation.lattice import LEAST_PITCH_M, LatticePatch, Point, strips
from housewright.navigation.links import Link
from housewright.navigation.underfoot import heights_on
from housewright.rectangles.uneven import Floats
from housewright.solids.boxes import Box, Ramp
from housewright.solids.ground.ramps import stair_ramps
from housewright.solids.stairs.round_rails import MOUTH
from housewright.solids.stairs.spirals import spiral_of

SPIRAL_POLYGONS = 7  # so few that each climbs more than Godot rounds away
# Of a polygon off the lattice, whose corners must not round to one point.
LEAST_WIDTH_M = LEAST_PITCH_M * math.sqrt(2) + 0.01


class Crossing(NamedTuple):
    """A link in polygons. A ladder has only its rests."""

    rests: tuple[LatticePatch, LatticePatch]  # the level floor at its foot and at its head
    patches: list[LatticePatch]
    taken: dict[int, LatticePatch]  # by level, the patch that takes the place of that storey's floor
    quads: list[list[Point]]  # which lie off the lattice, but for where they meet a patch


class Crosser:
    """Lays the links of a building on a lattice, for an agent of some radius."""

    def __init__(self, building: Building, radius: float, xs: Floats, ys: Floats) -> None:
        self._building, self._radius, self._xs, self._ys = building, radius, xs, ys

    def crossing(self, link: Link) -> Crossing:
        if isinstance(link.way, Opening):
            return self._doorway(link, link.way)
        stair = link.way
        low, high = (self._building.storey(level).elevation for level in stair.levels)
        rests = _level(self._square(stair.foot), low), _level(self._square(stair.head), high)
        if stair.form == "ladder":
            return Crossing(rests, [], {}, [])
        patches, quads = (
            self._spiral(stair, low, high) if stair.form == "spiral" else (self._flight(stair), [])
        )
        return Crossing(
            rests, patches, dict(zip(stair.levels, (patches[0], patches[-1]), strict=True)), quads
        )

    def _square(self, place: Cell) -> Box:
        """The part of a cell that is clear of its sides, in lines of the lattice."""
        (x, y), cell = place, self._building.cell
        half = np.array([max(cell / 2 - Thickness.of(self._building).inward - self._radius, 0)])
        (west,), (east,) = strips((x + 0.5) * cell - half, (x + 0.5) * cell + half, self._xs)
        (north,), (south,) = strips((y + 0.5) * cell - half, (y + 0.5) * cell + half, self._ys)
        return Box(west, north, east, south)

    def _flight(self, stair: Stair) -> list[LatticePatch]:
        """Each slope runs from one level square to the next, and so is a little longer and gentler than its ramp."""
        ramps = stair_ramps(self._building, stair)
        rests = [(stair.foot, ramps[0].low)]
        parts = zip(stair.parts(), ramps, strict=True)
        rests += [(run.rect[:2], ramp.low) for run, ramp in parts if not run.sloping]
        rests.append((stair.head, ramps[-1].high))
        patches: list[LatticePatch] = []
        for (place, low), (onward, high) in pairwise(rests):
            heading = Side.between(place, stair.path[stair.path.index(place) + 1])
            here, there = self._square(place), self._square(onward)
            gap = math.dist(here.middle, there.middle) - here.length(heading)
            patches += _patch(Ramp(here.strip(heading, -gap, 0), heading, low, high)), _level(there, high)
        return patches[:-1]

    def _spiral(self, stair: Stair, low: float, high: float) -> tuple[list[LatticePatch], list[list[Point]]]:
        """A level strip from each rest, and a ribbon between. Paths hug its inner edge, which is the walking line."""
        spiral, step = spiral_of(self._building, stair), (math.tau - 2 * MOUTH) / SPIRAL_POLYGONS
        inner, inward = min(spiral.walking_radius, spiral.clear - self._radius), spiral.open_side.opposite
        stubs, mouths = [], []
        for place, height in ((stair.foot, low), (stair.head, high)):
            stub = self._square(place).strip(inward, -1, 0)
            stubs.append(_level(stub, height))
            x0, y0, x1, y1 = map(int, stub.strip(inward, 0, 0))
            edge = [(float(self._xs[x]), float(self._ys[y])) for x, y in ((x0, y0), (x1, y1))]
            edge.sort(key=lambda point: math.dist(point, spiral.centre))
            mouths.append([(x, round(height, 3) + 0.0, y) for x, y in edge])
        rungs = [
            [
                (x, low + spiral.height(turn), y)
                for x, y in (spiral.at(turn, inner), spiral.at(turn, inner + LEAST_WIDTH_M))
            ]
            for turn in (MOUTH + step * index for index in range(SPIRAL_POLYGONS + 1))
        ]
        quads = [
            [*near, *far[::-1]][:: spiral.hand] for near, far in pairwise([mouths[0], *rungs, mouths[1]])
        ]
        return stubs, quads

    def _doorway(self, link: Link, door: Opening) -> Crossing:
        """From the cell inside a cellar's door to the first strip of the ground that is clear of the wall."""
        building, inside, outside = self._building, link.line[0], link.line[-1]
        rooms = building.storey(inside.level).room_at
        flanks = door.span.flanks()[door.span.length // 2]
        place, beyond = flanks if flanks[0] in rooms else flanks[::-1]
        heading, here, pitch = Side.between(place, beyond), self._square(place), self._xs[1] - self._xs[0]
        x, y = _level(here, 0).box(self._xs, self._ys).strip(heading, 0, 0).middle
        gap = round(((outside.x - x) * heading.step[0] + (outside.y - y) * heading.step[1]) / pitch)
        land = building.ground
        ground = land.at(outside.x / building.cell, outside.y / building.cell) if land else 0.0
        slope = _patch(Ramp(here.strip(heading, -gap, 0), heading, inside.height, ground))
        rests = _level(here, inside.height), _level(here.strip(heading, -gap - 1, -gap), ground)
        taken = {inside.level: slope, outside.level: _level(here.strip(heading, -gap, 1 - gap), ground)}
        return Crossing(rests, [slope], taken, [])


def _patch(ramp: Ramp) -> LatticePatch:
    """A slope whose box is in lines of the lattice."""
    west, north, east, south = map(int, ramp.box)
    return LatticePatch(
        west, north, heights_on(ramp, np.arange(west, east + 1.0), np.arange(north, south + 1.0))
    )


def _level(box: Box, height: float) -> LatticePatch:
    return _patch(Ramp(box, Side.NORTH, height, height))
