"""A map with its cover, and what a writer is told besides."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from housewright.readers.maps.fine_grid import FineGrid, fine_grid
from housewright.readers.maps.shapes import DECIMALS, TileOutline
from housewright.readers.maps.tilemap import Side, TileMap
from housewright.rectangles.cover import Cover, cover

Units = Literal["cells", "pixels"]
Numbers = NDArray[Any]  # integers, unless some need a fraction


class CoveredMap(Struct, frozen=True):
    map: TileMap
    side: Side
    method: str
    grid: FineGrid
    cover: Cover  # in the cells of that grid
    max_size: tuple[int, int] | None = None  # in the cells of the map

    @staticmethod
    def of(
        tile_map: TileMap, side: Side, method: str, by_class: bool, max_size: tuple[int, int] | None = None
    ) -> "CoveredMap":
        grid = fine_grid(tile_map, side, alike=bool(max_size))
        across, down = grid.divisions()
        cap = (max_size[0] * across, max_size[1] * down) if max_size else None
        cells = grid.classes(side) if by_class else grid.cells(side)
        found = cover(cells, method, by_class=by_class, max_size=cap)
        return CoveredMap(tile_map, side, method, grid, found, max_size)

    @property
    def is_fewest(self) -> bool:
        """Whether it is proved that no cover has fewer rectangles, within any cap."""
        return len(self.cover.rects) == self.cover.lower_bound

    @property
    def outline_count(self) -> int:
        """How many colliders are not rectangles."""
        return self.map.outline_count if self.side == "solid" else 0

    def kinds(self) -> list[str] | None:
        """The kind of each rectangle, or None unless the cover is by class."""
        if self.cover.kinds is None:
            return None
        names = self.map.names(self.side)
        return [names[number - 1] for number in self.cover.kinds.tolist()]

    def array_rects(self) -> Numbers:
        """(n, 4): x, y, width and height in the cells of the map's array."""
        rects = self.cover.rects
        if self.grid.lines is None:
            return rects
        corners = self._on_array(rects[:, :2])
        return np.hstack([corners, self._on_array(rects[:, :2] + rects[:, 2:]) - corners])

    def rects(self, units: Units) -> Numbers:
        """(n, 4): x, y, width and height in the editor's coordinates."""
        rects, scale = self.array_rects(), self.map.cell_px if units == "pixels" else 1
        return np.hstack([self._in_editor(rects[:, :2], units), _tidy(rects[:, 2:] * scale)])

    def points(self, grid_points: NDArray[Any]) -> Numbers:
        """Points of the grid that was covered, in the editor's cells."""
        return self._in_editor(self._on_array(grid_points), "cells")

    def outlines(self, units: Units) -> Iterator[tuple[TileOutline, str | None]]:
        """The colliders that are not rectangles, in the editor's coordinates, each with its kind if by class."""
        for shape, kind, cells in self.map.shaped if self.side == "solid" else ():
            name = None if self.cover.kinds is None else self.map.kinds[kind].name
            for form, points in shape.outlines:
                placed = self._in_editor(cells[:, None] + np.divide(points, self.map.cell_px), units)
                yield from ((TileOutline(form, tuple(map(tuple, one))), name) for one in placed.tolist())

    def _on_array(self, grid_points: NDArray[Any]) -> Numbers:
        if self.grid.lines is None:
            return grid_points
        return np.column_stack([lines[grid_points[:, axis]] for axis, lines in enumerate(self.grid.lines)])

    def _in_editor(self, points: Numbers, units: Units) -> Numbers:
        cells = points + self.map.origin
        return _tidy(cells * self.map.cell_px + self.map.offset_px if units == "pixels" else cells)


class Options(Struct, frozen=True):
    file: Path  # that is being made
    units: Units = "cells"
    font: Path | None = None


def _tidy(numbers: Numbers) -> Numbers:
    if numbers.dtype.kind != "f":
        return numbers
    rounded = numbers.round(DECIMALS) + 0.0  # the sum turns -0.0 into 0.0
    return rounded if (rounded % 1).any() else rounded.astype(np.int64)
