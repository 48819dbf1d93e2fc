"""Finds where to cut a new room out of an old one, as an architect would.

A cut takes a strip from one side of the room, or a rectangle from a corner. Each has a cost: for the shapes of the two
parts, for what the new wall would meet, and for how each part would be reached and lit.
"""

import math
from collections.abc import Iterator, Set
from itertools import product
from typing import NamedTuple

from housewright.editing.floors.flaws import fixtures, least_width, shape_cost
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, is_connected, neighbours, regions
from housewright.model.kinds import RoomKind
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room

MOST_DEPTHS = 5  # that are tried from each side, the nearest to the area that is aimed at
MOST_CORNER_SIZES = 4
SLENDER_COST = 0.5  # of such a size, for each width by which it is longer than wide

# The costs of a cut, besides those of the two shapes.
OFF_AIM_COST = 3.0  # times the logarithm of the factor by which the new room misses its area
MET_OPENING_COST = 2.5  # for each door or window that the new wall would meet
DARK_COST = 7.0  # for a part that needs a window, and has no outer wall
NEW_WINDOW_COST = 1.0  # for one that has such a wall, but no window yet
SHUT_IN_COST = 8.0  # for a part that can be reached only through a private room
THROUGH_ROOM_COST = 1.5  # for one that is reached through another room, and not from a passage
NEW_DOOR_COST = 0.5
CROSSED_COST = 8.0  # for each stair, and each door past the first, that a private part would hold
VOID_COST = 10.0  # for a new room under the void of a tall hall
DISPLACED_COST = 0.15  # for each piece of furniture that the new room displaces
PINNED_COST = 5.0  # for each of those that is pinned
COLUMN_COST = 1.0  # for each column within the new room
TAKEN_COST = 0.6  # for each door that the new room takes, and each window that it takes and does not need
SECRET_COST = 3.0  # for each opening that a secret room must lose, and each secret door that changes rooms


class WantedCut(NamedTuple):
    """What is to be cut off a room, as far as the user has said."""

    new: RoomKind
    rest: RoomKind
    area: float  # of the new room, in cells
    sides: tuple[Side, ...] = ()  # it lies on one of these, or in the corner of two that meet
    depth: int | None = None
    size: tuple[int, int] | None = None
    cell: Cell | None = None  # its north-west cell
    beside: str | None = None  # the id of a room that it must touch
    facing: tuple[Side, ...] = ()  # on one of these sides of that room


class Cut(NamedTuple):
    cost: float
    room: Room
    cells: frozenset[Cell]


def cuts_of(building: Building, room: Room, wanted: WantedCut) -> list[Cut]:
    """The cuts that leave a room in one piece and cross no stair or pool, the best first."""
    floor, cuts = _RoomToCut(building, room), []
    for cells in dict.fromkeys(_parts(floor.cells, wanted, building.cell)):
        rest = floor.cells - cells
        if not rest or any(not cells.isdisjoint(each) and not rest.isdisjoint(each) for each in floor.fixed):
            continue
        behind = (side.opposite.of(cell) for side in wanted.facing or Side for cell in cells)
        around = (other.id for other in map(floor.storey.room_at.get, behind) if other)
        if (wanted.beside is None or wanted.beside in around) and is_connected(rest):
            cuts.append(Cut(floor.cost(cells, rest, wanted), room, cells))
    return sorted(cuts, key=lambda cut: cut.cost)


def _parts(cells: Set[Cell], wanted: WantedCut, cell_m: float) -> Iterator[frozenset[Cell]]:
    bounds, sides = Rect.around(cells), wanted.sides or tuple(Side)
    in_corner = len(wanted.sides) == 2 and wanted.sides[1] in wanted.sides[0].across
    if not (wanted.size or wanted.cell or in_corner):
        for side in sides:
            aim = wanted.area * bounds.length(side) / len(cells)
            depths = sorted(range(1, bounds.length(side)), key=lambda depth: abs(depth - aim))[:MOST_DEPTHS]
            if wanted.depth is not None:
                depths = [wanted.depth] if 0 < wanted.depth < bounds.length(side) else []
            for depth in depths:
                strip = (cell for cell in bounds.strip(side, depth).cells() if cell in cells)
                yield from map(frozenset, regions(strip))
    if wanted.depth is not None and not in_corner:
        return
    for width, depth in _sizes(wanted, cell_m):
        for rect in _corners(cells, width, depth, wanted.cell) if width * depth < len(cells) else ():
            outer = {side for side in Side if cells.isdisjoint(rect.beyond(side).cells())}
            is_placed = outer.issuperset(sides) if in_corner else not outer.isdisjoint(sides)
            if (is_placed or wanted.cell) and cells >= (part := frozenset(rect.cells())):
                yield part


def _sizes(wanted: WantedCut, cell_m: float) -> list[tuple[int, int]]:
    """The widths and depths to try for a room in a corner."""
    if wanted.size or wanted.depth:
        size = wanted.size or (wanted.depth or 0, wanted.depth or 0)
        return [size] if min(size) > 0 else []
    least = least_width(wanted.new, cell_m)
    widths = range(least, max(least, math.isqrt(round(wanted.area))) + 2)
    depths = {width: max(least, round(wanted.area / width)) for width in widths}
    sizes = sorted(
        sorted({size for width, depth in depths.items() for size in ((width, depth), (depth, width))}),
        key=lambda size: (
            abs(math.log(size[0] * size[1] / wanted.area)) + SLENDER_COST * (max(size) / min(size) - 1)
        ),
    )
    return sizes[:MOST_CORNER_SIZES]


def _corners(cells: Set[Cell], width: int, depth: int, at: Cell | None) -> Iterator[Rect]:
    """Yields a rect of some size at a given cell, or else in each corner of some cells."""
    if at:
        yield Rect(*at, width, depth)
        return
    for x, y in sorted(cells):
        for dx, dy in product((-1, 1), repeat=2):
            if (x + dx, y) not in cells and (x, y + dy) not in cells:
                yield Rect(x - (width - 1) * (dx > 0), y - (depth - 1) * (dy > 0), width, depth)


class _RoomToCut:
    """A room that is to be cut, with what the costs need to know of it."""

    def __init__(self, building: Building, room: Room) -> None:
        self.building, self.room, self.storey = building, room, building.storey_of(room)
        self.cells, self.contents, level = frozenset(room.cells()), building.contents(room), self.storey.level
        self.fixed = [cells for _, cells in fixtures(building, level)]
        self.flights, self.void = building.flight_cells(level), building.over(level).void_cells
        self.passages, self.doorways, self.outer = set[Cell](), set[Cell](), set[Cell]()
        hidden, blind = hidden_rooms(building), building.next_door_cells()
        for cell in self.cells - self.flights:
            for beyond in (each for each in neighbours(cell) if each not in self.cells):
                other = self.storey.room_at.get(beyond)
                if not (other and other.indoors) and beyond not in blind:
                    self.outer.add(cell)
                if other and not (other.void or other.id in hidden or beyond in self.flights):
                    access = building.brief.kind(other.kind).access
                    if access == "circulation":
                        self.passages.add(cell)
                    elif access == "shared":
                        self.doorways.add(cell)

    def cost(self, cells: Set[Cell], rest: Set[Cell], wanted: WantedCut) -> float:
        cost = OFF_AIM_COST * abs(math.log(len(cells) / wanted.area))
        parts = (cells, wanted.new, wanted.rest), (rest, wanted.rest, wanted.new)
        cost += sum(self._part_cost(*part) for part in parts)
        for way in (*self.contents.doors, *self.contents.windows):
            is_within = _touches(way.span, cells)
            cost += MET_OPENING_COST * (is_within and _touches(way.span, rest) and way.has_lintel)
            cost += TAKEN_COST * (is_within and (way.passable or wanted.new.window != "needed"))
            cost += SECRET_COST * (is_within and (wanted.new.secret or way.secret))
        for piece in (piece for piece in self.contents.furniture if not cells.isdisjoint(piece.rect.cells())):
            cost += DISPLACED_COST + PINNED_COST * piece.pinned
        columns = sum(column.cell in cells for column in self.storey.columns)
        return cost + COLUMN_COST * columns + VOID_COST * (not cells.isdisjoint(self.void))

    def _part_cost(self, cells: Set[Cell], kind: RoomKind, other: RoomKind) -> float:
        cost = shape_cost(cells - self.flights or cells, kind, self.building.cell)
        if kind.window == "needed" or kind.outside_door != "none":
            is_lit = any(_touches(window.span, cells) for window in self.contents.windows)
            cost += 0 if is_lit else DARK_COST if cells.isdisjoint(self.outer) else NEW_WINDOW_COST
        doors = [door for door in self.contents.doors if _touches(door.span, cells)]
        stairs = sum(stair.end_on(self.storey.level) in cells for stair in self.contents.stairs)
        if not kind.passable:
            ways = sum(not self._is_closet_door(door.span) for door in doors)
            cost += CROSSED_COST * (stairs + max(0, ways - 1))
        if kind.secret or stairs or (kind.access == "closet" and other.access != "closet"):
            return cost
        if not doors:
            cost += NEW_DOOR_COST
        if cells.isdisjoint(self.passages) and other.access != "circulation":
            is_reached = other.passable or not cells.isdisjoint(self.doorways)
            cost += THROUGH_ROOM_COST if is_reached else SHUT_IN_COST
        return cost

    def _is_closet_door(self, span: Span) -> bool:
        others = (room for room in self.storey.rooms_beside(span) if room is not self.room)
        return any(self.building.brief.kind(room.kind).access == "closet" for room in others)


def _touches(span: Span, cells: Set[Cell]) -> bool:
    return not cells.isdisjoint(span.beside())
