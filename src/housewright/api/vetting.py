"""Refuses what a caller passes as a building if it is something else, or is malformed."""

from collections.abc import Sequence

from housewright.checks import Fault
from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.town import Town


def as_building(value: object) -> Building:
    """Returns the value, unless it is not a building."""
    if isinstance(value, Town):
        raise HousewrightError(
            "This is a town, and only a building will do here. Take one of its buildings with "
            "`housewright export TOWN.json --plot ID -o house.json`, or with build_plot."
        )
    if not isinstance(value, Building):
        raise HousewrightError(f"{shown(value)} is not a building. Get one from build or load.")
    return value


def refuse_malformed(subject: str, faults: Sequence[Fault]) -> None:
    if faults:
        raise HousewrightError(f"{subject} is malformed: {faults[0]}. Run `housewright mend` on it first.")
