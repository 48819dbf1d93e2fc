"""Divides a battle map among pages at one inch a square, and draws their margins and a guide. Lengths are in inches."""

from collections.abc import Set
from itertools import product
from typing import NamedTuple

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Picture
from housewright.draw.heist.signs import key_letter
from housewright.draw.typeface import Typeface
from housewright.draw.wording import storey_title
from housewright.errors import counted
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.storey import Storey
from housewright.solids.boxes import Box

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
INCH = 72  # points, in which the pictures of pages are measured
LEAST_MARGIN = 0.25  # that a home printer leaves
CUT_MARK = (0.04, 0.3)  # from the map, to each of its ends
LABEL = 0.12  # the size of its letters
GUIDE_MARGIN = 0.6
GUIDE_HEAD = 1.0


class PrintedPart(NamedTuple):
    """The part of a map that is printed on one page."""

    name: str
    rect: Rect  # in cells
    at: tuple[float, float]  # of its north-west corner, on the page


class Tiling(NamedTuple):
    """The pages on which one storey's map is printed."""

    storey: Storey
    paper: tuple[float, float]
    tiles: dict[Cell, PrintedPart]  # by column and row

    @staticmethod
    def of(storey: Storey, frame: Rect, paper: tuple[float, float]) -> "Tiling":
        """The fewest pages, upright or on their side, that hold the storey with a square all round it."""
        needed = [rect.grown(1) for rect in storey.built_rects()] or [frame]
        whole, choices = Rect.enclosing(needed), []
        for page in (paper, paper[::-1]):
            w, h = (int(side - 2 * LEAST_MARGIN) for side in page)
            for dx, dy in product(range(w), range(h)):
                first = Rect(whole.x - dx, whole.y - dy, w, h)
                off_centre = abs(dx - -(whole.w + dx) % w) + abs(dy - -(whole.h + dy) % h)
                places = _pages_under(needed, first)
                choices.append((len(places), off_centre, page, first, places))
        *_, page, first, places = min(choices)
        tiles = {}
        for column, row in sorted(places, key=lambda at: at[::-1]):
            full = first.moved(column * first.w, row * first.h)
            rect = full.overlap(frame) or full
            at = (page[0] - full.w) / 2 + rect.x - full.x, (page[1] - full.h) / 2 + rect.y - full.y
            tiles[column, row] = PrintedPart(f"{key_letter(row)}-{column + 1}", rect, at)
        return Tiling(storey, page, tiles)

    def margins(self, place: Cell, typeface: Typeface) -> Picture:
        """The picture of one page's margins: its cut marks, and a label in the wider margin."""
        name, rect, (x, y) = self.tiles[place]
        page, box = Canvas(typeface, INCH, 0.75), Box(x, y, x + rect.w, y + rect.h)
        near, far = CUT_MARK
        for (x, y), (dx, dy) in zip(box.corners(), ((-1, -1), (1, -1), (1, 1), (-1, 1)), strict=True):
            marks = [(x + near * dx, y), (x + far * dx, y)], [(x, y + near * dy), (x, y + far * dy)]
            page.stroke(marks, inks.OUTLINE)
        beside = {side: self.tiles.get(side.of(place)) for side in Side}
        joins = [f"{side}: {part.name}" for side, part in beside.items() if part]
        label = " · ".join([f"{storey_title(self.storey)}, page {name}", *joins])
        across, down = ((side - int(side - 2 * LEAST_MARGIN)) / 2 for side in self.paper)
        at = (self.paper[0] / 2, down - 0.13) if down >= across else (across - 0.13, self.paper[1] / 2)
        page.text(label, at, LABEL, turned=down < across)
        return page.picture(round(INCH * self.paper[0]), round(INCH * self.paper[1]), label)

    @property
    def whole(self) -> Rect:
        return Rect.enclosing(tile.rect for tile in self.tiles.values())


def guide(tilings: list[Tiling], typeface: Typeface, paper: tuple[float, float]) -> tuple[Picture, list[Box]]:
    """A page that shows how the others go together, and the box on it in which each storey's map is to be shown."""
    page, count = Canvas(typeface, INCH, 0.75), sum(len(tiling.tiles) for tiling in tilings)
    x = GUIDE_MARGIN
    page.text("Putting the map together", (x, x + 0.1), 0.3, align="start")
    advice = (
        f"Print the {counted(count, 'page')} at actual size, on one side. A square must measure one inch.",
        "Cut along the marks at the corners, and lay the pieces edge to edge as shown.",
    )
    for row, line in enumerate(advice):
        page.text(line, (x, x + 0.48 + 0.19 * row), 0.14, inks.SOFT_INK, align="start")
    width, depth = (max(tiling.whole[axis] for tiling in tilings) for axis in (2, 3))

    def arranged(columns: int) -> tuple[float, int, float, float]:
        """The scale of the maps, the columns, and the size of a panel."""
        across = (paper[0] - 2 * x) / columns
        down = (paper[1] - 2 * x - GUIDE_HEAD) / -(-len(tilings) // columns)
        return min((across - 0.15) / width, (down - 0.45) / depth), columns, across, down

    scale, columns, across, _ = max(map(arranged, range(1, len(tilings) + 1)))
    panels = []
    for index, tiling in enumerate(tilings):
        whole, (row, column) = tiling.whole, divmod(index, columns)
        left, top = x + column * across, x + GUIDE_HEAD + row * (depth * scale + 0.45) + 0.3
        panels.append(Box(left, top, left + whole.w * scale, top + whole.h * scale))
        page.text(storey_title(tiling.storey), (left, top - 0.15), 0.16, inks.ACCENT, align="start")
        for name, rect, _ in tiling.tiles.values():
            x0, y0, x1, y1 = Box.of(rect.moved(-whole.x, -whole.y), scale)
            box, size = Box(left + x0, top + y0, left + x1, top + y1), min(0.13, 1.8 * scale)
            page.fill([box], "none", inks.Pen(inks.WHITE, 1.6))
            page.fill([Box.about(box.middle, size)], inks.WHITE, inks.FINE)
            page.text(name, box.middle, size * min(1, 1.8 / typeface.width(name)))
    return page.picture(round(INCH * paper[0]), round(INCH * paper[1]), "Putting the map together"), panels


def _pages_under(rects: list[Rect], first: Rect) -> Set[Cell]:
    return {
        (column, row)
        for x, y, w, h in rects
        for column in range((x - first.x) // first.w, (x + w - 1 - first.x) // first.w + 1)
        for row in range((y - first.y) // first.h, (y + h - 1 - first.y) // first.h + 1)
    }
