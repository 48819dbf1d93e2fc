"""The layouts. Each turns a brief, a site and a random stream into a plan."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random

from housewright.layouts import added
from housewright.layouts.listed_rooms import Layout, with_listed_rooms
from housewright.layouts.setbacks import with_setbacks
from housewright.model import extensions
from housewright.model.brief import Brief
from housewright.model.kit import Kit
from housewright.model.layouts import ADDED_LAYOUTS, LAYOUTS, refuse_unknown_layout
from housewright.model.plan import Plan
from housewright.model.registry import Extension
from housewright.model.site import Site


def layout_named(name: str, kit: Kit) -> Layout:
    """Returns the layout of a name: one here or of another package's, which is imported when it is asked for."""
    refuse_unknown_layout(name)
    if name not in LAYOUTS and (extension := ADDED_LAYOUTS.get(name)):
        return partial(_of_another_package, extension)
    traits = LAYOUTS[name]
    layout: Callable[..., Plan] = import_module(traits.module).lay_out
    if traits.uses_kit:
        layout = partial(layout, kit=kit)
    return partial(with_setbacks, layout if traits.plans_round_list else partial(with_listed_rooms, layout))


def _of_another_package(
    extension: Extension[extensions.Layout], brief: Brief, site: Site | None, rng: Random
) -> Plan:
    with extension.running():
        return with_setbacks(partial(with_listed_rooms, partial(added.lay_out, extension)), brief, site, rng)
