"""Roofs and chimneys."""

from typing import Literal

from msgspec import Struct

from housewright.model.geometry import Cell, Rect
from housewright.model.limits import Level

RoofForm = Literal["hipped", "gabled", "flat"]


class Roof(Struct, frozen=True, forbid_unknown_fields=True):
    """It stands on top of a storey."""

    level: Level
    rects: tuple[Rect, ...]
    form: RoofForm = "flat"


class Chimney(Struct, frozen=True, forbid_unknown_fields=True):
    """It rises from the top of a storey."""

    level: Level
    at: Cell
