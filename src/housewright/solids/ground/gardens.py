"""A garden's beds and a pool's basin, on the plan."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.polylines import Point
from housewright.model.storey import Furniture, Room, Storey
from housewright.model.thickness import slimness
from housewright.shell import shell_of
from housewright.solids.boxes import Box, outset, united

# From the grid line to a bed, and from a pool or a piece of furniture: with room to walk, and in a small garden.
MARGINS_M = ((0.95, 0.7), (0.55, 0.3))
LEAST_PLANTED = 0.25  # of a garden, for the wider margins to be kept
PATH_M = 1.0
LEAST_BED_M = 0.8
QUARTERED_M = 5.5  # a garden this long is crossed by a path
HEDGE_M = 0.2
SHRUB_M = 0.38  # its radius
SHRUB_SPACING_M = 2.4
MOST_SHRUBS = 6  # along a bed
KERB_M = 0.2  # wide, round a pool


def is_garden(room: Room) -> bool:
    return not room.indoors and "garden" in f"{room.kind} {room.name}".lower()


def beds(building: Building, storey: Storey, garden: Room) -> BaseGeometry:
    """What is left between a path round its edge, paths on its axes, and one round all that stands in it."""
    cell = building.cell
    plot = Box.of(Rect.enclosing(garden.rects), cell)
    paths = [
        plot.strip(side, (plot.length(side) - PATH_M) / 2, (plot.length(side) + PATH_M) / 2)
        for side in (Side.NORTH, Side.WEST)
        if plot.length(side) >= QUARTERED_M
    ]
    taken = [piece.rect for piece in storey.furniture]
    taken += [rect for stair in building.stairs_at(storey.level) for rect in stair.rects]
    things = united(Box.of(rect, cell) for rect in taken if any(map(rect.overlap, garden.rects)))
    shape, walks = shell_of(building, storey).shapes.room(garden), united(paths)
    for border, margin in MARGINS_M:
        soil = outset(shape, -border) - walks - outset(things, margin)
        soil = outset(outset(soil, -LEAST_BED_M / 2), LEAST_BED_M / 2)
        if soil.area >= LEAST_PLANTED * shape.area:
            break
    return soil


def lawns(beds: BaseGeometry) -> BaseGeometry:
    """The part of some beds that lies within their hedges."""
    return outset(beds, -HEDGE_M)


def shrubs_on(lawns: BaseGeometry) -> list[Point]:
    return [spot for lawn in shapely.get_parts(lawns) if not lawn.is_empty for spot in _planted(lawn)]


def basin(building: Building, pool: Furniture) -> tuple[Box, Box]:
    """The outside of a pool's kerb, and its water."""
    kerb = Box.of(pool.rect, building.cell)
    return kerb, kerb.widened(-KERB_M * slimness(building))


def _planted(bed: BaseGeometry) -> Iterator[Point]:
    """Evenly over it, and the same from either end, so that a pair of beds mirror."""
    x0, y0, x1, y1 = bed.bounds

    def spaced(start: float, end: float) -> list[float]:
        count = min(max(1, round(round(end - start, 6) / SHRUB_SPACING_M)), MOST_SHRUBS)
        return [start + (end - start) * (index + 0.5) / count for index in range(count)]

    soil = bed.buffer(-1.15 * SHRUB_M)
    return ((x, y) for x in spaced(x0, x1) for y in spaced(y0, y1) if shapely.intersects_xy(soil, x, y))
