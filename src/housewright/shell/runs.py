"""Wall runs: the straight stretches of a storey's walls. This is the one place that derives them from its rooms.

An inner wall straddles its line. An outer wall takes no more from the room, and thickens outward.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, Span
from housewright.model.outline import rects_of
from housewright.model.polylines import Point, dot
from housewright.model.storey import Border, Room, Storey
from housewright.model.thickness import Thickness

Exposure = Literal["room", "air", "neighbour", "earth"]


class Face(NamedTuple):
    """One side of a wall."""

    room: Room | None  # None for the outside. A yard is a room, and is exposed to the air
    exposure: Exposure
    thickness: float  # in metres, from the wall's line to this face


class Run(NamedTuple):
    """A straight stretch of wall, in any direction, with the same room or the outside all along each side."""

    start: Point  # in metres
    end: Point
    left: Face  # of someone who walks from its start to its end
    right: Face
    spans: tuple[Span, ...]  # the grid's edges that it stands for in play. A short chord may have none
    on_line: bool = False  # it is part of a true wall, and so need not lie where its spans do

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def direction(self) -> Point:
        (x0, y0), (x1, y1), length = self.start, self.end, self.length
        return (x1 - x0) / length, (y1 - y0) / length

    @property
    def leftward(self) -> Point:
        dx, dy = self.direction
        return dy, 0 - dx

    @property
    def is_outer(self) -> bool:
        """Whether just one of its sides is indoors."""
        return (self.left.exposure == "room") is not (self.right.exposure == "room")

    def reversed(self) -> "Run":
        return Run(self.end, self.start, self.right, self.left, self.spans, self.on_line)

    def at(self, share: float) -> Point:
        """The point that is some share of the way along it."""
        (x0, y0), (x1, y1) = self.start, self.end
        return self.end if share == 1 else (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)

    def share(self, point: Point) -> float:
        """The share of the way along it at which a point lies abreast of it."""
        return dot((point[0] - self.start[0], point[1] - self.start[1]), self.direction) / self.length

    def edges(self) -> list[Span]:
        """The grid's edges that it stands for, from its start."""
        direction = self.direction
        edges = (edge for span in self.spans for edge in span.edges())
        return sorted(edges, key=lambda edge: dot((edge.x0 + edge.x1, edge.y0 + edge.y1), direction))


class WallRules(NamedTuple):
    """All that decides a storey's runs, but for its rooms."""

    cell: float
    thickness: Thickness
    party_lines: frozenset[tuple[Side, int]]  # each blind side of the grid, with its grid line
    neighbours: tuple[Cell, ...]
    porticoes: frozenset[str]  # the ids of the rooms behind which the wall stays an outer one
    below_ground: bool

    @staticmethod
    def of(building: Building, storey: Storey) -> "WallRules":
        width, depth = building.size
        lines = {Side.NORTH: 0, Side.WEST: 0, Side.SOUTH: depth, Side.EAST: width}
        blind = frozenset((side, lines[side]) for side in building.brief.blind)
        thickness, porticoes = Thickness.of(building), _porticoes(storey)
        return WallRules(building.cell, thickness, blind, building.neighbours, porticoes, storey.below_ground)

    def reach(self, into: Room | None, other: Room | None) -> float:
        """How far the wall between two rooms reaches into the first, in metres."""
        sheltered = into and into.indoors and (into is other or into.id not in self.porticoes)
        return self.thickness.outward if other and other.indoors and not sheltered else self.thickness.inward


def runs_of(storey: Storey, walling: WallRules) -> tuple[Run, ...]:
    """Every run of a storey on the grid's lines, whatever openings it has, each as long as it can be."""
    cell, neighbours, runs = walling.cell, frozenset(walling.neighbours), []
    for whole, before, after in _borders(storey):
        for span, shared in _parted(whole, neighbours):
            blind = [shared or (side, span.line) in walling.party_lines for side in span.sides]
            first, second = _face(before, after, blind[0], walling), _face(after, before, blind[1], walling)
            left, right = (first, second) if span.horizontal else (second, first)
            x0, y0, x1, y1 = span
            runs.append(Run((x0 * cell, y0 * cell), (x1 * cell, y1 * cell), left, right, (span,)))
    return tuple(runs)


def _face(room: Room | None, other: Room | None, shared: bool, walling: WallRules) -> Face:
    exposure: Exposure = "air"
    if room and room.indoors:
        exposure = "room"
    elif shared:
        exposure = "neighbour"
    elif room is None and walling.below_ground:
        exposure = "earth"
    return Face(room, exposure, walling.reach(room, other))


def _borders(storey: Storey) -> Iterator[Border]:
    """Where two rooms meet, or a room and the outside, with what lies end to end made one."""
    rooms = {room.id: room for room in storey.rooms}
    lines: defaultdict[tuple[bool, int, str | None, str | None], list[Span]] = defaultdict(list)
    for span, before, after in _without_overlaps(storey).borders:
        one, other = before.id if before else None, after.id if after else None
        lines[span.horizontal, span.line, one, other].append(span)
    for (_, _, one, other), spans in lines.items():
        joined: list[Span] = []
        for span in sorted(spans):
            meets = joined and joined[-1][2:] == span[:2]
            joined.append(Span(*joined.pop()[:2], *span[2:]) if meets else span)
        before, after = (None if id is None else rooms[id] for id in (one, other))
        yield from (Border(span, before, after) for span in joined)


def _without_overlaps(storey: Storey) -> Storey:
    """The storey with each cell in one room, as it may not be in a file that was edited by hand."""
    if sum(room.area for room in storey.rooms) == len(storey.room_at):
        return storey
    cells: defaultdict[Room, list[Cell]] = defaultdict(list)
    for cell, room in storey.room_at.items():
        cells[room].append(cell)
    return replace(storey, rooms=tuple(replace(room, rects=rects_of(own)) for room, own in cells.items()))


def _parted(span: Span, neighbours: Set[Cell]) -> Iterator[tuple[Span, bool]]:
    """A span's stretches, each with whether another building stands against it."""
    if not neighbours:
        yield span, False
        return
    start = 0
    for clear, pairs in groupby(map(neighbours.isdisjoint, span.flanks())):
        length = len(list(pairs))
        yield span.part(start, length), not clear
        start += length


def _porticoes(storey: Storey) -> frozenset[str]:
    """The ids of the open rooms that stand against the building, or go round it."""
    backs: dict[str, set[Side]] = {}
    for way in filter(storey.is_colonnade, storey.openings if storey.columns else ()):
        rooms = storey.rooms_beside(way.span.part(0))
        if len(rooms) == 1 and rooms[0].indoors:
            backs[rooms[0].id] = set()
    for span, before, after in storey.borders if backs else ():
        for room, other, side in ((before, after, span.sides[0]), (after, before, span.sides[1])):
            if room and room.id in backs and other and other.indoors:
                backs[room.id].add(side)
    # A loggia, which has rooms on several sides, keeps thin walls so that a door in its corner is not masked.
    walks = {room.id for room in storey.rooms if room.kind == "portico" and len(room.rects) > 1}
    return frozenset(name for name, sides in backs.items() if len(sides) == 1 or name in walks)
