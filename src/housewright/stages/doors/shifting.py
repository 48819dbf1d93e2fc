"""Moves inner doors along their walls, where the plan has settled which rooms they join.

Doors that mirror each other move together, and so do those that face each other across a room. So a symmetric
house stays symmetric, and an enfilade keeps its view.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.headroom import Headroom
from housewright.model.mirrors import Mirror
from housewright.model.storey import Opening, Room, Storey

MOST_SHIFT_M = 6.0

LinkedDoors = dict[
    Span, int
]  # doors that move together, each with the way that it goes: 1, -1, or 0 if it can't


def shift_doors(building: Building, mirrors: Sequence[Mirror], rng: Random) -> Building:
    """Every door but a secret or a pinned one is left to be hung again, whether it has moved or not."""
    return building.with_openings({s.level: _shifted(building, s, mirrors, rng) for s in building.storeys})


def _shifted(building: Building, storey: Storey, mirrors: Sequence[Mirror], rng: Random) -> list[Opening]:
    flight, kept = building.flight_cells(storey.level), _filled(building, storey)
    now = {opening.span: opening.span for opening in storey.openings}
    doors = [
        opening.span
        for opening in storey.openings
        if opening.has_leaf
        and not (opening.secret or opening.pinned)
        and all(_between(storey, opening.span)[0])
        if flight.isdisjoint(opening.span.beside())
    ]
    reach = round(MOST_SHIFT_M / building.cell)
    for linked in _linked_doors(storey, doors, mirrors):
        taken = kept.union(*(span.beside() for was, span in now.items() if was not in linked))
        shifts = [
            moved
            for by in range(-reach, reach + 1)
            if by and all(linked.values())
            if (moved := {door: door.part(by * way, door.length) for door, way in linked.items()})
            if all(_can_move(storey, door, span, taken) for door, span in moved.items())
            if len(edges := [edge for span in moved.values() for edge in span.edges()]) == len(set(edges))
        ]
        if shifts:
            now |= rng.choice(shifts)
    return [
        o if o.secret or o.pinned else replace(o, span=now[o.span], hinge=None, swing=None)
        for o in storey.openings
    ]


class DoorMoves:
    """Where else the inner doors of a storey could stand, each between the same two rooms."""

    def __init__(self, building: Building, storey: Storey, mirrors: Sequence[Mirror]) -> None:
        self._storey, self._mirrors, self._filled = storey, mirrors, _filled(building, storey)
        self._pierced = {edge for way in storey.openings for edge in way.span.edges()}
        self._walls: dict[frozenset[str | None], list[Span]] = {}
        for wall, before, after in storey.borders:
            if before and after:
                self._walls.setdefault(frozenset((before.id, after.id)), []).append(wall)

    def of(self, doors: Sequence[Span]) -> Iterator[dict[Span, Span]]:
        """Each way to move a door and its mirror images, as the new span of each, nearest first."""
        first, mirrors = doors[0], self._mirrors
        if not self._filled.isdisjoint(first.beside()):
            return
        rooms = frozenset(room.id if room else None for room in _between(self._storey, first)[0])
        edges = (edge for wall in self._walls.get(rooms, ()) for edge in wall.edges())
        for edge in sorted(edges, key=lambda edge: math.dist(edge, first)):
            to = edge.part(0, first.length)
            places = {mirror.span(first): mirror.span(to) for mirror in mirrors} | {first: to}
            places = {door: places[door] for door in doors}
            taken = [edge for span in places.values() for edge in span.edges()]
            if (
                len(set(taken) - self._pierced) == len(taken)
                and all(mirror.span(to) == to for mirror in mirrors if mirror.span(first) == first)
                and all(_can_move(self._storey, door, span, self._filled) for door, span in places.items())
            ):
                yield places

    def take(self, spans: Iterable[Span]) -> None:
        """Notes that doors have moved to some spans."""
        self._pierced.update(edge for span in spans for edge in span.edges())


def _filled(building: Building, storey: Storey) -> set[Cell]:
    """The cells of a storey's flights and furniture, and those where a roof would cut a door."""
    furniture = {cell for piece in storey.furniture for cell in piece.rect.cells()}
    return building.flight_cells(storey.level) | furniture | Headroom(building, storey).too_low_for_doors()


def _linked_doors(storey: Storey, doors: list[Span], mirrors: Sequence[Mirror]) -> Iterator[LinkedDoors]:
    in_line: dict[tuple[str, bool, int], list[Span]] = {}
    lines = {
        door: [(room.id, door.horizontal, door.start) for room in _between(storey, door)[0] if room]
        for door in doors
    }
    for door in doors:
        for line in lines[door]:
            in_line.setdefault(line, []).append(door)
    seen: set[Span] = set()
    for first in doors:
        if first in seen:
            continue
        linked, waiting = {first: 1}, [first]
        for door in waiting:
            way, end = linked[door], door.ends[0]
            fellows = [(other, way) for line in lines[door] for other in in_line[line]]
            fellows += [(m.span(door), way if m.side(end) is end else -way) for m in mirrors]
            for other, its_way in fellows:
                if other in lines and other not in linked:
                    linked[other] = its_way
                    waiting.append(other)
                elif linked.get(other, its_way) != its_way:  # it stands on an axis
                    linked[other] = 0
        seen.update(linked)
        yield linked


def _can_move(storey: Storey, door: Span, to: Span, taken: set[Cell]) -> bool:
    same_rooms = all(set(pair) == set(_between(storey, door)[0]) for pair in _between(storey, to))
    return same_rooms and taken.isdisjoint(to.beside()) and not storey.columns_on(to)


def _between(storey: Storey, span: Span) -> list[tuple[Room | None, Room | None]]:
    return [(storey.room_at.get(before), storey.room_at.get(after)) for before, after in span.flanks()]
