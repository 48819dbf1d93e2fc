"""`TileMap`, which every map reader returns: what stands in each cell, and where the cells lie in the editor."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from housewright.errors import HousewrightError
from housewright.readers.maps.shapes import ShapedTiles, TileShape
from housewright.rectangles.cover import MAX_CELLS, MAX_SIDE

Codes = NDArray[np.unsignedinteger[Any]]  # [y, x]: a place in some list, for each cell
Side = Literal["free", "solid"]
Editor = Literal["tmx", "tmj", "ldtk"]


class Kind(NamedTuple):
    name: str
    side: Side


NO_TILE = Kind("empty", "free")


class TileMap(Struct, frozen=True):
    path: Path
    codes: Codes  # into `kinds`, for the tiles that fill just their own cells
    kinds: tuple[Kind, ...]
    shaped: tuple[ShapedTiles, ...] = ()  # the other solid tiles, from the lowest layer up
    editor: Editor | None = None
    level: str | None = None
    layers: tuple[str, ...] = ()  # those that were read
    other_layers: tuple[str, ...] = ()  # of a Tiled map
    named_tiles: tuple[str, ...] = ()  # the words by which the solid tiles of a Tiled map were chosen
    origin: tuple[int, int] = (0, 0)  # the editor's cell at codes[0, 0], which an infinite map moves
    tile_px: tuple[int, int] | None = None
    offset_px: tuple[float, float] = (0, 0)  # that the layers share
    companions: tuple[Path, ...] = ()  # the other files that were read

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in cells."""
        return self.codes.shape[1], self.codes.shape[0]

    @property
    def cell_px(self) -> tuple[int, int]:
        """A cell's width and height in pixels, which is 1 × 1 on a map that doesn't say."""
        return self.tile_px or (1, 1)

    @property
    def outline_count(self) -> int:
        """How many slopes, round shapes and lines the solid tiles have."""
        return sum(len(tiles.shape.outlines) * len(tiles.cells) for tiles in self.shaped)

    def side(self, free: bool | None = None, solid: bool | None = None) -> Side:
        """Which cells to work on: those asked for, or else an editor's solid tiles, or any other map's floor."""
        if free is not None and solid is not None and bool(free) == bool(solid):
            raise HousewrightError("Choose either the free cells or the solid cells, not both.")
        if solid is None:
            solid = self.editor is not None if free is None else not free
        return "solid" if solid else "free"

    def names(self, side: Side) -> list[str]:
        return [kind.name for kind in self.kinds if kind.side == side]

    def with_offset_applied(self) -> "TileMap":
        """The map with its tiles where the editor shows them, as shapes of one kind on an empty grid."""
        if not any(self.offset_px):
            return self
        solid = np.array([kind.side == "solid" for kind in self.kinds])[self.codes]
        whole = ShapedTiles(TileShape(((0, 0, *self.cell_px),)), 1, np.argwhere(solid)[:, ::-1])
        moved = (
            ShapedTiles(shape.moved(*self.offset_px), 1, cells)
            for shape, _, cells in (*self.shaped, whole)
            if len(cells)
        )
        return structs.replace(
            self,
            codes=np.zeros(solid.shape, np.uint8),
            kinds=(NO_TILE, Kind("solid", "solid")),
            shaped=tuple(moved),
            offset_px=(0, 0),
        )


def refuse_oversize(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise HousewrightError(
            f"The map spans {width:,} × {height:,} cells, which is past the limit of "
            f"{MAX_CELLS:,} ({MAX_SIDE} × {MAX_SIDE}). Split it into smaller maps."
        )
