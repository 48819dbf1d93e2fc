"""Puts a map on a finer grid, with a line along each side of its tiles' shapes, so each cell is all free or solid.

Whatever works on cells then works on those shapes too, and merges them with the whole tiles round them.
"""

from collections.abc import Sequence
from math import ceil, floor, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, warn
from housewright.readers.maps.shapes import DECIMALS, ShapedTiles, TileShape
from housewright.readers.maps.tilemap import NO_TILE, Codes, Kind, Side, TileMap
from housewright.rectangles.cover import MAX_CELLS, MAX_SIDE
from housewright.rectangles.uneven import Floats

STEPS = (8, 4, 2, 1)  # to a cell's side, round a slope. The most that keeps the grid in bounds is used
MAX_STEPPED_CELLS = MAX_CELLS // 4  # as an agent's radius can double the lines each way
BATCH_BOXES = 100_000  # made into Python's lists at a time

Lines = tuple[Floats, Floats]  # the xs and the ys
KindBoxes = tuple[int, Floats]  # a place among the map's kinds, and boxes of that kind in pixels


class FineGrid(NamedTuple):
    codes: Codes  # into `kinds`
    kinds: tuple[Kind, ...]
    lines: Lines | None = None  # in the cells of the map's array. None if this is the map's own grid

    def cells(self, side: Side) -> NDArray[np.bool_]:
        """A mask of the cells that are free, or of those that are solid."""
        return np.array([kind.side == side for kind in self.kinds], dtype=bool)[self.codes]

    def classes(self, side: Side) -> Codes:
        """An array with 0 at the other side's cells, and at this side's the number of their kind, counted from 1."""
        chosen = np.array([kind.side == side for kind in self.kinds], dtype=bool)
        numbers: Codes = (chosen.cumsum() * chosen).astype(np.min_scalar_type(len(chosen)))
        return numbers[self.codes]

    def ruled(self) -> Lines:
        """The grid's lines, which are the map's own if no cell is divided."""
        height, width = self.codes.shape
        return self.lines or (np.arange(width + 1.0), np.arange(height + 1.0))

    def divisions(self) -> tuple[int, int]:
        """The columns and the rows to one cell of the map, on a grid that divides them all alike."""
        across, down = (int(lines.searchsorted(lines[0] + 1)) for lines in self.lines or [np.arange(2)] * 2)
        return across, down


def fine_grid(tile_map: TileMap, side: Side, alike: bool = False) -> FineGrid:
    """A grid on which no cell of that side overlaps the other side. With `alike`, every cell is divided alike.

    The solid side is the tiles' rectangles without their outlines, and may reach past the map's edge. The free side
    ends at that edge, and keeps clear of the outlines by steps.
    """
    if not tile_map.shaped:
        return FineGrid(tile_map.codes, tile_map.kinds)
    if side == "solid":
        groups = [(tiles.kind, tiles.boxes(tile_map.cell_px)) for tiles in tile_map.shaped]
        return _painted(tile_map, groups, _lines(tile_map, groups, MAX_CELLS, alike))
    for steps in STEPS:
        groups = _within(tile_map, steps, widened=steps < STEPS[0])
        lines = _lines(tile_map, groups, MAX_STEPPED_CELLS if steps > 1 else MAX_CELLS, alike)
        if lines:
            break
    step = f"steps of 1/{steps} cell" if steps > 1 else "whole cells"
    if steps < STEPS[0]:
        warn(f"The map is too large to follow its tiles' shapes exactly, so they are widened to {step}.")
    elif tile_map.outline_count:
        warn(f"Slopes and round shapes are widened to {step}, as free space is made of rectangles.")
    return _painted(tile_map, groups, lines)


def whole_cells(tile_map: TileMap, side: Side) -> NDArray[np.bool_]:
    """A mask of the map's own cells that are wholly free, or wholly solid."""
    if not tile_map.shaped:
        return fine_grid(tile_map, side).cells(side)
    if side == "free":
        groups = _within(tile_map, 1, widened=True)
    else:
        groups = [(each.kind, _clipped(tile_map, each.boxes(tile_map.cell_px))) for each in tile_map.shaped]
    grid = _painted(tile_map, groups, _lines(tile_map, groups, MAX_CELLS))
    cells = grid.cells(side)
    for axis, lines in zip((1, 0), grid.ruled(), strict=True):
        cells = np.logical_and.reduceat(cells, np.flatnonzero(lines[:-1] % 1 == 0), axis)
    return cells


def _within(tile_map: TileMap, steps: int, widened: bool) -> list[KindBoxes]:
    """The boxes that the shaped tiles block, clipped to the map. Outlines become steps, as do boxes if `widened`."""
    step_px = tile_map.cell_px[0] / steps, tile_map.cell_px[1] / steps
    groups = []
    for shape, kind, cells in tile_map.shaped:
        boxes = (*shape.boxes, *(box for outline in shape.outlines for box in outline.stepped(step_px)))
        placed = ShapedTiles(TileShape(boxes), kind, cells).boxes(tile_map.cell_px)
        if widened:
            low, high = np.floor(placed[:, :2] / step_px), np.ceil(placed[:, 2:] / step_px)
            placed = np.hstack([low * step_px, high * step_px])
        groups.append((kind, _clipped(tile_map, placed)))
    return groups


def _clipped(tile_map: TileMap, boxes: Floats) -> Floats:
    clipped: Floats = boxes.clip(0, np.tile(np.multiply(tile_map.size, tile_map.cell_px), 2))
    return clipped


def _lines(
    tile_map: TileMap, groups: Sequence[KindBoxes], most_cells: int, alike: bool = False
) -> Lines | None:
    """The grid lines in pixels, along each cell and each side of each box. None if they make too many cells."""
    ruled = []
    for axis, (length, cell) in enumerate(zip(tile_map.size, tile_map.cell_px, strict=True)):
        sides = np.unique(
            np.concatenate([[0, length * cell], *(np.unique(b[:, axis::2]) for _, b in groups)])
        )
        first, last = floor(sides[0] / cell), ceil(sides[-1] / cell)
        within_cell = np.unique((sides % cell).round(DECIMALS)) if alike else np.zeros(1)
        if (last - first) * len(within_cell) > most_cells:
            return None
        regular = (np.arange(first, last)[:, None] * cell + within_cell).round(DECIMALS)
        ruled.append(np.union1d(sides, np.append(regular, last * cell)))
    return (ruled[0], ruled[1]) if prod(len(lines) - 1 for lines in ruled) <= most_cells else None


def _painted(tile_map: TileMap, groups: Sequence[KindBoxes], lines_px: Lines | None) -> FineGrid:
    """The fine grid with the boxes painted on it in order. A whole solid tile lies over them all."""
    if lines_px is None:
        raise HousewrightError(
            f"The edges of the tiles' collision shapes make a grid past {MAX_SIDE} × {MAX_SIDE} cells. Snap the "
            "shapes to a coarser grid in Tiled, split the map, or take tiles as whole cells with --shapes ignore."
        )
    xs, ys = (lines / cell for lines, cell in zip(lines_px, tile_map.cell_px, strict=True))
    surrounded = np.pad(tile_map.codes, 1, constant_values=tile_map.kinds.index(NO_TILE))
    columns, rows = (
        np.floor(lines[:-1]).clip(-1, length).astype(np.intp) + 1
        for lines, length in zip((xs, ys), tile_map.size, strict=True)
    )
    whole = FineGrid(surrounded.take(rows, 0).take(columns, 1), tile_map.kinds)
    codes = whole.codes.copy()
    for kind, boxes in groups:
        for start in range(0, len(boxes), BATCH_BOXES):
            sides = map(np.searchsorted, lines_px * 2, boxes[start : start + BATCH_BOXES].T)
            for west, north, east, south in zip(*(side.tolist() for side in sides), strict=True):
                codes[north:south, west:east] = kind
    np.copyto(codes, whole.codes, where=whole.cells("solid"))
    return FineGrid(codes, tile_map.kinds, (xs, ys))
