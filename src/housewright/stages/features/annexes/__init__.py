"""What is built out from a wall: a balcony, an oriel, a bay, an apse or a tower.

Each is drawn once, against a north wall, and then turned and moved to each place that it could take.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.mirrors import Mirror
from housewright.model.openings import OpeningKind
from housewright.model.outline import rects_of
from housewright.model.plan import Ids
from housewright.model.polylines import Point
from housewright.model.storey import Opening, Room
from housewright.model.transform import Transform
from housewright.model.wall_lines import WallLine
from housewright.stages.frontage import Frontage

GRAZE = 0.1  # of a cell, by which a true wall may pass the edge of the grid

_FACING = {
    Side.NORTH: Transform(),
    Side.SOUTH: Transform(mirror=Mirror(y=0)),
    Side.WEST: Transform(transposed=True),
    Side.EAST: Transform(mirror=Mirror(y=0), transposed=True),
}


class Annex(NamedTuple):
    """The shape of something that is built out from a wall."""

    cells: tuple[Cell, ...]
    base: tuple[Span, ...]  # the edges of the house's wall that it takes
    apron: tuple[Cell, ...]  # its cells and those round them, where nothing else may stand
    line: WallLine | None = None  # its true wall, unless it is square
    spire: tuple[Point, ...] = ()  # the whole figure that a tower's roof stands on, in either sense

    @staticmethod
    def against_wall(cells: Sequence[Cell], width: int, line: WallLine | None = None) -> "Annex":
        """One that stands on the north side of the wall from (0, 0) to (width, 0)."""
        depth = Rect.around(cells).h + 1
        apron = Rect(-1, -depth, width + 2, depth)
        return Annex(tuple(cells), tuple(Span(0, 0, width, 0).edges()), tuple(apron.cells()), line)

    def moved(self, move: Transform) -> "Annex":
        return Annex(
            tuple(map(move.cell, self.cells)),
            tuple(map(move.span, self.base)),
            tuple(map(move.cell, self.apron)),
            self.line and move.line(self.line),
            tuple(move.point(*point) for point in self.spire),
        )

    @property
    def bounds(self) -> Rect:
        """The least rect that holds its cells and its true wall."""
        if self.line is None:
            return Rect.around(self.cells)
        xs, ys = zip(*self.line.points, strict=True)
        west, north = math.floor(min(xs) + GRAZE), math.floor(min(ys) + GRAZE)
        return Rect(west, north, math.ceil(max(xs) - GRAZE) - west, math.ceil(max(ys) - GRAZE) - north)

    @property
    def is_on_wall(self) -> bool:
        """Whether it stands against one straight wall, and not on a corner."""
        return self.base[0].horizontal is self.base[-1].horizontal

    @property
    def joint(self) -> list[Span]:
        """The edges that its cells share with the house, from the west or the north."""
        return sorted(edge for edge in self.base if not set(self.cells).isdisjoint(edge.beside()))

    def behind(self, edge: Span) -> Cell:
        """The house's cell at an edge of the base."""
        return next(cell for cell in edge.beside() if cell not in self.apron)


class Place(NamedTuple):
    cost: float
    shape: Annex
    move: Transform  # which takes the shape there
    levels: Sequence[int]  # of the storeys that it is built on
    kind: str  # of its rooms

    def copies(self, mirrors: Sequence[Mirror]) -> int:
        """How many annexes it makes, with its mirror images."""
        first, last = (self.move.span(self.shape.base[index]) for index in (0, -1))
        return len({frozenset(map(mirror.span, (first, last))) for mirror in (Mirror(), *mirrors)})


def on_wall(wall: Frontage, width: int) -> Iterator[tuple[Transform, Span]]:
    """Yields each stretch of a wall of some width, after the move that takes a shape there."""
    for start in range(wall.span.length - width + 1):
        span = wall.span.part(start, width)
        yield _FACING[wall.facing]._replace(dx=span.x0, dy=span.y0), span


def off_centre(wall: Frontage, span: Span) -> float:
    """How many cells a stretch lies from the middle of its wall."""
    return abs(sum(span) - sum(wall.span)) / 2


def with_annex(
    building: Building, level: int, annex: Annex, room: Room, ways: Iterable[tuple[OpeningKind, Span]]
) -> Building:
    """The building with an annex on one storey, as a room of some kind that is built like the one behind it.

    The windows that a layout had fixed in that stretch of wall, or hard by it, are taken out.
    """
    storey, ids = building.storey(level), Ids.after(building.storeys)
    parent = storey.room_at[annex.behind(annex.joint[0])]
    walling = {"construction": parent.construction, "cladding": parent.cladding}
    room = replace(room, id=ids.next(room.kind), rects=rects_of(annex.cells), **walling)
    masked = {edge.part(step) for edge in annex.joint for step in (-1, 0, 1)}
    kept = [way for way in storey.openings if not way.is_glazed or masked.isdisjoint(way.span.edges())]
    storey = replace(
        storey,
        rooms=(*storey.rooms, room),
        openings=(*kept, *(Opening(ids.next(kind), kind, span) for kind, span in ways)),
        lines=(*storey.lines, annex.line) if annex.line else storey.lines,
    )
    return building.with_storeys(storey)
