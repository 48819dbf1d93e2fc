"""A map typed as text: # for a wall and a dot for the floor, or letters of the user's own."""

import re
from textwrap import dedent

from housewright.errors import HousewrightError
from housewright.readers.maps.choices import listed
from housewright.readers.maps.layers import Layer
from housewright.readers.maps.letters import Row, letter_layer, numbered_lines, refuse_ragged, usual_width
from housewright.readers.maps.table import BLANKS, read_table
from housewright.readers.maps.tilemap import note

WALLS = "#Xx1@*█▓■◼⬛"  # any other letter that is not a blank is solid too, with a note
MOST_CAPTIONS = 20  # lines, at either end

_NUMBERS = re.compile(r"[-+0-9][-+.0-9eE]*+(?:[ ,;\t]++[-+0-9][-+.0-9eE]*+)++[,;]?")
_PARTED = re.compile(r"(?:[^,;\t]?+([,;\t]))(?:[^,;\t]?+\1)*+[^,;\t]?")


def read_drawing(text: str, tiles_named: bool) -> Layer:
    lines = [(number, line.replace("\xa0", " ").rstrip()) for number, line in numbered_lines(text)]
    rows = _without_captions(lines)
    if _is_table([row.strip() for _, row in rows if row]):
        return read_table(rows)
    layer = letter_layer(_cells(rows), lambda letter: letter not in BLANKS)
    letters = [tile.kind for tile in layer.tiles]
    if not tiles_named:
        if strange := [letter for letter in letters if letter not in BLANKS + WALLS]:
            note(f"{listed(strange, 12)} taken as solid. To say which letters are, use --tiles.")
        if " " in letters and "." in letters:
            note("Spaces are taken as free, like dots. To say which letters are solid, use --tiles.")
    return layer


def _without_captions(lines: list[Row]) -> list[Row]:
    """Drops the blank lines, words and underlines above and below the drawing."""
    drawn = [row for row in lines if row[1]]
    width = usual_width([len(row) for _, row in drawn])
    for end in (0, -1):
        for dropped in range(MOST_CAPTIONS):
            number, row = drawn[end]
            others = (other for other_number, other in drawn if other_number != number)
            is_rule = dropped and len(row) != width and not row.strip("=-~ ")
            is_caption = _is_words(row) and (
                len(row) != width or not any(map(re.compile(_any_letter_of(row)).search, others))
            )
            if len(drawn) == 1 or not (is_rule or is_caption):
                break
            note(f"Line {number} is taken as a caption, not as part of the map.")
            drawn.pop(end)
    return lines[drawn[0][0] - 1 : drawn[-1][0]]


def _is_words(row: str) -> bool:
    letters = [letter for letter in row if letter.isalpha()]
    marks = sum(not letter.isalnum() and not letter.isspace() for letter in row.strip("#=-*/; "))
    return len(set(letters)) > 2 and len(letters) > marks


def _any_letter_of(row: str) -> str:
    return "[" + "".join(filter(str.isalpha, set(row))) + "]"


def _is_table(rows: list[str]) -> bool:
    """Whether the rows are numbers, or single letters, with a separator between each and the next."""
    return all(_NUMBERS.fullmatch(row) and re.search("[0-9]", row) for row in rows) or all(
        _PARTED.fullmatch(row) for row in rows
    )


def _cells(rows: list[Row]) -> list[str]:
    """The rows with one letter a cell, and no margin."""
    texts = dedent("\n".join(row for _, row in rows)).split("\n") if rows[0][1][0].isspace() else None
    cells = {number: texts[index] if texts else row for index, (number, row) in enumerate(rows)}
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
    widths = {number: len(row) for number, row in cells.items()}
    if not any(" " in row for row in cells.values()):
        refuse_ragged(widths, usual_width(list(widths.values())))
    return list(cells.values())
