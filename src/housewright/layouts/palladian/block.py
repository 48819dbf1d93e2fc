"""The main block of a villa: a plan with its sizes, and the bays on which its doors and windows stand."""

from itertools import accumulate, pairwise

from housewright.layouts.palladian.catalogue import Scheme
from housewright.model.geometry import Rect
from housewright.model.mirrors import Mirror
from housewright.model.storey import Room, Storey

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
        floor, western = Storey(0, 0.0, 1.0, tuple(self.rooms.values())), scheme.western
        self.room_at = floor.room_at
        # The inner walls of the side rooms west of the axis, each with the two rooms that it parts.
        self.western_walls = [
            (span, frozenset((before.id, after.id)))
            for span, before, after in floor.borders
            if before and after and (before.id in western or after.id in western)
        ]
        # For each row, the y of its windows in the side walls.
        self.row_bays = [_bays(*row) for row in pairwise(self.ys)]
        # For each column west of the centre one, the x of its windows in the front and the back.
        self.column_bays = [_bays(*column) for column in pairwise(self.xs[: scheme.columns // 2 + 1])]

    @property
    def axis(self) -> Rect:
        """The one or two files of cells down the middle."""
        width = 2 - self.rect.w % 2
        return Rect((self.rect.w - width) // 2, 0, width, self.rect.h)

    @property
    def front_bays(self) -> list[int]:
        """The x of each window west of the axis in the front and the back. The centre column has one if it is wide."""
        start = self.xs[self.scheme.columns // 2]
        x = max(start + 1, min((start + self.axis.x - 1) // 2, self.axis.x - 1 - AXIAL_PIER_CELLS))
        return [bay for bays in self.column_bays for bay in bays] + [x] * (x < self.axis.x - 1)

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
