"""Works on shapes made of cells: divides them into rects, finds their holes, and refuses those past the limits."""

from collections.abc import Iterable, Iterator, Set

from housewright.errors import HousewrightError, counted
from housewright.model.geometry import Cell, Rect, regions
from housewright.model.limits import MAX_CELLS, MAX_SIDE_CELLS
from housewright.rectangles.peel import peel


def rects_of(cells: Iterable[Cell], least: int = 1) -> tuple[Rect, ...]:
    """The cells as rects, the largest first, without the parts that are narrower than `least`."""
    return tuple(Rect(*box) for box in peel(cells, least))


def holes(cells: Set[Cell]) -> list[set[Cell]]:
    """The parts of the outside that the shape encloses."""
    plot = Rect.around(cells).grown(1)
    _, *enclosed = regions(cell for cell in plot.cells() if cell not in cells)
    return enclosed


def refuse_oversized(width: int, depth: int, storeys: int = 1) -> None:
    """Refuses a grid past the limits, before any work is spent on it."""
    if max(width, depth) > MAX_SIDE_CELLS or width * depth * storeys > MAX_CELLS:
        raise HousewrightError(
            f"A grid of {width:,} × {depth:,} cells on {counted(storeys, 'storey')} is past the "
            f"limit of {MAX_SIDE_CELLS:,} cells a side and {MAX_CELLS:,} in all. "
            "Use a larger cell or a smaller size."
        )


def square_corners(cells: Set[Cell], side: int) -> set[Cell]:
    """The north-west cell of each square of some side that lies wholly among some cells."""
    corners = set(cells)
    for dx, dy in _doublings(side):
        corners &= {(x - dx, y - dy) for x, y in corners}
    return corners


def within_squares(cells: Set[Cell], side: int) -> set[Cell]:
    """Some cells, without the parts that are too narrow for a square of some side."""
    wide = square_corners(cells, side)
    for dx, dy in _doublings(side):
        wide |= {(x + dx, y + dy) for x, y in wide}
    return wide


def _doublings(side: int) -> Iterator[Cell]:
    """Yields the shifts that spread one cell into a square, if each is made on all the cells so far."""
    covered = 1
    while covered < side:
        step = min(covered, side - covered)
        yield from ((step, 0), (0, step))
        covered += step
