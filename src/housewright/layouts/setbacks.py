"""Keeps a part of a given size free for the towers, bays and other things that the user has asked to build out."""

from random import Random

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.layouts.listed_rooms import Layout
from housewright.model.brief import Brief, Feature
from housewright.model.geometry import Side
from housewright.model.plan import Plan
from housewright.model.site import Site

# How far each stands out from a wall, at most, in metres. They can share one strip, but a jetty moves the wall itself.
REACH_M: dict[Feature, float] = {"towers": 4.0, "apse": 3.0, "bays": 2.0, "oriels": 2.0, "balconies": 2.0}
JETTY_M = 1.0
LEAST_WIDTH_M = 12.0  # of a house that is also narrowed, for towers on its corners


def with_setbacks(lay_out: Layout, brief: Brief, site: Site | None, rng: Random) -> Plan:
    """Returns a layout's plan, on less than its size if that is needed. It takes the whole if the rooms need that."""
    if brief.size is None or site:
        return lay_out(brief, site, rng)

    def strip(metres: float) -> float:
        return max(1, round(metres / brief.cell)) * brief.cell

    depth = max((strip(reach) for feature, reach in REACH_M.items() if getattr(brief, feature)), default=0)
    depth += strip(JETTY_M) if brief.jetty else 0
    width = min(brief.towers or 0, 2) * strip(REACH_M["towers"])
    if brief.size[0] - width < LEAST_WIDTH_M or {Side.EAST, Side.WEST} & set(brief.blind):
        width = 0
    if depth and brief.size[1] > 2 * depth:
        try:
            return lay_out(replace(brief, size=(brief.size[0] - width, brief.size[1] - depth)), site, rng)
        except HousewrightError:
            pass
    return lay_out(brief, site, rng)
