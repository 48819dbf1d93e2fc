"""Draws a garden's hedged beds, and pools, on a plan."""

import math

import shapely

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point, rings_of
from housewright.model.building import Building, Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box
from housewright.solids.ground.gardens import SHRUB_M, basin, beds, is_garden, lawns, shrubs_on

LOBES = 9
RIPPLE_M = 0.12  # from the kerb


def draw_gardens(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's beds and shrubs, and returns the floor that the beds take."""
    taken: list[Box] = []
    shrubs: list[Point] = []
    for room in filter(is_garden, storey.rooms):
        hedged = beds(building, storey, room)
        lawn = lawns(hedged)
        canvas.fill(rings_of(hedged), inks.HEDGE, inks.LEAF)
        canvas.fill(rings_of(lawn), inks.LAWN, inks.LEAF)
        taken += (Box(*bed.bounds) for bed in shapely.get_parts(hedged) if not bed.is_empty)
        shrubs += shrubs_on(lawn)
    canvas.fill(map(_shrub, shrubs), inks.HEDGE, inks.LEAF)
    return taken


def draw_pools(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's pools, and returns the floor that they take."""
    basins = [basin(building, piece) for piece in storey.furniture if piece.is_pool]
    canvas.fill((kerb.corners() for kerb, _ in basins), inks.WHITE, inks.OUTLINE)
    canvas.fill((water.corners() for _, water in basins), inks.WATER, inks.FINE)
    ripple = RIPPLE_M * slimness(building)
    canvas.fill((water.widened(-ripple).corners() for _, water in basins), "none", inks.RIPPLE)
    return [kerb for kerb, _ in basins]


def _shrub(centre: Point) -> list[Point]:
    """The outline of a shrub, which is a ring of lobes."""
    turns = [math.tau * index / (4 * LOBES) for index in range(4 * LOBES)]
    radii = [SHRUB_M * (0.8 + 0.2 * abs(math.sin(LOBES * turn / 2))) for turn in turns]
    x, y = centre
    return [(x + r * math.sin(turn), y + r * math.cos(turn)) for turn, r in zip(turns, radii, strict=True)]
