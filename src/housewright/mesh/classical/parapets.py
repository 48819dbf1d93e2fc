"""The stone balustrades between the columns of a railed colonnade."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from housewright.mesh.carving import Solid, block, cut, united
from housewright.mesh.scene import Triangles
from housewright.mesh.stairs.balusters import balusters
from housewright.model.building import Building, Storey
from housewright.model.heights import sill_and_head
from housewright.model.thickness import slimness
from housewright.solids.columns.sizes import Colonnade, colonnades, pillars

WIDTH_M = 0.22
COURSE_M = 0.12  # the height of the kerb, and of the coping
SPACING_M = 0.3
VASE = ((0.22, 0.0), (0.4, 0.3), (0.16, 0.75), (0.3, 1.0))  # the profile of a baluster


def parapets(building: Building, storey: Storey) -> tuple[Solid, Triangles]:
    """Their kerbs and copings, and their balusters."""
    floor, width = storey.elevation, WIDTH_M * slimness(building)
    courses, vases = [], [np.empty((0, 3, 3), np.float32)]
    for row in colonnades(building, storey):
        sill, _ = sill_and_head(row.opening, storey, building.cell)
        if row.opening.is_railed and sill > 0:
            course, span = min(COURSE_M, sill / 4), row.opening.span
            box = row.line.grown(span.sides[0], width / 2).grown(span.sides[1], width / 2)
            courses += [block(box, floor + low, floor + low + course) for low in (0, sill - course)]
            feet = [(x, floor + course, y) for x, y in _feet(row, building.cell)]
            vases.append(balusters(VASE, width, sill - 2 * course, feet))
    # A kerb stops at each plinth, whose top may be level with its own.
    plinths = [block(pillar.plinth, floor, floor + COURSE_M) for pillar in pillars(building, storey)]
    return cut(united(courses), plinths), np.concatenate(vases)


def _feet(row: Colonnade, cell: float) -> Iterator[tuple[float, float]]:
    """Evenly spaced in each bay."""
    span = row.opening.span
    stops = {
        0.0,
        float(span.length),
        *(column.at[not span.horizontal] - span.start for column in row.columns),
    }
    for near, far in pairwise(sorted(stops)):
        start, clear = near * cell + row.diameter / 2, (far - near) * cell - row.diameter
        count = round(round(clear, 6) / SPACING_M)
        for index in range(count):
            along = start + clear * (index + 0.5) / count
            yield row.line.strip(span.ends[0], along, along).middle
