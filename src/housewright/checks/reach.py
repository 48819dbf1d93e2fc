"""Checks that all free floor can be walked to from outside, and on uneven ground each outside door too."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.cellars import cellar_doors, outside_hatches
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
    ways = [(named(way), way.span.beside()) for way in storey.openings if way.passable]
    ways += [(named(door.opening), door.rect.cells()) for door in cellar_doors(survey.building)]
    ways += [("the hatch", [stair.head]) for stair in outside_hatches(survey.building)]
    for name, cells in ways:
        outside = [cell for cell in cells if cell not in storey.room_at]
        if outside and open_air.isdisjoint(map(patch_at.get, outside)):
            message = f"{name} is cut off from the open ground, by steps or by a slope of over 45°"
            yield Fault("cut-off", message, 0, outside[0])
