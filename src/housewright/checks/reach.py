"""Checks that all free floor can be walked to from outside, and on uneven ground each outside door too."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.levels import GROUND_LEVEL


def faults(survey: Survey) -> Iterator[Fault]:
    reached = survey.walkways.reached()
    entered = {room.id for index in reached if (room := survey.walkways.patches[index].room)}
    reported: set[str] = set()
    for index, (level, room, place) in enumerate(survey.walkways.patches):
        if room and index not in reached and room.id not in reported:
            reported.add(room.id)
            what = f"part of {named(room)}" if room.id in entered else named(room)
            yield Fault("unreachable", f"{what} cannot be reached from outside", level, place)
    if survey.building.ground and 0 in survey.storeys:
        yield from _approaches(survey)


def _approaches(survey: Survey) -> Iterator[Fault]:
    storey, patch_at = survey.storeys[GROUND_LEVEL], survey.walkways.patch_at[GROUND_LEVEL]
    open_air = survey.walkways.reached(through=lambda room: False)
    for opening in storey.openings:
        outside = [cell for cell in opening.span.beside() if cell not in storey.room_at]
        if opening.passable and outside and open_air.isdisjoint(map(patch_at.get, outside)):
            message = f"{named(opening)} is cut off from the open ground, by steps or by a slope of over 45°"
            yield Fault("cut-off", message, 0, outside[0])
