"""Paints the gardens and the pools of a battle map."""

import numpy as np
import shapely

from housewright.draw.battlemap import plants
from housewright.draw.battlemap.canvas import BattleCanvas, blobs, scattered, slivers
from housewright.draw.battlemap.floors import speckle
from housewright.draw.battlemap.palette import MARBLE, palette
from housewright.draw.inks import SHADOW, SUNLIGHT, blend, glaze, lit
from housewright.model.building import Building
from housewright.model.storey import Furniture, Room, Storey
from housewright.shell import shell_of
from housewright.solids.ground.gardens import SHRUB_M, basin, beds, lawns, shrubs_on

GRAVEL = "#bfb092"
HEDGE = "#3f6a35"
SHALLOWS, DEEPS = "#6fb3b2", "#2a6f8c"


def paint_garden(canvas: BattleCanvas, building: Building, storey: Storey, garden: Room) -> None:
    """Paints a garden's gravel, hedges and lawns. It is watered, and so is green on any terrain."""
    rng, metre = canvas.stream(f"{storey.level} {garden.rects}"), canvas.metre
    land, shape = palette().terrains["arable"], shell_of(building, storey).shapes.room(garden)
    canvas.area(shape, garden.paint or GRAVEL)
    speckle(canvas, rng, shape, 60, 0.025)
    hedged = beds(building, storey, garden)
    lawn = lawns(hedged)
    canvas.area(hedged, land.turf)
    hedge = hedged.difference(lawn)
    if canvas.detailed:
        plants.paint_tufts(canvas, rng, scattered(rng, lawn, 5 / metre**2), land.turf)
        drifts = scattered(rng, lawn.buffer(-0.3 * metre), 1.2 / metre**2)
        plants.paint_flowers(canvas, rng, drifts, land.flowers)
    canvas.shadow(hedge, 0.12 * metre, 0.35)
    canvas.area(hedge, HEDGE, canvas.line(lit(HEDGE, -0.6)))
    for growth in (0.12, 0.3) if canvas.detailed else ():
        leaves = blobs(rng, scattered(rng, hedge, 55 / metre**2), 0.04 * metre, 5, 0.3)
        canvas.shapes(leaves, blend(HEDGE, plants.NEW_GROWTH, growth))
    spots = [complex(*spot) for spot in shrubs_on(lawn)]
    radii = np.full(len(spots), 1.15 * SHRUB_M)
    plants.paint_broadleaves(canvas, rng, np.array(spots, complex), radii, land.leaves[0])


def paint_pool(canvas: BattleCanvas, building: Building, pool: Furniture) -> None:
    rng, metre = canvas.stream(f"pool {pool.rect}"), canvas.metre
    kerb, box = basin(building, pool)
    water = shapely.box(*box)
    canvas.shadow(shapely.box(*kerb), 0.08 * metre, 0.3)
    canvas.fill([kerb], MARBLE, canvas.line())
    for depth in np.linspace(0, 1, 6):
        deeper = water.buffer(-0.3 * depth * min(*box.size, 3 * metre)).buffer(0.08 * depth * metre)
        canvas.area(deeper, blend(SHALLOWS, DEEPS, 0.7 * depth))
    sunlit = shapely.box(box.x0 + 0.1 * metre, box.y0 + 0.13 * metre, box.x1, box.y1)
    canvas.area(water.difference(sunlit), glaze(SHADOW, 0.25))
    spots = scattered(rng, water, 7 / metre**2)
    ripples = slivers(spots, metre * rng.uniform(0.15, 0.45, len(spots)) * (1 - 0.15j), 0.025 * metre)
    canvas.shapes_within(ripples, water, glaze(SUNLIGHT, 0.4))
    canvas.area(water, "none", canvas.line())
