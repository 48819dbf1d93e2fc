"""Checks wall lines."""

from collections.abc import Iterator

from housewright.checks.fault import Fault
from housewright.checks.survey import Survey
from housewright.model.building import Building


def faults(survey: Survey) -> Iterator[Fault]:
    yield from ()


def malformed(building: Building) -> Iterator[Fault]:
    yield from ()
