"""A map with its cover, and what a writer is told besides."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from housewright.readers.maps.tilemap import Side, TileMap
from housewright.rectangles.cover import Cover, cover

Units = Literal["cells", "pixels"]


class CoveredMap(Struct, frozen=True):
    map: TileMap
    side: Side
    method: str
    cover: Cover  # in the cells of the map's array

    @staticmethod
    def of(tile_map: TileMap, side: Side, method: str, by_class: bool) -> "CoveredMap":
        grid = tile_map.classes(side) if by_class else tile_map.cells(side)
        return CoveredMap(tile_map, side, method, cover(grid, method, by_class=by_class))

    def kinds(self) -> list[str] | None:
        """Each rectangle's, in a cover by class."""
        if self.cover.kinds is None:
            return None
        names = self.map.names(self.side)
        return [names[number - 1] for number in self.cover.kinds.tolist()]

    def rects(self, units: Units) -> NDArray[Any]:
        """In the editor's coordinates. They are whole numbers, unless a layer is offset by part of a pixel."""
        scale, offset = (self.map.tile_px, self.map.offset_px) if units == "pixels" else ((1, 1), (0, 0))
        assert scale
        shift = [int(px) if px == int(px) else px for px in (*offset, 0, 0)]
        rects: NDArray[Any] = np.add(self.cover.rects, [*self.map.origin, 0, 0]) * np.tile(scale, 2) + shift
        return rects


class Options(Struct, frozen=True):
    file: Path  # that is being made
    units: Units = "cells"
    font: Path | None = None
