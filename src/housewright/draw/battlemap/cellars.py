"""Paints what a battle map shows of cellars: the earth round them, their vaults, their light wells and gratings."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.canvas import BattleCanvas, blobs, scattered
from housewright.draw.battlemap.floors import speckle
from housewright.draw.battlemap.light import DAYLIGHT
from housewright.draw.battlemap.palette import EARTH, INK, IRON, STONE
from housewright.draw.battlemap.walls import paint_rubble
from housewright.draw.inks import SHADOW, blend, glaze, lit
from housewright.draw.underground import diagonals, grating_bars, undercroft_walls, vault_bays, window_pits
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.shell import shell_of
from housewright.solids.ground.light_wells import light_wells

# Of each size of patch in the earth: the radius in metres, and how many to the square metre.
PATCHES = ((1.8, 0.05), (0.6, 0.2))
STONES = ((0.34, 0.05), (0.15, 0.35), (0.06, 1.6))
SOILS = ("#1c130c", "#7a5c3a")  # the colours of the patches
BURIED_STONE = "#776d60"


def paint_earth(canvas: BattleCanvas, building: Building, storey: Storey, earth: BaseGeometry) -> None:
    """Paints the earth and stones that a cellar is dug in, and its light wells."""
    rng, metre = canvas.stream(f"earth {storey.level}"), canvas.metre
    canvas.shadow(earth, 0.5 * metre, 0.45, 4)
    canvas.area(earth, EARTH, canvas.line(INK, 0.05))
    footings = undercroft_walls(building, earth)
    earth = earth - shell_of(building, storey).shapes.mass
    with canvas.unsmoothed():
        for radius, density in PATCHES:
            for colour in SOILS:
                spots = scattered(rng, earth, density / metre**2)
                patches = blobs(rng, spots, radius * metre * rng.uniform(0.5, 1.3, len(spots)), 24, 0.22)
                canvas.shapes_within(patches, earth, blend(EARTH, colour, 0.09))
    for radius, density in STONES if canvas.detailed else ():
        spots = scattered(rng, earth.buffer(-1.5 * radius * metre), density / metre**2)
        stones = blobs(rng, spots, radius * metre * rng.uniform(0.5, 1.1, len(spots)), 8, 0.22)
        for own, share in ((stones[::2], 0.3), (stones[1::2], 0.55)):
            canvas.shapes(own, blend(EARTH, BURIED_STONE, share), canvas.line(lit(EARTH, -0.4)))
    speckle(canvas, rng, earth, 5, 0.02)
    paint_rubble(canvas, rng, footings, lit(STONE, -0.4))
    pits = window_pits(building, storey, earth)
    canvas.fill((lined for _, lined in pits), lit(STONE, -0.35), canvas.line())
    canvas.fill((pit for pit, _ in pits), blend(STONE, DAYLIGHT, 0.5), canvas.line())


def paint_vaults(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    """Paints the groins of a storey's vaults, as faint shadows on its floor."""
    groins = [line for bay in vault_bays(building, storey) for line in diagonals(bay)]
    if groins:
        for width in (0.16, 0.05):
            ribs = shapely.MultiLineString(groins).buffer(width * canvas.metre / 2, quad_segs=1)
            canvas.area(ribs, glaze(SHADOW, 0.09))


def paint_gratings(canvas: BattleCanvas, building: Building) -> None:
    for well in light_wells(building):
        canvas.fill([well.lined], STONE, canvas.line())
        canvas.fill([well.pit], INK, canvas.line(IRON, 0.04))
        canvas.stroke(grating_bars(well), canvas.line(lit(IRON, 0.25), 0.035))
