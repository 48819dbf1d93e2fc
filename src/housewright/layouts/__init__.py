"""The layouts. Each turns a brief, a site and a random stream into a plan."""

from collections.abc import Callable
from importlib import import_module
from random import Random

from housewright.errors import HousewrightError, suggestion
from housewright.model.brief import Brief
from housewright.model.plan import Plan
from housewright.model.site import Site

Layout = Callable[[Brief, Site | None, Random], Plan]

# Each is a module here with a `lay_out`, imported when it is asked for.
LAYOUTS = ("courtyard", "drawn", "fitted", "palladian", "split", "villa")


def layout_named(name: str) -> Layout:
    if name not in LAYOUTS:
        raise HousewrightError(f"There is no layout {name!r}. {suggestion(name, LAYOUTS)}")
    layout: Layout = import_module(f"{__name__}.{name}").lay_out
    return layout
