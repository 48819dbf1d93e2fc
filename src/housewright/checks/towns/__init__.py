"""Checks a town. It works from the file's geometry alone, and shares no code with what lays towns out."""

from collections.abc import Callable, Iterable

from housewright.checks.fault import Fault
from housewright.checks.towns import buildings, district, doors, form, overlaps, sites
from housewright.checks.towns.survey import TownSurvey
from housewright.model.town import Town

OF_TOWNS: tuple[Callable[[TownSurvey], Iterable[Fault]], ...] = (
    buildings.faults,
    overlaps.faults,
    doors.faults,
    sites.faults,
)

OF_DISTRICTS = (buildings.faults, district.faults)


def malformed(town: Town) -> list[Fault]:
    return list(form.faults(town))


def check(town: Town) -> list[Fault]:
    """Every rule that a town or one of its buildings breaks; empty when it is sound."""
    if faults := malformed(town):
        return faults
    survey = TownSurvey(town)
    return [fault for family in (OF_DISTRICTS if town.placement else OF_TOWNS) for fault in family(survey)]
