"""Walls with their thickness, and the apertures in them, in metres with y running south.

An inner wall straddles its grid line. An outer wall takes no more from the room, and thickens outward.
"""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building, Opening, Room, Storey
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.limits import HOME_CELL_M

INNER_WALL_M = 0.14  # leaves a 0.9 m cell 0.76 m clear
OUTER_WALL_M = 0.4  # where the building names no construction
MAX_LEAF_M = 1.0
DOOR_HEAD_M = 2.1
ARCH_HEAD_M = 2.3
WINDOW_SILL_M = 0.9
RAIL_M = 0.95
SLAB_M = 0.14  # leaves over 2 m above the first tread of a stair, in a storey of 2.4 m


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def of(rect: Rect, cell: float) -> "Box":
        return Box(rect.x * cell, rect.y * cell, rect.east * cell, rect.south * cell)

    def grown(self, side: Side, by: float) -> "Box":
        """With one side moved outward, or inward by a negative length."""
        dx, dy = side.step
        x0, y0, x1, y1 = self
        return Box(x0 + min(dx, 0) * by, y0 + min(dy, 0) * by, x1 + max(dx, 0) * by, y1 + max(dy, 0) * by)

    def length(self, toward: Side) -> float:
        return self.x1 - self.x0 if toward in (Side.EAST, Side.WEST) else self.y1 - self.y0

    def strip(self, side: Side, start: float, end: float) -> "Box":
        """What lies between two distances in from one side. A negative distance is outside it."""
        return self.grown(side, -start).grown(side.opposite, end - self.length(side))

    @property
    def middle(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2


def slimness(building: Building) -> float:
    """Walls and rails get thinner with cells too small for a person, so that one cell is still a room."""
    return min(1.0, building.cell / HOME_CELL_M[0])


class Thickness(NamedTuple):
    """How far a wall reaches from its grid line, into a roofed room and into the open air."""

    inward: float
    outward: float

    @staticmethod
    def of(building: Building) -> "Thickness":
        scale = slimness(building)
        outer = max((kind.thickness for kind in building.constructions.values()), default=OUTER_WALL_M)
        return Thickness(scale * INNER_WALL_M / 2, scale * max(outer - INNER_WALL_M / 2, INNER_WALL_M / 2))


class Aperture(NamedTuple):
    """The hole that an opening makes: from face to face of the wall, and sill to head above the floor."""

    opening: Opening
    box: Box
    sill: float
    head: float


def room_shape(room: Room, cell: float) -> BaseGeometry:
    """A room out to its grid lines."""
    return shapely.union_all([shapely.box(*Box.of(rect, cell)) for rect in room.rects])


def roofed_mass(building: Building, storey: Storey) -> BaseGeometry:
    """A storey's roofed rooms and all its walls. A yard's wall to the outside is as thin as an inner one."""
    inward, outward = Thickness.of(building)
    rooms, yards = (_shapes(storey, building.cell, roofed) for roofed in (True, False))
    shell = shapely.buffer(shapely.union_all(rooms), outward, join_style="mitre")
    yard_walls = shapely.buffer(shapely.boundary(yards), inward, join_style="mitre", cap_style="square")
    return shapely.union_all([shell, *yard_walls])


def wall_mass(building: Building, storey: Storey) -> BaseGeometry:
    """All the walls of a storey as one shape, before any aperture is cut."""
    rooms = _shapes(storey, building.cell, roofed=True)
    clear = shapely.buffer(rooms, -Thickness.of(building).inward, join_style="mitre")
    return roofed_mass(building, storey).difference(shapely.union_all(clear))


def _shapes(storey: Storey, cell: float, roofed: bool) -> list[BaseGeometry]:
    return [room_shape(room, cell) for room in storey.rooms if room.roofed is roofed]


def apertures(building: Building, storey: Storey) -> list[Aperture]:
    thickness = Thickness.of(building)
    return [_aperture(opening, storey, building.cell, thickness) for opening in storey.openings]


def _aperture(opening: Opening, storey: Storey, cell: float, thickness: Thickness) -> Aperture:
    def reach(beside: Cell) -> float:
        room = storey.room_at.get(beside)
        return thickness.inward if room and room.roofed else thickness.outward

    span = opening.span
    before, after = span.flanks()[0]
    length = span.length * cell
    clear = length - 2 * thickness.inward
    if opening.kind in ("door", "window"):
        clear = min(clear, MAX_LEAF_M * max(span.length, cell / 1.6))
    along, across = (after[0] * cell, after[1] * cell)[:: 1 if span.horizontal else -1]
    start, end = along + (length - clear) / 2, along + (length + clear) / 2
    near, far = across - reach(before), across + reach(after)
    box = Box(start, near, end, far) if span.horizontal else Box(near, start, far, end)

    ceiling = storey.height - SLAB_M
    sill, head = {
        "door": (0.0, DOOR_HEAD_M),
        "arch": (0.0, ARCH_HEAD_M),
        "open": (0.0, ceiling),
        "window": (WINDOW_SILL_M, DOOR_HEAD_M),
        "rail": (RAIL_M, ceiling),
    }[opening.kind]
    return Aperture(
        opening, box, sill if opening.sill is None else opening.sill, min(opening.head or head, ceiling)
    )
