"""Sets words in a box: on one line or several, cut short or made smaller, with a note under them or without."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Point
from housewright.draw.typeface import Typeface

LEADING_EM = 1.12
NOTE_EM = 0.78  # the size of a note, against that of the name
MOST_LINES = 4


class TextBlock(NamedTuple):
    """Some lines of a name and a note, with the width and height of them all in ems."""

    lines: tuple[str, ...]
    note: str
    width: float
    height: float

    @staticmethod
    def of(typeface: Typeface, lines: tuple[str, ...], note: str = "") -> "TextBlock":
        width = max(*map(typeface.width, lines), NOTE_EM * typeface.width(note))
        return TextBlock(lines, note, width, LEADING_EM * (len(lines) + NOTE_EM * bool(note)))

    def draw(
        self, canvas: Canvas, at: Point, size: float, turned: bool, inks: tuple[str, str], halo: str | None
    ) -> None:
        rows = [(line, size, inks[0]) for line in self.lines]
        if self.note:
            rows.append((self.note, NOTE_EM * size, inks[1]))
        top = -self.height * size / 2
        for text, em, ink in rows:
            down = top + LEADING_EM * em / 2
            middle = (at[0] + down, at[1]) if turned else (at[0], at[1] + down)
            canvas.text(text, middle, em, ink, turned=turned, halo=halo)
            top += LEADING_EM * em


def wrappings(typeface: Typeface, text: str) -> Iterator[tuple[str, ...]]:
    """Yields the text on one line, on two and so on, broken between words so that the widest line is least."""
    words = text.split()
    yield (text,)
    for count in range(2, min(len(words), MOST_LINES) + 1):
        measure = typeface.width(text) / count
        while len(lines := wrapped(typeface, words, measure)) > count:
            measure = 1.05 * measure + 0.1
        if len(lines) == count:
            yield lines


def shortened(typeface: Typeface, text: str, measure: float) -> str:
    """As much of the text as goes in so many ems, with an ellipsis for the rest. It may be nothing."""
    if typeface.width(text) <= measure:
        return text
    used = typeface.width("…")
    for end, letter in enumerate(text):
        used += typeface.width(letter)
        if used > measure:
            return text[:end].rstrip() + "…" if end else ""
    return text


def wrapped(typeface: Typeface, words: list[str], measure: float) -> tuple[str, ...]:
    """The words in lines of at most `measure` ems, each as full as it can be."""
    lines = words[:1]
    for word in words[1:]:
        if typeface.width(longer := f"{lines[-1]} {word}") <= measure:
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)


def draw_fitted(
    canvas: Canvas, text: str, at: Point, measure: float, size: float, ink: str, least: float | None = None
) -> None:
    """Draws a line from a point, no longer than `measure`. It shrinks to any `least` size, and is then cut short."""
    if least is not None:
        size = max(least, min(size, measure / (canvas.typeface.width(text) or 1)))
    canvas.text(shortened(canvas.typeface, text, measure / size + 1e-6), at, size, ink, align="start")
