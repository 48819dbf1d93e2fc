"""A range is a row of rooms along one side of a court. The principal rooms take their places in it first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from housewright.layouts.courtyard.measures import Measures
from housewright.layouts.courtyard.quarters import Quarter
from housewright.model.geometry import Rect, Side, stretches

DEEPEST_ROOM_M = 5.0  # of the lesser rooms; the rest of a deeper range is a room behind
SLENDER = 1.4  # depth ÷ width, past which a room in such a range is divided
LONGEST_ROOM_M = 8.0  # of one that turns a corner
SLIVER = 2.0  # what a place costs for each cell by which it leaves a room too narrow
UNLIT = 0.5  # and for each by which it leaves one short of wall on the court
LIT_CELLS = 2  # of wall on the court: a door and a window, or a wide opening

# How a room meets its court: by a door, by a wide opening, with no wall at all, or at both ends.
Front = Literal["door", "wide", "open", "through"]


@dataclass(eq=False)
class Bay:
    """A room in a range. It has no kind until it is given a purpose."""

    rect: Rect
    row: "Range"
    kind: str = ""
    name: str | None = None
    front: Front = "door"
    entry: "Bay | None" = None  # the room that it is entered from, instead of the court

    @property
    def frontage(self) -> int:
        """The length of its wall on the court."""
        return self.rect.contact(self.row.court)


class Vacancy(NamedTuple):
    """A free stretch of a range."""

    row: "Range"
    start: int
    length: int
    frontage: int
    waste: float  # what it costs in slivers and in corners cut off from the court

    @property
    def rect(self) -> Rect:
        return self.row.part(self.start, self.length)

    def take(self, kind: str, name: str | None = None, front: Front = "door") -> Bay:
        return self.row.add(self.rect, kind, name, front)


@dataclass(eq=False)
class Range:
    """A row of rooms along one side of a court.

    Positions along it are grid coordinates: x in a range to the north or south, and otherwise y.
    """

    rect: Rect
    side: Side  # of the court, on which it lies
    court: Rect
    quarter: Quarter
    measures: Measures
    bays: list[Bay] = field(default_factory=list)
    taken: set[int] = field(default_factory=set)

    @property
    def depth(self) -> int:
        return self.rect.length(self.side)

    def extent(self, rect: Rect) -> range:
        return range(rect.x, rect.east) if self.side.step[1] else range(rect.y, rect.south)

    def part(self, start: int, length: int) -> Rect:
        if self.side.step[1]:
            return self.rect._replace(x=start, w=length)
        return self.rect._replace(y=start, h=length)

    def add(self, rect: Rect, kind: str = "", name: str | None = None, front: Front = "door") -> Bay:
        self.bays.append(bay := Bay(rect, self, kind, name, front))
        self.taken.update(self.extent(rect))
        return bay

    def add_shallow(
        self, rect: Rect, kind: str = "", front: Front = "door", toward: Side | None = None
    ) -> None:
        """Adds a room on the side toward the court, with another behind it if the range is deep enough for two."""
        room, length = self.measures.room, len(self.extent(rect))
        if length > 1 and self.depth >= 2 * room and self.depth > SLENDER * length:
            depth = min(self.measures.cells(DEEPEST_ROOM_M), self.depth - room)
            toward = toward or self.side.opposite
            self.add(rect.strip(toward.opposite, self.depth - depth))
            rect = rect.strip(toward, depth)
        self.add(rect, kind, front=front)

    def gaps(self) -> list[range]:
        free = (at for at in self.extent(self.rect) if at not in self.taken)
        return [range(*stretch) for stretch in stretches(free)]

    def places(self, length: int, frontage: int = LIT_CELLS) -> Iterator[Vacancy]:
        """Yields each free stretch of some length that has at least `frontage` cells of wall on the court."""
        court = self.extent(self.court)
        for gap in self.gaps():
            for start in range(gap.start, gap.stop - length + 1):
                if (lit := len(shared(range(start, start + length), court))) >= frontage:
                    left = (range(gap.start, start), range(start + length, gap.stop))
                    waste = sum(self._waste(rest, court) for rest in left if rest)
                    yield Vacancy(self, start, length, lit, waste)

    def _waste(self, rest: range, court: range) -> float:
        narrow, dark = self.measures.room - len(rest), LIT_CELLS - len(shared(rest, court))
        return SLIVER * max(0, narrow) + UNLIT * max(0, dark)

    def fill(self, width_m: tuple[float, float], rng: Random, toward: Side | None = None) -> None:
        """Divides what is free into rooms that face the court, or all `toward` the street. Dark corners are halved."""
        court = self.extent(self.rect if toward else self.court)
        for gap in self.gaps():
            for start, stop in pairwise(self._partitions(gap, court, width_m, rng)):
                dark = not shared(range(start, stop), court)
                middle = (start + stop) // 2 if dark and stop - start >= 2 * self.measures.room else stop
                for half in filter(None, (range(start, middle), range(middle, stop))):
                    self.add_shallow(self.part(half.start, len(half)), toward=toward)

    def _partitions(self, gap: range, court: range, width_m: tuple[float, float], rng: Random) -> list[int]:
        """Returns the positions of the walls that divide a gap.

        A room in a corner reaches past it to the court, if that does not make it too long.
        """
        room, longest = self.measures.room, self.measures.cells(LONGEST_ROOM_M)
        start, stop = gap.start, gap.stop
        if start < court.start and (cut := _past_corner(court.start - start, stop - start, room, longest)):
            start += cut
        if stop > court.stop and (cut := _past_corner(stop - court.stop, stop - start, room, longest)):
            stop -= cut
        lines = [start]
        while (left := stop - lines[-1]) >= 2 * room:
            count = min(left // room, round(left * self.measures.cell / rng.uniform(*width_m)))
            if count <= 1:
                break
            lines.append(lines[-1] + left // count)
        return sorted({gap.start, *lines, stop, gap.stop})


def _past_corner(corner: int, space: int, room: int, longest: int) -> int:
    """The length of the room that holds a corner, in a free stretch. 0 leaves it to be divided evenly."""
    length = max(room, corner + LIT_CELLS) if corner + LIT_CELLS <= longest else corner
    return length if space - length >= room else space * (space <= longest)


def ranges_of(quarter: Quarter, street: Side, measures: Measures) -> Iterator[Range]:
    """Yields the ranges round a quarter's court. Those that lie across the house's axis hold the corners."""
    for side, depth in quarter.depths().items():
        if depth:
            across = side in (street, street.opposite)
            rect = quarter.rect.strip(side, depth) if across else quarter.court.beyond(side, depth)
            yield Range(rect, side, quarter.court, quarter, measures)


def shared(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
