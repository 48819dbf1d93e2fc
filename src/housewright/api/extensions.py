"""What the command and the studio know of the extensions that are installed."""

from typing import Any

from msgspec.structs import replace

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.layouts import ADDED_LAYOUTS
from housewright.model.registry import ADDED_RULES, ADDED_STAGES, Registry
from housewright.model.town import Town
from housewright.readers.settings import read_settings
from housewright.readers.tables import OVERRIDE
from housewright.writers import ADDED_FORMATS

REGISTRIES: tuple[Registry[Any], ...] = (ADDED_LAYOUTS, ADDED_STAGES, ADDED_RULES, ADDED_FORMATS)
_ASKED_FOR: tuple[Registry[Any], ...] = (ADDED_STAGES, ADDED_RULES)


def flaws() -> list[str]:
    """A sentence for each extension that is broken."""
    return [each.flaw for registry in REGISTRIES for each in registry.installed() if each.flaw]


def stages_and_rules() -> dict[str, str]:
    """The names that a brief's `extensions` may hold, each with its description."""
    found: dict[str, list[str]] = {}
    for registry in _ASKED_FOR:
        for name, each in registry.working().items():
            found.setdefault(name, []).append(each.about)
    return {name: "; ".join(abouts) for name, abouts in sorted(found.items())}


def held_to(subject: Building | Town, rules: object) -> Building | Town:
    """A building, or a town's buildings, with some rules added to those of the brief, for `check` to judge by."""
    names = read_settings({"extensions": rules}, OVERRIDE).get("extensions", [])
    if stage := next((name for name in names if not ADDED_RULES.get(name)), None):
        raise HousewrightError(f"{shown(stage)} is a stage, and has no rule to check by. It is for build.")

    def held(building: Building) -> Building:
        own = building.brief.extensions or ()
        return replace(
            building, brief=replace(building.brief, extensions=tuple(dict.fromkeys((*own, *names))))
        )

    if isinstance(subject, Town) and names:
        plots = (replace(plot, building=plot.building and held(plot.building)) for plot in subject.plots)
        return replace(subject, plots=tuple(plots))
    return held(subject) if isinstance(subject, Building) and names else subject
