"""Works on shapes made of cells: divides them into rects, finds their holes, and refuses those past the limits."""

from collections.abc import Iterable, Set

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
