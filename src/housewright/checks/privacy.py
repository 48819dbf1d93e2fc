"""In a fitted house or a villa, a private room is a dead end: it leads only to closets."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey


def faults(survey: Survey) -> Iterator[Fault]:
    if not survey.building.brief.traits.doors_follow_purposes:
        return
    access = {room.id: survey.kind(room).access for _, room in survey.rooms()}
    private = {name for name, kind in access.items() if kind in ("private", "closet")}

    walkways = survey.walkways
    hidden = walkways.reached() - walkways.reached(through=lambda room: room.id not in private)
    reported = set(survey.hidden)  # a secret may lead from a bedroom
    for index in sorted(hidden):
        level, room, place = walkways.patches[index]
        if room and access[room.id] != "closet" and room.id not in reported:
            reported.add(room.id)
            yield Fault("privacy", f"{named(room)} is reached only through a private room", level, place)

    for level, room in survey.rooms():
        if room.id in private:
            ways = [other for other in survey.doorways[room.id].values() if access[other.id] != "closet"]
            if len(ways) > 1:
                message = f"{named(room)} is private, but opens into {named(ways[0])} and {named(ways[1])}"
                yield Fault("thoroughfare", message, level, corner(room))
