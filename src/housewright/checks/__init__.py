"""The judge: a second opinion on any building, which shares no code with what makes them."""

from collections.abc import Callable, Iterable

from housewright.checks import (
    brief,
    cladding,
    columns,
    form,
    ground,
    load,
    modules,
    openings,
    privacy,
    programme,
    reach,
    roofs,
    rooms,
    stairs,
    steps,
    support,
    symmetry,
)
from housewright.checks.fault import Fault
from housewright.checks.survey import Survey
from housewright.model.building import Building

__all__ = ["Fault", "check", "malformed"]

# Each may take it that the building is well formed, but not that it passes any of the others.
FAMILIES: tuple[Callable[[Survey], Iterable[Fault]], ...] = (
    rooms.faults,
    openings.faults,
    stairs.faults,
    columns.faults,
    ground.faults,
    steps.faults,
    support.faults,
    roofs.faults,
    load.faults,
    cladding.faults,
    reach.faults,
    brief.faults,
    programme.faults,
    modules.faults,
    privacy.faults,
    symmetry.faults,
)


def malformed(building: Building) -> list[Fault]:
    """The faults that make a building impossible to draw or to judge."""
    return [*form.faults(building), *roofs.malformed(building)]


def check(building: Building) -> list[Fault]:
    """Every rule that a building breaks; empty when it is sound."""
    if faults := malformed(building):
        return faults
    survey = Survey(building)
    return [fault for family in FAMILIES for fault in family(survey)]
