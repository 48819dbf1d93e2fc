"""Reads the stages and the settings that are given to `redo`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.brief import STAGES
from housewright.readers.brief import OF_HEIST, drawn_seed
from housewright.readers.settings import read_settings
from housewright.readers.tables import OVERRIDE, Settings
from housewright.readers.values import items_of

REDONE = ("rooms", "roofs", *STAGES)  # in the order in which they run
_NAMES = {name: stage for stage in REDONE for name in (stage, stage.removesuffix("s"))}


class Redo(NamedTuple):
    stages: tuple[str, ...]
    seed: int
    heist: Settings  # the keys of the brief to change
    furniture: Path | None
    within: tuple[object, ...] = ()  # levels and rooms, as they were typed
    keep: tuple[object, ...] = ()  # likewise, the things to pin


def read_redo(stages: Iterable[object], typed: Mapping[str, object]) -> Redo:
    """The request to redo some stages. A setting for the furniture or the heist asks for that stage too."""
    within, keep = (_each(typed.get(key)) for key in ("within", "keep"))
    settings = read_settings({key: typed[key] for key in typed if key not in ("within", "keep")}, OVERRIDE)
    seed, furniture = settings.pop("seed", drawn_seed()), settings.pop("furniture", None)
    if other := next((key for key in settings if key not in ("heist", *OF_HEIST)), None):
        raise HousewrightError(
            f"redo keeps the outer walls, and can't change {other}. For that, build again."
        )
    named = {
        _stage(name) for stage in stages for name in items_of(list(stage) if type(stage) is tuple else stage)
    }
    implied = {"furniture": furniture, "heist": settings}
    if not (chosen := tuple(stage for stage in REDONE if stage in named or implied.get(stage))):
        raise HousewrightError(f"Name a stage to redo: {', '.join(REDONE)}.")
    return Redo(chosen, seed, settings, furniture, within, keep)


def _each(given: object) -> tuple[object, ...]:
    return (
        ()
        if given is None
        else tuple(given)
        if isinstance(given, list | tuple | set | frozenset)
        else (given,)
    )


def _stage(typed: object) -> str:
    name = str(typed).strip().lower()
    if name not in _NAMES:
        raise HousewrightError(
            f"{shown(typed)} is not a stage that can be redone. {suggestion(name, REDONE)}"
        )
    return _NAMES[name]
