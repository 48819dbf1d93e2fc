"""Judges a building by the rules of other packages' that its brief names, and by no others.

So to install a package turns no file faulty. A rule that is missing or broken is named in a note, and passed over.
"""

from collections.abc import Iterator
from itertools import islice

import msgspec
from msgspec.structs import replace

from housewright.checks.fault import Fault
from housewright.errors import HousewrightError, shown, warn
from housewright.model.building import Building
from housewright.model.extensions import Part, Rule
from housewright.model.registry import ADDED_RULES, ADDED_STAGES, Extension

MOST_FAULTS = 10_000  # of one rule, which ends one that never does


def faults(building: Building, part: Part | None) -> Iterator[Fault]:
    """Yields the faults of the rules that judge one part, or of all."""
    for name in building.brief.extensions or ():
        try:
            if rule := ADDED_RULES.get(name):
                if part in (None, rule.value.judges) and _has(building, rule.value.judges):
                    yield from _faults(rule, building)
            elif not ADDED_STAGES.get(name):
                warn(f"The extension {shown(name)} is not installed, so any rule that it has is not judged.")
        except HousewrightError as refusal:
            warn(f"{refusal} The building is not judged by it.")


def _has(building: Building, part: Part) -> bool:
    if part == "furniture":
        return any(not piece.is_pool for storey in building.storeys for piece in storey.furniture)
    return part == "walls" or building.heist is not None


def _faults(rule: Extension[Rule], building: Building) -> list[Fault]:
    """A rule's faults. Each is named for the extension, so that no repair or waiver can take it for one of ours."""
    levels = {None, *(storey.level for storey in building.storeys)}
    with rule.running():
        found = list(islice(rule.value.faults(building), MOST_FAULTS))
        if not all(isinstance(fault, Fault) and fault.level in levels for fault in found):
            raise rule.nonsense("something that is not a Fault of this building")
        found = msgspec.convert(msgspec.to_builtins(found), list[Fault])
    return [replace(fault, rule=f"extension/{rule.name}") for fault in found]
