"""Checks that, where the brief asks for symmetry, the walls mirror exactly about the middle of the ground storey."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey
from housewright.model.mirrors import Mirror, axes_of


def faults(survey: Survey) -> Iterator[Fault]:
    x, y = axes_of(survey.building)
    both = {"left to right": Mirror(x=x), "front to back": Mirror(y=y)}
    mirrors = {direction: mirror for direction, mirror in both.items() if mirror != Mirror()}
    for storey in survey.building.main_storeys:
        for direction, mirror in mirrors.items():
            # Walls are the edges of rooms, so they mirror just when each room's image is a room.
            twins = mirror.twins(storey)
            if odd := next((room for room in storey.rooms if room.id not in twins), None):
                message = f"the walls of {named(odd)} are not mirrored {direction}, as the brief asks"
                yield Fault("symmetry", message, storey.level, corner(odd))
