"""Makes the numbers in a building's brief follow a change to its storeys, its size or its secrets."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.secrets import count_secrets


def _restated(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each number that its brief states set to what it has. Those left open stay open."""
    brief, rules = building.brief, {fault.rule for fault in faults}
    if "brief-storeys" in rules:
        has = {
            "storeys": len(building.main_storeys),
            "cellars": len(building.cellars),
            "attic": building.attic is not None,
        }
        brief = replace(brief, **{key: n for key, n in has.items() if getattr(brief, key) is not None})
    if "brief-secrets" in rules:
        brief = replace(brief, secrets=count_secrets(building))
    if "brief-size" in rules and brief.size:
        width, depth = (
            max(length, round(cells * building.cell, 6))
            for length, cells in zip(brief.size, building.size, strict=True)
        )
        brief = replace(brief, size=(width, depth))
    return replace(building, brief=brief)


REPAIRS = (Repair(("brief-storeys", "brief-secrets", "brief-size"), _restated),)
