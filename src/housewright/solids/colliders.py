"""A building as upright boxes, for a physics engine and for the navmesh. Lengths are in metres.

Walls and floors are cut into the fewest boxes on the uneven grid of their own edges. A new kind of obstacle is
one function in `SOURCES`: the navmesh keeps clear of whatever stands in a walker's way.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building
from housewright.model.headroom import STANDING_M, Headroom
from housewright.model.heights import SLAB_M, ceiling_of
from housewright.model.levels import GROUND_LEVEL
from housewright.model.openings import RAIL_M
from housewright.model.storey import Storey
from housewright.rectangles.uneven import UnevenGrid
from housewright.shell import shell_of
from housewright.shell.apertures import Aperture
from housewright.solids.boxes import Box, middle_of, united
from housewright.solids.boxing import Axes, by_direction
from housewright.solids.columns.sizes import pillars
from housewright.solids.digs import dug_out, kerbs, over_cellars, sunk_height
from housewright.solids.furniture.placement import footing, stature
from housewright.solids.ground.outside_steps import lowest_ground, perrons
from housewright.solids.outlines import Outlines
from housewright.solids.stairs.blocks import Upright, stair_blocks
from housewright.solids.stairs.rails import lifted_rails
from housewright.solids.stairs.spirals import spiral_of
from housewright.solids.stairs.treads import MAX_RISER_M

FLOOR_PITCH_M = 0.25  # of the steps by which a floor's boxes follow a slanting wall, which hides them
FLOOR_BAND_M = 1.0  # of floor along such a wall, that has boxes of the wall's own direction
LEAST_M2 = 0.001  # of wall, that is more than rounding leaves
SLICE_M = 0.025  # of a turned box, in a navmesh
HAIR = 1e-6  # of a slice


class Collider(NamedTuple):
    kind: str
    level: int  # of a stair and its rails, the lower one
    box: Box
    bottom: float  # above the ground
    top: float
    turn: float = 0.0  # of the box about its middle, in radians, anticlockwise from above

    def corners(self) -> list[tuple[float, float]]:
        offsets = np.subtract(self.box.corners(), self.box.middle) @ Axes(self.turn).matrix.T
        return [(x, y) for x, y in (offsets + self.box.middle).tolist()]

    def squared(self) -> list[Box]:
        """Boxes that are not turned, and that cover it closely.

        Those of all colliders keep to one lattice, so that a round tower adds few lines to a navmesh's grid.
        """
        if not self.turn:
            return [self.box]
        x0, y0, x1, y1 = (plan := shapely.Polygon(self.corners())).bounds
        ys = SLICE_M * np.arange(math.floor(y0 / SLICE_M + HAIR), math.ceil(y1 / SLICE_M - HAIR) + 1)
        slices = (
            shapely.bounds(shapely.intersection(plan, shapely.box([x0], ys[:-1], [x1], ys[1:]))) / SLICE_M
        )
        outward = np.hstack([np.floor(slices[:, :2] + HAIR), np.ceil(slices[:, 2:] - HAIR)]) * SLICE_M
        return [Box(*bounds) for bounds in outward.round(6).tolist()]


def colliders(building: Building) -> list[Collider]:
    """Storey by storey. Door leaves move, so they are not among them."""
    return [each for storey in building.storeys for each in storey_colliders(building, storey)]


def storey_colliders(building: Building, storey: Storey) -> Iterator[Collider]:
    for source in SOURCES:
        for kind, box, bottom, top, turn in source(building, storey):
            yield Collider(kind, storey.level, box, storey.elevation + bottom, storey.elevation + top, turn)


def _floors(building: Building, storey: Storey) -> Iterator[Upright]:
    """Out to the faces of the outer walls. The ground storey's reaches down to the ground, but for over a cellar."""
    lower = building.under(storey.level)
    outlines = Outlines.of(building, storey, Outlines.of(building, lower) if lower.rooms else None)
    floor = outlines.footprint.difference(outlines.hole)
    depth = max(SLAB_M, storey.elevation) if storey.on_ground else SLAB_M
    if building.undercroft and storey.on_ground:
        depth = max(SLAB_M, storey.elevation - building.undercroft.bottom)
    slabs = [(floor, depth)]
    if storey.on_ground and lower.rooms:
        dug = dug_out(building)
        slabs = [(floor - dug, depth), (floor.union(kerbs(building) - outlines.hole) & dug, SLAB_M)]
    spirals = [spiral_of(building, s) for s in building.stairs_up(lower.level) if s.form == "spiral"]
    for slab, depth in slabs:
        if spirals:  # each has boxes of its own for the floor round its well
            slab -= united(Box.about(spiral.centre, spiral.radius) for spiral in spirals)
        parts = by_direction(slab, outlines.shell.runs, FLOOR_BAND_M) | {Axes(0.0): slab}
        for axes, part in parts.items():
            for box in axes.boxes(axes.grid(part, pitch=FLOOR_PITCH_M)):
                yield "floor", box, -depth, 0.0, axes.turn


def _steps(building: Building, storey: Storey) -> Iterator[Upright]:
    """On uneven ground: a box for each tread, and for each riser's height that a parapet climbs."""
    floor = storey.elevation
    for perron in perrons(building, storey) if building.ground else ():
        bottom = lowest_ground(building, perron.box) - MAX_RISER_M - floor
        steps = [(box, top) for box, top in perron.treads if top - floor > bottom]
        walls = [(box, floor) for box in perron.cheeks]
        walls += [(part.box, part.high) for wall in perron.parapets for part in wall.slices(MAX_RISER_M)]
        for kind, blocks in (("step", steps), ("parapet", walls)):
            yield from ((kind, box, bottom, top - floor, 0.0) for box, top in blocks)


def _walls(building: Building, storey: Storey) -> Iterator[Upright]:
    shell = shell_of(building, storey)
    for axes, part in by_direction(shell.shapes.walls, shell.runs, sum(shell.walling.thickness)).items():
        own = [hole for hole in shell.apertures if Axes.along(hole.strip.along) == axes]
        if others := [hole.cut for hole in shell.apertures if Axes.along(hole.strip.along) != axes]:
            part -= united(others)
        if storey.level == GROUND_LEVEL - 1 and (sunk := part - over_cellars(building)).area > LEAST_M2:
            yield from _raised(sunk, own, axes, sunk_height(building, storey, sunk))
            part -= sunk
        boxes = _raised(part, own, axes, ceiling_of(storey))
        yield from _under_roof(building, storey, boxes) if storey.attic else boxes


def _under_roof(building: Building, storey: Storey, boxes: Iterator[Upright]) -> Iterator[Upright]:
    """An attic's walls, each no taller than the roof is over it, unless that is too low to stop a body."""
    headroom, cell = Headroom(building, storey), building.cell
    for kind, box, bottom, top, turn in boxes:
        x0, y0, x1, y1 = (math.floor(edge / cell) for edge in box.widened(cell / 2))
        beside = (place for place in product(range(x0, x1 + 1), range(y0, y1 + 1)) if place in storey.room_at)
        heights = [headroom.at(_nearest(box, middle_of(place, cell)), place) for place in beside]
        if (top := top if turn else min(top, max([STANDING_M, *heights]))) > bottom:
            yield kind, box, bottom, top, turn


def _nearest(box: Box, point: tuple[float, float]) -> tuple[float, float]:
    return min(max(point[0], box.x0), box.x1), min(max(point[1], box.y0), box.y1)


def _raised(plan: BaseGeometry, holes: list[Aperture], axes: Axes, top: float) -> Iterator[Upright]:
    """Rises through the heights at which openings start and end. Cells that stop being solid end a box."""
    cuts = [(axes.bounds(hole.cut.corners()), hole.sill, hole.head) for hole in holes]
    mass = axes.grid(plan, [box for box, _, _ in cuts])
    heights = sorted({0.0, top, *(height for hole in holes for height in (hole.sill, hole.head))})
    rising: dict[float, UnevenGrid] = {}  # the solid cells, by the height at which they became so
    for height in heights:
        solid = mass.painted([box for box, sill, head in cuts if sill <= height < head], False).cells
        solid &= height < top
        for bottom, part in rising.items():
            kind = "lintel" if bottom else "wall" if height == top else "sill"
            for box in axes.boxes(part._replace(cells=part.cells & ~solid)):
                yield kind, box, bottom, height, axes.turn
            part.cells[...] &= solid
            solid &= ~part.cells
        rising[height] = mass._replace(cells=solid)


def _windows(building: Building, storey: Storey) -> Iterator[Upright]:
    """As thick as the wall, as a fast body would pass through a pane."""
    for opening, strip, sill, head, *_ in shell_of(building, storey).apertures:
        if opening.is_window:
            axes = Axes.along(strip.along)
            yield "window", axes.placed(axes.bounds(strip.corners())), sill, head, axes.turn


def _stairs(building: Building, storey: Storey) -> Iterator[Upright]:
    for stair in building.stairs_up(storey.level):
        yield from stair_blocks(building, stair)


def _rails(building: Building, storey: Storey) -> Iterator[Upright]:
    """A sloping rail is a box for each riser's height that it climbs."""
    for rail, lift in lifted_rails(building, storey):
        for box, _, low, high in rail.slices(MAX_RISER_M) if lift else [rail]:
            yield "rail", box, low, high + lift + RAIL_M, 0.0


def _columns(building: Building, storey: Storey) -> Iterator[Upright]:
    """The square round each shaft."""
    for centre, diameter, height, _ in pillars(building, storey):
        yield "column", Box.about(centre, diameter / 2), 0.0, height, 0.0


def _furniture(building: Building, storey: Storey) -> Iterator[Upright]:
    for piece in storey.furniture:
        if piece.blocks:
            yield "furniture", footing(building, piece), 0.0, stature(building.design(piece), storey), 0.0


SOURCES = (_floors, _steps, _walls, _windows, _stairs, _rails, _columns, _furniture)
