"""The lie of the land, and the undercroft that makes a level base on it."""

from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Rect
from housewright.model.limits import MAX_SIDE_CELLS, Altitude

Offset = Annotated[int, Meta(ge=-MAX_SIDE_CELLS, le=MAX_SIDE_CELLS)]


class Ground(Struct, frozen=True, forbid_unknown_fields=True):
    """Heights in metres at each grid point from `origin`, in rows from north to south."""

    origin: tuple[Offset, Offset]
    heights: tuple[tuple[Altitude, ...], ...]


class Undercroft(Struct, frozen=True, forbid_unknown_fields=True):
    """It has the building's footprint, and its top is level with the highest ground under it."""

    rects: tuple[Rect, ...]
    top: Altitude
    bottom: Altitude
