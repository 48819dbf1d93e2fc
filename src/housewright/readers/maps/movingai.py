"""Reads the .map files of the Moving AI Lab's pathfinding benchmarks: a header, then a letter for each cell."""

import re

from housewright.errors import HousewrightError
from housewright.readers.maps.layers import Layer
from housewright.readers.maps.letters import letter_layer, numbered_lines, refuse_ragged
from housewright.readers.maps.tilemap import refuse_oversize

FREE = ".G"
HEADER_LETTERS = 2000  # within which the header is looked for

_LAST_LINE = re.compile(r"(?<![^\r\n])[ \t]*map[ \t]*(?![^\r\n])", re.IGNORECASE)
_SIZE = re.compile(r"\b(height|width)\W+([0-9]{1,18})\b", re.IGNORECASE)


def has_header(text: str) -> bool:
    return bool(_SIZE.search(text, 0, HEADER_LETTERS) and _LAST_LINE.search(text, 0, HEADER_LETTERS))


def read_movingai(text: str) -> Layer:
    end = _LAST_LINE.search(text, 0, HEADER_LETTERS)
    header = text[: end.end()] if end else ""
    size = {key.lower(): int(value) for key, value in _SIZE.findall(header)}
    width, height = size.get("width"), size.get("height")
    if not width or not height:
        raise HousewrightError(
            "A Moving AI map starts with the lines 'type octile', 'height H', 'width W' and 'map'. "
            "Complete its header or, if it is a plain drawing, name it .txt."
        )
    refuse_oversize(width, height)
    last = len(header.splitlines())
    rows = {number: row for number, line in numbered_lines(text) if number > last and (row := line.strip())}
    refuse_ragged(rows, width)
    if len(rows) != height:
        raise HousewrightError(
            f"There are {len(rows):,} rows, where the header says {height:,}. Correct one or the other."
        )
    return letter_layer(list(rows.values()), lambda letter: letter not in FREE)
