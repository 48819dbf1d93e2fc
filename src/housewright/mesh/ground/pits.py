"""What is dug for a cellar: the pit that it stands in, the lids over what reaches past the house, and light wells.

A lid is sunk under the turf where that leaves headroom, so that a tunnel does not show. Round a hatch it comes up
to the floor above, as a kerb.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bars import ENDS, Bars, Plane, centred
from housewright.mesh.carving import Solid, areas_in, block, cut, prism, united
from housewright.mesh.clipping import parted
from housewright.mesh.scene import Node, finished, part
from housewright.model.building import Building
from housewright.model.heights import SLAB_M, ceiling_level
from housewright.shell.strips import Strip
from housewright.solids import boxes
from housewright.solids.boxes import Box, outset
from housewright.solids.digs import TUNNEL_HEADROOM_M
from housewright.solids.ground.light_wells import LightWell, light_wells
from housewright.solids.ground.outside_steps import lowest_ground
from housewright.solids.outlines import Outlines

COVER_M = 0.12  # of turf over a lid
CLEAR_OF_GROUND_M = 0.04  # a lid's top is never nearer to level ground, or the two would flicker
KERB_M = 0.55  # round a hatch: at least as wide as a wall
LINTEL_M = 0.04  # thick: it closes the step between a sunk lid and the ceiling under the house
TUCK_M = 0.02  # of the ground, into the masonry that it meets
HAIR_M = 0.0012  # by which footings are cut back, so that rounding leaves no skin of them on a slanting wall
LEAST_LID_M2 = 0.001
# A plinth is cut back by these: beside an opening, over it, and out from the wall.
REVEAL_M = (0.175, 0.01, 0.25)
BED_M = 0.1  # the thickness of a light well's floor
GRATING_M = (0.025, 0.03, 0.09)  # the width of its bars, their depth, and their spacing


class Lid(NamedTuple):
    plan: BaseGeometry
    top: float


class Pit(NamedTuple):
    """A cellar, with the storey above it and the lids over what that leaves bare."""

    cellar: Outlines
    above: Outlines
    lids: list[Lid]

    @staticmethod
    def of(cellar: Outlines, above: Outlines) -> "Pit":
        bare = areas_in(shapely.set_precision(cellar.mass - above.footprint, 1e-4))
        plans = (plan for plan in shapely.get_parts(bare) if plan.area > LEAST_LID_M2)
        return Pit(cellar, above, [Lid(plan, _lid_level(cellar, above, plan)) for plan in plans])

    @property
    def kerbs(self) -> BaseGeometry:
        """The plan of the hatches in its lids, with their kerbs."""
        bare = shapely.union_all([lid.plan for lid in self.lids])
        return areas_in(outset(areas_in(self.above.hole & bare), KERB_M) & bare)

    def over_lids(self) -> Solid:
        """The space that its walls must keep out of."""
        sky = self.above.storey.elevation
        return [piece for plan, top in self.lids for piece in prism(_beyond(self, plan), top - SLAB_M, sky)]

    def covering(self) -> Solid:
        """Its lids, with their lintels and kerbs."""
        hole, floor = self.above.hole, self.above.storey.elevation
        house, kerbs, pieces = outset(self.above.footprint, LINTEL_M), self.kerbs, []
        for plan, top in self.lids:
            pieces += prism(plan - hole, top - SLAB_M, top)
            pieces += prism((plan & house) - hole, top - SLAB_M, floor - SLAB_M)
            pieces += prism((plan & kerbs) - hole, top - SLAB_M, floor)
        return united(pieces)

    def space(self) -> Solid:
        """All that it takes from the footings of the house, with the way out from each of its openings."""
        storey, (wing, margin, reach) = self.cellar.storey, REVEAL_M
        bottom, floor = storey.elevation - SLAB_M, storey.elevation
        under_house = outset(self.cellar.footprint & self.above.footprint, HAIR_M)
        found = prism(under_house, bottom, ceiling_level(storey))
        found += (piece for plan, top in self.lids for piece in prism(outset(plan, HAIR_M), bottom, top))
        for hole in (hole for hole in self.cellar.shell.apertures if hole.outside):
            way = hole.seen_from(hole.outside[0]).grown(wing, 0)
            way = way.part((0, way.width), (-margin, reach))
            found.append(block(way, floor + hole.sill - margin * bool(hole.sill), floor + hole.head + margin))
        return found + prism(self.kerbs, bottom, self.above.storey.elevation) + self.covering()

    def opening(self) -> BaseGeometry:
        """The hole that it needs in the ground."""
        hole, house = outset(self.cellar.mass, -TUCK_M), outset(self.above.footprint, TUCK_M)
        for plan, top in self.lids:
            hole -= _higher_than(self.cellar.building, outset(plan, 2 * TUCK_M), top) - house
        return hole | outset(self.kerbs | (self.cellar.mass & self.above.footprint), -TUCK_M)


def pits_under(ground: Outlines) -> list[Pit]:
    """The pits of the cellars under a ground storey, from the lowest up."""
    building, plans = ground.building, list[Outlines]()
    for storey in building.cellars:
        plans.append(Outlines.of(building, storey, plans[-1] if plans else None))
    if plans:
        plans.append(Outlines.of(building, ground.storey, plans[-1]))
    return [Pit.of(cellar, above) for cellar, above in pairwise(plans)]


def openings_for(building: Building, pits: Sequence[Pit]) -> list[BaseGeometry]:
    """The holes that some pits and their light wells need in the ground."""
    wells = (well.lined.grown(-TUCK_M, 0) for well in light_wells(building))
    plans = [well.part((0, well.width), (-well.depth - 2 * TUCK_M, -TUCK_M)) for well in wells]
    return [*(pit.opening() for pit in pits), boxes.united(plans)] if pits else []


def well_spaces(building: Building) -> Solid:
    return [
        block(well.lined.grown(HAIR_M, HAIR_M), well.bed - BED_M, well.kerb) for well in light_wells(building)
    ]


def wells(pit: Pit) -> Iterator[Node]:
    """Yields the linings and the gratings of a cellar's light wells."""
    level, bars = pit.cellar.storey.level, Bars()
    own = [well for well in light_wells(pit.cellar.building) if well.level == level]
    linings = united(block(well.lined, well.bed - BED_M, well.kerb) for well in own)
    hollows = [block(_into_wall(well), well.bed, well.kerb + 1) for well in own]
    if own:
        hollows += prism(pit.cellar.mass, pit.cellar.storey.elevation - 1, ceiling_level(pit.cellar.storey))
    width, depth, spacing = GRATING_M
    for well in own:
        count, top = max(2, round(well.pit.width / spacing)), well.kerb - depth / 6
        for index in range(1, count):
            x, y = well.pit.at(well.pit.width * index / count, -well.pit.depth)
            bars.plane = Plane(x, 0, y, *well.pit.outward)
            bars.bar(finishes.IRON, (0, well.pit.depth), (top - depth, top), centred(width), ENDS)
    stone = finished(cut(linings, hollows), finishes.RUBBLE, finishes.FREESTONE)
    return part(f"wells-{level}", [*stone, *bars.surfaces()])


def _into_wall(well: LightWell) -> Strip:
    """A well's pit, reaching into its wall so that cutting it out leaves no skin."""
    return well.pit.part((0, well.pit.width), (-well.pit.depth - TUCK_M, 0))


def _beyond(pit: Pit, plan: BaseGeometry) -> BaseGeometry:
    """A lid's plan, reaching past the faces of its walls so that cutting them down leaves no skin."""
    return outset(plan, TUCK_M) - pit.above.footprint


def _lid_level(cellar: Outlines, above: Outlines, plan: BaseGeometry) -> float:
    ground = lowest_ground(cellar.building, Box(*plan.bounds))
    top = max(ground - COVER_M, cellar.storey.elevation + TUNNEL_HEADROOM_M + SLAB_M)
    if abs(top - ground) < CLEAR_OF_GROUND_M:
        top = ground + CLEAR_OF_GROUND_M
    return round(min(top, above.storey.elevation), 3)


def _higher_than(building: Building, plan: BaseGeometry, height: float) -> BaseGeometry:
    """The part of a plan in which the ground is over some height, or just under it."""
    ground, cell, level = building.ground, building.cell, height - CLEAR_OF_GROUND_M / 2
    if lowest_ground(building, Box(*plan.bounds)) > level:
        return plan
    if ground is None:
        return shapely.Polygon()
    x0, y0, x1, y1 = (edge / cell for edge in plan.bounds)
    halves = [
        [((x + dx) * cell, (y + dy) * cell, ground.at(x + dx, y + dy)) for dx, dy in ((0, 0), corner, (1, 1))]
        for x in range(math.floor(x0), math.ceil(x1))
        for y in range(math.floor(y0), math.ceil(y1))
        for corner in ((1, 0), (0, 1))
    ]
    facets = np.array(halves)
    higher, _ = parted(facets, facets[..., 2] - level)
    pieces = np.asarray(shapely.polygons(higher[..., :2].round(4)))
    return areas_in(shapely.union_all(pieces[shapely.area(pieces) > 0]) & plan)
