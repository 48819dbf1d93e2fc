"""Gardens and pools."""

import numpy as np
import shapely

from housewright.draw.battlemap import plants
from housewright.draw.battlemap.easel import Easel, blobs, scattered, slivers
from housewright.draw.battlemap.floors import speckle
from housewright.draw.battlemap.palette import MARBLE, palette
from housewright.draw.canvas import corners
from housewright.draw.colours import SHADOW, SUNLIGHT, glaze, lit, tinged
from housewright.model.building import Building, Furniture, Room, Storey
from housewright.shell import shell_of
from housewright.solids.ground.gardens import SHRUB_M, basin, beds, lawns, shrubs_on

GRAVEL = "#bfb092"
HEDGE = "#3f6a35"
SHALLOWS, DEEPS = "#6fb3b2", "#2a6f8c"


def paint_garden(easel: Easel, building: Building, storey: Storey, garden: Room) -> None:
    """It is watered, and so is green on any terrain."""
    rng, metre = easel.stream(f"{storey.level} {garden.rects}"), easel.metre
    land, shape = palette().terrains["arable"], shell_of(building, storey).shapes.room(garden)
    easel.area(shape, garden.paint or GRAVEL)
    speckle(easel, rng, shape, 60, 0.025)
    hedged = beds(building, storey, garden)
    lawn = lawns(hedged)
    easel.area(hedged, land.turf)
    hedge = hedged.difference(lawn)
    if easel.detailed:
        plants.paint_tufts(easel, rng, scattered(rng, lawn, 5 / metre**2), land.turf)
        drifts = scattered(rng, lawn.buffer(-0.3 * metre), 1.2 / metre**2)
        plants.paint_flowers(easel, rng, drifts, land.flowers)
    easel.shadow(hedge, 0.12 * metre, 0.35)
    easel.area(hedge, HEDGE, easel.line(lit(HEDGE, -0.6)))
    for growth in (0.12, 0.3) if easel.detailed else ():
        leaves = blobs(rng, scattered(rng, hedge, 55 / metre**2), 0.04 * metre, 5, 0.3)
        easel.shapes(leaves, tinged(HEDGE, plants.NEW_GROWTH, growth))
    spots = [complex(*spot) for spot in shrubs_on(lawn)]
    radii = np.full(len(spots), 1.15 * SHRUB_M)
    plants.paint_broadleaves(easel, rng, np.array(spots, complex), radii, land.leaves[0])


def paint_pool(easel: Easel, building: Building, pool: Furniture) -> None:
    rng, metre = easel.stream(f"pool {pool.rect}"), easel.metre
    kerb, box = basin(building, pool)
    water = shapely.box(*box)
    easel.shadow(shapely.box(*kerb), 0.08 * metre, 0.3)
    easel.fill([corners(kerb)], MARBLE, easel.line())
    for depth in np.linspace(0, 1, 6):
        deeper = water.buffer(-0.3 * depth * min(*box.size, 3 * metre)).buffer(0.08 * depth * metre)
        easel.area(deeper, tinged(SHALLOWS, DEEPS, 0.7 * depth))
    sunlit = shapely.box(box.x0 + 0.1 * metre, box.y0 + 0.13 * metre, box.x1, box.y1)
    easel.area(water.difference(sunlit), glaze(SHADOW, 0.25))
    spots = scattered(rng, water, 7 / metre**2)
    ripples = slivers(spots, metre * rng.uniform(0.15, 0.45, len(spots)) * (1 - 0.15j), 0.025 * metre)
    easel.shapes_within(ripples, water, glaze(SUNLIGHT, 0.4))
    easel.area(water, "none", easel.line())
