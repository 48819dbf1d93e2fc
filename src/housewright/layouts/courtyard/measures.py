"""The sizes of a Roman house in cells. The proportions are those of Vitruvius, On Architecture, VI.3."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

from housewright.model.kit import in_cells

ATRIUM_RATIOS = (5 / 3, 3 / 2, math.sqrt(2))  # length ÷ width
TABLINUM_SHARE = (1 / 2, 2 / 3)  # of the atrium's width, least and most
ROOF_OPENING_SHARE = (1 / 4, 1 / 3)
WING_SHARE = 2 / 7  # of the atrium's length
GARDEN_RATIO = 4 / 3  # across ÷ along the axis
DINING_RATIO = 2

ATRIUM_WIDTH_M = (5.4, 13.0)
GARDEN_WIDTH_M = (4.0, 36.0)
LEAST_POOL_M = 1.25
LEAST_ROOM_M = 3.0
DINING_WIDTH_M = 5.2  # at most: three couches round a table
LEAST_QUARTER_M = 7.0  # a yard and one range of rooms
ENTRANCE_M = (1.25, 3.25)
WALKS_M = (2.0, 3.0)  # between a garden's columns and the rooms
GRAND_GARDEN_M = 11.0  # a narrower garden has the narrow walk, and one twice as wide the broad


class Atrium(NamedTuple):
    """The sizes of an atrium, in cells. Its parts are centred on its axis, so their widths are all odd or all even."""

    width: int
    length: int
    entrance: int
    tablinum: int
    roof_opening: tuple[int, int]
    wing: int  # along the atrium


class Garden(NamedTuple):
    width: int
    depth: int
    walk: int


class Measures(NamedTuple):
    """The sizes of a Roman house's parts, in cells of one size."""

    cell: float

    def cells(self, metres: float) -> int:
        return in_cells(metres, self.cell)

    @property
    def room(self) -> int:
        """The least depth of a range, and the least side of a room that is not a cupboard."""
        return self.cells(LEAST_ROOM_M)

    @property
    def quarter(self) -> int:
        return max(2 * self.room, self.cells(LEAST_QUARTER_M))

    def dining_lengths(self, depth: int) -> list[int]:
        """Returns the lengths that a dining room may take along a range: lengthwise if that is shallow, else end on."""
        widths = range(self.room, self.cells(DINING_WIDTH_M) + 1)
        along = [DINING_RATIO * depth] if depth in widths else []
        return along + [width for width in widths if DINING_RATIO * width == depth]

    @property
    def least_house(self) -> tuple[int, int]:
        """The width and depth of the smallest atrium with a range on each side."""
        atrium = atria(self)[0]
        return atrium.width + 2 * self.room, atrium.length + 2 * self.room


@cache
def atria(measures: Measures) -> tuple[Atrium, ...]:
    """Returns every atrium that the cells allow, from the smallest up.

    Each has a dining room's length of side beside its wing.
    """
    found = []
    least, most = (measures.cells(metres) for metres in ATRIUM_WIDTH_M)
    for width in range(least, most + 1):
        fits = (w for w in range(2 - width % 2, 4, 2) if ENTRANCE_M[0] <= w * measures.cell <= ENTRANCE_M[1])
        entrance = next(fits, None)
        openings = [w for w in _shares(width, ROOF_OPENING_SHARE) if w * measures.cell >= LEAST_POOL_M]
        for length in sorted({_nearest(width * ratio) for ratio in ATRIUM_RATIOS}):
            wing = max(measures.room, _nearest(length * WING_SHARE))
            if entrance and length - wing >= DINING_RATIO * measures.room:
                for tablinum, across in product(_shares(width, TABLINUM_SHARE), openings):
                    opening = across, _nearest(across * length / width)
                    found.append(Atrium(width, length, entrance, tablinum, opening, wing))
    return tuple(found)


@cache
def gardens(measures: Measures) -> tuple[Garden, ...]:
    least, most = (measures.cells(metres) for metres in GARDEN_WIDTH_M)
    narrow, broad = (measures.cells(metres) for metres in WALKS_M)
    grand = measures.cells(GRAND_GARDEN_M)
    return tuple(
        Garden(width, depth, walk)
        for width in range(max(4, least), most + 1)
        if abs((depth := _nearest(width / GARDEN_RATIO)) * GARDEN_RATIO - width) < 0.5
        for walk in range(narrow if width < 2 * grand else broad, (narrow if width < grand else broad) + 1)
    )


def _shares(whole: int, bounds: tuple[float, float]) -> list[int]:
    """The widths within half a cell of the bounds that can be centred on the whole."""
    least, most = whole * bounds[0] - 0.5, whole * bounds[1] + 0.5
    return [part for part in range(2 - whole % 2, whole, 2) if least < part < most]


def _nearest(cells: float) -> int:
    return math.floor(cells + 0.5)
