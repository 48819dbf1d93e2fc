"""Checks that stairs join one storey to the next, are clear of walls, and can be climbed upright."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey, edge_between
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.headroom import Headroom
from housewright.model.heights import SLAB_M
from housewright.model.stair import Stair
from housewright.model.thickness import Thickness, slimness

HEADROOM_M = 2.0
MAX_SLOPE = 1.0  # rise ÷ going: 45°
MAX_SPIRAL_SLOPE = math.tan(math.radians(42))  # where one walks with a side to the handrail
BODY_M = 0.6  # the width of someone who climbs
UNDER_WALL_M = 1.95  # the headroom where a flight passes under an outer wall, as under a low door
STOOP_M = 0.2  # past the face of a wall over a flight, for which a climber's head is still under it
LEAST_CLEAR_M = 0.7  # the width of a hatch
LEAST_SPIRAL_M = 0.8  # and of a spiral's treads
SPIRAL_RIM_M = 0.1  # of its square on each side, that a handrail or a wall takes
SPIRAL_NEWEL_M = 0.06  # its least radius
SPIRAL_DEGREES = {2: 315, 3: 270}  # through which it climbs, by the cells along its side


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
    formed = {(stair.levels[0], cell): stair for stair in stairs for cell in stair.cells()}
    taken: dict[int, set[Cell]] = {level: set() for level in survey.storeys}
    for stair, climb in zip(stairs, climbs, strict=True):
        lower, upper = stair.levels
        cells = stair.cells()
        if shared := taken[lower].intersection(cells):
            yield Fault("stair-overlap", "two flights rise from the same cell", lower, min(shared))
        taken[lower].update(cells)
        yield from _flight(survey, stair, cells, climb)
        yield from _steepness(survey, stair, climb)
        yield from _hatch(survey, stair, cells)
        yield from _end_faults(survey, lower, cells, "foot", stair.foot, stair.path[1])
        if _comes_out(survey, stair, cells):
            yield from _outside_hatch(survey, stair, climb)
        else:
            yield from _end_faults(survey, upper, cells, "head", stair.head, stair.path[-2])
        over = {cell: formed[upper, cell] for cell in cells if (upper, cell) in formed}
        if misfit := next((cell for cell, other in over.items() if not _stacks(stair, other)), None):
            message = "only a flight may stand over an open flight, and only a spiral with the same path over a spiral"
            yield Fault("stair-stacked", message, upper, misfit)
        else:
            yield from _headroom(survey, stair, climb, rising_from[upper])


def _climb(survey: Survey, stair: Stair) -> dict[Cell, Step]:
    lower, upper = (survey.storeys[level].elevation for level in stair.levels)
    turns = list(pairwise(Side.between(*step) for step in pairwise(stair.path)))
    if stair.form != "flight":  # a spiral climbs as it turns, and a ladder climbs in its one cell
        turns = [(leaving, leaving) for _, leaving in turns]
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
    if blocked := survey.blocked[lower].intersection(climb if stair.form == "flight" else cells):
        yield Fault("stair-blocked", "furniture stands on the flight", lower, min(blocked))


def _steepness(survey: Survey, stair: Stair, climb: dict[Cell, Step]) -> Iterator[Fault]:
    building, (lower, upper) = survey.building, stair.levels
    rise = survey.storeys[upper].elevation - survey.storeys[lower].elevation
    if stair.form == "flight":
        needed = math.ceil((rise - TOLERANCE_M) / MAX_SLOPE / building.cell)
        sloping = sum(step.heading is not None for step in climb.values())
        if sloping < needed:
            message = (
                f"the stair is over 45°: a rise of {rise:g} m needs {needed} sloping cells, not {sloping}"
            )
            yield Fault("stair-steep", message, lower, stair.foot)
    elif stair.form == "spiral":
        across, scale = Rect.around(climb).w, slimness(building)
        radius = across * building.cell / 2 - SPIRAL_RIM_M * scale
        clear = radius - SPIRAL_NEWEL_M * scale
        most = (radius - BODY_M / 2 * scale) * math.radians(SPIRAL_DEGREES[across]) * MAX_SPIRAL_SLOPE
        if clear < LEAST_SPIRAL_M * scale:
            message = (
                f"the spiral's treads are {clear:.2f} m wide, and must be {LEAST_SPIRAL_M * scale:.2f} m"
            )
            yield Fault("stair-narrow", message, lower, stair.foot)
        elif rise > most + TOLERANCE_M:
            message = (
                f"the spiral is over 42°: in {across} × {across} cells it climbs {most:.2f} m, not {rise:g} m"
            )
            yield Fault("stair-steep", message, lower, stair.foot)


def _stacks(stair: Stair, over: Stair) -> bool:
    """Whether one stair may stand over another. Any other would have nothing to stand on, or hold a trapdoor down."""
    if stair.hatch or stair.form != over.form:
        return False
    return stair.form == "flight" or (stair.form == "spiral" and stair.path == over.path)


def _hatch(survey: Survey, stair: Stair, cells: list[Cell]) -> Iterator[Fault]:
    upper, last = stair.levels[1], stair.path[-2]
    if stair.secret and not stair.hatch:
        yield Fault("stair-hatch", "a secret stair needs a trapdoor to hide it: give it `hatch`", upper, last)
    if not stair.hatch:
        return
    if stair.form == "spiral" or len(set(cells)) != Rect.around(cells).area:
        yield Fault(
            "stair-hatch", "a trapdoor closes only a ladder, or a flight that fills a rectangle", upper, last
        )
    elif weighed := survey.blocked[upper].intersection(cells):
        yield Fault("stair-hatch", "furniture stands on the trapdoor", upper, min(weighed))


def _comes_out(survey: Survey, stair: Stair, cells: list[Cell]) -> bool:
    """Whether a stair has a hatch that opens on the ground outside."""
    upper = survey.storeys[stair.levels[1]]
    return stair.hatch and upper.on_ground and not any(cell in upper.room_at for cell in cells)


def _outside_hatch(survey: Survey, stair: Stair, climb: dict[Cell, Step]) -> Iterator[Fault]:
    """The house's outer wall stands in the cells beside it, so it may cross only the low end of a flight."""
    building, storey = survey.building, survey.storeys[stair.levels[1]]
    inward, outward = Thickness.of(building)
    if stair.head in storey.room_at or stair.head in survey.flights[storey.level]:
        yield Fault(
            "stair-landing", "there is no open ground at the head of the hatch", storey.level, stair.head
        )
    if stair.form == "flight" and storey.is_indoors(stair.foot):
        low, high, _ = climb[stair.path[1]]
        under = storey.elevation - SLAB_M - low - (high - low) * (outward + STOOP_M) / building.cell
        if under < UNDER_WALL_M - TOLERANCE_M:
            message = (
                f"the headroom under the outer wall is {max(under, 0):.2f} m, and must be {UNDER_WALL_M:g} m"
            )
            yield Fault("stair-headroom", message, stair.levels[0], stair.path[1])
    clear = building.cell - inward - outward
    for before, cell in pairwise(stair.path[:-1]):
        sides = Side if stair.form == "ladder" else Side.between(before, cell).across
        if clear < LEAST_CLEAR_M * slimness(building) and any(
            storey.is_indoors(side.of(cell)) for side in sides
        ):
            message = (
                f"the outer wall leaves the hatch {max(clear, 0):.2f} m wide, so it must run out from it"
            )
            yield Fault("stair-narrow", message, storey.level, cell)
            break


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
    if landing is None or floor in survey.flights[level] or floor in survey.blocked[level] or landing.void:
        yield Fault("stair-landing", f"there is no free floor at the {end} of the stair", level, floor)
    elif room_at(tread) is not landing and edge_between(floor, tread) not in survey.passages[level]:
        message = f"a wall of {named(landing)} shuts off the {end} of the stair"
        yield Fault("stair-through-wall", message, level, floor)


def _headroom(
    survey: Survey, stair: Stair, climb: dict[Cell, Step], overhead: dict[Cell, Step]
) -> Iterator[Fault]:
    lower, upper = (survey.storeys[level] for level in stair.levels)
    headroom = {storey.level: Headroom(survey.building, storey) for storey in (lower, upper)}
    clearances = [
        (headroom[storey.level].over(cell), storey.level, cell, "ceiling")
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
            ceiling = upper.elevation + headroom[upper.level].over(cell)
            clearances.append((ceiling - step.high, lower.level, cell, "ceiling"))
    if clearances:
        clear, level, cell, above = min(clearances)
        if clear < HEADROOM_M - TOLERANCE_M:
            message = f"the headroom under the {above} is {max(clear, 0):.2f} m, and must be {HEADROOM_M:g} m"
            yield Fault("stair-headroom", message, level, cell)
