"""Opens a grid that numpy saved, for a map or a heightmap."""

from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError
from housewright.readers.files import opened

HOW = "Save a two-dimensional array of numbers with numpy.save."


def read_grid(path: Path, what: str, kinds: str) -> NDArray[Any]:
    """The 2D array in a .npy file, whose type must be of numpy's `kinds`. It is mapped, so is read only when used."""
    with opened(path, what):
        try:
            grid = np.asarray(np.lib.format.open_memmap(path, mode="r"))
        except (ValueError, EOFError, SyntaxError, TokenError, OverflowError, TypeError):
            raise HousewrightError(
                f"{path}: This is not a .npy array of numbers, or it is damaged or cut short. {HOW}"
            ) from None
    if grid.ndim == 3 and 1 in grid.shape[::2]:  # one band of a raster, or one channel of an image
        grid = grid[0] if len(grid) == 1 else grid[..., 0]
    if grid.ndim != 2 or not grid.size or grid.dtype.kind not in kinds:
        raise HousewrightError(
            f"{path}: The array has the shape {grid.shape} and the type {grid.dtype}. {HOW}"
        )
    return grid
