"""Checks any building against every rule, as a second opinion that shares no code with what makes buildings."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from housewright.checks import (
    added,
    attics,
    brief,
    cellars,
    cladding,
    columns,
    form,
    furniture,
    ground,
    heist,
    leaves,
    load,
    modules,
    openings,
    privacy,
    programme,
    reach,
    roofs,
    rooms,
    secrets,
    stairs,
    steps,
    support,
    symmetry,
    voids,
    wall_lines,
)
from housewright.checks.fault import Fault
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.waivers import WAIVABLE, Waiver

__all__ = ["Fault", "check", "judge", "malformed", "waiver_of"]

Addition = Literal["furniture", "heist"]  # what is put into a building once its walls are sound


class Family(NamedTuple):
    """A family of rules. It may take it that the building is well formed, but not that it passes any other."""

    faults: Callable[[Survey], Iterable[Fault]] = lambda survey: ()
    malformed: Callable[[Building], Iterable[Fault]] = lambda building: ()  # what stops drawing and judging
    broken_by: Addition | None = None  # the addition after which a sound building is judged by it again
    waivable: bool = False  # some of its rules are wishes, which a user's own change may overrule


# The registry of rules, in the order in which their faults are reported.
FAMILIES = (
    Family(malformed=form.faults),
    Family(rooms.faults, waivable=True),
    Family(openings.faults),
    Family(wall_lines.faults, wall_lines.malformed),
    Family(leaves.faults, broken_by="furniture"),
    Family(stairs.faults, broken_by="furniture"),
    Family(columns.faults),
    Family(ground.faults),
    Family(steps.faults, broken_by="furniture"),
    Family(support.faults),
    Family(cellars.faults),
    Family(voids.faults, broken_by="furniture"),
    Family(roofs.faults, roofs.malformed),
    Family(attics.faults),
    Family(load.faults),
    Family(cladding.faults, waivable=True),
    Family(reach.faults, broken_by="furniture"),
    Family(brief.faults),
    Family(programme.faults, waivable=True),
    Family(modules.faults, waivable=True),
    Family(privacy.faults, broken_by="furniture", waivable=True),
    Family(secrets.faults, waivable=True),
    Family(symmetry.faults, waivable=True),
    Family(furniture.faults, furniture.malformed, broken_by="furniture"),
    Family(heist.faults, heist.malformed, broken_by="heist"),
)


def malformed(building: Building) -> list[Fault]:
    """The faults that make a building impossible to draw or to check further."""
    return [fault for family in FAMILIES for fault in family.malformed(building)]


def check(building: Building) -> list[Fault]:
    """Returns every rule that a building breaks; empty when it is sound."""
    return malformed(building) or judge(building)


def judge(building: Building, after: Addition | None = None, only_waivable: bool = False) -> list[Fault]:
    """The faults that some families of rules find in a building, which must be well formed."""
    survey = Survey(building)
    families = (
        family
        for family in FAMILIES
        if after in (None, family.broken_by) and family.waivable >= only_waivable
    )
    faults = [fault for family in families for fault in family.faults(survey)]
    if not only_waivable:
        faults += added.faults(building, after)
    return [
        fault for fault in faults if not building.waived or waiver_of(fault, building) not in building.waived
    ]


def waiver_of(fault: Fault, building: Building) -> Waiver | None:
    """The waiver that would excuse a fault, or None if it is of a rule that can't be waived."""
    rule = next((rule for rule in WAIVABLE if rule == fault.rule), None)
    if rule is None or rule == "symmetry" or fault.level is None or fault.place is None:
        return rule and Waiver(rule)
    room = building.room_at(*fault.place, fault.level)
    return Waiver(rule, room.id if room else None)
