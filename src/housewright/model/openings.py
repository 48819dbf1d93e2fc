"""The kinds of opening in a wall: what each lets by, what is fitted in it, and how high it is.

All other code asks this table, so a new kind is a new row.
"""

from typing import Literal, NamedTuple

OpeningKind = Literal["door", "arch", "open", "window", "rail"]

RAIL_M = 0.95
WINDOW_SILL_M = 0.9
DOOR_HEAD_M = 2.1
ARCH_HEAD_M = 2.3
DOUBLE_DOOR_M = 2.5  # wide, at most


class OpeningTraits(NamedTuple):
    """What is true of every opening of one kind. A door counts as shut for sight and light."""

    people: bool
    sight: bool
    light: bool
    fitting: Literal["leaf", "glass", "balustrade"] | None = None
    sill: float = 0.0  # in metres above the floor
    head: float | None = None  # likewise. With none it has no lintel, and is open to the ceiling
    share_of_ceiling: float = 0.0  # to which the head rises in a tall room


OPENINGS: dict[OpeningKind, OpeningTraits] = {
    "door": OpeningTraits(True, False, False, "leaf", head=DOOR_HEAD_M, share_of_ceiling=0.6),
    "arch": OpeningTraits(True, True, True, head=ARCH_HEAD_M, share_of_ceiling=0.7),
    "open": OpeningTraits(True, True, True),
    "window": OpeningTraits(False, True, True, "glass", WINDOW_SILL_M, DOOR_HEAD_M, share_of_ceiling=0.68),
    "rail": OpeningTraits(False, True, True, "balustrade", RAIL_M),
}


def double_door_cells(cell: float) -> int:
    """Returns the width of a grand door in cells: two, unless the cells are so large that one is enough."""
    return 2 if 2 * cell <= DOUBLE_DOOR_M else 1
