"""Which rooms of a storey have a door between them. Doors spread breadth-first, and each has its images."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import CIRCULATION, Envelope, Floor, Role
from housewright.layouts.villa.shapes import Shapes
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.mirrors import Mirror
from housewright.solids.stairs.stairwells import Stairwell

# What it costs to pass through a room. Halls and galleries are crossed first, and closets only at need.
TOLL = {Role.GREAT: 2, Role.ROOM: 4, Role.COURT: 9, Role.APARTMENT: 30, Role.CLOSET: 30, Role.PORCH: 99}
HALL_TOLL = 0.1
ONWARD_BONUS = 0.2  # off a room's toll, for each of up to four others that it leads to

# The costs of a door.
PINCHED_COST = 6  # between rooms that meet only at a corner
BORROWED_COST = 2  # into a closet, from a room that does not lie along the whole of one of its sides
DOUBLED_COST = 1  # into a room on the axis, which its mirror image enters too
NOISE = 0.125


class Ways:
    """The doors of one storey, as a graph."""

    def __init__(
        self, floor: Floor, mirrors: Sequence[Mirror], barred: Set[Cell], shapes: Shapes | None
    ) -> None:
        """No door is to stand beside a `barred` cell. Without `shapes`, each room is just its rectangle."""
        self.floor, self.mirrors, self.barred, self.shapes = floor, mirrors, barred, shapes
        self.walls: dict[Rect, dict[Rect, Span]] = {room: {} for room in floor}  # that could take a door
        self.doors: dict[Rect, list[Rect]] = {room: [] for room in floor}
        self.depth: dict[Rect, int] = {}  # the doors to pass, in the order that the rooms were reached
        self.source: dict[Rect, Rect] = {}  # the room that each was reached from
        self.shared: Counter[tuple[Rect, Rect]] = Counter()  # the length of all the wall between two rooms
        between = shapes.walls if shapes else ((a.wall_with(b), a, b) for a, b in combinations(floor, 2))
        for wall, one, other in between:
            if wall and one and other:
                length = self.shared.get((one, other), 0) + wall.length
                self.shared[one, other] = self.shared[other, one] = length
                for span in wall.clear_of(barred) if Role.STAIR in (floor[one], floor[other]) else [wall]:
                    if other not in self.walls[one] or span.length > self.walls[one][other].length:
                        self.walls[one][other] = self.walls[other][one] = span

    def rects(self, room: Rect) -> tuple[Rect, ...]:
        """A room's true shape, the largest rectangle first."""
        return self.shapes.rects[room] if self.shapes else (room,)

    def outer_walls(self, room: Rect, side: Side) -> list[Span]:
        """A room's walls that may face the open air on one side: any on an axis first, and then the longest."""
        walls = self.shapes.outer_walls(room, side) if self.shapes else [room.side(side)]
        return sorted(walls, key=lambda wall: (all(m.span(wall) != wall for m in self.mirrors), -wall.length))

    def pairs(self, one: Rect, other: Rect) -> list[tuple[Rect, Rect]]:
        """Two rooms, and then their images."""
        return [(one, other), *((mirror.rect(one), mirror.rect(other)) for mirror in self.mirrors)]

    def join(self, one: Rect, other: Rect) -> None:
        for here, there in self.pairs(one, other):
            if there not in self.doors[here]:
                self.doors[here].append(there)
                self.doors[there].append(here)

    def inner_doors(self) -> list[tuple[Rect, Rect]]:
        """Returns each pair of rooms that has a door, but for a porch, whose door is the front door."""
        pairs = [(one, other) for one in self.depth for other in self.doors[one] if one < other]
        return [pair for pair in pairs if Role.PORCH not in map(self.floor.get, pair)]

    def spread(self, starts: Iterable[Rect], rng: Random) -> None:
        """Joins every room to those that one arrives in."""
        turn = count()
        queue: list[tuple[float, int, Rect, Rect | None]] = [(0.0, next(turn), room, None) for room in starts]
        while queue:
            toll, _, room, source = heapq.heappop(queue)
            if room in self.depth:
                continue
            if source:
                self.join(source, room)
            for before, reached in self.pairs(source or room, room):
                if reached not in self.depth:
                    self.depth[reached] = self.depth[before] + 1 if source else 0
                    if source:
                        self.source[reached] = before
            # Of rooms equally deep, the one that leads to most others goes first, so that more are dead ends.
            onward = [other for other in self.walls[room] if other not in self.depth]
            role = self.floor[room]
            toll += TOLL[role] - ONWARD_BONUS * min(4, len(onward)) if role in TOLL else HALL_TOLL
            for other in onward:
                cost = toll + self._door_cost(room, other) + NOISE * rng.random()
                heapq.heappush(queue, (cost, next(turn), other, room))
        if len(self.depth) < len(self.floor):
            raise DoesNotFit("A stair of the villa shuts off a room. Try another seed, or a larger size.")
        for room in (room for room, role in self.floor.items() if role in CIRCULATION):
            for other in self.walls[room]:
                if self.floor[other] in CIRCULATION and not self._pinched(room, other):
                    self.join(room, other)

    def _pinched(self, room: Rect, other: Rect) -> bool:
        """Whether two rooms meet only at a corner, by the overlap that their offsets gave."""
        return self.shared[room, other] == 1 and min(*room[2:], *other[2:]) > 2

    def _door_cost(self, room: Rect, other: Rect) -> float:
        borrowed = self.floor[other] is Role.CLOSET and self.shared[room, other] not in other[2:]
        doubled = any(m.rect(other) == other and m.rect(room) != room for m in self.mirrors)
        return PINCHED_COST * self._pinched(room, other) + BORROWED_COST * borrowed + DOUBLED_COST * doubled


class VillaDraft(NamedTuple):
    """A house whose rooms are joined, but have no purposes yet."""

    storeys: list[Ways]
    wells: list[Stairwell]
    envelope: Envelope
