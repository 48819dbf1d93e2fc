"""Reads a map that is typed as text: # for a wall and a dot for the floor, or letters of the user's own."""

import re
from collections.abc import Callable
from textwrap import dedent

from housewright.errors import HousewrightError, warn
from housewright.readers.maps.layers import Layer
from housewright.readers.maps.letters import Row, letter_layer, numbered_lines, refuse_ragged, usual_width
from housewright.readers.maps.table import BLANKS, read_csv, with_guesses

SAMPLED_ROWS = 100  # by which the kind of text is judged
MOST_CAPTIONS = 20  # lines, at either end

_NUMBERS = re.compile(r"[-+]?[0-9][-+.0-9eE]*+(?:[ ,;\t]++[-+]?[0-9][-+.0-9eE]*+)++[,;]?")
_TWO_WORDS = re.compile(r"[^\W\d_]{2}:? \w")
_PARTED = re.compile(r"(?:[^,;\t]?+([,;\t]))(?:[^,;\t]?+\1)*+[^,;\t]?")


def read_drawing(text: str) -> Layer:
    lines = [(number, line.replace("\xa0", " ").rstrip()) for number, line in numbered_lines(text)]
    filled = [row for _, row in lines if row]
    if _mostly(_is_table_row, filled):
        return read_csv(lines)
    if not filled or _mostly(_is_prose, filled):
        raise HousewrightError("This is not the drawing of a map. Draw walls in # and the floor in dots.")
    layer = letter_layer(_cells(_without_captions(lines)), lambda letter: letter not in BLANKS)
    tiles, guesses = with_guesses(layer.codes, layer.tiles)
    if {" ", "."} <= {tile.kind for tile in layer.tiles}:
        guesses.append("Spaces are taken as free, like dots.")
    return Layer(layer.codes, tiles, guesses)


def _mostly(holds: Callable[[str], bool], rows: list[str]) -> bool:
    sample = rows[:: len(rows) // SAMPLED_ROWS + 1]
    return 2 * sum(map(holds, sample)) > len(sample)


def _is_table_row(row: str) -> bool:
    """Whether a row is numbers, or single letters, with a separator between each and the next."""
    row = row.strip().replace('"', "")
    return bool(_NUMBERS.fullmatch(row) or _PARTED.fullmatch(row))


def _is_prose(row: str) -> bool:
    return bool(_TWO_WORDS.search(row)) and _is_words(row)


def _without_captions(lines: list[Row]) -> list[Row]:
    """The lines without the blank ones, words and underlines above and below the drawing."""
    drawn = [row for row in lines if row[1]]
    width = usual_width([len(row) for _, row in drawn])
    for end in (0, -1):
        for dropped in range(MOST_CAPTIONS):
            number, row = drawn[end]
            is_rule = dropped and len(row) != width and not row.strip("=-~ ")
            is_caption = _is_prose(row) if len(row) == width else _is_words(row)
            if len(drawn) == 1 or not (is_rule or is_caption):
                break
            warn(f"Line {number} is taken as a caption, not as part of the map.")
            drawn.pop(end)
    return [line for line in lines if drawn[0][0] <= line[0] <= drawn[-1][0]]


def _is_words(row: str) -> bool:
    letters = [letter for letter in row if letter.isalpha()]
    marks = sum(not letter.isalnum() and not letter.isspace() for letter in row.strip("#=-*/; "))
    return len(set(letters)) > 2 and len(letters) > marks


def _cells(rows: list[Row]) -> list[str]:
    """The rows with one letter a cell, and no margin."""
    texts = dedent("\n".join(row for _, row in rows)).split("\n")
    cells = {number: text for (number, _), text in zip(rows, texts, strict=True)}
    for number, row in cells.items():
        if not row.isprintable():
            strange = next(letter for letter in row if not letter.isprintable())
            raise HousewrightError(f"Line {number} has {strange!r}, which is no cell. Draw in # and dots.")
    if not any(blank in row for row in cells.values() for blank in BLANKS.strip()):
        # The floor is drawn in spaces, so a short line ends in them, and an empty one is a row of them.
        drawn = list(cells.values())
        return drawn[::2] if len(drawn) > 3 and not any(drawn[1::2]) else drawn
    cells = {number: row for number, row in cells.items() if row}
    if not any(row[1::2].strip() for row in cells.values()):
        cells = {number: row[::2] for number, row in cells.items()}
    if not any(" " in row for row in cells.values()):
        refuse_ragged(cells)
    return list(cells.values())
