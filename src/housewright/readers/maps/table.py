"""Reads a map with a number or a word for each cell: CSV as spreadsheets and editors export it, or a numpy array."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, listed, shown, warn
from housewright.readers.maps.layers import Layer, distinct, refuse_too_many
from housewright.readers.maps.letters import Row, refuse_ragged, usual_width
from housewright.readers.maps.tilemap import Codes, refuse_oversize
from housewright.readers.maps.tiles import Tile

BLANKS = " .0_·░□◻⬜"
WALLS = "#Xx1@*█▓■◼⬛"
SOLID_WORDS = {*WALLS, "solid", "true", "wall"}  # any other that is not free is solid too, with a note
FREE_WORDS = {*BLANKS, "empty", "false", "floor", "free"}
SEPARATORS = "\t;,|"  # the first that most lines have: a comma beside the others is a decimal one
ROGUELIKE_FLOOR = "@<>+'$!?"  # the player, and with it stairs, doors, gold, potions and scrolls
ENDS = "SGE"  # a maze's start, and its goal or exit
MIN_NUMBERED_COLUMNS = 5  # fewer that count upward may well be tiles

_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?")

Fields = dict[int, NDArray[np.uint16]]  # by line number: each field's place among the values. 0 is no value


def read_csv(lines: Sequence[Row]) -> Layer:
    lines = [line for line in lines if line[1].strip() and not re.fullmatch(r'"?sep=."?', line[1])]
    rows, values = _fields(lines) if lines else ({}, [""])
    rows = _without_headings(rows, values)
    if not any(map(len, rows.values())):
        raise HousewrightError("There are no cells. Write a row of numbers on each line, 0 for a free cell.")
    found, codes = distinct(_grid(rows, values))
    return _valued_layer(codes, [values[place] or "empty" for place in found])


def read_npy(values: NDArray[Any]) -> Layer:
    """The array as a layer. In booleans true is free, as `NavMesh` takes it. In numbers 0 is free, as in CSV."""
    refuse_oversize(values.shape[1], values.shape[0])
    found, codes = distinct(values.view(np.uint8) if values.dtype.kind == "b" else values)
    if values.dtype.kind == "b":
        return Layer(codes, [Tile.plain("true" if value else "false", not value) for value in found])
    if np.isnan(float(found[-1])):
        raise HousewrightError("The array has NaN in it. Replace that with 0 for free or 1 for solid.")
    return _valued_layer(codes, [_number_name(value) for value in found])


def _valued_layer(codes: Codes, values: Sequence[str]) -> Layer:
    """A layer with a tile for each value. 0 is free, unless -1 marks no tile, as in Tiled's exports."""
    is_tiled = [value for value in values if _NUMBER.fullmatch(value) and value.startswith("-")] == ["-1"]
    free = FREE_WORDS - {"0"} | {"-1"} if is_tiled else FREE_WORDS
    tiles = [Tile.plain(value, value.casefold() not in free) for value in values]
    tiles, guesses = with_guesses(codes, tiles)
    if is_tiled and "0" in values:
        guesses.append("-1 is taken as free and 0 as a tile, as Tiled exports them.")
    elif {"empty", "0"} <= set(values):
        guesses.append("Empty fields are taken as free, like 0.")
    return Layer(codes, tiles, guesses)


def with_guesses(codes: Codes, tiles: Sequence[Tile]) -> tuple[list[Tile], list[str]]:
    """The tiles, with those that only mark a place on the floor made free, and a warning for each guess.

    A solid tile is a guess if it is so only for want of being known as free.
    """
    marks = _floor_marks(codes, tiles)
    tiles = [tile._replace(solid=False) if tile.kind in marks else tile for tile in tiles]
    solid = (tile.kind for tile in tiles if tile.solid)
    unknown = [name for name in solid if name.casefold() not in SOLID_WORDS and not _NUMBER.fullmatch(name)]
    found = {"free": marks, "solid": unknown}
    return tiles, [f"Taken as {side}: {listed(names, 12)}." for side, names in found.items() if names]


def _floor_marks(codes: Codes, tiles: Sequence[Tile]) -> list[str]:
    """The letters that stand on the floor: a roguelike's, where @ is the player, or a maze's lone S, G or E."""
    places = {tile.kind: place for place, tile in enumerate(tiles) if tile.solid}
    if places.keys().isdisjoint("@" + ENDS):
        return []
    counts = Counter({kind: int((codes == places[kind]).sum()) for kind in places.keys() & {*"#@", *ENDS}})
    marks = [letter for letter in ENDS if counts[letter] == 1 and counts["#"] > 1]
    if 0 < counts["@"] < counts["#"] or (counts["@"] == 1 and places.keys() - {*ROGUELIKE_FLOOR}):
        corner = "+" if "-" in places else ""  # of walls drawn as +--+
        marks += [letter for letter in ROGUELIKE_FLOOR if letter in places and letter != corner]
    return marks


def _number_name(number: float) -> str:
    return str(int(number)) if float(number).is_integer() else repr(number)


def _fields(lines: Sequence[Row]) -> tuple[Fields, list[str]]:
    """Each line's fields as indexes into a list of the distinct values, and that list."""
    separator = next((s for s in SEPARATORS if 2 * sum(s in line for _, line in lines) >= len(lines)), None)
    if separator:
        refuse_oversize(
            usual_width([line.rstrip(separator).count(separator) + 1 for _, line in lines]), len(lines)
        )
    places = _ValueIndex()
    rows = {}
    for number, line in lines:
        if separator and line.isascii() and '"' not in line and _has_single_letters(line, separator):
            rows[number] = places.of_letters(line[::2])
        else:
            fields = _split(line, separator, number)
            rows[number] = np.fromiter(map(places.__getitem__, fields), np.uint16, len(fields))
        if not separator:
            refuse_oversize(len(rows[number]), len(lines))
    return rows, list(places.values_in_order)


def _has_single_letters(line: str, separator: str) -> bool:
    return line[1::2] == separator * (len(line) // 2) and separator not in line[::2]


def _split(line: str, separator: str | None, number: int) -> list[str]:
    try:
        return next(
            csv.reader([line.strip(" ")], delimiter=separator or " ", skipinitialspace=True, strict=True)
        )
    except csv.Error as error:
        raise HousewrightError(f"Line {number} is not a row of CSV: {error}. Correct it.") from None


class _ValueIndex(dict[str, int]):
    """Maps a field as it is spelled to the index of its value, so that 1, 1.0 and " 1" are the same."""

    def __init__(self) -> None:
        self.values_in_order: dict[str, int] = defaultdict(count(1).__next__, {"": 0})

    def __missing__(self, field: str) -> int:
        refuse_too_many(len(self) + 1)
        if "\0" in (value := field.strip()):
            raise HousewrightError(f"{shown(value)} is no cell. Save the table again as CSV in UTF-8.")
        if _NUMBER.fullmatch(value):
            value = _number_name(float(value.replace(",", ".")))
        self[field] = self.values_in_order[value]
        return self[field]

    def of_letters(self, letters: str) -> NDArray[np.uint16]:
        points = np.frombuffer(letters.encode(), np.uint8)
        table = np.zeros(128, np.uint16)
        for point in np.flatnonzero(np.bincount(points)).tolist():
            table[point] = self[chr(point)]
        return table[points]


def _without_headings(rows: Fields, values: list[str]) -> Fields:
    """The rows without titles and column names above the cells, notes below, and numbered margins."""
    rows_with = np.zeros(len(values), np.intp)
    for row in rows.values():
        rows_with[row] += 1
    is_word = np.array([any(map(str.isalpha, value)) for value in values])
    is_stray = is_word & (rows_with == 1)
    filled = [number for number, row in rows.items() if row.any()]
    numbers = list(rows)
    for end in (0, -1):
        while len(filled) > 1 and _is_heading(rows[filled[end]], is_stray, values):
            line = filled.pop(end)
            warn(f"Line {line} is taken as a heading, not as part of the map.")
            numbers = [number for number in numbers if (number > line if end == 0 else number < line)]
    rows = {number: rows[number] for number in numbers}
    if len(rows) > 1:
        top, *body = rows
        names = [values[place] for place in rows[top]]
        margin = [values[rows[number][0]] for number in body]
        if not names[0] and _counts_up(names[1:]) and _counts_up(margin):
            warn(f"Line {top} and the first column are taken as numbering, not as part of the map.")
            return {number: rows[number][1:] for number in body}
        is_rare = 2 * np.count_nonzero(rows_with[rows[top]] == 1) > len(names)
        if len(names) >= MIN_NUMBERED_COLUMNS and _counts_up(names) and is_rare:
            warn(f"Line {top} is taken as the columns' numbers, not as part of the map.")
            del rows[top]
    return rows


def _is_heading(row: NDArray[np.uint16], is_stray: NDArray[np.bool_], values: list[str]) -> bool:
    """Whether a row is mostly words that no other row has, with none of them twice."""
    given = row[row > 0].tolist()
    if len(set(given)) < len(given) or 2 * np.count_nonzero(is_stray[given]) < len(given):
        return False
    return len(given) > 2 or all(len(values[place]) > 1 for place in given if is_stray[place])


def _counts_up(values: list[str]) -> bool:
    return len(values) > 1 and any(values == list(map(str, range(n, n + len(values)))) for n in (0, 1))


def _grid(rows: Fields, values: list[str]) -> NDArray[np.uint16]:
    """The rows as one array. Empty rows and margins are dropped if free cells are written out, and are free if not."""
    is_free = np.array([value.casefold() in FREE_WORDS or value == "-1" for value in values])
    if any(is_free[row].any() for row in rows.values()):
        spans = {number: np.flatnonzero(row)[[0, -1]] for number, row in rows.items() if row.any()}
        left, right = min(span[0] for span in spans.values()), max(span[1] for span in spans.values())
        rows = {number: rows[number][left : right + 1] for number in spans}
        refuse_ragged(rows)
    width = max(map(len, rows.values()))
    refuse_oversize(width, len(rows))
    grid = np.zeros((len(rows), width), np.uint16)
    for y, row in enumerate(rows.values()):
        grid[y, : len(row)] = row
    return grid
