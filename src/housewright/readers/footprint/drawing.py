"""Reads a footprint that is typed as text, with a letter for each square of ground."""

import re
from functools import partial

import numpy as np

from housewright.errors import HousewrightError
from housewright.readers.footprint.footprint import Footprint
from housewright.readers.footprint.tracing import trace

MAX_SIDE_LETTERS = 2_000
MARKS = "#Xx1*@█▓▒■◼⬛"
BLANKS = ".0_-·░□◻⬜"
RULES = "+|-_─│┌┐└┘├┤┬┴┼═║╔╗╚╝"  # marks too, in a drawing that has upright ones
SEPARATORS = ",;\t"
HOW = "Draw the building in # and the ground in dots."

Row = tuple[int, str]  # a line's number and its text


def read_drawing(text: str, name: str, pixel: float | None) -> Footprint:
    lines = text.rstrip().splitlines()
    if len(lines) > MAX_SIDE_LETTERS or max(map(len, lines), default=0) > MAX_SIDE_LETTERS:
        raise HousewrightError(
            f"The text is past a drawing's limit of {MAX_SIDE_LETTERS:,} letters a side. Draw it smaller."
        )
    marks = MARKS + RULES if any(line.lstrip()[:1] in tuple("|│║") for line in lines) else MARKS
    known = set(marks + BLANKS + SEPARATORS + " ")
    plain = [re.sub(r"[^\S\t]", " ", line).replace('"', "").rstrip() for line in lines]
    rows = _without_captions(list(enumerate(map(_without_decimals, plain), 1)), marks, known)
    for number, row in rows:
        if strange := next((letter for letter in row if letter not in known), None):
            raise HousewrightError(f"Line {number} has {strange!r}, which is not part of a drawing. {HOW}")
    squares = _squares(_single_spaced(rows))
    width = max(map(len, squares), default=0)
    built = np.array([[letter in marks for letter in row.ljust(width)] for row in squares], dtype=bool)
    if not built.any():
        raise HousewrightError(f"The text is neither GeoJSON, WKT nor a drawing of a building. {HOW}")
    ys, xs = np.nonzero(built)
    return Footprint(name, partial(trace, built[ys.min() :, xs.min() :], name, pixel))


def _without_decimals(row: str) -> str:
    """The row with plain ones and zeros, where a spreadsheet or numpy wrote 1.0, 1,00 or 1.000e+00."""
    for separator, point in ((";", "[.,]"), ("\t", "[.,]"), (",", r"\."), (" ", r"\.")):
        cells = [
            re.fullmatch(rf" ?([01])(?:{point}0+)?(?:[eE]\+?0+)?|", cell) for cell in row.split(separator)
        ]
        if len(cells) > 1 and all(cells) and any(cell and cell[1] for cell in cells):
            return separator.join((cell and cell[1]) or "" for cell in cells)
    return row


def _without_captions(rows: list[Row], marks: str, known: set[str]) -> list[Row]:
    """The rows without the words, underlines and bare ground above and below the drawing."""

    bare = "".join(known - set(marks)) + "=~`'"

    def drawn(row: str) -> bool:
        letters = "".join(row.split())
        strange = [letter for letter in letters if letter not in known]
        is_words = len(set(strange)) > 1 and 2 * len(strange) >= len(letters.strip("#*-_.,;"))
        return bool(letters.strip(bare)) and not is_words

    kept = [index for index, (_, row) in enumerate(rows) if drawn(row)]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def _single_spaced(rows: list[Row]) -> list[Row]:
    """The rows without the empty lines of double spacing. Refuses an empty line whose meaning is unclear."""
    if len(rows) > 3 and not any(row for _, row in rows[1::2]):
        rows = rows[::2]
    if all(any(separator in row.strip() for separator in SEPARATORS) for _, row in rows if row):
        # In a table even bare ground has its separators, so an empty line is no row.
        return [(number, row) for number, row in rows if row]
    gap = next((number for number, row in rows if not row), None)
    # Where the ground is drawn in spaces, an empty line is just a row of them.
    if gap and any(letter in BLANKS for _, row in rows for letter in row):
        raise HousewrightError(
            f"Line {gap} is empty, in the middle of the drawing. Delete it, or fill it with dots."
        )
    return rows


def _squares(rows: list[Row]) -> list[str]:
    """The rows with one letter a square, and no margin or separators."""
    margin = min((len(row) - len(row.lstrip("\t")) for _, row in rows if row), default=0)
    texts = [row[margin:] for _, row in rows]
    separator = next((letter for letter in SEPARATORS if any(letter in text for text in texts)), None)
    if separator:
        table = [[field.strip() or " " for field in text.split(separator)] for text in texts]
        for (number, _), fields in zip(rows, table, strict=True):
            if any(len(field) > 1 for field in fields):
                raise HousewrightError(
                    f"The columns of line {number} are unclear, as the drawing has {separator!r} between "
                    f"only some of its letters. {HOW}"
                )
        return ["".join(fields) for fields in table]
    margin = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    texts = [text[margin:] for text in texts]
    is_spaced = not any(text[1::2].strip() for text in texts)
    return [text[::2] for text in texts] if is_spaced else texts
