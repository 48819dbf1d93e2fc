"""Housewright generates buildings that are planned like houses, checked, drawn and walkable.

    import housewright as hw

    inn = hw.build("tavern", cell="5ft", seed=7)
    hw.save(inn, "inn.png", style="battlemap")

The names in `__all__` are the public interface, with those of `housewright.extending`.
Every refusal is a `HousewrightError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from housewright.release import RELEASE

if TYPE_CHECKING:
    from housewright.api import build, build_plot, check, edit, grow, load, mend, redo, routes, save, town
    from housewright.checks import Fault
    from housewright.errors import HousewrightError, HousewrightWarning
    from housewright.model.building import Building
    from housewright.model.town import Town
    from housewright.play import Game
    from housewright.readers.maps import read_map
    from housewright.rectangles.cover import cover
    from housewright.rectangles.navmesh import NavMesh

__version__ = RELEASE
__all__ = [
    "Building",
    "Fault",
    "Game",
    "HousewrightError",
    "HousewrightWarning",
    "NavMesh",
    "Town",
    "build",
    "build_plot",
    "check",
    "cover",
    "edit",
    "grow",
    "load",
    "mend",
    "read_map",
    "redo",
    "routes",
    "save",
    "town",
]

# A name is imported on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    **dict.fromkeys(
        ("build", "build_plot", "check", "edit", "grow", "load", "mend", "redo", "routes", "save", "town"),
        "api",
    ),
    **dict.fromkeys(("HousewrightError", "HousewrightWarning"), "errors"),
    "Building": "model.building",
    "Fault": "checks",
    "Game": "play",
    "NavMesh": "rectangles.navmesh",
    "Town": "model.town",
    "cover": "rectangles.cover",
    "read_map": "readers.maps",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
