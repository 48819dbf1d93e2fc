"""Sets the key of a game master's map in two columns, on as many pages as it takes. Lengths are in points."""

from housewright.draw import inks
from housewright.draw.battlemap.key import KeyEntry, Section
from housewright.draw.battlemap.printing import INCH
from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.lettering import draw_fitted, shortened, wrapped
from housewright.draw.typeface import Typeface

MARGIN = 48
GUTTER = 24
HEAD = 50  # the height of the running title, with the space under it
INDENT = 24  # the marks hang in it
TITLE, HEADING, NAME, BODY = 22, 15, 11.5, 9
LEADING_EM = 1.32
KEPT_TOGETHER = 8  # an entry of more lines may run on into the next column
RULE = inks.Pen(inks.ACCENT, 0.6)


class _Columns:
    """The pages so far, and the place of the next line."""

    def __init__(self, typeface: Typeface, paper: tuple[float, float], title: str) -> None:
        self.typeface, self.paper, self.title = typeface, paper, title
        self.width = (paper[0] - 2 * MARGIN - GUTTER) / 2
        self.pages: list[Canvas] = []
        self._column, self.y = -1, paper[1]

    @property
    def x(self) -> float:
        return MARGIN + self._column % 2 * (self.width + GUTTER)

    def make_room(self, height: float) -> Canvas:
        if self.y + height > self.paper[1] - MARGIN:
            self._column, self.y = self._column + 1, MARGIN + HEAD
            if self._column % 2 == 0:
                self._turn_page()
        return self.pages[-1]

    def _turn_page(self) -> None:
        page, right = Canvas(self.typeface, 1, 1), self.paper[0] - MARGIN
        self.pages.append(page)
        note = f"Game master’s key · {len(self.pages)}"
        left = right - self.typeface.width(note) * BODY
        draw_fitted(page, self.title, (MARGIN, MARGIN + 8), left - MARGIN - GUTTER, TITLE, inks.INK)
        page.text(note, (left, MARGIN + 12), BODY, inks.SOFT_INK, align="start")
        page.stroke([[(MARGIN, MARGIN + 25), (right, MARGIN + 25)]], inks.OUTLINE)


def key_pages(
    sections: list[Section], title: str, typeface: Typeface, inches: tuple[float, float]
) -> list[Picture]:
    columns = _Columns(typeface, (INCH * inches[0], INCH * inches[1]), title)
    for heading, entries in sections:
        for entry in entries:
            rows = _rows(columns, entry)
            height = sum(LEADING_EM * size for _, size, _ in rows[:KEPT_TOGETHER])
            page = columns.make_room(height + 2 * HEADING * (entry is entries[0]))
            if entry is entries[0]:
                x, y = columns.x, columns.y
                page.text(heading, (x, y), HEADING, inks.ACCENT, align="start")
                page.stroke([[(x, y + 10), (x + columns.width, y + 10)]], RULE)
                columns.y += 1.8 * HEADING
            if entry.mark:
                _draw_mark(page, (columns.x + 9, columns.y), entry)
            for row, (text, size, ink) in enumerate(rows):
                page = columns.make_room(0)
                page.text(text, (columns.x + INDENT, columns.y), size, ink, align="start")
                if row == 0 and entry.aside:
                    left = columns.x + columns.width - typeface.width(entry.aside) * BODY
                    page.text(entry.aside, (left, columns.y + 0.8), BODY, inks.SOFT_INK, align="start")
                columns.y += LEADING_EM * size
            columns.y += 0.7 * BODY
        columns.y += HEADING
    return [page.picture(round(INCH * inches[0]), round(INCH * inches[1]), title) for page in columns.pages]


def _rows(columns: _Columns, entry: KeyEntry) -> list[tuple[str, float, str]]:
    """The words, the size and the ink of each line of an entry."""
    typeface, measure = columns.typeface, columns.width - INDENT
    beside = (typeface.width(entry.aside) + 1) * BODY
    paragraphs = [
        (entry.title, NAME, inks.INK, measure - beside),
        *((text, BODY, inks.INK, measure) for text in entry.paragraphs),
        *((text, BODY, inks.ACCENT, measure) for text in entry.secrets),
    ]
    rows = []
    for text, size, ink, width in paragraphs:
        words = [shortened(typeface, word, width / size) for word in text.split()]
        rows += [(line, size, ink) for line in wrapped(typeface, words, width / size)]
    return rows


def _draw_mark(page: Canvas, at: Point, entry: KeyEntry) -> None:
    fill = entry.colour or inks.PAPER
    page.disc(at, 8.5, fill, inks.FINE)
    page.text(entry.mark, at, min(BODY, 13 / page.typeface.width(entry.mark)), inks.inks_on(fill)[0])
