"""Finds the way down from a door to sloping ground.

A straight flight serves a small drop. Further down, a flight that went straight on would chase the hill, so the
steps turn on a landing and follow the wall, round corners if need be. Shapes with fewer turns are tried first.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from housewright.model.classical import Flight, Steps
from housewright.model.geometry import Rect, Side
from housewright.model.limits import MAX_PODIUM_M
from housewright.stages.ground.open_ground import Outdoors

EASY_SLOPE = 0.6  # a riser of 0.17 m to a going of 0.28 m
HEAD_M = 1.3  # of a straight flight, level before the door; from the grid line, so with the wall's thickness
REST_EVERY_M = 3.0  # of rise
REST_M = 1.0
LONGEST_RUN_M = 30.0
MAX_LANDINGS_TRIED = 900  # for each number of turns

# The costs of a way down, in metres of rise. The way that costs least is taken.
TURN_COST = 2.2
JUTTING_COST = 0.7  # for each metre of flight that has no wall beside it
LENGTH_COST = 0.25  # for each metre that has
NARROW_COST = 0.4  # for each narrowing of the head
USUAL_CELLS = 3  # across; a wider flight counts for more
GOOD_ENOUGH = 11.0  # past this, one more turn is tried


class DescentLeg(NamedTuple):
    rect: Rect
    down: Side
    run: float  # the length that may slope, in metres; 0 for a landing


class Descent(NamedTuple):
    cost: float
    legs: tuple[DescentLeg, ...]

    @property
    def run(self) -> float:
        return sum(leg.run for leg in self.legs)


def way_down(outdoors: Outdoors, heads: Sequence[Rect], outward: Side, lane: int, turns: int) -> Steps | None:
    """The best steps from any of some rows of cells within a wall, the most fitting of which comes first."""
    found: list[tuple[float, Steps]] = []
    landings = []
    for rank, head in enumerate(heads):
        found += _to_the_ground(outdoors, Descent(rank * NARROW_COST, ()), head, outward, lane)
        if outdoors.is_free(rect := head.beyond(outward, lane)):
            landings.append(Descent(rank * NARROW_COST, (DescentLeg(rect, outward, 0),)))
    for turn in range(1, turns + 1):
        if turn > 1:
            landings = _next_landings(outdoors, landings, lane)
        for start in landings:
            for rect, down in _exits(start.legs[-1], lane):
                found += _to_the_ground(outdoors, _turned(start), rect, down, lane)
        found.sort(key=lambda whole: whole[0])
        while found and not outdoors.admits(found[0][1], lane):
            del found[0]
        if found and (found[0][0] <= GOOD_ENOUGH or turn > 1):
            return found[0][1]
    found.sort(key=lambda whole: whole[0])
    return next((steps for _, steps in found if outdoors.admits(steps, lane)), None)


def _exits(landing: DescentLeg, lane: int) -> Iterator[tuple[Rect, Side]]:
    """The parts of a landing that a flight may leave, and which way. A long one may also go on from an end."""
    rect, onward, _ = landing
    for end in onward.across:
        yield rect, end
        if rect.side(onward).length >= 2 * lane:
            yield rect.strip(end, lane), onward


def _turned(descent: Descent) -> Descent:
    return descent._replace(cost=descent.cost + TURN_COST)


def _runs(outdoors: Outdoors, above: Descent, start: Rect, down: Side) -> Iterator[Descent]:
    """A descent with one more flight, longer and longer while the ground is free."""
    row, cost, sides = start, above.cost, down.across
    for cells in count(1):
        row = row.beyond(down)
        if cells * outdoors.cell > LONGEST_RUN_M or not outdoors.is_free(row):
            return
        walled = any(row.beyond(side)[:2] in outdoors.rooms for side in sides)
        breadth = max(1, row.area / USUAL_CELLS) ** 0.5
        cost += outdoors.cell * (LENGTH_COST if walled else JUTTING_COST) * breadth
        run = cells * outdoors.cell - (0 if above.legs else HEAD_M)
        if run > 0:
            yield Descent(cost, (*above.legs, DescentLeg(start.beyond(down, cells), down, run)))


def _next_landings(outdoors: Outdoors, landings: list[Descent], lane: int) -> list[Descent]:
    """Where each could turn next. From a door it may first go straight out. Of like arrivals, one is kept."""
    best: dict[tuple[Rect, Side, int], Descent] = {}
    for start in map(_turned, landings):
        own = [leg.rect for leg in start.legs]
        ahead = [start.legs[0][:2]] if len(own) == 1 and own[0].area < 2 * lane**2 else []
        for part, down in (*_exits(start.legs[-1], lane), *ahead):
            for descent in (start, *_runs(outdoors, start, part, down)):
                flight = part if descent is start else descent.legs[-1].rect
                rect = flight.beyond(down, lane)
                if not outdoors.is_free(rect) or any(map(Rect.enclosing([flight, rect]).overlap, own[:-1])):
                    break
                key, cost = (rect, down, int(descent.run // REST_EVERY_M)), descent.cost
                if key not in best or cost < best[key].cost:
                    best[key] = Descent(cost, (*descent.legs, DescentLeg(rect, down, 0)))
    # Length along a wall counts in favour here, as what is still searched for lies far off.
    return sorted(best.values(), key=lambda each: each.cost - JUTTING_COST * each.run)[:MAX_LANDINGS_TRIED]


def _to_the_ground(
    outdoors: Outdoors, above: Descent, start: Rect, down: Side, lane: int
) -> Iterator[tuple[float, Steps]]:
    """The shortest last flight that lands on open ground, if there is one, after its cost."""
    passed = [leg.rect for leg in above.legs[:-2]]
    for descent in _runs(outdoors, above, start, down):
        rect = descent.legs[-1].rect
        if any(map(rect.overlap, passed)):
            return
        rise = max(outdoors.floor - min(outdoors.heights(rect.side(down))), 0)
        if rise <= MAX_PODIUM_M and descent.run >= run_for(rise):
            before = outdoors.before(rect, down) if lane == outdoors.lane else rect.beyond(down)
            if outdoors.is_open(before):
                if steps := _graded(outdoors, descent, rise):
                    yield descent.cost + rise, steps
                return


def run_for(rise: float) -> float:
    """The length of the flights and rests that climb so high, in metres."""
    return rise / EASY_SLOPE + REST_M * max(math.ceil(rise / REST_EVERY_M) - 1, 0)


def _graded(outdoors: Outdoors, descent: Descent, rise: float) -> Steps | None:
    """With the rise shared among the flights by their lengths. None if the hill would cover one."""
    flights, run = [], 0.0
    for leg in descent.legs:
        run += leg.run
        foot = round(outdoors.floor - rise * run / descent.run, 3) + 0.0
        if leg is not descent.legs[-1] and max(outdoors.heights(leg.rect.side(leg.down))) > foot:
            return None
        if not leg.run and max(outdoors.ground.under([leg.rect])) > foot:
            return None
        flights.append(Flight(leg.rect, leg.down.opposite, foot))
    first, *onward = flights
    return Steps(first.rect, first.heading, first.foot, tuple(onward))
