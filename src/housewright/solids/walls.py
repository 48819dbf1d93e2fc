"""Walls with their thickness, and the apertures in them, in metres with y running south.

An inner wall straddles its grid line. An outer wall takes no more from the room, and thickens outward.
"""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building, Opening, Room, Storey
from housewright.model.geometry import Cell, Rect

INNER_WALL_M = 0.14  # leaves a 0.9 m cell 0.76 m clear
OUTER_WALL_M = 0.4  # where the building names no construction
MAX_LEAF_M = 1.0
DOOR_HEAD_M = 2.1
ARCH_HEAD_M = 2.3
WINDOW_SILL_M = 0.9
RAIL_M = 0.95
SLAB_M = 0.2


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def of(rect: Rect, cell: float) -> "Box":
        return Box(rect.x * cell, rect.y * cell, rect.east * cell, rect.south * cell)


class Thickness(NamedTuple):
    """How far a wall reaches from its grid line, into a roofed room and into the open air."""

    inward: float
    outward: float

    @staticmethod
    def of(building: Building) -> "Thickness":
        """Walls get thinner with cells too small for a person, so that rooms of one cell are still rooms."""
        scale = min(1.0, building.cell / 0.9)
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


def wall_mass(building: Building, storey: Storey) -> BaseGeometry:
    """All the walls of a storey as one shape, before any aperture is cut."""
    inward, outward = Thickness.of(building)
    rooms = [room_shape(room, building.cell) for room in storey.rooms if room.roofed]
    shell = shapely.buffer(shapely.union_all(rooms), outward, join_style="mitre")
    return shell.difference(shapely.union_all(shapely.buffer(rooms, -inward, join_style="mitre")))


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
