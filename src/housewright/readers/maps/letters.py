"""What the readers of text maps share: turning rows of letters into a layer, and refusing rows of unequal width."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Sized

import numpy as np

from housewright.errors import HousewrightError
from housewright.readers.maps.layers import Layer, distinct
from housewright.readers.maps.tilemap import refuse_oversize
from housewright.readers.maps.tiles import Tile

Row = tuple[int, str]  # a line's number and its text


def numbered_lines(text: str) -> list[Row]:
    return list(enumerate(text.splitlines(), 1))


def letter_layer(rows: Sequence[str], is_solid: Callable[[str], bool]) -> Layer:
    """A layer with a cell for each letter. Short rows are filled out with spaces."""
    width = max(map(len, rows))
    refuse_oversize(width, len(rows))
    encoding, dtype = ("ascii", "u1") if all(row.isascii() for row in rows) else ("utf-32-le", "<u4")
    points = np.empty((len(rows), width), dtype)
    for y, row in enumerate(rows):
        points[y] = np.frombuffer(row.ljust(width).encode(encoding), dtype)
    found, codes = distinct(points)
    return Layer(codes, [Tile.plain(letter, is_solid(letter)) for letter in map(chr, found)])


def usual_width(widths: Sequence[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def refuse_ragged(rows: Mapping[int, Sized], stated: int | None = None) -> None:
    """Refuses the first row that is not as wide as a header `stated`, or else as most. Keys are line numbers."""
    width = stated or usual_width([len(row) for row in rows.values()])
    source = "the header says" if stated else "the other rows are"
    for number, row in rows.items():
        if len(row) != width:
            raise HousewrightError(
                f"Line {number} is {len(row):,} wide, where {source} {width:,}. Make the rows equally long."
            )
