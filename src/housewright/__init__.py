"""Housewright generates buildings that are planned like houses, checked, drawn and walkable."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from housewright.api import build, check, load, save
    from housewright.checks import Fault
    from housewright.errors import HousewrightError, HousewrightWarning
    from housewright.model.building import Building

__all__ = ["Building", "Fault", "HousewrightError", "HousewrightWarning", "build", "check", "load", "save"]

# A name is imported on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    "Building": "model.building",
    "Fault": "checks",
    "HousewrightError": "errors",
    "HousewrightWarning": "errors",
    "build": "api",
    "check": "api",
    "load": "api",
    "save": "api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
