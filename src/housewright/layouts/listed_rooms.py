"""Gets a plan with every listed room from a layout that does not fit its walls round the list, or refuses the list.

Where a room finds no place, the layout tries again: on a larger plan, if the user gave no size.
"""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.purposes import NoSpace
from housewright.layouts.purposes.plans import with_purposes
from housewright.model.brief import Brief
from housewright.model.plan import Plan
from housewright.model.site import Site

Layout = Callable[[Brief, Site | None, Random], Plan]

MODULE_COUNTS = (12, 18, 28)  # in the order tried
GROWTHS = (1.0, 1.25, 1.5, 2.0)  # of each side of the usual size, in the order tried
ATTEMPTS = 6  # at one size
MOST_SPACES = 1500  # that are searched in vain at one size, which bounds the time that a refusal takes


def with_listed_rooms(lay_out: Layout, brief: Brief, site: Site | None, rng: Random) -> Plan:
    """Returns a layout's plan, with every room that the brief requires."""
    larger = list(_enlarged(brief)) if site is None and brief.size is None else []
    searched = 0
    for attempt in (brief, *larger) if larger else [brief] * ATTEMPTS:
        try:
            plan = lay_out(attempt, site, rng)
            is_open = not plan.purposed and (brief.rooms or brief.traits.usual_rooms)
            return with_purposes(plan, brief, rng) if is_open else plan
        except NoSpace as misfit:
            cause, searched = misfit, searched + misfit.searched
        except DoesNotFit:
            if not searched:
                raise
        if searched > MOST_SPACES and not larger:
            break
    raise HousewrightError(f"{cause} {_advice(brief, site)}")


def _enlarged(brief: Brief) -> Iterator[Brief]:
    if usual := brief.traits.usual_size:
        yield from (replace(brief, size=(usual[0] * growth, usual[1] * growth)) for growth in GROWTHS)
    elif brief.traits.uses_kit and brief.modules is None:
        yield from (replace(brief, modules=count + len(brief.crafts or ())) for count in MODULE_COUNTS)


def _advice(brief: Brief, site: Site | None) -> str:
    if brief.traits.from_drawings:
        return "Draw it with a letter of the legend, or take it out of the list."
    fitted = "the fitted layout, as in the brief `house`, which plans its walls round the list."
    if brief.traits.one_room:
        return f"This layout is one roofed room, the first in the list. For any other, use {fitted}"
    bound = "footprint" if site else "size" if brief.size else "number of modules" if brief.modules else None
    remedies = [f"use a larger {bound}"] * bool(bound) + ["leave fewer sides blind"] * bool(brief.blind)
    return f"Ask for less, {', '.join([*remedies, 'or use'])} {fitted}"
