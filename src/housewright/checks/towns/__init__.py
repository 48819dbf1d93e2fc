"""Checks a town. It works from the file's geometry alone, and shares no code with what lays towns out."""

from housewright.checks.fault import Fault
from housewright.checks.towns import buildings, district, doors, form, overlaps, sites
from housewright.checks.towns.survey import TownSurvey
from housewright.model.town import Town


def malformed(town: Town) -> list[Fault]:
    return list(form.faults(town))


def check(town: Town) -> list[Fault]:
    """Every rule that a town or one of its buildings breaks; empty when it is sound."""
    if faults := malformed(town):
        return faults
    survey = TownSurvey(town)
    families = (buildings, district) if town.placement else (buildings, overlaps, doors, sites)
    return [fault for family in families for fault in family.faults(survey)]
