"""Reads the long lists of tile numbers in Tiled's and LDtk's files, without making a Python object for each."""

import re
import warnings

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError

PIECE_BYTES = 1 << 22
_GAP = re.compile(rb"[,\s]")
_TO_SPACES = bytes.maketrans(b'[],"\r\n\t', b" " * 7)


def read_numbers(text: memoryview, width: int, height: int) -> NDArray[np.uint32]:
    """A `height` × `width` array from 32-bit numbers, signed or not, between commas and perhaps in brackets."""
    numbers = np.empty(width * height, np.uint32)
    start = count = 0
    while start < len(text):
        gap = _GAP.search(text, start + PIECE_BYTES)
        end = gap.end() if gap else len(text)
        piece = _parsed(bytes(text[start:end]).translate(_TO_SPACES))
        if count + len(piece) <= len(numbers):
            numbers[count : count + len(piece)] = piece
        start, count = end, count + len(piece)
    refuse_miscount(count, width, height)
    return numbers.reshape(height, width)


def refuse_miscount(count: float, width: int, height: int) -> None:
    if count != width * height:
        raise damaged(
            f"has too {'few' if count < width * height else 'many'} tiles for {width} × {height} cells"
        )


def damaged(fault: str) -> HousewrightError:
    return HousewrightError(f"A layer's data {fault}. Save the map again from its editor.")


def _parsed(piece: bytes) -> NDArray[np.int64]:
    piece = (piece + b" ").replace(b".0 ", b" ").strip()
    try:
        with warnings.catch_warnings(action="error"):  # before 2.3, numpy only warns of what it can't read
            numbers = np.fromstring(piece, np.int64, sep=" ")
    except (ValueError, DeprecationWarning):
        raise damaged("has something other than whole numbers in it") from None
    if len(numbers) and not -(2**31) <= numbers.min() <= numbers.max() < 2**32:
        raise damaged("has a number too large for a tile")
    return numbers
