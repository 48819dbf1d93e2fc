"""Checks cellars."""

from collections.abc import Iterator

from housewright.checks.fault import Fault
from housewright.checks.survey import Survey


def faults(survey: Survey) -> Iterator[Fault]:
    yield from ()
