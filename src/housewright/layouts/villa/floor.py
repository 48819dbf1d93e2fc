"""A storey as the villa layout works on it: rectangles, each with the part that it plays."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.mirrors import Mirror


class Role(Enum):
    HALL = auto()
    STAIR = auto()
    GALLERY = auto()
    PASSAGE = auto()
    GREAT = auto()  # a great hall or the like, which other rooms may open from
    ROOM = auto()
    CLOSET = auto()
    COURT = auto()
    PORCH = auto()


CIRCULATION = (Role.HALL, Role.STAIR, Role.GALLERY, Role.PASSAGE)

Floor = dict[Rect, Role]  # in bays until the walls are offset, and then in cells


def orbit(rect: Rect, mirrors: Sequence[Mirror]) -> list[Rect]:
    """A rectangle, and then its other images."""
    return list(dict.fromkeys([rect, *(mirror.rect(rect) for mirror in mirrors)]))


def originals(rects: Iterable[Rect], mirrors: Sequence[Mirror]) -> list[Rect]:
    """One for each set of rectangles that mirror each other."""
    return [rect for rect in rects if rect == min(orbit(rect, mirrors))]


def length_of(rect: Rect, side: Side) -> int:
    """Its extent from one side to the opposite."""
    return rect.w if side in (Side.WEST, Side.EAST) else rect.h


def pared(rect: Rect, side: Side, width: int) -> tuple[Rect, Rect]:
    """The strip along the inside of one of its sides, and the rest."""
    upright = side in (Side.WEST, Side.EAST)
    if side in (Side.WEST, Side.NORTH):
        return rect.cut(width, upright)
    rest, strip = rect.cut(length_of(rect, side) - width, upright)
    return strip, rest


def wall_between(one: Rect, other: Rect) -> Span:
    """The wall of two rectangles that touch."""
    return Span(
        max(one.x, other.x), max(one.y, other.y), min(one.east, other.east), min(one.south, other.south)
    )


class Shell:
    """The house's bulk, which tells the walls that face the open air from those that don't."""

    def __init__(self, built: Iterable[Rect], size: tuple[int, int], blind: Iterable[Side]) -> None:
        neighbours = (Rect(0, 0, *size).beyond(side) for side in blind)
        self.covered: set[Cell] = set(cells_of([*built, *neighbours]))

    def daylight(self, rect: Rect) -> int:
        """The length of its walls that could take a window."""
        return len(set(rect.rim()) - self.covered)
