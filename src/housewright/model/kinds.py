"""An entry in a list of rooms: a kind of room, what it is like, and how many are wanted."""

from collections.abc import Container
from functools import cache
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from housewright import data
from housewright.model.levels import GROUND_LEVEL, below_ground
from housewright.model.limits import MAX_CELLARS, MAX_ROOM_COUNT, MAX_STOREYS, Area, Length

Access = Literal["circulation", "shared", "private", "closet", "outside"]
StoreyName = Literal["ground", "upper", "top", "any", "cellar", "attic"]
# The kinds of room that take no window and no spare door.
OPEN_SIDED = ("portico", "loggia", "colonnade", "peristyle")
WIDE_DOORS_M = {"gate": 2.0, "arch": 3.0}


class RoomKind(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a brief's list of rooms."""

    kind: Annotated[str, Meta(min_length=1)]
    name: str | None = None  # the label on the plan, where it is not the kind
    count: Annotated[int, Meta(ge=0, le=MAX_ROOM_COUNT)] = 1
    optional: bool = False  # those that don't fit are left out
    per: Annotated[float, Meta(ge=1, le=1_000_000)] | None = None  # one for each so many m² of its storeys
    area: tuple[Area, Area] = (8.0, 24.0)  # least and most, in m²
    width: Length = 2.0  # of its narrower side, at least, in metres
    storey: Annotated[int, Meta(ge=-MAX_CELLARS, lt=MAX_STOREYS)] | StoreyName = "any"
    # It shares a wall with a room of each of these kinds that the house has; a door too if both are passable.
    adjoins: tuple[str, ...] = ()
    serves: tuple[str, ...] = ()  # it adjoins the first of these kinds that its storey has
    # People pass through `circulation` and `shared` rooms. A `private` room leads only to its own `closet`.
    # An `outside` room is entered only by its outside door.
    access: Access = "shared"
    window: Literal["needed", "welcome", "none"] = "welcome"
    outside_door: Literal["none", "door", "gate", "arch"] = "none"  # a gate is a double door
    side: Literal["front", "back", "any"] = "any"  # of the house, by preference
    annex: bool = False  # by preference, nothing stands over it
    roofed: bool = True
    secret: bool = False  # every way into it is hidden

    FIRST_SPARSE: ClassVar[str] = "secret"

    @property
    def in_cellar(self) -> bool:
        return self.storey == "cellar" or (isinstance(self.storey, int) and below_ground(self.storey))

    @property
    def in_attic(self) -> bool:
        return self.storey == "attic"

    @property
    def required(self) -> int:
        return 0 if self.optional else self.count

    @property
    def passable(self) -> bool:
        return self.access in ("circulation", "shared")

    def door_cells(self, cell: float) -> int:
        """Returns the width of its outside door. A gate has two leaves, and so two cells at least."""
        wide = WIDE_DOORS_M.get(self.outside_door)
        return max(2, round(wide / cell)) if wide else 1

    def partners(self, kinds: Container[str]) -> tuple[str, ...]:
        """The kinds that this room is to adjoin, on a storey that has rooms of `kinds`."""
        return self.adjoins + next(((kind,) for kind in self.serves if kind in kinds), ())

    def levels(self, storeys: int) -> range:
        """The levels that this room may stand on, in a building of so many main storeys.

        In a house of one storey, that one is also the upper.
        """
        if self.storey == "cellar":
            return range(-MAX_CELLARS, GROUND_LEVEL)
        if self.in_attic:
            return range(storeys, storeys + 1)
        if isinstance(self.storey, int):
            return range(self.storey, min(self.storey + 1, storeys))
        lowest = {"upper": min(1, storeys - 1), "top": storeys - 1}.get(self.storey, 0)
        return range(lowest, 1 if self.storey == "ground" else storeys)


@cache
def basic_kinds() -> dict[str, RoomKind]:
    entries = data.read("rooms.toml", dict[str, dict[str, object]])
    return {kind: msgspec.convert({"kind": kind, **entry}, RoomKind) for kind, entry in entries.items()}


def usual(kind: str) -> RoomKind:
    """Returns what a kind is like in a building whose brief does not list it. Any text is a kind."""
    return basic_kinds().get(kind) or RoomKind(kind)
