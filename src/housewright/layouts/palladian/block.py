"""The main block of a villa: a plan with its sizes, and the bays on which its doors and windows stand."""

from functools import cached_property
from itertools import accumulate, pairwise

from housewright.layouts.palladian.catalogue import Scheme
from housewright.model.building import Border, Room, Storey
from housewright.model.geometry import Cell, Rect
from housewright.model.mirrors import Mirror

BAY_CELLS = 3  # from one window to the next
AXIAL_PIER_CELLS = 2  # between the opening on the axis and the window beside it, where there is room


class Block:
    """A scheme with sizes in cells, and its north-west corner at (0, 0).

    Until the rooms have purposes, their ids are the scheme's letters.
    """

    def __init__(self, scheme: Scheme, columns: tuple[int, ...], rows: tuple[int, ...], cell: float) -> None:
        self.scheme, self.cell = scheme, cell
        self.xs, self.ys = [0, *accumulate(columns)], [0, *accumulate(rows)]
        self.rect = Rect(0, 0, self.xs[-1], self.ys[-1])
        self.mirror = Mirror(self.rect.w)
        self.rooms = {
            letter: Room(letter, "room", tuple(map(self._scaled, scheme.rects(letter))))
            for letter in scheme.rooms
        }
        self._floor = Storey(0, 0.0, 1.0, tuple(self.rooms.values()))

    @property
    def room_at(self) -> dict[Cell, Room]:
        return self._floor.room_at

    @cached_property
    def western_walls(self) -> list[Border]:
        """The inner walls of the side rooms west of the axis."""
        western = self.scheme.western
        return [
            wall
            for wall in self._floor.borders
            if wall.before and wall.after and (wall.before.id in western or wall.after.id in western)
        ]

    @property
    def axis(self) -> Rect:
        """The one or two files of cells down the middle."""
        width = 2 - self.rect.w % 2
        return Rect((self.rect.w - width) // 2, 0, width, self.rect.h)

    @cached_property
    def row_bays(self) -> list[list[int]]:
        """For each row, the y of its windows in the side walls."""
        return [_bays(*row) for row in pairwise(self.ys)]

    @cached_property
    def column_bays(self) -> list[list[int]]:
        """For each column west of the centre one, the x of its windows in the front and the back."""
        return [_bays(*self.xs[column : column + 2]) for column in range(self.scheme.columns // 2)]

    @property
    def flanking_bays(self) -> list[int]:
        """The x of the centre column's window west of the axis, if it is wide enough for one."""
        start = self.xs[self.scheme.columns // 2]
        x = max(start + 1, min((start + self.axis.x - 1) // 2, self.axis.x - 1 - AXIAL_PIER_CELLS))
        return [x] if x < self.axis.x - 1 else []

    def _scaled(self, squares: Rect) -> Rect:
        x, y = self.xs[squares.x], self.ys[squares.y]
        return Rect(x, y, self.xs[squares.east] - x, self.ys[squares.south] - y)


def _bays(start: int, end: int) -> list[int]:
    """Returns the places of the windows in a wall: even about its middle and clear of its corners, as Palladio asks."""
    count, over = divmod(end - start, BAY_CELLS)
    if over != 1 or count == 1:
        return [start + 1 + bool(over) + bay * BAY_CELLS for bay in range(count)]
    # That rhythm would lie half a cell off the middle, so one bay more is set out from both ends.
    half = [1 + bay * (end - start - 3) // count for bay in range(count // 2 + 1)]
    return sorted({at for offset in half for at in (start + offset, end - 1 - offset)})
