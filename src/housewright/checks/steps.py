"""Checks that outside steps stand clear on the ground and climb to a way in, and that each raised way in has some."""

from collections.abc import Iterator
from itertools import pairwise

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.building import Building
from housewright.model.classical import Flight, Steps
from housewright.model.geometry import Cell, Span
from housewright.model.storey import Storey

MAX_THRESHOLD_M = 0.5  # a doorstep or two, which the file need not list
LANDING_M = 0.5  # of a flight's depth, under the wall and before it
MAX_RISE_M = 6.0
LAST_STEP_M = 0.2  # from the foot of the steps down to the ground

Flaws = Iterator[tuple[str, str]]  # rules, each with the end of its sentence


def faults(survey: Survey) -> Iterator[Fault]:
    building = survey.building
    for storey in building.storeys:
        taken: set[Cell] = set()
        paved = {cell for steps in storey.steps for cell in steps.cells()}
        for steps in storey.steps:
            for rule, flaw in _flaws(survey, storey, steps, taken, paved):
                yield Fault(rule, f"the steps at {list(steps.rect)} {flaw}", storey.level, steps.rect[:2])
            taken.update(steps.cells())
        if storey.on_ground:
            yield from _drops(building, storey)


def _flaws(survey: Survey, storey: Storey, steps: Steps, taken: set[Cell], paved: set[Cell]) -> Flaws:
    if not storey.on_ground or (storey.elevation <= 0 and survey.building.ground is None):
        yield "steps-to-nothing", "must belong to a ground storey whose floor is above the ground"
        return
    cells, room_at, last = steps.cells(), storey.room_at, steps.flights[-1]
    if room := next(filter(None, map(room_at.get, cells)), None):
        yield "steps-indoors", f"lie in {named(room)}"
        return
    if not any(edge in survey.passages[0] for edge in steps.top.flanks()):
        yield "steps-to-nothing", f"have no door or arch at their top, which is to the {steps.heading}"
    foot = last.rect.beyond(last.heading.opposite).cells()
    if not taken.isdisjoint(cells) or len(set(cells)) < len(cells):
        yield "steps-blocked", "overlap other steps"
    elif not survey.blocked[0].isdisjoint(cells):
        yield "steps-blocked", "have furniture on them"
    elif all(cell in room_at or cell in survey.blocked[0] or cell in paved for cell in foot):
        yield "steps-blocked", "have no free ground at their foot"
    yield from _pitch(survey.building, storey, steps)
    yield from _grounding(survey.building, storey, steps)


def _pitch(building: Building, storey: Storey, steps: Steps) -> Flaws:
    """Yields the flaws where a part of some steps does not lead on from the one before, or is too steep."""
    top, level = storey.elevation, True
    above: Flight | None = None
    for flight in steps.flights:
        rise, length = top - flight.foot, flight.rect.area // flight.rect.side(flight.heading).length
        where = f" at {list(flight.rect)}" if above else ""
        spare = 0 if above else LANDING_M
        if above and not above.rect.holds(flight.rect.beyond(flight.heading)):
            yield "steps-broken", f"have a part{where} whose {flight.heading} side is not on the one before"
        elif above and not level and flight.heading is not above.heading:
            yield "steps-broken", f"turn{where} off a flight, and may turn only on a landing"
        if rise < -TOLERANCE_M:
            yield "steps-broken", f"go up by {-rise:g} m{where}, on their way down"
        elif rise > max(length * building.cell - spare, MAX_THRESHOLD_M) + TOLERANCE_M:
            yield "steps-steep", f"are too short{where} to climb {rise:g} m, which needs {rise + spare:g} m"
        top, above, level = flight.foot, flight, rise <= TOLERANCE_M


def _grounding(building: Building, storey: Storey, steps: Steps) -> Flaws:
    last, top = steps.flights[-1], storey.elevation
    ground = min(_ground_along(building, last.rect.side(last.heading.opposite)))
    if last.foot - ground > LAST_STEP_M + TOLERANCE_M:
        yield "steps-short", f"end {last.foot - ground:g} m above the ground"
    if building.ground and (rise := top - max(last.foot, ground)) > MAX_RISE_M + TOLERANCE_M:
        yield "steps-high", f"rise {rise:g} m, and may rise at most {MAX_RISE_M:g} m"
    for above, flight in pairwise(steps.flights):
        depth = min(_ground_along(building, flight.rect.side(flight.heading))) - above.foot
        if depth > LAST_STEP_M:
            yield "steps-buried", f"run {depth:g} m under the ground at {list(flight.rect)}"
            return


def _ground_along(building: Building, span: Span) -> list[float]:
    return building.ground.within(*span.part(0, span.length)) if building.ground else [0.0]


def _drops(building: Building, ground: Storey) -> Iterator[Fault]:
    """Yields a fault for each raised way in without steps. A door needs them all across, and a wider way in part."""
    served = {edge for steps in ground.steps for edge in steps.top.flanks()}
    for opening in ground.openings:
        if not opening.passable:
            continue
        drop = ground.elevation - min(_ground_along(building, opening.span))
        if drop > MAX_THRESHOLD_M:
            edges = opening.span.flanks()
            outer = [edge for edge in edges if (edge[0] in ground.room_at) != (edge[1] in ground.room_at)]
            drops = [edge for edge in outer if edge not in served]
            if drops and (opening.kind == "door" or drops == outer):
                message = f"{named(opening)} is {drop:g} m above the ground, and has no steps"
                yield Fault("no-steps", message, 0, next(cell for cell in drops[0] if cell in ground.room_at))
