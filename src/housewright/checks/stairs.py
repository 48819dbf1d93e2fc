"""Checks that stairs join one storey to the next, are clear of walls, and can be climbed upright."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey, edge_between
from housewright.model.building import Stair
from housewright.model.geometry import Cell, Side
from housewright.model.heights import SLAB_M

HEADROOM_M = 2.0
MAX_SLOPE = 1.0  # rise ÷ going: 45°


class Step(NamedTuple):
    """One cell of a flight, with the elevations at which one enters and leaves it."""

    low: float
    high: float
    heading: Side | None  # None for a level landing


def faults(survey: Survey) -> Iterator[Fault]:
    stairs = survey.building.stairs
    climbs = [_climb(survey, stair) for stair in stairs]
    rising_from: dict[int, dict[Cell, Step]] = {level: {} for level in survey.storeys}
    for stair, climb in zip(stairs, climbs, strict=True):
        rising_from[stair.levels[0]].update(climb)
    taken: dict[int, set[Cell]] = {level: set() for level in survey.storeys}
    for stair, climb in zip(stairs, climbs, strict=True):
        lower, upper = stair.levels
        cells = stair.cells()
        if shared := taken[lower].intersection(cells):
            yield Fault("stair-overlap", "two flights rise from the same cell", lower, min(shared))
        taken[lower].update(cells)
        yield from _flight(survey, stair, cells, climb)
        yield from _end_faults(survey, lower, cells, "foot", stair.foot, stair.path[1])
        yield from _end_faults(survey, upper, cells, "head", stair.head, stair.path[-2])
        yield from _headroom(survey, stair, climb, rising_from[upper])


def _climb(survey: Survey, stair: Stair) -> dict[Cell, Step]:
    lower, upper = (survey.storeys[level].elevation for level in stair.levels)
    turns = list(pairwise(Side.between(*step) for step in pairwise(stair.path)))
    turns = turns if stair.form == "flight" else [(leaving, leaving) for _, leaving in turns]
    gain = (upper - lower) / sum(entering is leaving for entering, leaving in turns)
    steps, low = {}, lower
    for cell, (entering, leaving) in zip(stair.path[1:-1], turns, strict=True):
        steps[cell] = Step(low, low + gain, leaving) if entering is leaving else Step(low, low, None)
        low = steps[cell].high
    return steps


def _flight(survey: Survey, stair: Stair, cells: list[Cell], climb: dict[Cell, Step]) -> Iterator[Fault]:
    lower, upper = stair.levels
    if upper != lower + 1:
        message = f"the stair goes to storey {upper}, and must stop at storey {lower + 1}"
        yield Fault("stair-skips-storey", message, lower, stair.foot)
    if stray := climb.keys() - cells:
        yield Fault("stair-off-flight", "the stair's path leaves its rects", lower, min(stray))
    if len(climb) < len(stair.path) - 2:
        yield Fault("stair-off-flight", "the stair's path crosses itself", lower, stair.foot)
    if blocked := survey.blocked[lower].intersection(climb):
        yield Fault("stair-blocked", "furniture stands on the flight", lower, min(blocked))
    rise = survey.storeys[upper].elevation - survey.storeys[lower].elevation
    needed = math.ceil((rise - TOLERANCE_M) / MAX_SLOPE / survey.building.cell)
    sloping = sum(step.heading is not None for step in climb.values())
    if sloping < needed:
        message = f"the stair is over 45°: a rise of {rise:g} m needs {needed} sloping cells, not {sloping}"
        yield Fault("stair-steep", message, lower, stair.foot)


def _end_faults(
    survey: Survey, level: int, cells: list[Cell], end: str, floor: Cell, tread: Cell
) -> Iterator[Fault]:
    """Yields the faults of one end of a stair, on the storey where one steps between `floor` and `tread`."""
    room_at = survey.storeys[level].room_at.get
    room = room_at(cells[0])
    if outside := [cell for cell in cells if room_at(cell) is None]:
        yield Fault("stair-outside", "the flight is not inside a room on this storey", level, outside[0])
    elif beyond := [cell for cell in cells if room_at(cell) is not room]:
        yield Fault("stair-through-wall", "a wall crosses the flight", level, beyond[0])

    landing = room_at(floor)
    if landing is None or floor in survey.flights[level] or floor in survey.blocked[level]:
        yield Fault("stair-landing", f"there is no free floor at the {end} of the stair", level, floor)
    elif room_at(tread) is not landing and edge_between(floor, tread) not in survey.passages[level]:
        message = f"a wall of {named(landing)} shuts off the {end} of the stair"
        yield Fault("stair-through-wall", message, level, floor)


def _headroom(
    survey: Survey, stair: Stair, climb: dict[Cell, Step], overhead: dict[Cell, Step]
) -> Iterator[Fault]:
    lower, upper = (survey.storeys[level] for level in stair.levels)
    clearances = [
        (storey.height - SLAB_M, storey.level, cell, "ceiling")
        for storey, cell in ((lower, stair.foot), (upper, stair.head))
        if (room := storey.room_at.get(cell)) and room.covered
    ]
    for cell, step in climb.items():
        if over := overhead.get(cell):
            # Two slopes of one heading keep their distance. Any others come nearest at one edge.
            parallel = over.heading is step.heading
            gap = min(over.low - step.low, over.high - step.high) if parallel else over.low - step.high
            clearances.append((gap - SLAB_M, lower.level, cell, "flight above"))
        elif (room := upper.room_at.get(cell)) and room.covered:
            clearances.append(
                (upper.elevation + upper.height - SLAB_M - step.high, lower.level, cell, "ceiling")
            )
    if clearances:
        clear, level, cell, above = min(clearances)
        if clear < HEADROOM_M - TOLERANCE_M:
            message = f"the headroom under the {above} is {max(clear, 0):.2f} m, and must be {HEADROOM_M:g} m"
            yield Fault("stair-headroom", message, level, cell)
