"""Paints the land round a building on a battle map: its turf, slopes, paths and plants, alike from every storey."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap import plants
from housewright.draw.battlemap.canvas import BattleCanvas, Points, blobs, scattered
from housewright.draw.battlemap.floors import speckle
from housewright.draw.battlemap.frame import frame_of
from housewright.draw.battlemap.palette import Landscape, palette
from housewright.draw.battlemap.tracks import tracks
from housewright.draw.canvas import lines_of, rings_of
from housewright.draw.contours import contour_pieces, interval_for
from housewright.draw.inks import SHADOW, SUNLIGHT, blend, glaze, lit
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.ground import Ground
from housewright.shell import shell_of
from housewright.solids.boxes import Box, united

RADII_M = {"trees": (1.3, 2.3), "shrubs": (0.35, 0.75), "rocks": (0.16, 0.45)}
WAY_ROUND_M = 1.35  # nothing stands this near the building's cells, so that one can walk round it
HUDDLE = 0.75  # of their radii together: how near two plants may stand
# Of each size: the radius in metres, how many to the square metre, and the share of their own colour.
PATCHES = ((2.6, 0.018, 0.36), (1.0, 0.06, 0.24), (0.28, 0.22, 0.2))
TREES = {"broadleaf": plants.paint_broadleaves, "conifer": plants.paint_conifers, "palm": plants.paint_palms}

MOST_BANKS = 9
LEAST_BANK_M = 0.25  # high
HACHURE_M = 0.55  # its greatest length
HACHURE_GAP_M = 0.17
WANDER_M = 0.22  # how far a bank strays from its contour, so that an even slope does not look ruled
SHADE = 0.24  # of the lowest ground. The highest is lit by half as much


class Grounds(NamedTuple):
    """Where the building, its paths, and the trees, shrubs and rocks round it lie."""

    built: BaseGeometry
    track: BaseGeometry
    standing: dict[str, tuple[Points, Points]]  # the centres and the radii of the trees, shrubs and rocks

    @staticmethod
    def of(canvas: BattleCanvas, building: Building, frame: Rect) -> "Grounds":
        rng, metre, cell = canvas.stream("planting"), canvas.metre, building.cell
        built = united(Box.of(rect, cell) for storey in building.storeys for rect in storey.built_rects())
        if lined := [shell_of(building, each).shapes.indoors for each in building.storeys if each.lines]:
            built = shapely.union_all([built, *lined])
        track = tracks(rng, building, frame, metre)
        kept_clear = built.buffer(WAY_ROUND_M * metre).union(track)
        free = shapely.box(*Box.of(frame, cell).widened(1.3 * metre)).difference(kept_clear)
        standing, placed = {}, shapely.STRtree([])
        for kind, count in palette().terrains[building.brief.terrain].counts.items():
            if kind in RADII_M:
                spots = scattered(rng, free, 2 * count / 100 / metre**2)
                points = shapely.points(spots.real, spots.imag)
                least, most = np.multiply(RADII_M[kind], metre)
                room = shapely.distance(kept_clear, points) / 1.2  # an outline wanders past its radius
                radii = np.fmin(rng.uniform(least, most, len(spots)), room)
                discs = shapely.buffer(points, HUDDLE * radii, quad_segs=2)
                kept = _apart(discs, radii >= least, placed)
                standing[str(kind)] = spots[kept], radii[kept]
                placed = shapely.STRtree([*placed.geometries, *discs[kept]])
        return Grounds(built, track, standing)


def paint_grounds(canvas: BattleCanvas, building: Building, frame: Rect) -> None:
    """Paints the land about a building as players know it. A wider frame moves no path and no tree."""
    land, rng = palette().terrains[building.brief.terrain], canvas.stream("grounds")
    grounds = Grounds.of(canvas, building, frame_of(building))
    box, metre = Box.of(frame, building.cell), canvas.metre
    under = united(Box.of(r, building.cell) for s in building.storeys if s.on_ground for r in s.built_rects())
    open_land = shapely.box(*box).difference(under)
    canvas.fill([box], land.turf)
    with canvas.unsmoothed():
        for radius, density, share in PATCHES if canvas.detailed else PATCHES[:1]:
            for colour in land.patches:
                spots = scattered(rng, open_land, density / metre**2)
                radii = radius * metre * rng.uniform(0.5, 1.3, len(spots))
                patches = blobs(rng, 0 * spots, radii, 30 if radius > 0.5 else 12, 0.3)
                for size, depth in ((1, 0.5), (0.6, 1)):
                    canvas.shapes(spots[:, None] + size * patches, blend(land.turf, colour, depth * share))
    _paint_track(canvas, rng, grounds.track, land)
    _paint_slopes(canvas, building, box, open_land.difference(grounds.track))
    if canvas.detailed:
        sward = open_land.difference(grounds.track.buffer(-0.05 * metre))
        tufts = scattered(rng, sward, land.counts["tufts"] / 100 / metre**2)
        plants.paint_tufts(canvas, rng, tufts, land.turf)
        meadow = sward.buffer(-0.3 * metre)
        drifts = scattered(rng, meadow, land.counts["flowers"] / 100 / metre**2)
        plants.paint_flowers(canvas, rng, drifts, land.flowers)
    plants.paint_rocks(canvas, rng, *grounds.standing["rocks"], land.turf)
    for kind, painters in (("shrubs", [plants.paint_broadleaves]), ("trees", [TREES[k] for k in land.trees])):
        spots, radii = grounds.standing[kind]
        sorts = [(paint, colour) for paint in painters for colour in land.leaves]
        for index, (paint, colour) in enumerate(sorts):
            paint(canvas, rng, spots[index :: len(sorts)], radii[index :: len(sorts)], colour)


def _apart(discs: Points, wanted: Points, placed: shapely.STRtree) -> Points:
    """A mask of the wanted discs to keep, so that none meets another or one that is placed already."""
    kept = wanted.copy()
    kept[placed.query(discs, predicate="intersects")[0]] = False
    for one, other in shapely.STRtree(discs).query(discs, predicate="intersects").T:
        if one < other and kept[one]:
            kept[other] = False
    return kept


def _paint_track(canvas: BattleCanvas, rng: Generator, track: BaseGeometry, land: Landscape) -> None:
    """Paints the paths: bare in the middle, and ragged where the turf grows in."""
    metre = canvas.metre
    for spread, colour in (
        (0.22, glaze(land.track, 0.25)),
        (0.08, glaze(lit(land.track, -0.15), 0.5)),
        (-0.05, blend(land.track, land.turf, 0.12)),
        (-0.25, glaze(lit(land.track, 0.2), 0.35)),
    ):
        edge = track.buffer(spread * metre).simplify(0.02 * metre).segmentize(0.14 * metre)
        ragged = (ring + rng.normal(0, 0.025 * metre, (len(ring), 2)) for ring in rings_of(edge))
        canvas.fill((ring.tolist() for ring in ragged), colour)
    speckle(canvas, rng, track, 26, 0.03)
    if canvas.detailed:
        pebbles = scattered(rng, track, 0.7 / metre**2)
        plants.paint_rocks(canvas, rng, pebbles, metre * rng.uniform(0.035, 0.07, len(pebbles)), land.track)


def _paint_slopes(canvas: BattleCanvas, building: Building, box: Box, turf: BaseGeometry) -> None:
    """Paints uneven ground darker as it falls, with a bank at each contour and hachures downhill."""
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
