"""The grid's geometry: cells, sides, spans and rects. x runs east and y south, in cells, from the north-west corner."""

import math
from collections.abc import Callable, Iterable, Iterator, Set
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from operator import add
from typing import NamedTuple

Cell = tuple[int, int]


class Side(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @cached_property
    def step(self) -> Cell:
        return _STEPS[self]

    @cached_property
    def opposite(self) -> "Side":
        return Side.between(self.step, (0, 0))

    @cached_property
    def across(self) -> tuple["Side", "Side"]:
        """The two sides at right angles to this one: west then east, or north then south."""
        return (Side.WEST, Side.EAST) if self.step[1] else (Side.NORTH, Side.SOUTH)

    def of(self, cell: Cell) -> Cell:
        """The cell next to `cell` on this side."""
        dx, dy = self.step
        return cell[0] + dx, cell[1] + dy

    def steps(self, count: int) -> Cell:
        """How far east and south one goes in so many cells toward this side."""
        dx, dy = self.step
        return dx * count, dy * count

    def swept(self, cell: Cell, count: int) -> list[Cell]:
        """The cells that a cell's wall on this side passes over as it moves out, or in if `count` is negative."""
        (x, y), (dx, dy) = cell, self.step
        return [(x + n * dx, y + n * dy) for n in range(1, count + 1) or range(0, count, -1)]

    def turned(self, quarters: int) -> "Side":
        """The side that is so many quarter turns clockwise from this one."""
        return list(Side)[(list(Side).index(self) + quarters) % 4]

    @staticmethod
    def between(cell: Cell, neighbour: Cell) -> "Side":
        """The side of a cell on which its neighbour lies."""
        return _SIDES[neighbour[0] - cell[0], neighbour[1] - cell[1]]


_STEPS = {Side.NORTH: (0, -1), Side.EAST: (1, 0), Side.SOUTH: (0, 1), Side.WEST: (-1, 0)}
_SIDES = {step: side for side, step in _STEPS.items()}
# A building asks for these many thousands of times, and to look a member up in its enum is slow.
_NORTH, _WEST = Side.NORTH, Side.WEST
_NORTH_SOUTH, _WEST_EAST = (Side.NORTH, Side.SOUTH), (Side.WEST, Side.EAST)


class Span(NamedTuple):
    """A stretch of a grid line, between two grid points."""

    x0: int
    y0: int
    x1: int
    y1: int

    @staticmethod
    def between(cell: Cell, neighbour: Cell) -> "Span":
        """The edge that two adjacent cells share."""
        x, y = cell if cell > neighbour else neighbour
        return Span(x, y, x + 1, y) if cell[0] == neighbour[0] else Span(x, y, x, y + 1)

    @staticmethod
    def along(horizontal: bool, line: int, start: int, end: int) -> "Span":
        return Span(start, line, end, line) if horizontal else Span(line, start, line, end)

    @property
    def horizontal(self) -> bool:
        return self.y0 == self.y1

    @property
    def length(self) -> int:
        return abs(self.x1 - self.x0) + abs(self.y1 - self.y0)

    @property
    def line(self) -> int:
        """The y of a horizontal span, or the x of a vertical one."""
        return self.y0 if self.y0 == self.y1 else self.x0

    @property
    def start(self) -> int:
        """The x of the span's west end if it is horizontal, or else the y of its north end."""
        x0, y0, x1, y1 = self
        return (x0 if x0 < x1 else x1) if y0 == y1 else (y0 if y0 < y1 else y1)

    @property
    def sides(self) -> tuple[Side, Side]:
        """The sides on which the two cells of each of `flanks` lie."""
        return _NORTH_SOUTH if self.y0 == self.y1 else _WEST_EAST

    @property
    def ends(self) -> tuple[Side, Side]:
        """The sides toward which the span's first and last edges lie."""
        return _WEST_EAST if self.y0 == self.y1 else _NORTH_SOUTH

    def flanks(self) -> list[tuple[Cell, Cell]]:
        """The two cells beside each of the span's edges: north then south, or west then east."""
        x0, y0, x1, y1 = self
        if y0 == y1:
            return [((x, y0 - 1), (x, y0)) for x in range(x0, x1) or range(x1, x0)]
        return [((x0 - 1, y), (x0, y)) for y in range(y0, y1) or range(y1, y0)]

    def beside(self) -> list[Cell]:
        """The cells along both sides of the span."""
        return [cell for pair in self.flanks() for cell in pair]

    def cells_on(self, side: Side) -> list[Cell]:
        """The cells along one of the span's two `sides`."""
        x0, y0, x1, y1 = self
        if y0 == y1:
            return [(x, y0 - (side is _NORTH)) for x in range(x0, x1) or range(x1, x0)]
        return [(x0 - (side is _WEST), y) for y in range(y0, y1) or range(y1, y0)]

    def moved(self, dx: int, dy: int) -> "Span":
        return Span(self.x0 + dx, self.y0 + dy, self.x1 + dx, self.y1 + dy)

    def middle(self, length: int) -> "Span":
        """The part of the span of some length that is centred, or half a cell to the west or north of that."""
        return self.part((self.length - length) // 2, length)

    def part(self, start: int, length: int = 1) -> "Span":
        """The part of the span that begins `start` cells from its west or north end."""
        x0, y0, x1, y1 = self
        if y0 == y1:
            x = (x0 if x0 < x1 else x1) + start
            return Span(x, y0, x + length, y0)
        y = (y0 if y0 < y1 else y1) + start
        return Span(x0, y, x0, y + length)

    def parts(self, length: int) -> list["Span"]:
        """Every part of the span that has some length, from its west or north end on."""
        return [self.part(start, length) for start in range(self.length - length + 1)]

    def distance_to(self, other: "Span") -> float:
        """The cells from the middle of the span to that of another."""
        x, y = other.x0 + other.x1 - self.x0 - self.x1, other.y0 + other.y1 - self.y0 - self.y1
        return math.hypot(x, y) / 2

    def holds(self, other: "Span") -> bool:
        """Whether another span is a part of this one. Each must have its west or north end first."""
        return self.x0 <= other.x0 and other.x1 <= self.x1 and self.y0 <= other.y0 and other.y1 <= self.y1

    def edges(self) -> list["Span"]:
        x0, y0, x1, y1 = self
        if y0 == y1:
            return [Span(x, y0, x + 1, y0) for x in range(x0, x1) or range(x1, x0)]
        return [Span(x0, y, x0, y + 1) for y in range(y0, y1) or range(y1, y0)]

    def clear_of(self, cells: Set[Cell], edges: Set["Span"] = frozenset()) -> Iterator["Span"]:
        """Yields the parts of the span that have none of `cells` beside them and none of `edges` in them."""
        start = 0
        flags: Iterator[bool] = map(cells.isdisjoint, self.flanks())
        if edges:
            flags = (flag and edge not in edges for flag, edge in zip(flags, self.edges(), strict=True))
        for clear, run in groupby(flags):
            length = len(list(run))
            if clear:
                yield self.part(start, length)
            start += length


class Rect(NamedTuple):
    """A rectangle of cells: its north-west cell, its width and its depth."""

    x: int
    y: int
    w: int
    h: int

    @staticmethod
    def around(cells: Iterable[Cell]) -> "Rect":
        xs, ys = zip(*cells, strict=True)
        x, y = min(xs), min(ys)
        return Rect(x, y, max(xs) - x + 1, max(ys) - y + 1)

    @staticmethod
    def enclosing(rects: Iterable["Rect"]) -> "Rect":
        xs, ys, ws, hs = zip(*rects, strict=True)
        x, y = min(xs), min(ys)
        return Rect(x, y, max(map(add, xs, ws)) - x, max(map(add, ys, hs)) - y)

    @property
    def east(self) -> int:
        return self.x + self.w

    @property
    def south(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return self.w * self.h

    def cells(self) -> list[Cell]:
        x, y, w, h = self
        columns = range(x, x + w)
        return [(column, row) for row in range(y, y + h) for column in columns]

    def transposed(self) -> "Rect":
        return Rect(self.y, self.x, self.h, self.w)

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def cut(self, offset: int, vertically: bool) -> tuple["Rect", "Rect"]:
        """The parts west and east of a vertical cut, or north and south of a horizontal one."""
        x, y, w, h = self
        if vertically:
            return Rect(x, y, offset, h), Rect(x + offset, y, w - offset, h)
        return Rect(x, y, w, offset), Rect(x, y + offset, w, h - offset)

    def length(self, side: Side) -> int:
        """The rect's extent from one side to the opposite."""
        return self.w if side in _WEST_EAST else self.h

    def strip(self, side: Side, width: int = 1) -> "Rect":
        """The part of the rect that lies within `width` cells of one of its sides."""
        dx, dy = side.step
        return self.beyond(side, width).moved(-dx * width, -dy * width)

    def pared(self, side: Side, width: int) -> tuple["Rect", "Rect"]:
        """The rect in two parts: the strip along one of its sides, and the rest."""
        return self.strip(side, width), self.strip(side.opposite, self.length(side) - width)

    def holds(self, other: "Rect") -> bool:
        return self.overlap(other) == other

    def has(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.east and self.y <= cell[1] < self.south

    def steps_to(self, other: "Rect") -> int:
        """The steps from the rect's nearest cell to that of another, which is 0 if they overlap."""
        across = max(other.x - self.east + 1, self.x - other.east + 1, 0)
        return across + max(other.y - self.south + 1, self.y - other.south + 1, 0)

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y, w, h = self
        ox, oy, ow, oh = other
        if ox >= x + w or x >= ox + ow or oy >= y + h or y >= oy + oh:
            return None
        west, north = max(x, ox), max(y, oy)
        return Rect(west, north, min(x + w, ox + ow) - west, min(y + h, oy + oh) - north)

    def contact(self, other: "Rect") -> int:
        """The length of the wall between two rectangles that don't overlap."""
        x, y, w, h = self
        ox, oy, ow, oh = other
        if x + w == ox or ox + ow == x:
            return _shared(y, y + h, oy, oy + oh)
        return _shared(x, x + w, ox, ox + ow) if y + h == oy or oy + oh == y else 0

    def wall_with(self, other: "Rect") -> Span | None:
        """The span that two rects share, or None unless they touch."""
        if not self.contact(other):
            return None
        west, north = max(self.x, other.x), max(self.y, other.y)
        return Span(west, north, min(self.east, other.east), min(self.south, other.south))

    def side(self, side: Side) -> Span:
        x, y, w, h = self
        if side in _NORTH_SOUTH:
            row = y if side is _NORTH else y + h
            return Span(x, row, x + w, row)
        column = x if side is _WEST else x + w
        return Span(column, y, column, y + h)

    def beyond(self, side: Side, depth: int = 1) -> "Rect":
        """The strip outside the rect that lies against one of its sides."""
        x, y, w, h = self
        if side in _NORTH_SOUTH:
            return Rect(x, y - depth if side is _NORTH else y + h, w, depth)
        return Rect(x - depth if side is _WEST else x + w, y, depth, h)

    def rim(self) -> list[Cell]:
        """The cells outside the rect that lie against its four sides."""
        x, y, w, h = self
        return [(column, row) for row in (y - 1, y + h) for column in range(x, x + w)] + [
            (column, row) for column in (x - 1, x + w) for row in range(y, y + h)
        ]


def _shared(start: int, end: int, other_start: int, other_end: int) -> int:
    """The length that two intervals have in common."""
    length = (end if end < other_end else other_end) - (start if start > other_start else other_start)
    return length if length > 0 else 0


def cells_of(rects: Iterable[Rect]) -> list[Cell]:
    return [cell for rect in rects for cell in rect.cells()]


def stretches(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The start of each series of consecutive numbers among some that rise, and the number after its end."""
    for _, series in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        found = [number for _, number in series]
        yield found[0], found[-1] + 1


def straight_runs(edges: Iterable[Span]) -> Iterator[Span]:
    """Yields the longest spans that some edges make, the vertical ones first."""
    ordered = sorted(edges, key=lambda edge: (edge.horizontal, edge.line, edge.start))
    for (horizontal, line), run in groupby(ordered, lambda edge: (edge.horizontal, edge.line)):
        yield from (Span.along(horizontal, line, *ends) for ends in stretches(edge.start for edge in run))


def steps_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def regions(
    cells: Iterable[Cell], around: Callable[[Cell], Iterable[Cell]] = neighbours
) -> Iterator[set[Cell]]:
    """The connected parts of some cells, in the order in which they are first met."""
    ordered = list(cells)
    unseen = set(ordered)
    for start in ordered:
        if start not in unseen:
            continue
        unseen.remove(start)
        found = [start]
        for cell in found:
            for neighbour in around(cell):
                if neighbour in unseen:
                    unseen.remove(neighbour)
                    found.append(neighbour)
        yield set(found)


def is_connected(cells: Iterable[Cell]) -> bool:
    return len(list(regions(cells))) == 1
