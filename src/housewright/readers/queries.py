"""Reads the starts and goals for the path command, as typed on the command line or listed in a file."""

import csv
import json
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from housewright.errors import HousewrightError, shown
from housewright.readers import units
from housewright.readers.files import read_text
from housewright.readers.values import unfenced

MAX_FILE_BYTES = 50_000_000
MAP_AXES = ("x", "y")
BUILDING_AXES = ("x", "y", "level")

_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[()\[\]\"]|->|→|\bto\b")
# A comment, but not a spreadsheet's #REF! or #N/A; or a spreadsheet's row of totals.
_ASIDE = re.compile(r'\s*(?:#(?![A-Z/0]+[!?]|N/A)|//|"?(?i:totals?)"?[,;\t])')
_RECORD = re.compile(
    r'(?:(?<![^,;\t\r\n])"(?:[^"]|""){0,999}+"(?![^,;\t\r\n])|[^\r\n][^"\r\n]*+)*+(?:\r\n?|\n|\Z)'
)
# Thousands that can't be anything else, as a spreadsheet formats them: 1,200.5 and 1.200,5 and 1 200.
_THOUSANDS = re.compile(r"(?<=\d)(?:,(?=\d{3}\.\d+$)|\.(?=\d{3},\d+$)|[\xa0\u202f’'](?=\d{3}))")
# What a column's name may hold besides its axis, for the start and for the goal.
_END_NAMES = (
    *(("from", "to"), ("start", "goal"), ("start", "end"), ("start", "target"), ("source", "target")),
    *(("src", "dst"), ("s", "g"), ("s", "t"), ("s", "e"), ("a", "b"), ("0", "1"), ("1", "2")),
)

Place = tuple[float, ...]


class Query(NamedTuple):
    start: Place
    goal: Place
    source: str = ""  # its place in a file


def read_place(text: str, axes: Sequence[str], flag: str) -> Place:
    if place := _numbers(_fields(text, len(axes)), len(axes), flag):
        return place
    example = ",".join(("12", "7.5", "0")[: len(axes)])
    raise HousewrightError(f"{flag} must be {','.join(axes).upper()}, such as {example}, not {shown(text)}.")


def read_queries(path: Path, axes: Sequence[str]) -> list[Query]:
    """The queries in a file: a table with a row for each, a Moving AI scenario, or a JSON list."""
    text = unfenced(read_text(path, "queries", MAX_FILE_BYTES))
    is_json = path.suffix.lower() == ".json"
    queries = []
    has_decimal_commas, unclear = False, ""
    for where, fields in _json_rows(text, path) if is_json else _table_rows(text, axes):
        source = f"{path}, {where}"
        if not (numbers := _numbers(fields, 2 * len(axes), source)):
            names = ",".join(f"{end}_{axis}" for end in ("from", "to") for axis in axes)
            raise HousewrightError(
                f"{source}: {shown(' '.join(fields))} is not a query. Give {2 * len(axes)} numbers: {names}. "
                "If there are other columns too, put those names in a header."
            )
        has_decimal_commas = has_decimal_commas or "," in "".join(fields)
        for field in () if unclear else fields:
            if units.may_be_thousands(field, "."):
                unclear = f"{source}: Other numbers have decimal commas, so {units.both_readings(field)}"
        if has_decimal_commas and unclear:
            raise HousewrightError(unclear)
        queries.append(Query(numbers[: len(axes)], numbers[len(axes) :], source))
    if not queries:
        raise HousewrightError(f"{path} has no queries. Give a line for each: the start, and then the goal.")
    return queries


def _table_rows(text: str, axes: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Yields each query's line number and fields, skipping comments, blank rows, titles and the header."""
    wanted = width = 2 * len(axes)
    columns: list[int] | None = None
    begun = False
    for number, line in _records(text):
        if header := _header(line, axes):
            columns, width = header
        if header or _ASIDE.match(line) or not re.search(r"\w", line):
            continue
        if scenario := re.fullmatch(r"\s*\d+\s+.*\.map\s+\d+\s+\d+\s+((?:\S+\s+){4})\S+\s*", line):
            line = scenario[1]
        if columns:
            cells = _cells(line, width)
            whole = max(columns) < len(cells) and not any(cells[width:])
            fields = [_THOUSANDS.sub("", cells[column]) for column in columns] if whole else [line]
        else:
            fields = _fields(line.partition("#")[0], wanted)
        numeric = [bool(_NUMBER.fullmatch(field)) for field in fields]
        begun = begun or bool(columns) or all(numeric[:2]) or sum(numeric) >= wanted - 1
        if begun:
            yield f"line {number}", fields


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Yields each row with its line number. A row goes on through any line break in a quoted cell."""
    number = 1
    for record in _RECORD.finditer(text):
        lines = record[0].splitlines()
        yield number, " ".join(lines)
        number += len(lines)


def _header(line: str, axes: Sequence[str]) -> tuple[list[int], int] | None:
    """The column of each number of a query, and the count of columns, if a line names them. Otherwise None."""
    if "x" not in line.lower():
        return None
    for cells in _splits(line):
        names = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in cells]
        for ends in _END_NAMES:
            spellings = [(end + axis, axis + end) for end in ends for axis in axes]
            columns = [names.index(name) for either in spellings for name in either if name in names]
            if len(columns) == len(spellings):
                return columns, len(cells)
    return None


def _splits(line: str) -> Iterator[list[str]]:
    """Yields the line's cells as each separator parts them. Those that cannot be a decimal comma come first."""
    for separator in "\t;|,":
        if separator in line and len(line) < csv.field_size_limit():
            yield [
                cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
    yield line.split()


def _cells(line: str, width: int) -> list[str]:
    """The cells of a row under a header: the split that comes nearest its number of columns."""
    return min(_splits(line), key=lambda cells: abs(len(cells) - width))


def _fields(line: str, wanted: int) -> list[str]:
    """The values of a line with no header. A comma is a decimal comma only if something else parts them."""
    for cells in _splits(line):
        fields = [_THOUSANDS.sub("", cell) for cell in cells if cell]
        if len(fields) == wanted and all(_NUMBER.fullmatch(field) and field[-1] != "," for field in fields):
            return fields
    return re.findall(r"[^\s,;|]+", _PUNCTUATION.sub(" ", line))


def _numbers(fields: list[str], wanted: int, source: str) -> Place | None:
    if len(fields) != wanted or not all(map(_NUMBER.fullmatch, fields)):
        return None
    for field in fields:
        if units.may_be_thousands(field, ","):
            raise HousewrightError(f"{source}: {units.both_readings(field)}")
    numbers = tuple(float(field.replace(",", ".")) + 0.0 for field in fields)
    return numbers if all(map(math.isfinite, numbers)) else None


def _json_rows(text: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    """Yields each entry's place and fields. An entry is a list of numbers or of two places, or has `from` and `to`."""
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise HousewrightError(f"{path} is not valid JSON ({error}). Correct it.") from None
    if isinstance(entries, dict):
        entries = entries.get("paths")  # as `path --queries` writes them
    if not isinstance(entries, list):
        raise HousewrightError(f'{path} must hold a list, such as [{{"from": [1, 2], "to": [8, 5]}}].')
    for number, entry in enumerate(entries, 1):
        parts = [entry.get("from"), entry.get("to")] if isinstance(entry, dict) else entry
        if isinstance(parts, list) and [*map(type, parts)] == [list, list] and len(parts[0]) == len(parts[1]):
            parts = parts[0] + parts[1]
        yield f"entry {number}", [*map(str, parts if isinstance(parts, list) else [entry])]
