"""The four things that another package may add: a layout, a stage, a rule and a format. `extending` exports them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from housewright.checks.fault import Fault
    from housewright.model.brief import Brief
    from housewright.model.building import Building
    from housewright.model.plan import Plan
    from housewright.model.site import Site

Part = Literal["walls", "furniture", "heist"]  # of a building, in the order in which they are made and judged


@dataclass(frozen=True)
class Layout:
    """A way to plan rooms and stairs. The shared stages then add purposes, doors, windows, roofs and furniture.

    `lay_out` is given the brief, the footprint if there is one, and the only source of chance that it may use.
    It raises `DoesNotFit` where another try may do better, and `HousewrightError` where none could.
    """

    lay_out: Callable[["Brief", "Site | None", Random], "Plan"]
    about: str = ""  # a line for the help


@dataclass(frozen=True)
class Stage:
    """A step of `build`, which returns the building changed. It runs once a part is made, and before that is judged.

    It is run again, with other chances, if it raises `DoesNotFit` or leaves a fault.
    """

    make: Callable[["Building", Random], "Building"]
    about: str = ""
    after: Part = "furniture"

    def __post_init__(self) -> None:
        _refuse_unknown(self.after)


@dataclass(frozen=True)
class Rule:
    """A rule for `check`, which yields the faults of a well-formed building.

    One that `judges` the walls may be shown them bare. One of furniture or of a heist applies only where there is such.
    """

    faults: Callable[["Building"], Iterable["Fault"]]
    about: str = ""
    judges: Part = "walls"

    def __post_init__(self) -> None:
        _refuse_unknown(self.judges)


@dataclass(frozen=True)
class Format:
    """A kind of file, whose extension is its name. `write` returns its bytes, or text to be saved as UTF-8.

    With `--view players` it is given the building without its secrets.
    """

    write: Callable[["Building"], bytes | str]
    about: str = ""


def _refuse_unknown(part: str) -> None:
    if part not in get_args(Part):
        raise ValueError(f"{part!r} is not one of: {', '.join(get_args(Part))}")
