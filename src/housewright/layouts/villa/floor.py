"""A storey as the villa layout works on it: rectangles, each with the part that it plays."""

from collections.abc import Iterable, Sequence, Set
from enum import Enum, auto

from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.mirrors import Mirror


class Role(Enum):
    HALL = auto()
    STAIR = auto()
    GALLERY = auto()
    PASSAGE = auto()
    GREAT = auto()  # a great hall or the like, which other rooms may open from
    APARTMENT = auto()  # a large private room, which no other should be reached through
    ROOM = auto()
    CLOSET = auto()
    COURT = auto()
    PORCH = auto()


CIRCULATION = (Role.HALL, Role.STAIR, Role.GALLERY, Role.PASSAGE)

Floor = dict[Rect, Role]  # in bays until the walls are offset, and then in cells


def orbit(rect: Rect, mirrors: Sequence[Mirror]) -> list[Rect]:
    """Returns a rectangle and then its mirror images, each once."""
    return list(dict.fromkeys([rect, *(mirror.rect(rect) for mirror in mirrors)]))


def originals(rects: Iterable[Rect], mirrors: Sequence[Mirror]) -> list[Rect]:
    """Returns one rectangle from each set of them that mirror each other."""
    return [rect for rect in rects if rect == min(orbit(rect, mirrors))]


class Envelope:
    """The house's bulk, which tells the walls that face the open air from those that don't."""

    def __init__(self, built: Iterable[Rect], party: Set[Cell], outline: Set[Cell] | None = None) -> None:
        """Notes which cells are covered.

        `party` has the cells beyond party walls. A house that fills an `outline` is cut down to that.
        """
        self.party, self.outline = party, outline
        self.covered = {*(cell for cell in cells_of(built) if outline is None or cell in outline), *party}

    def daylight(self, *rects: Rect) -> int:
        """The length of a room's walls that could take a window."""
        return len({cell for rect in rects for cell in rect.rim()} - self.covered)

    def floor_in(self, rect: Rect) -> int:
        """How many of a rectangle's cells are inside the outline."""
        return rect.area if self.outline is None else sum(cell in self.outline for cell in rect.cells())
