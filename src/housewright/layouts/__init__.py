"""The layouts. Each turns a brief, a site and a random stream into a plan."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from housewright.layouts.listed_rooms import Layout, with_listed_rooms
from housewright.layouts.setbacks import with_setbacks
from housewright.model.kit import Kit
from housewright.model.layouts import LAYOUTS, refuse_unknown_layout
from housewright.model.plan import Plan


def layout_named(name: str, kit: Kit) -> Layout:
    """Returns the layout of a name: the `lay_out` of that module here, which is imported when it is asked for."""
    refuse_unknown_layout(name)
    traits = LAYOUTS[name]
    layout: Callable[..., Plan] = import_module(traits.module).lay_out
    if traits.uses_kit:
        layout = partial(layout, kit=kit)
    return partial(with_setbacks, layout if traits.plans_round_list else partial(with_listed_rooms, layout))
