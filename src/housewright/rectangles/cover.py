"""Partitions the cells of a map into rectangles that don't overlap."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housewright.errors import HousewrightError, shown, suggestion
from housewright.rectangles.capping import Cap, capped, capped_bound, split
from housewright.rectangles.optimal import Proof, solve
from housewright.rectangles.scanner import scanned
from housewright.rectangles.seams import recut
from housewright.rectangles.verify import verify

METHODS = ("optimal", "scanner")
MAX_SIDE = 8192
MAX_CELLS = MAX_SIDE**2


@dataclass(frozen=True, eq=False)
class Cover:
    """Rectangles that hold each covered cell exactly once."""

    rects: NDArray[np.int64]
    """(n, 4): x, y, width and height in cells, in the reading order of their north-west corners."""
    kinds: NDArray[Any] | None = None
    """(n,): the value of each rectangle's cells, in a cover by class."""
    proof: Proof | None = None
    """Why no cover has fewer rectangles, from the optimal method, unless a cap cost more rectangles."""
    positions: dict[str, int] | None = None
    """The count in each flip and turn of the map, from the scanner, before any cap."""
    lower_bound: int | None = None
    """A count that no cover within the cap can go below, from the optimal method. With no cap, the count itself."""
    seams: int | None = None
    """How often two rectangles meet along a face that has uncovered cells beyond it, from the optimal method."""

    def verify(self, grid: ArrayLike) -> list[str]:
        """What a verifier that shares no code with the solver finds wrong. Empty for a sound cover and proof."""
        return verify(grid, self)


def cover(
    grid: ArrayLike,
    method: str = "optimal",
    *,
    by_class: bool = False,
    max_size: int | tuple[int, int] | None = None,
) -> Cover:
    """Partitions the true cells of `grid[y, x]` into rectangles.

    `method` is "optimal", for the fewest possible with few seams, or "scanner", for the best of eight greedy scans.
    With `by_class`, the grid holds whole numbers: 0 is left uncovered, and cells that differ are never merged.
    `max_size` caps both sides of a rectangle, or its (width, height), in cells. The count is then known to be the
    fewest only if it equals the cover's `lower_bound`.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise HousewrightError(f"There is no cover method {method!r}. {suggestion(str(method), METHODS)}")
    cells, cap = cells_of(grid, by_class), _cap_of(max_size)
    proof = positions = bound = seams = None
    if method == "scanner":
        rects, positions = scanned(cells)
        rects = rects if max_size is None else split(rects, cap)
    else:
        uncapped = solve(cells)
        rects, proof, bound = uncapped.rects, uncapped.proof, uncapped.proof.lower_bound
        if max_size is None or (rects[:, 2:] <= cap).all():
            rects, seams = recut(uncapped.walls, rects, cap, bound)
        else:
            bound = max(bound, capped_bound(cells, cap))
            rects, seams = capped(cells, uncapped, cap, bound)
            proof = proof if len(rects) == len(uncapped.rects) else None
    kinds = cells[rects[:, 1], rects[:, 0]] if by_class else None
    return Cover(rects.astype(np.int64), kinds, proof, positions, bound, seams)


def _cap_of(max_size: object) -> Cap:
    if max_size is None:
        return MAX_CELLS, MAX_CELLS
    sides: list[Any] = list(max_size) if isinstance(max_size, tuple | list) else [max_size] * 2
    is_whole = all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides)
    if len(sides) != 2 or not is_whole or min(sides) < 1:
        raise HousewrightError(
            f"max_size must be a whole number of cells from 1, or a (width, height), not {shown(max_size)}."
        )
    return min(int(sides[0]), MAX_CELLS), min(int(sides[1]), MAX_CELLS)


def cells_of(grid: ArrayLike, by_class: bool = False) -> NDArray[Any]:
    """The grid as booleans, or as whole numbers for a cover by class."""
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise HousewrightError("The grid's rows differ in length. Give every row as many cells.") from None
    if cells.dtype.kind not in "biuf":
        raise HousewrightError(
            "The grid must hold booleans or numbers, as grid[y, x]. To cover a map file, open it with read_map."
        )
    if cells.ndim != 2:
        raise HousewrightError(
            f"The grid must have two dimensions, as grid[y, x], but its shape is {cells.shape}."
        )
    height, width = cells.shape
    if max(cells.size, height, width) > MAX_CELLS:
        raise HousewrightError(
            f"The grid is {width}×{height} cells, and the most is {MAX_SIDE}×{MAX_SIDE}. Cover it in parts."
        )
    if cells.dtype.kind == "b":
        # Pillow stores true as the byte 255, and the walls are summed from bytes.
        cells = cells.view(np.uint8)
        return cells.astype(bool).view(np.uint8) if by_class else cells.astype(bool)
    if cells.dtype.kind == "f":
        finite = np.isfinite(cells)
        _refuse_any(~finite, cells, "which is neither true nor false. Put 0 there to leave it out")
        if by_class:
            whole = (cells == np.floor(cells)) & (np.abs(cells) < np.float64(2**63))
            _refuse_any(~whole, cells, "which names no class. Number the classes with integers")
            return cells.astype(np.int64)
    return cells if by_class else cells.astype(bool)


def _refuse_any(wrong: NDArray[np.bool_], cells: NDArray[Any], why: str) -> None:
    if wrong.any():
        y, x = np.unravel_index(wrong.argmax(), wrong.shape)
        raise HousewrightError(f"The grid's cell at x={x}, y={y} is {cells[y, x]}, {why}.")
