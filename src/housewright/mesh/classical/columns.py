"""Columns of the Tuscan order with their entablatures, and the plain posts and piers of cellars."""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection, Manifold

from housewright.mesh.carving import DECIMALS, Solid, block, cut, snapped, united
from housewright.mesh.finishes import FREESTONE, MARBLE, TIMBER, Finish
from housewright.mesh.scene import Mesh, Node, finished
from housewright.model.building import Building
from housewright.model.heights import ceiling_of
from housewright.model.storey import Storey
from housewright.solids.boxes import Box
from housewright.solids.columns.sizes import NECK_DIAMETERS, SPRINGING_M, Pillar, colonnades, pillars

FACETS = 16
LEAST_DIAMETERS = 4.0  # a squatter column has its base and its capital flattened to fit
PLINTH = 0.2  # its height, in diameters
ABACUS = (1.2, 0.16)  # its side and its height
# Radii, and distances from the floor or from the top, in diameters: a torus, then an astragal and an echinus.
BASE = ((0.56, PLINTH), (0.63, 0.29), (0.56, 0.39), (0.5, 0.46))
CAPITAL = ((0.42, 0.62), (0.48, 0.57), (0.42, 0.52), (0.42, 0.36), (0.58, ABACUS[1]))
ENTASIS = 1 / 3  # of its height, the shaft rises before it tapers
# Each course's width in diameters, and its top as a share of the depth: architrave, taenia, frieze, bed mould.
COURSES = ((NECK_DIAMETERS, 0.36), (1.0, 0.44), (NECK_DIAMETERS, 0.84), (1.25, 1.0))
CORNICE_DIAMETERS = 1.9  # its width; it lies on them, level with the floor above
PAD_M = 0.16  # the height of the blocks at the foot and the head of a post
PAD_OUT_M = 0.035  # how far they stand out from it

ColumnShapes = dict[tuple[float, float, Finish], tuple[Manifold, Mesh]]  # by diameter, height and finish


def columns(
    building: Building, storey: Storey, standing: Solid, shapes: ColumnShapes
) -> Iterator[tuple[Node, Solid]]:
    """Yields each of a storey's columns with its solid. Those that are alike and stand free share one of `shapes`."""
    for number, pillar in enumerate(pillars(building, storey), 1):
        if pillar.height <= 0:
            continue
        finish = MARBLE
        if storey.below_ground:
            finish = FREESTONE if pillar.height <= SPRINGING_M else TIMBER
        if (size := (pillar.diameter, round(pillar.height, DECIMALS), finish)) not in shapes:
            solid = (_post if storey.below_ground else _column)(*size[:2])
            shapes[size] = solid, Mesh.of(f"column-shape-{len(shapes) + 1}", finished([solid], finish))
        name, (x, y), floor = f"column-{storey.level}-{number}", pillar.centre, storey.elevation
        solid, mesh = shapes[size]
        placed = solid.translate((x, y, floor)).warp_batch(snapped)
        hidden = [block(box, floor - 1, floor + storey.height) for box in pillar.hidden]
        left = cut([placed], [*standing, *hidden])
        if sum(piece.volume() for piece in left) < placed.volume() * (1 - 10**-DECIMALS):
            mesh = Mesh.of(name, finished([piece.translate((-x, -y, -floor)) for piece in left], finish))
        if mesh.surfaces:
            yield Node(name, mesh, origin=(x, floor, y)), left


def _column(diameter: float, height: float) -> Manifold:
    """With the middle of its foot at the origin."""
    unit = min(diameter, height / LEAST_DIAMETERS)
    outline = [
        (0.0, PLINTH * unit / 2),
        *((radius * diameter, up * unit) for radius, up in BASE),
        (diameter / 2, ENTASIS * height),
        *((radius * diameter, height - down * unit) for radius, down in CAPITAL),
        (0.0, height - ABACUS[1] * unit / 2),
    ]
    plinth = Pillar((0, 0), diameter, height, []).plinth
    abacus = Box.about((0, 0), ABACUS[0] * diameter / 2)
    shaft = Manifold.revolve(CrossSection([np.array(outline)]), FACETS).warp_batch(snapped)
    # The blocks take in the ends of the shaft, so that no hairline is left between them.
    foot, head = 1.05 * PLINTH * unit, height - 1.05 * ABACUS[1] * unit
    return shaft + block(plinth, 0, foot) + block(abacus, head, height)


def _post(side: float, height: float) -> Manifold:
    """A square post or pier, with a block at its foot and one at its head."""
    shaft, pad = Box.about((0, 0), side / 2), min(PAD_M, height / 3)
    wider = shaft.widened(PAD_OUT_M)
    return block(shaft, 0, height) + block(wider, 0, pad) + block(wider, height - pad, height)


def entablatures(building: Building, storey: Storey) -> Solid:
    floor, ceiling = storey.elevation, ceiling_of(storey)
    courses = []
    for row in colonnades(building, storey):
        depth, bottom = ceiling - row.underside, row.underside
        for diameters, share in COURSES if depth > 0 else ():
            top = row.underside + share * depth
            courses.append(block(row.band(diameters), floor + bottom, floor + top))
            bottom = top
        courses.append(block(row.band(CORNICE_DIAMETERS), floor + ceiling, floor + storey.height))
    hidden = [box for pillar in pillars(building, storey) for box in pillar.hidden]
    return cut(united(courses), [block(box, floor, floor + storey.height) for box in hidden])
