"""The registry of layouts: each one's name, the module that holds its code, and what other code needs to know of it.

Code outside `layouts` asks for a trait, as in `brief.traits.fills_outline`, and never compares a layout's name. So a
new layout is a module with a `lay_out` function, and a row here. Nothing here imports a layout's code.

Another package's layout has the default traits, so its buildings are judged and drawn alike where it is missing.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple

from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.extensions import Layout
from housewright.model.registry import Extension, Registry

if TYPE_CHECKING:
    from housewright.model.brief import Brief


class LayoutTraits(NamedTuple):
    """What is true of every building of one layout. The defaults suit a layout with nothing special about it."""

    module: str  # has `lay_out(brief, site, rng) -> Plan`, and is imported when it is first used
    style: str = "vernacular"  # how its buildings look: a table of data/styles.toml

    # What it reads.
    own_keys: tuple[str, ...] = ()  # the keys of a brief that are of no use to layouts that lack them
    ignored_keys: tuple[str, ...] = ()  # the common keys that it does not heed
    keeps_built_in_rooms: bool = True  # when it is chosen in place of a built-in brief's own layout
    uses_kit: bool = False  # it builds from a kit's modules, so `lay_out` takes a `kit` too
    from_drawings: bool = False  # its rooms are the user's drawing, so an optional entry asks for no room

    # What it makes.
    usual_rooms: str | None = "home"  # the table of data/purposes.toml for spaces that it leaves open, if any
    usual_size: tuple[float, float] | None = None  # in metres. It is given larger sizes to hold a long list
    plans_round_list: bool = False  # it fits the walls to the listed rooms, at any size
    one_room: bool = False  # it is a single room, whose front door is all the outside door that it needs
    fills_outline: bool = False  # it covers the whole of the size or the footprint that it is given
    doors_in_plan: bool = True  # which rooms are joined, and where one comes in, is not for `redo` to change
    # Its doors follow its rooms' purposes, and `check` holds it to that: a private room leads only to closets, and
    # rooms that adjoin have a door between them. In other layouts those are preferences.
    doors_follow_purposes: bool = False
    symmetry: Literal["none", "left-right", "as the brief asks"] = "none"  # `check` holds it to this too
    furnished: bool = True  # unless the brief says otherwise
    # Why it may leave some of a footprint unused, and what to do about that.
    unused_ground: str = "The rest is too narrow for its rooms. A smaller cell may help."

    @property
    def rooms_as_given(self) -> bool:
        """Whether its rooms are the user's own, so that none is spare and the list has no say in their places."""
        return self.from_drawings or self.one_room


_USE_ANOTHER = "A house or a manor follows any outline."

DEFAULT_LAYOUT = "fitted"
LAYOUTS = {
    "courtyard": LayoutTraits(
        "housewright.layouts.courtyard",
        style="roman",
        own_keys=("courts",),
        usual_rooms="domus",
        usual_size=(28, 46),
        unused_ground=f"A courtyard house is one rectangle, of a size that suits its courts. {_USE_ANOTHER}",
    ),
    "drawn": LayoutTraits(
        "housewright.layouts.drawn",
        own_keys=("drawings", "legend"),
        ignored_keys=("feature", "projection", "pixel", "size", "footprint"),
        from_drawings=True,
        usual_rooms=None,
        doors_in_plan=False,
    ),
    "fitted": LayoutTraits(
        "housewright.layouts.fitted",
        own_keys=("shapes", "area", "proportion"),
        usual_rooms="house",
        plans_round_list=True,
        fills_outline=True,
        doors_in_plan=False,
        doors_follow_purposes=True,
    ),
    "modular": LayoutTraits(
        "housewright.layouts.modular",
        own_keys=("modules", "crafts", "roof_doors"),
        ignored_keys=("height", "blind"),
        uses_kit=True,
        usual_rooms=None,
        unused_ground=(
            "Modules have fixed sizes, and join only at their exits. housewright grow adds more, where they fit."
        ),
    ),
    "palladian": LayoutTraits(
        "housewright.layouts.palladian",
        style="renaissance",
        own_keys=("grid", "plan", "front"),
        ignored_keys=("height",),
        usual_rooms="palladian",
        usual_size=(44, 32),
        symmetry="left-right",
        unused_ground=f"A Palladian villa is a symmetric block in fixed proportions. {_USE_ANOTHER}",
    ),
    "split": LayoutTraits(
        "housewright.layouts.split",
        own_keys=("cutoff", "quit", "paint"),
        ignored_keys=("loops",),
        keeps_built_in_rooms=False,
        usual_rooms=None,
        usual_size=(24, 16),
        fills_outline=True,
        furnished=False,
    ),
    "temple": LayoutTraits(
        "housewright.layouts.temple",
        style="sacred",
        ignored_keys=("loops",),
        usual_rooms=None,
        usual_size=(16, 27),
        unused_ground=f"A temple is one rectangle in fixed proportions. {_USE_ANOTHER}",
    ),
    "undivided": LayoutTraits(
        "housewright.layouts.undivided", usual_rooms=None, one_room=True, fills_outline=True
    ),
    "villa": LayoutTraits(
        "housewright.layouts.villa",
        style="manorial",
        own_keys=("symmetry",),
        usual_rooms="manor",
        doors_follow_purposes=True,
        symmetry="as the brief asks",
        unused_ground=(
            "The outline is too narrow or too large for a villa, or the listed rooms fit only in one of its own "
            "shape. A house follows any outline."
        ),
    ),
}
ADDED_LAYOUTS = Registry(Layout, LAYOUTS)


def traits_of(layout: str) -> LayoutTraits:
    """Returns the traits of the named layout, or the defaults for one that is not ours."""
    return LAYOUTS.get(layout) or LayoutTraits(module="")


def refuse_unknown_layout(name: str) -> None:
    if name not in LAYOUTS and not ADDED_LAYOUTS.get(name):
        names = {*LAYOUTS, *(each.name for each in ADDED_LAYOUTS.installed())}
        raise HousewrightError(f"There is no layout {shown(name)}. {suggestion(name, names)}")


def added_layout(brief: "Brief") -> Extension[Layout] | None:
    """The brief's layout, if it is another package's."""
    return None if brief.layout in LAYOUTS else ADDED_LAYOUTS.get(brief.layout)
