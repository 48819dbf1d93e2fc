"""Checks that only doors are secret, that no ordinary room depends on one, and that the brief has its secrets."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey
from housewright.errors import counted
from housewright.model.secrets import count_secrets


def faults(survey: Survey) -> Iterator[Fault]:
    building, brief = survey.building, survey.building.brief
    for storey in building.storeys:
        for way in storey.openings:
            if way.secret and not way.has_leaf:
                yield Fault(
                    "secret", f"{named(way)} is secret, and only a door can be", storey.level, way.span[:2]
                )
            if way.opens and not way.is_glazed:
                yield Fault("opens", f"{named(way)} opens, and only a window can", storey.level, way.span[:2])
    if brief.secrets and (found := count_secrets(building)) < brief.secrets:
        yield Fault(
            "brief-secrets",
            f"the brief asks for {counted(brief.secrets, 'secret')}, and the building has {found}",
        )
    if not survey.hidden or brief.traits.rooms_as_given:
        return
    required = {entry.kind for entry in brief.rooms if entry.required}
    for level, room in survey.rooms():
        kind = survey.kind(room)
        is_ordinary = room.kind in required or kind.window == "needed" or kind.access == "circulation"
        if room.id in survey.hidden and is_ordinary and not kind.secret:
            yield Fault(
                "behind-secret", f"{named(room)} can be reached only by a secret way", level, corner(room)
            )
