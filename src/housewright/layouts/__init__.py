"""The layouts. Each turns a brief, a site and a random stream into a plan."""

from collections.abc import Callable
from random import Random

from housewright.errors import HousewrightError, suggestion
from housewright.layouts import drawn, fitted, split
from housewright.model.brief import Brief
from housewright.model.plan import Plan
from housewright.model.site import Site

Layout = Callable[[Brief, Site | None, Random], Plan]

LAYOUTS: dict[str, Layout] = {
    "drawn": drawn.lay_out,
    "fitted": fitted.lay_out,
    "split": split.lay_out,
}


def layout_named(name: str) -> Layout:
    if name not in LAYOUTS:
        raise HousewrightError(f"There is no layout {name!r}. {suggestion(name, LAYOUTS)}")
    return LAYOUTS[name]
