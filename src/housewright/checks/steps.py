"""Outside steps stand clear on the ground and climb to a way in, and each raised way in has some."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.building import Storey
from housewright.model.classical import Steps
from housewright.model.geometry import Cell

MAX_THRESHOLD_M = 0.5  # a doorstep or two, which the file need not list
LANDING_M = 0.5  # of a flight's depth, under the wall and before it


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        taken: set[Cell] = set()
        for steps in storey.steps:
            for rule, flaw in _flaws(survey, storey, steps, taken):
                yield Fault(rule, f"the steps at {list(steps.rect)} {flaw}", storey.level, steps.rect[:2])
            taken.update(steps.rect.cells())
        if storey.level == 0 and storey.elevation > MAX_THRESHOLD_M:
            yield from _drops(storey)


def _flaws(survey: Survey, storey: Storey, steps: Steps, taken: set[Cell]) -> Iterator[tuple[str, str]]:
    if storey.level != 0 or storey.elevation <= 0:
        yield "steps-to-nothing", "must belong to a ground storey whose floor is above the ground"
        return
    cells, room_at = steps.rect.cells(), storey.room_at
    if room := next(filter(None, map(room_at.get, cells)), None):
        yield "steps-indoors", f"lie in {named(room)}"
        return
    if not any(edge in survey.passages[0] for edge in steps.top.flanks()):
        yield "steps-to-nothing", f"have no door or arch at their top, which is to the {steps.heading}"
    foot = steps.rect.beyond(steps.heading.opposite).cells()
    if not taken.isdisjoint(cells):
        yield "steps-blocked", "overlap other steps"
    elif not survey.blocked[0].isdisjoint(cells):
        yield "steps-blocked", "have furniture on them"
    elif all(cell in room_at or cell in survey.blocked[0] for cell in foot):
        yield "steps-blocked", "have no free ground at their foot"
    going = steps.rect.area // steps.top.length * survey.building.cell - LANDING_M
    if storey.elevation > max(going, MAX_THRESHOLD_M) + TOLERANCE_M:
        needed = storey.elevation + LANDING_M
        yield "steps-steep", f"are too short to climb {storey.elevation:g} m, which needs {needed:g} m"


def _drops(ground: Storey) -> Iterator[Fault]:
    """A door needs steps across its width. A wider way in may have a flight before some of its bays."""
    served = {edge for steps in ground.steps for edge in steps.top.flanks()}
    for opening in ground.openings:
        if opening.passable:
            edges = opening.span.flanks()
            outer = [edge for edge in edges if (edge[0] in ground.room_at) != (edge[1] in ground.room_at)]
            drops = [edge for edge in outer if edge not in served]
            if drops and (opening.kind == "door" or drops == outer):
                message = f"{named(opening)} is {ground.elevation:g} m above the ground, and has no steps"
                yield Fault("no-steps", message, 0, next(cell for cell in drops[0] if cell in ground.room_at))
