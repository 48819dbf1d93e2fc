"""The bytes or the text of a map's files, which can be very large."""

import os
from pathlib import Path

from housewright.readers.decoding import read_bytes, read_text

MAX_FILE_BYTES = 600_000_000  # nine for each cell of the largest map


def bytes_of(path: Path) -> bytes:
    return read_bytes(path, "map", _limit(path))


def text_of(path: Path, what: str = "map") -> str:
    return read_text(path, what, _limit(path))


def _limit(path: Path) -> int:
    """No more than the file's size, if it has one, as reading sets aside that much memory."""
    size = path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113 (Path.is_file raises on a long name)
    return min(size, MAX_FILE_BYTES) or MAX_FILE_BYTES
