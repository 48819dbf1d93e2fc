"""The walls that face the open air, where outside doors and windows can go."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, Span, cells_of, stretches
from housewright.model.mirrors import Mirror
from housewright.model.polylines import HAIR
from housewright.model.storey import Room, Storey
from housewright.shell import shell_of
from housewright.shell.panels import Panel
from housewright.shell.runs import Face

WINDOW_M = 0.9
PIER_M = 0.5  # an opening in a true wall is cramped if it is nearer than this to its end, or to another
LANDING_REACH_M = 0.3  # the farthest that a true wall may lie from its edge, for steps to meet a door in it
STEP_M = 0.2  # a floor that is no higher than this above level ground needs no flight


class Frontage(NamedTuple):
    """A stretch of a room's wall that faces the outside or a yard."""

    room: Room
    span: Span
    facing: Side
    yard: Room | None
    panel: Panel | None = None  # the true wall that is built in its place, if there is one

    @property
    def line(self) -> int:
        """The grid line that it shares with the rest of its facade. A true wall has that through its middle."""
        return round(self.panel.face[self.span.horizontal]) if self.panel else self.span.line

    def bays(self) -> list[int]:
        """Where each edge of its facade starts, as far as it knows of them."""
        edges = (
            [edge for edge in self.panel.places if edge.sides == self.span.sides]
            if self.panel
            else self.span.edges()
        )
        return [edge.start for edge in edges]

    def ends_at(self, span: Span) -> float:
        """How much a window in a part of it is cramped by its end: 1 if it is against that, and might not have been."""
        if self.panel:
            first, last = span.part(0), span.part(span.length - 1)
            spare = self.panel.elbow_room(first)[0], self.panel.elbow_room(last)[1]
            return (min(spare) < PIER_M) * min(1.0, sum(spare) / (4 * PIER_M))
        is_at_end = span[:2] == self.span[:2] or span[2:] == self.span[2:]
        return is_at_end * min(1.0, (self.span.length - span.length) / 2)

    def edges_beside(self, span: Span) -> list[Span]:
        """The edges in which an opening would be next to one in a part of it."""
        if not self.panel:
            return [edge for edge in (span.part(-1), span.part(span.length)) if self.span.holds(edge)]
        seats = self.panel.offered
        own = [seats[edge] for edge in span.edges()]
        start, end = min(own).start - 2 * PIER_M, max(own).end + 2 * PIER_M
        return [
            edge
            for edge, seat in seats.items()
            if start < seat.end and seat.start < end and not span.holds(edge)
        ]

    def takes_door(self, span: Span, building: Building) -> bool:
        """Whether a true wall leaves a door room to open, and is near enough to its edge for any steps to meet it."""
        if not (panel := self.panel):
            return True
        needs_steps = building.ground is not None or building.ground_storey.elevation > STEP_M
        for edge in span.edges():
            (start, end), (x, y) = panel.offered[edge], panel.places[edge].step.middle
            for spare, angle in zip(panel.elbow_room(edge), panel.turns, strict=True):
                if angle > math.pi / 2 and spare < (end - start) * math.tan(angle - math.pi / 2) - HAIR:
                    return False
            off = math.dist((x * building.cell, y * building.cell), panel.line.at((start + end) / 2))
            if needs_steps and off > LANDING_REACH_M:
                return False
        return True

    def inside(self, span: Span) -> list[Cell]:
        """The room's cells along a part of it."""
        return span.cells_on(self.facing.opposite)

    def outside(self, span: Span) -> list[Cell]:
        return span.cells_on(self.facing)

    def cornered(self, span: Span, storey: Storey) -> bool:
        """Whether a part of it ends in an inside corner, where the thickness of the next wall would mask it."""
        if self.panel:  # which offers no such place
            return False
        before = self.outside(span)
        first, last = span.ends
        return storey.is_indoors(first.of(before[0])) or storey.is_indoors(last.of(before[-1]))


def window_cells(building: Building) -> int:
    """The width of a window."""
    return max(1, round(WINDOW_M / building.cell))


def frontages(building: Building, storey: Storey) -> Iterator[Frontage]:
    """Yields the walls between the rooms indoors and the open air."""
    return _facing_the_air(building, storey, lambda inner, outer: inner.exposure == "room")


def yard_walls(building: Building, storey: Storey) -> Iterator[Frontage]:
    """Yields the walls between a yard and the open air outside."""
    return _facing_the_air(building, storey, lambda inner, outer: inner.exposure == "air" and not outer.room)


def _facing_the_air(
    building: Building, storey: Storey, is_wanted: Callable[[Face, Face], bool]
) -> Iterator[Frontage]:
    shell = shell_of(building, storey)
    for _, _, left, right, spans, _ in shell.square:
        for inner, outer in ((left, right), (right, left)):
            if outer.exposure == "air" and inner.room and is_wanted(inner, outer):
                for span in spans:
                    is_after = storey.room_at.get((span.x0, span.y0)) is inner.room
                    yield Frontage(inner.room, span, span.sides[not is_after], outer.room)
    for panel in shell.panels:
        if panel.left.exposure == "air" and panel.right.room and is_wanted(panel.right, panel.left):
            for span, facing in _offered(panel):
                yield Frontage(panel.right.room, span, facing, panel.left.room, panel)


def _offered(panel: Panel) -> Iterator[tuple[Span, Side]]:
    """The straight stretches of the edges in which a true wall has room for openings, with the way each faces."""
    starts = defaultdict(list)
    for edge in sorted(panel.offered):
        starts[Side.between((0, 0), panel.places[edge].step.outward), edge.line].append(edge.start)
    for (facing, line), own in starts.items():
        for start, stop in stretches(own):
            yield Span(start, line, stop, line) if facing.step[1] else Span(line, start, line, stop), facing


def window_edges(building: Building, storey: Storey, walls: Iterable[Frontage]) -> dict[Span, Room]:
    """The edges of some walls that no doorway or stair has taken, each with the room that it would light."""
    flight = building.flight_cells(storey.level)
    taken = {edge for opening in storey.openings if opening.passable for edge in opening.span.edges()}
    return {
        edge: wall.room
        for wall in walls
        for edge, cell in zip(wall.span.edges(), wall.inside(wall.span), strict=True)
        if cell not in flight and edge not in taken
    }


class Daylight:
    """Keeps doors from taking the last place for a window in a room that needs one."""

    def __init__(self, building: Building, storey: Storey) -> None:
        self._kind_of = building.brief.kind
        rooms = window_edges(building, storey, frontages(building, storey)).values()
        self._edges = Counter(room.id for room in rooms)

    def can_spare(self, room: Room, edges: int) -> bool:
        return self._edges[room.id] > edges or self._kind_of(room.kind).window != "needed"

    def take(self, room: Room, edges: int) -> None:
        self._edges[room.id] -= edges


def doorless_cells(building: Building, storey: Storey, mirrors: Sequence[Mirror]) -> set[Cell]:
    """The cells whose furniture a door would displace, and their mirror images. Only a rug may lie in a doorway."""
    pieces = (piece for piece in storey.furniture if piece.blocks or building.is_tall(piece))
    cells = cells_of(piece.rect for piece in pieces)
    return set(cells).union(*(map(mirror.cell, cells) for mirror in mirrors))
