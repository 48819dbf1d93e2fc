"""Reflections in a plan's lines of symmetry."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.storey import Room, Storey
from housewright.model.waivers import Waiver

NEARLY_SYMMETRIC = 0.97  # an outline has an axis if so much of it mirrors about that line


class Mirror(NamedTuple):
    """A reflection in the line x ÷ 2, in the line y ÷ 2, or in both, which is a half turn."""

    x: int | None = None
    y: int | None = None

    def cell(self, cell: Cell) -> Cell:
        x, y = cell
        return x if self.x is None else self.x - 1 - x, y if self.y is None else self.y - 1 - y

    def rect(self, rect: Rect) -> Rect:
        x, y, w, h = rect
        return Rect(x if self.x is None else self.x - x - w, y if self.y is None else self.y - y - h, w, h)

    def span(self, span: Span) -> Span:
        """The span's image. Its west or north end must come first, and does so in the image too."""
        x0, y0, x1, y1 = span
        if self.x is not None:
            x0, x1 = self.x - x1, self.x - x0
        if self.y is not None:
            y0, y1 = self.y - y1, self.y - y0
        return Span(x0, y0, x1, y1)

    def side(self, side: Side) -> Side:
        axis = self.x if side in (Side.WEST, Side.EAST) else self.y
        return side if axis is None else side.opposite

    def twins(self, storey: Storey) -> dict[str, Room]:
        """For each room's id, the room that is its image, where one is. A room on the axis is its own."""
        twins = {}
        for room in storey.rooms:
            twin = storey.room_at.get(self.cell(room.rects[0][:2]))
            if twin and (
                set(map(self.rect, room.rects)) == set(twin.rects)
                or set(map(self.cell, room.cells())) == set(twin.cells())
            ):
                twins[room.id] = twin
        return twins


def axes_of(building: Building, at_least_left_right: bool = False) -> Mirror:
    """Returns the lines of symmetry that a building's layout promises, or one down the middle if that is asked for.

    They pass through the middle of the ground storey. A building that fills a footprint has the footprint's.
    Left and right are as one sees them from before its front.
    """
    promised = building.brief.traits.symmetry
    symmetry = building.brief.symmetry if promised == "as the brief asks" else promised
    if Waiver("symmetry") in building.waived:
        symmetry = "none"
    if symmetry == "none" and at_least_left_right:
        symmetry = "left-right"
    rects = [rect for s in building.storeys if s.on_ground for room in s.rooms for rect in room.rects]
    if symmetry == "none" or not rects:
        return Mirror()
    sideways = building.facing in (Side.EAST, Side.WEST)
    if plot := set(cells_of(filter(None, map(Rect(0, 0, *building.size).overlap, building.plot)))):
        x, y = axes_within({cell[::-1] for cell in plot} if sideways else plot, symmetry)
    else:
        bounds = Rect.enclosing(rects).transposed() if sideways else Rect.enclosing(rects)
        x, y = bounds.x + bounds.east, bounds.y + bounds.south if symmetry == "both" else None
    return Mirror(y, x) if sideways else Mirror(x, y)


def axes_within(cells: Set[Cell], symmetry: str) -> Mirror:
    """The lines of symmetry of some cells, as many as `symmetry` asks for. One from north to south comes first."""
    if symmetry == "none":
        return Mirror()
    # An axis lies within half a cell or so of the centre of area.
    x, y = (round(2 * sum(along) / len(cells)) + 1 for along in zip(*cells, strict=True))
    xs, ys = (x, x - 1, x + 1), (y, y - 1, y + 1)
    across = max((Mirror(x=x) for x in xs), key=lambda axes: len(mirrored_part(cells, axes)))
    along = max((Mirror(y=y) for y in ys), key=lambda axes: len(mirrored_part(cells, axes)))
    choices = [Mirror(across.x, along.y)] * (symmetry == "both") + [across, along]
    least = NEARLY_SYMMETRIC * len(cells)
    return next((axes for axes in choices if len(mirrored_part(cells, axes)) >= least), Mirror())


def mirrored_part(cells: Set[Cell], axes: Mirror) -> set[Cell]:
    """The cells whose images about some axes are all among them too."""
    return set(cells).intersection(*(map(mirror.cell, cells) for mirror in mirrors_in(*axes)))


def mirrors_in(x: int | None, y: int | None) -> tuple[Mirror, ...]:
    """The reflections that some axes, in half cells, give: none, one or three."""
    return tuple(m for m in dict.fromkeys((Mirror(x, None), Mirror(None, y), Mirror(x, y))) if m != Mirror())


def images(span: Span, mirrors: Sequence[Mirror]) -> list[Span]:
    """A list of the span and then its distinct images in the mirrors."""
    return list(dict.fromkeys([span, *(mirror.span(span) for mirror in mirrors)]))


def squared(span: Span, mirrors: Sequence[Mirror]) -> Span:
    """The span joined to its image if it reaches an axis, so that it lies evenly across. Otherwise the span itself."""
    for mirror in mirrors:
        image = mirror.span(span)
        if image.line == span.line and 0 < abs(image.start - span.start) <= span.length:
            first, last = sorted((span, image))
            return Span(first.x0, first.y0, last.x1, last.y1)
    return span


def centred(wall: Span, width: int, mirrors: Sequence[Mirror]) -> Span:
    """Returns a stretch of about some width in the middle of a wall, and exactly so where an axis crosses it."""
    if wall.length % 2 and not width % 2 and any(mirror.span(wall) == wall for mirror in mirrors):
        width -= 1
    return squared(wall.middle(width), mirrors)
