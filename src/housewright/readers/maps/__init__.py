"""Maps of square tiles, as games and their editors save them.

Each format is read into layers of tiles. The user's choices say which tiles are solid, and the layers are
then laid on one another to make a `TileMap`.
"""

import os

import numpy as np
from numpy.typing import NDArray

from housewright.errors import warn
from housewright.readers.maps.choices import Names
from housewright.readers.maps.files import open_map
from housewright.readers.maps.fine_grid import whole_cells
from housewright.readers.maps.tilemap import TileMap

__all__ = ["TileMap", "open_map", "read_map"]


def read_map(
    path: str | os.PathLike[str],
    *,
    layer: Names = None,
    level: str | int | None = None,
    tiles: Names = None,
    free: bool | None = None,
    solid: bool | None = None,
    shapes: str | None = None,
) -> NDArray[np.bool_]:
    """A map as a boolean array, `grid[y, x]`, that is true where `housewright cover` would cover it.

    That is at the solid cells of a Tiled or LDtk map, and at the free cells of text, CSV, an image, a .npy
    array or a Moving AI map. `free=True` or `solid=True` says which. `layer` names one layer or several,
    `level` an LDtk level, and `tiles` the ids, classes or properties of the tiles that are solid.

    A cell that a Tiled tile's shape fills only in part is neither free nor solid. With `shapes="ignore"` every tile
    is its whole cell, and with `shapes="only"` a tile with no collision shape is free.
    """
    tile_map = open_map(path, layer=layer, level=level, tiles=tiles, shapes=shapes)
    side = tile_map.side(free, solid)
    cells = whole_cells(tile_map, side)
    if tile_map.shaped:
        others = whole_cells(tile_map, "free" if side == "solid" else "solid")
        if partial := np.count_nonzero(~cells & ~others):
            warn(
                f"Cells that tiles fill only in part are neither free nor solid: {partial:,} left out. "
                "The commands cover and path follow the shapes within them."
            )
    return cells
