"""Maps of square tiles, as games and their editors save them."""

import os

import numpy as np
from numpy.typing import NDArray

from housewright.readers.decoding import path_of, read_text

MAX_FILE_BYTES = 512_000_000


def read_map(path: str | os.PathLike[str], *, solid: bool = False) -> NDArray[np.bool_]:
    """A text or Moving AI map as `grid[y, x]`: true at its free cells, or else at its solid ones."""
    file = path_of(path, "map")
    rows = read_text(file, "map", MAX_FILE_BYTES).split()
    if file.suffix.lower() == ".map":
        rows = rows[rows.index("map") + 1 :]
    letters = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    return np.isin(letters, list(b".G"), invert=solid)
