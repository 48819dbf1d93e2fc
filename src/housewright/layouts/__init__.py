"""The layouts. Each turns a brief, a site and a random stream into a plan."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from housewright.errors import HousewrightError, suggestion
from housewright.layouts.listed_rooms import Layout, with_listed_rooms
from housewright.model.brief import LAYOUTS
from housewright.model.kit import Kit
from housewright.model.plan import Plan


def layout_named(name: str, kit: Kit) -> Layout:
    """Each is a module here with a `lay_out`, imported when it is asked for."""
    if name not in LAYOUTS:
        raise HousewrightError(f"There is no layout {name!r}. {suggestion(name, LAYOUTS)}")
    layout: Callable[..., Plan] = import_module(f"{__name__}.{name}").lay_out
    if name == "fitted":  # it plans its walls round the list
        return layout
    return partial(with_listed_rooms, partial(layout, kit=kit) if name == "modular" else layout)
