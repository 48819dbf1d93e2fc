"""A board with obstacles, covered by the fewest rectangles, and by the scanner in each of its positions."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housewright.art.colouring import coloured
from housewright.art.settings import Rectangles, refuse_unfit
from housewright.model.geometry import Rect, Side, Span
from housewright.rectangles.cover import cells_of
from housewright.rectangles.optimal import Ints, solve
from housewright.rectangles.scanner import POSITIONS, scanned_in


class ColouredRect(NamedTuple):
    rect: Rect
    colour: str


class Scan(NamedTuple):
    positions: tuple[str, str]  # one and its mirror image, which give the same cover
    heading: Side  # the way that the scanner sweeps the board
    tiles: list[ColouredRect]  # in the order that it lays them


class Patchwork(NamedTuple):
    settings: Rectangles
    free: NDArray[np.bool_]  # [y, x]
    chords: list[Span]  # all that join two concave corners
    pairs: list[tuple[int, int]]  # the grid points where the matched chords meet
    chosen: list[Span]  # the most of which no two meet
    tiles: list[ColouredRect]  # the fewest, in the order that they are cut
    scans: list[Scan]  # none unless the settings ask for the scanner


def scatter(settings: Rectangles) -> NDArray[np.bool_]:
    """The free cells of a board with obstacles at random, as `free[y, x]`.

    Most boards are best covered in stripes, so of several tries the one is kept whose cover is least so.
    """
    return min((_scattered(settings, attempt) for attempt in settings.attempts), key=_stripiness)


def patch(settings: Rectangles, grid: ArrayLike | None = None) -> Patchwork:
    """Covers the true cells of `grid[y, x]`, or else of a board with obstacles at random."""
    free = scatter(settings) if grid is None else cells_of(grid)
    refuse_unfit(free.shape[1], free.shape[0], "The map", "Use a smaller map, or the cover command.")

    def tiles(found: Ints) -> list[ColouredRect]:
        rects = [Rect(*rect) for rect in found.tolist()]
        return list(map(ColouredRect, rects, coloured(rects, settings.palette, settings.seed)))

    work = solve(free)
    scans = [
        Scan(names, _HEADINGS[position], tiles(scanned_in(free, *position)))
        for names, position in (POSITIONS.items() if settings.scanner else ())
    ]
    pairs = sorted(((x, y) for x, y in work.proof.matching.tolist()), key=lambda point: point[::-1])
    chords, chosen = _spans(work.across, work.down), _spans(work.chosen_across(), work.chosen_down)
    return Patchwork(settings, free, chords, pairs, chosen, tiles(work.rects), scans)


def _scattered(settings: Rectangles, attempt: int) -> NDArray[np.bool_]:
    width, height = settings.grid
    free = np.ones(width * height, bool)
    rng = Random(f"{settings.seed}/obstacles/{attempt}")
    free[rng.sample(range(free.size), round(settings.obstacles * free.size))] = False
    return free.reshape(height, width)


def _stripiness(free: NDArray[np.bool_]) -> float:
    """Returns how striped a board's cover is: how far its rectangles are from square, and all lie one way."""
    _, _, widths, heights = solve(free).rects.T
    leanings = widths * heights * np.log(widths / heights)
    return float(np.abs(leanings).sum() + abs(leanings.sum()) / 2)


def _spans(across: Ints, down: Ints) -> list[Span]:
    spans = [Span(x0, y, x1, y) for y, x0, x1 in across.tolist()]
    spans += [Span(x, y0, x, y1) for x, y0, y1 in down.tolist()]
    return sorted(spans, key=lambda span: (span.y0, span.x0))


# By whether x and y are swapped, and whether the rows then run upward.
_HEADINGS = {
    (False, False): Side.SOUTH,
    (False, True): Side.NORTH,
    (True, False): Side.EAST,
    (True, True): Side.WEST,
}
