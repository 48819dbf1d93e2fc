"""Where a piece of furniture really stands in its cells, in metres with y running south."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.furniture import Design, parts_of
from housewright.model.geometry import Side
from housewright.model.heights import ceiling_of
from housewright.model.parts import Part
from housewright.model.polylines import Point
from housewright.model.storey import Furniture, Storey
from housewright.model.thickness import INNER_WALL_M, slimness
from housewright.solids.boxes import Box

OVER_FLAME_M = 0.06  # a light inside its flame's model would be shut in
_EDGES = (Side.WEST, Side.NORTH, Side.EAST, Side.SOUTH)  # in the order of a box's


class Lamp(NamedTuple):
    piece: Furniture
    at: tuple[float, float]
    height: float  # above the floor
    reach: float


class Stance(NamedTuple):
    """A design, turned to its facing and stretched over a box."""

    design: Design
    box: Box
    facing: Side = Side.SOUTH

    @staticmethod
    def of(building: Building, piece: Furniture) -> "Stance":
        return Stance(building.design(piece), footing(building, piece), piece.facing)

    @property
    def size(self) -> tuple[float, float]:
        """Its width, and its depth from back to front."""
        x0, y0, x1, y1 = self.box
        return (x1 - x0, y1 - y0) if self.facing.step[1] else (y1 - y0, x1 - x0)

    def point(self, x: float, y: float) -> Point:
        """Where a point of the design comes."""
        return self.points([(x, y)])[0]

    def points(self, points: Iterable[Point]) -> list[Point]:
        (width, depth), (x0, y0, x1, y1), (dx, dy) = self.design.size, self.box, self.facing.step
        shares = [(x / width - 0.5, y / depth - 0.5) for x, y in points]
        return [
            (x0 + (0.5 + u * dy + v * dx) * (x1 - x0), y0 + (0.5 - u * dx + v * dy) * (y1 - y0))
            for u, v in shares
        ]

    def at_origin(self) -> "Stance":
        """With the north-west corner of its box there, so that pieces which are alike are equal."""
        width, depth = self.box.size
        return Stance(self.design, Box(0, 0, round(width, 6), round(depth, 6)), self.facing)


def footing(building: Building, piece: Furniture) -> Box:
    """The floor that it covers: at the back of its cells, and no larger than they leave clear of the walls."""
    room, design = Box.of(piece.rect, building.cell), building.design(piece)
    if piece.is_pool:
        return room
    room = room.widened(-slimness(building) * INNER_WALL_M / 2)
    width, depth = design.size
    across, along = Stance(design, room, piece.facing).size
    spare = max(0, along - depth)
    behind = spare / 2 if design.centred else 0
    room = room.grown(piece.facing, behind - spare).grown(piece.facing.opposite, -behind)
    for side in piece.facing.across:
        room = room.grown(side, -max(0, across - width) / 2)
    return room


def stature(design: Design, storey: Storey) -> float:
    """Its height, or the ceiling's if any part of it reaches that."""
    ceiling = ceiling_of(storey)
    return ceiling if any(part.z[1] >= ceiling for part in parts_of(design)) else min(design.height, ceiling)


def obstacles(building: Building, storey: Storey) -> Iterator[Box]:
    """The floor that blocking pieces take from a walker.

    Each footing is drawn out to the edge of its cells on every side that does not give wholly onto free floor.
    So what is left of its cells opens onto free floor all along, and is never a crack or an island.
    """
    blocking = [piece for piece in storey.furniture if piece.blocks]
    taken = building.flight_cells(storey.level).union(*(piece.rect.cells() for piece in blocking))
    for piece in blocking:
        room = storey.room_at.get((piece.rect.x, piece.rect.y))
        beyond = (piece.rect.beyond(side).cells() for side in _EDGES)
        free = (all(c not in taken and storey.room_at.get(c) is room for c in cells) for cells in beyond)
        edges = zip(free, footing(building, piece), Box.of(piece.rect, building.cell), strict=True)
        yield Box(*(own if is_free else whole for is_free, own, whole in edges))


@lru_cache(maxsize=256)
def seen_from_above(design: Design) -> tuple[Part, ...]:
    """The parts that a plan shows, from the lowest top to the highest, less those that lie under a box."""
    parts = sorted((part for part in parts_of(design) if part.only != "model"), key=lambda part: part.z[1])
    return tuple(
        part for index, part in enumerate(parts, 1) if not any(_covers(over, part) for over in parts[index:])
    )


def placed_parts(building: Building, piece: Furniture) -> list[tuple[Part, Box]]:
    """Those that a plan shows, in the order in which to paint them."""
    stance = Stance.of(building, piece)
    return [(part, Box.around(map(stance.point, part.x, part.y))) for part in seen_from_above(stance.design)]


def lamps(building: Building, storey: Storey) -> list[Lamp]:
    """Each is just over the middle of its flames, or on top of a piece that has none."""
    found = []
    for piece in storey.furniture:
        if (design := building.design(piece)).light:
            stance = Stance.of(building, piece)
            at, height = stance.box.middle, design.height
            if flames := [part for part in parts_of(design) if part.stuff.glows]:
                at = stance.point(fmean(sum(f.x) / 2 for f in flames), fmean(sum(f.y) / 2 for f in flames))
                height = max(flame.z[1] for flame in flames) + OVER_FLAME_M
            found.append(Lamp(piece, at, min(height, ceiling_of(storey) - OVER_FLAME_M), design.light))
    return found


def _covers(over: Part, part: Part) -> bool:
    (x0, x1), (y0, y1) = over.x, over.y
    return over.is_block and x0 <= part.x[0] and part.x[1] <= x1 and y0 <= part.y[0] and part.y[1] <= y1
