"""Finds the rectangle of a site in which a villa, a domus or a temple is planned, and moves the plan onto the site."""

import math
from collections.abc import Callable, Set
from operator import attrgetter

from housewright.errors import HousewrightError
from housewright.layouts.plot import grid_size
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect
from housewright.model.plan import Plan
from housewright.model.site import Site
from housewright.model.transform import Transform
from housewright.rectangles.peel import maximal


def grounds(
    brief: Brief,
    site: Site | None,
    least: tuple[int, int],
    house: str = "",
    used: Callable[[Rect], int] = attrgetter("area"),
) -> Rect | None:
    """The cells to build in, at least so many wide and deep, or None when the layout is free to choose.

    `house` is the subject of the refusal, such as "A domus with two courts". `used` gives how many cells
    of a rectangle the building would take, and in a footprint the rectangle with most is chosen.
    """
    width, depth = least
    house = house or f"The {brief.layout} layout"
    needs = f"{house} needs at least {_metres(least, brief.cell)} (width × depth)"
    if site:
        rects = list(largest_rects(site.cells))
        if roomy := [rect for rect in rects if rect.w >= width and rect.h >= depth]:
            return max(roomy, key=lambda rect: (used(rect), rect.south, rect))
        nearest = max(rects, key=lambda rect: (min(rect.w / width, rect.h / depth), rect.area))
        raise HousewrightError(
            f"{needs}, and the nearest rectangle inside the footprint is {_metres(nearest[2:], brief.cell)}. "
            "Use a larger footprint, or the fitted layout, which follows any outline."
        )
    if brief.size is None:
        return None
    rect = Rect(0, 0, *grid_size(brief.size, brief))
    if rect.w < width or rect.h < depth:
        raise HousewrightError(
            f"{needs}, and the size is {brief.size[0]:g} × {brief.size[1]:g} m. "
            "Use a larger size, or the fitted layout, which builds smaller houses."
        )
    return rect


def settled(plan: Plan, rect: Rect | None, site: Site | None) -> Plan:
    """Returns a plan drawn at (0, 0), set on the site's grid at the middle of the front of its grounds.

    Without a site, the plan's own grid is the building's.
    """
    if site is None or rect is None:
        return plan
    width, depth = plan.size
    return Transform(rect.x + (rect.w - width) // 2, rect.south - depth).plan(plan, site.size)


def cropped(plan: Plan) -> Plan:
    """Returns a plan on the least grid that holds the rooms of its first storey."""
    x, y, width, depth = Rect.enclosing(plan.storeys[0].rects)
    return Transform(-x, -y).plan(plan, (width, depth))


def largest_rects(cells: Set[Cell]) -> list[Rect]:
    """Returns each rectangle within some cells that cannot grow."""
    return [Rect(*box) for box in maximal(cells)]


def _metres(size: tuple[int, int], cell: float) -> str:
    """Returns a size in cells as text in metres, rounded up so that typing it in gives at least those cells."""
    return " × ".join(f"{math.ceil(round(cells * cell * 10, 6)) / 10:g}" for cells in size) + " m"
