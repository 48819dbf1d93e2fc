"""Walls with their thickness, and the apertures in them, in metres with y running south.

An inner wall straddles its grid line. An outer wall takes no more from the room, and thickens outward.
"""

from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model import heights
from housewright.model.building import Building, Opening, Room, Storey
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.thickness import Thickness, door_width, slimness
from housewright.solids.boxes import Box, united

APPROACH_M = 0.75  # kept clear outside a door


class Aperture(NamedTuple):
    """The hole that an opening makes: from face to face of the wall, and sill to head above the floor."""

    opening: Opening
    box: Box
    sill: float
    head: float


def rects_shape(rects: Iterable[Rect], cell: float) -> BaseGeometry:
    return united(Box.of(rect, cell) for rect in rects)


def room_shape(room: Room, cell: float) -> BaseGeometry:
    """A room out to its grid lines."""
    return rects_shape(room.rects, cell)


def roofed_mass(building: Building, storey: Storey) -> BaseGeometry:
    """A storey's roofed rooms and all its walls. A yard's wall to the outside is as thin as an inner one."""
    inward, outward = Thickness.of(building)
    rooms, yards = (_shapes(storey, building.cell, roofed) for roofed in (True, False))
    shell = shapely.buffer(shapely.union_all(rooms), outward, join_style="mitre")
    yard_walls = shapely.buffer(shapely.boundary(yards), inward, join_style="mitre", cap_style="square")
    return shapely.union_all([shell, *yard_walls])


def wall_mass(building: Building, storey: Storey) -> BaseGeometry:
    """All the walls of a storey as one shape, before any aperture is cut."""
    inward, outward = Thickness.of(building)
    clear = shapely.buffer(_shapes(storey, building.cell, roofed=True), -inward, join_style="mitre")
    walls = roofed_mass(building, storey).difference(shapely.union_all(clear))
    if not (porticoes := _porticoes(storey)):
        return walls
    inside, outside = (
        rects_shape(
            [
                rect
                for room in storey.rooms
                if room.roofed and (room.id in porticoes) is porch
                for rect in room.rects
            ],
            building.cell,
        )
        for porch in (False, True)
    )
    return walls.union(shapely.buffer(inside, outward, join_style="mitre").intersection(outside))


def _porticoes(storey: Storey) -> set[str]:
    """The ids of the open rooms that stand against the building, or go round it. Its wall stays an outer one."""
    backs: dict[str, set[Side]] = {}
    for way in filter(storey.is_colonnade, storey.openings):
        rooms = [room for room in map(storey.room_at.get, way.span.flanks()[0]) if room]
        if len(rooms) == 1 and rooms[0].roofed:
            backs[rooms[0].id] = set()
    for span, before, after in storey.walls if backs else ():
        for room, other, side in ((before, after, span.sides[0]), (after, before, span.sides[1])):
            if room and room.id in backs and other and other.roofed:
                backs[room.id].add(side)
    # A loggia, which has rooms on several sides, keeps thin walls so that a door in its corner is not masked.
    walks = {room.id for room in storey.rooms if room.kind == "portico" and len(room.rects) > 1}
    return {name for name, sides in backs.items() if len(sides) == 1 or name in walks}


def _shapes(storey: Storey, cell: float, roofed: bool) -> list[BaseGeometry]:
    return [room_shape(room, cell) for room in storey.rooms if room.roofed is roofed]


def apertures(building: Building, storey: Storey) -> list[Aperture]:
    jambs = _Jambs(storey, building.cell, Thickness.of(building))
    return [
        Aperture(opening, jambs.box(opening), *heights.sill_and_head(opening, storey, building.cell))
        for opening in storey.openings
    ]


def real_apertures(building: Building, storey: Storey) -> list[Aperture]:
    """Less any whose sill a hand has put over its head."""
    return [aperture for aperture in apertures(building, storey) if aperture.sill < aperture.head]


def with_approach(building: Building, storey: Storey, hole: Aperture) -> Box:
    """Outside a door in a nook, the next wall's thickness is in the way. The cut runs on through it."""
    opening, box = hole.opening, hole.box
    if opening.passable and not storey.is_colonnade(opening):
        for way, side in enumerate(opening.span.sides):
            before = [pair[way] for pair in opening.span.flanks()]
            rooms = map(storey.room_at.get, [*before, *map(side.of, before)])
            if not any(room and room.roofed for room in rooms):
                box = box.grown(side, APPROACH_M * slimness(building))
    return box


class _Jambs:
    """Finds where the openings of a storey begin and end, both along their walls and through them."""

    def __init__(self, storey: Storey, cell: float, thickness: Thickness) -> None:
        self._storey, self._cell, self._thickness = storey, cell, thickness
        self._wall_less = {way for way in storey.openings if way.kind == "open" or storey.is_colonnade(way)}
        self._porticoes = _porticoes(storey)
        self._bare = {edge for way in self._wall_less for edge in way.span.edges()}
        arches = (way for way in storey.openings if way.kind == "arch")
        self._arched = {edge for way in arches for edge in way.span.edges()}

    def box(self, opening: Opening) -> Box:
        span, cell = opening.span, self._cell
        flanks = span.flanks()
        box = Box.along(span, cell)
        for end, pair in zip(span.ends, (flanks[0], flanks[-1]), strict=True):
            box = box.grown(end, -self._setback(opening, pair, end))
        before, after = flanks[0]
        return box.grown(span.sides[0], self._reach(before, after)).grown(
            span.sides[1], self._reach(after, before)
        )

    def _setback(self, opening: Opening, pair: tuple[Cell, Cell], end: Side) -> float:
        """From an end of its span to its jamb. Where no wall is left to meet, it takes the corner away too."""
        inward, length = self._thickness.inward, opening.span.length * self._cell
        if opening.kind in ("door", "window"):
            return (length - door_width(opening.span.length, self._cell, self._thickness)) / 2
        crossing = [(cell, end.of(cell)) for cell in pair]
        room_at = self._storey.room_at.get
        met = {
            Span.between(one, other)
            for one, other in (*crossing, (crossing[0][1], crossing[1][1]))
            if room_at(one) is not room_at(other)
        }
        walls, wall_less = met - self._bare, opening in self._wall_less
        # Arches keep a pier between them, unless it is only the stump of a wall that is not there.
        stump = opening.kind == "arch" and walls != met and walls <= self._arched
        if (not walls) if wall_less else stump:
            return -max(self._reach(beyond, cell) for cell, beyond in crossing)
        if opening.kind == "open" or not wall_less:
            return inward
        return min(max(self._reach(cell, beyond) for cell, beyond in crossing), length / 4)

    def _reach(self, into: Cell, other: Cell) -> float:
        """How far the wall between two cells reaches into the first."""
        near, far = map(self._storey.room_at.get, (into, other))
        outer = (
            far
            and far.roofed
            and not (near and near.roofed and (near is far or near.id not in self._porticoes))
        )
        return self._thickness.outward if outer else self._thickness.inward
