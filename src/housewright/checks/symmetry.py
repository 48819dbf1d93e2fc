"""Where the brief asks for symmetry, the walls mirror exactly about the middle of the ground storey."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey
from housewright.model.geometry import Rect
from housewright.model.mirrors import Mirror


def faults(survey: Survey) -> Iterator[Fault]:
    brief, ground = survey.building.brief, survey.storeys.get(0)
    symmetry = {"villa": brief.symmetry, "palladian": "left-right"}.get(brief.layout, "none")
    if symmetry == "none" or not (ground and ground.rooms):
        return
    bounds = Rect.enclosing(rect for room in ground.rooms for rect in room.rects)
    mirrors = {"left to right": Mirror(x=bounds.x + bounds.east)}
    if symmetry == "both":
        mirrors["front to back"] = Mirror(y=bounds.y + bounds.south)
    for level, storey in survey.storeys.items():
        for direction, mirror in mirrors.items():
            # Walls are the edges of rooms, so they mirror just when each room's image is a room.
            twins = mirror.twins(storey)
            if odd := next((room for room in storey.rooms if room.id not in twins), None):
                message = f"the walls of {named(odd)} are not mirrored {direction}, as the brief asks"
                yield Fault("symmetry", message, level, corner(odd))
