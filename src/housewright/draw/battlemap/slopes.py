"""Paints uneven ground on a battle map: darker as it falls, with a bank at each contour and hachures downhill."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.canvas import BattleCanvas, Points
from housewright.draw.canvas import lines_of
from housewright.draw.colours import SHADOW, SUNLIGHT, glaze
from housewright.draw.contours import contour_pieces, interval_for
from housewright.model.building import Building
from housewright.model.ground import Ground
from housewright.solids.boxes import Box

MOST_BANKS = 9
LEAST_BANK_M = 0.25  # high
HACHURE_M = 0.55  # its greatest length
HACHURE_GAP_M = 0.17
WANDER_M = 0.22  # how far a bank strays from its contour, so that an even slope does not look ruled
SHADE = 0.24  # of the lowest ground. The highest is lit by half as much


def paint_slopes(canvas: BattleCanvas, building: Building, box: Box, turf: BaseGeometry) -> None:
    ground, cell, metre = building.ground, building.cell, canvas.metre
    if ground is None:
        return
    box = box.widened(2 * WANDER_M * metre)
    heights = ground.within(*(edge / cell for edge in box))
    low, fall = min(heights), max(heights) - min(heights)
    interval = interval_for(fall, MOST_BANKS, LEAST_BANK_M)
    pieces = shapely.MultiLineString(list(contour_pieces(ground, cell, box, low - interval / 2, interval)))
    if pieces.is_empty:
        return

    def wandering(shape: BaseGeometry) -> BaseGeometry:
        def strayed(points: Points) -> Points:
            along = (points[:, ::-1] + 0.4 * points) / metre
            return points + WANDER_M * metre * (np.sin(0.9 * along) + 0.35 * np.sin(2.6 * along))

        return shapely.transform(shape.segmentize(0.3 * metre), strayed)

    edges = shapely.union_all([pieces, shapely.box(*box).exterior], grid_size=1e-4 * cell)
    for terrace in shapely.polygonize([edges]).geoms:
        x, y = terrace.representative_point().coords[0]
        light = min(2 * round((ground.at(x / cell, y / cell) - low) / interval) * interval / fall - 1, 1)
        tint = glaze(SUNLIGHT, SHADE * light / 2) if light > 0 else glaze(SHADOW, -SHADE * light)
        canvas.area(wandering(terrace), tint)
    banks = lines_of(wandering(shapely.line_merge(pieces)).intersection(turf))
    canvas.stroke(banks, canvas.line(glaze(SHADOW, 0.3), 0.035))

    rng, hachures = canvas.stream("slopes"), []
    for bank in map(shapely.LineString, banks if canvas.detailed else ()):
        for along in np.arange(0, bank.length, HACHURE_GAP_M * metre):
            x, y = bank.interpolate(along).coords[0]
            wedge = np.array([-0.07j, rng.uniform(0.35, 1), 0.07j]) * HACHURE_M * metre
            hachures.append(complex(x, y) + wedge * _downhill(ground, x / cell, y / cell))
    canvas.shapes(np.reshape(hachures, (-1, 3)), glaze(SHADOW, 0.24))


def _downhill(ground: Ground, x: float, y: float) -> complex:
    """The direction in which the ground falls at a point, with a length of 1, or 0 on the level."""
    east, south = ground.at(x - 0.5, y) - ground.at(x + 0.5, y), ground.at(x, y - 0.5) - ground.at(x, y + 0.5)
    fall = complex(east, south)
    return fall / (abs(fall) or 1)
