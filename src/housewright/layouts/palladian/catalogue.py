"""Every way to divide the grid into rooms, by the rules of Stiny and Mitchell's Palladian grammar (1978).

A plan is symmetric from left to right. Rooms off the axis are rectangles. Rooms on it are rectangles, or one is
a T, an I with equal bars, or a cross with equal stems. Every inner grid line carries some wall.

So a plan is a choice of rooms along the axis, and a tiling by rectangles of what they leave to their west.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from housewright.errors import HousewrightError
from housewright.model.geometry import Cell, Rect
from housewright.model.outline import rects_of
from housewright.readers.brief import read_brief

COLUMNS = {"3x3": 3, "5x3": 5}
USUAL_GRID = "5x3"  # of a plan that is named by its number alone
ROWS = 3


class Scheme(NamedTuple):
    """A plan without sizes. Each row, from the back to the front, has a letter for the room in each square."""

    rows: tuple[str, ...]

    @staticmethod
    def lettered(rows: Sequence[Sequence[object]]) -> "Scheme":
        """Returns the scheme of some rows, with its rooms named a, b, c in reading order."""
        rooms = list(dict.fromkeys(room for row in rows for room in row))
        return Scheme(tuple("".join(ascii_lowercase[rooms.index(room)] for room in row) for row in rows))

    def __str__(self) -> str:
        return "/".join(self.rows)

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    @property
    def axial(self) -> list[str]:
        """The rooms on the axis, from the back."""
        return list(dict.fromkeys(row[self.columns // 2] for row in self.rows))

    @property
    def western(self) -> list[str]:
        """The side rooms of one half."""
        axial = self.axial
        half = (room for row in self.rows for room in row[: self.columns // 2])
        return [room for room in dict.fromkeys(half) if room not in axial]

    @property
    def rooms(self) -> list[str]:
        return list(dict.fromkeys("".join(self.rows)))

    def count(self, room: str) -> int:
        """Returns how many squares a room has."""
        return "".join(self.rows).count(room)

    def squares(self, room: str) -> list[Cell]:
        return [(x, y) for y, row in enumerate(self.rows) for x, letter in enumerate(row) if letter == room]

    def rects(self, room: str) -> tuple[Rect, ...]:
        return rects_of(self.squares(room))

    def reversed(self) -> "Scheme":
        """Returns the scheme with its back to the front."""
        return Scheme.lettered(self.rows[::-1])


@cache
def catalogue(grid: str) -> tuple[Scheme, ...]:
    """Returns every plan on a grid, in alphabetical order.

    Of a plan and its reverse it holds the later, whose larger rooms are in front. Users keep these numbers, so the
    order must never change.
    """
    schemes = filter(_walled_on_every_line, _schemes(COLUMNS[grid] // 2))
    return tuple(sorted({max(scheme, scheme.reversed()) for scheme in schemes}))


def numbered(grid: str, number: int) -> Scheme:
    plans = catalogue(grid)
    if number > len(plans):
        raise HousewrightError(
            f"There is no plan {number} on the {grid} grid. Choose from 1 to {len(plans)}; "
            f"`housewright catalogue --grid {grid}` draws them."
        )
    return plans[number - 1]


def _schemes(half: int) -> Iterator[Scheme]:
    for reaches in product(range(half + 1), repeat=ROWS):  # of the axial room in each row, to either side
        tilings = list(_tilings([(x, y) for y in range(ROWS) for x in range(half - reaches[y])]))
        for walls in product((0, 1), repeat=ROWS - 1):
            halls = [sum(walls[:y]) for y in range(ROWS)]
            # A room on the axis is a rectangle, with one width, or a T, an I or a cross, with two.
            if all(len({reaches[y] for y in range(ROWS) if halls[y] == hall}) <= 2 for hall in halls):
                for tiling in tilings:
                    yield _mirrored(halls, tiling, half)


def _tilings(free: list[Cell]) -> Iterator[dict[Cell, Rect]]:
    """Yields each tiling of some squares, given in reading order, as the rectangle that covers each square."""
    if not free:
        yield {}
        return
    x, y = free[0]
    for w, h in product(range(1, max(free)[0] - x + 2), range(1, ROWS - y + 1)):
        rect = Rect(x, y, w, h)
        taken = dict.fromkeys(rect.cells(), rect)
        if len(rest := [square for square in free if square not in taken]) == len(free) - rect.area:
            for tiling in _tilings(rest):
                yield taken | tiling


def _mirrored(halls: list[int], tiling: dict[Cell, Rect], half: int) -> Scheme:
    def room(x: int, y: int) -> object:
        rect = tiling.get((half - abs(x), y))
        return (rect, x > 0) if rect else halls[y]

    return Scheme.lettered([[room(x, y) for x in range(-half, half + 1)] for y in range(ROWS)])


def _walled_on_every_line(scheme: Scheme) -> bool:
    columns = zip(*scheme.rows, strict=True)
    return all(one != other for one, other in (*pairwise(scheme.rows), *pairwise(columns)))


def grids_named(typed: str | None) -> list[str]:
    """Returns the grid that a user typed, read as a brief's `grid` is, or every grid for None."""
    asked = read_brief("palladian", {"grid": typed}).brief.grid
    return [grid for grid in COLUMNS if asked in (grid, None)]
