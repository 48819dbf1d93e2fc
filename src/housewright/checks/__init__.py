"""The judge: a second opinion on any building, which shares no code with what makes them."""

from collections.abc import Callable, Iterable

from housewright.checks import (
    brief,
    cladding,
    columns,
    form,
    furniture,
    ground,
    heist,
    leaves,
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

__all__ = ["OF_FURNITURE", "OF_HEIST", "Family", "Fault", "check", "judge", "malformed"]

Family = Callable[[Survey], Iterable[Fault]]

# Each may take it that the building is well formed, but not that it passes any of the others.
FAMILIES: tuple[Family, ...] = (
    rooms.faults,
    openings.faults,
    leaves.faults,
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
    furniture.faults,
    heist.faults,
)
# Those that a sound building can come to fail when it is furnished, or given a heist.
OF_FURNITURE: tuple[Family, ...] = (
    furniture.faults,
    leaves.faults,
    stairs.faults,
    steps.faults,
    reach.faults,
)
OF_HEIST: tuple[Family, ...] = (heist.faults,)


def malformed(building: Building) -> list[Fault]:
    """The faults that make a building impossible to draw or to judge."""
    return [
        *form.faults(building),
        *roofs.malformed(building),
        *furniture.malformed(building),
        *heist.malformed(building),
    ]


def check(building: Building) -> list[Fault]:
    """Every rule that a building breaks; empty when it is sound."""
    if faults := malformed(building):
        return faults
    return judge(building, FAMILIES)


def judge(building: Building, families: Iterable[Family]) -> list[Fault]:
    """The faults of some families alone, in a building that is well formed."""
    survey = Survey(building)
    return [fault for family in families for fault in family(survey)]
