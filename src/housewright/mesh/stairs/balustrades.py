"""Balustrades: of wood round stairs, and of stone between columns.

Balusters are many, and their ends are hidden. So they are bare sides, and are never cut.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from manifold3d import Manifold

from housewright.mesh.balusters import SHAFT, VASE, Foot, balusters
from housewright.mesh.carving import Solid, block, cut, united, wedge
from housewright.mesh.scene import Triangles
from housewright.model.building import Building
from housewright.model.heights import sill_and_head
from housewright.model.openings import RAIL_M
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Ramp
from housewright.solids.columns.sizes import Colonnade, colonnades, pillars
from housewright.solids.stairs.rails import RAIL_WIDTH_M, lifted_rails

HANDRAIL_M = 0.06
KERB_M = 0.06  # the board in which the balusters stand
NEWEL_CAP_M = 0.08  # how far a post stands above its handrail
BALUSTER_SPACING_M = 0.15
STONE_WIDTH_M = 0.22
STONE_COURSE_M = 0.12  # the height of the kerb, and of the coping
STONE_SPACING_M = 0.3


def round_stairs(building: Building, storey: Storey) -> tuple[Solid, Triangles]:
    """The frames and the balusters of the rails on a storey's floor and on the stairs that go up from it."""
    width = RAIL_WIDTH_M * slimness(building)
    lifted = lifted_rails(building, storey)
    frames = united(bar for rail, lift in lifted for bar in _frame(rail, storey.elevation, lift, width))
    feet = [foot for rail, lift in lifted for foot in _feet(rail, storey.elevation + lift, width)]
    return frames, balusters(SHAFT, width, RAIL_M - (KERB_M + HANDRAIL_M) / 2, feet)


def _frame(rail: Ramp, floor: float, lift: float, width: float) -> Iterator[Manifold]:
    """Two posts, a kerb and a handrail."""
    start, length = rail.heading.opposite, rail.length
    for near, far in ((0, width), (length - width, length)):
        top = rail.height(far) + lift + RAIL_M + NEWEL_CAP_M
        yield block(rail.box.strip(start, near, far), floor + rail.height(near), floor + top)
    between = rail.box.strip(start, width, length - width)
    low, high = floor + rail.height(width), floor + rail.height(length - width)
    for bottom, top in ((0, lift + KERB_M), (lift + RAIL_M - HANDRAIL_M, lift + RAIL_M)):
        yield wedge(between, rail.heading, (low + bottom, high + bottom), (low + top, high + top))


def _feet(rail: Ramp, floor: float, width: float) -> Iterator[Foot]:
    bays = math.ceil((rail.length - width) / BALUSTER_SPACING_M)
    (x, y), (dx, dy) = rail.box.strip(rail.heading.opposite, 0, 0).middle, rail.heading.step
    for index in range(1, bays):
        along = width / 2 + (rail.length - width) * index / bays
        yield x + dx * along, floor + rail.height(along) + KERB_M / 2, y + dy * along


def between_columns(building: Building, storey: Storey) -> tuple[Solid, Triangles]:
    """The kerbs and copings of a storey's railed colonnades, and their balusters."""
    floor, width = storey.elevation, STONE_WIDTH_M * slimness(building)
    courses, vases = [], [np.empty((0, 3, 3), np.float32)]
    for row in colonnades(building, storey):
        sill, _ = sill_and_head(row.opening, storey, building.cell)
        if row.opening.is_railed and sill > 0:
            course, span = min(STONE_COURSE_M, sill / 4), row.opening.span
            box = row.line.thickened(span.sides[0], width / 2)
            courses += [block(box, floor + low, floor + low + course) for low in (0, sill - course)]
            feet = [(x, floor + course, y) for x, y in _in_bays(row, building.cell)]
            vases.append(balusters(VASE, width, sill - 2 * course, feet))
    # A kerb stops at each plinth, whose top may be level with its own.
    plinths = [block(pillar.plinth, floor, floor + STONE_COURSE_M) for pillar in pillars(building, storey)]
    return cut(united(courses), plinths), np.concatenate(vases)


def _in_bays(row: Colonnade, cell: float) -> Iterator[tuple[float, float]]:
    """Yields the places of balusters on the plan, evenly spaced in each bay."""
    span = row.opening.span
    stops = {column.at[not span.horizontal] - span.start for column in row.columns}
    for near, far in pairwise(sorted({0, span.length, *stops})):
        start, clear = near * cell + row.diameter / 2, (far - near) * cell - row.diameter
        count = round(round(clear, 6) / STONE_SPACING_M)
        for index in range(count):
            along = start + clear * (index + 0.5) / count
            yield row.line.strip(span.ends[0], along, along).middle
