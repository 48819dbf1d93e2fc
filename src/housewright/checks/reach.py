"""All free floor can be walked to from outside."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey


def faults(survey: Survey) -> Iterator[Fault]:
    reached = survey.walkways.reached()
    entered = {room.id for index in reached if (room := survey.walkways.patches[index].room)}
    reported: set[str] = set()
    for index, (level, room, place) in enumerate(survey.walkways.patches):
        if room and index not in reached and room.id not in reported:
            reported.add(room.id)
            what = f"part of {named(room)}" if room.id in entered else named(room)
            yield Fault("unreachable", f"{what} cannot be reached from outside", level, place)
