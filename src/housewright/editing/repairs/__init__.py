"""The repairs, in the order in which they are tried: what holds up other things comes before them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from housewright.checks import Fault, malformed
from housewright.editing.repairs import (
    attics,
    brief,
    cellars,
    doors,
    fabric,
    form,
    furniture,
    heist,
    modules,
    roofs,
    rooms,
    stairs,
    windows,
)
from housewright.editing.trials import Follower, Repair
from housewright.model.building import Building
from housewright.pipeline.running import JUDGES


class Part(NamedTuple):
    """A part of a building that is judged, and mended, by itself."""

    judge: Callable[[Building], list[Fault]]
    repairs: tuple[Repair, ...]
    first: tuple[Follower, ...] = ()  # made before it is judged
    last: tuple[Follower, ...] = ()  # made once it is sound, after which it is judged again


FORM = Part(lambda building: malformed(replace(building, heist=None)), form.REPAIRS)
WALLS = Part(
    JUDGES["walls"],
    (
        *brief.REPAIRS,
        *rooms.REPAIRS,
        *fabric.REPAIRS,
        *cellars.REPAIRS,
        *stairs.REPAIRS,
        *roofs.REPAIRS,
        *attics.REPAIRS,
        *doors.REPAIRS,
        *windows.REPAIRS,
        *modules.REPAIRS,
    ),
    first=(*fabric.FIRST, *doors.FIRST),
    last=(*roofs.LAST, *windows.LAST),
)
FURNITURE = Part(JUDGES["furniture"], furniture.REPAIRS, first=furniture.FIRST)
HEIST = Part(
    lambda building: malformed(building) or JUDGES["heist"](building), heist.REPAIRS, first=heist.FIRST
)
PARTS = (FORM, WALLS, FURNITURE, HEIST)
