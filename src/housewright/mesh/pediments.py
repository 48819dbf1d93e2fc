"""Pediments: a level cornice, a tympanum, two raking cornices, and a tiled roof that runs back from them."""

from typing import NamedTuple

from manifold3d import Manifold

from housewright.mesh.carving import Solid, block, cut, swept, united
from housewright.model.building import Building, Storey
from housewright.model.classical import Pediment
from housewright.model.heights import ceiling_of
from housewright.solids.orders import NECK_DIAMETERS
from housewright.solids.walls import Box, Thickness

PITCH = 4 / 9  # Palladio's: its height is two ninths of its width
CORNICE = 0.022  # of its width, both thick and proud of the tympanum
CORNICE_M = (0.12, 0.35)
TILES_M = 0.07


class Gables(NamedTuple):
    stone: Solid
    tiles: Solid


def gables(building: Building, storey: Storey) -> Gables:
    stone, tiles = [], []
    for pediment in storey.pediments:
        if pediment.facing in pediment.span.sides:
            *blocks, roof = _gable(building, storey, pediment)
            stone += blocks
            tiles.append(roof)
    return Gables(united(stone), cut(united(tiles), stone))


def _gable(building: Building, storey: Storey, pediment: Pediment) -> list[Manifold]:
    """Its stones, and then its roof."""
    span, facing = pediment.span, pediment.facing
    diameter = max((column.diameter for column in storey.columns_on(span)), default=0.0)
    face = max(NECK_DIAMETERS * diameter / 2, Thickness.of(building).outward)
    cornice = min(max(CORNICE * span.length * building.cell, CORNICE_M[0]), CORNICE_M[1])
    eaves = face + 1.5 * cornice
    roof = Box.along(span, building.cell).grown(facing.opposite, _depth(storey, pediment) * building.cell)
    for side in (facing, *span.ends):
        roof = roof.grown(side, eaves)
    width, top = roof.length(span.ends[1]), storey.elevation + storey.height
    base = top + cornice / 2

    def raking(box: Box, low: float, high: float) -> Manifold:
        """Between two heights over the slopes of the tympanum."""
        ridge = base + PITCH * width / 2
        under = [(width, base + low), (width / 2, ridge + low), (0.0, base + low)]
        over = [(0.0, base + high), (width / 2, ridge + high), (width, base + high)]
        return swept(box, span.ends[1], [*under, *over])

    recessed = roof.grown(facing, face - eaves)
    tympanum = swept(
        recessed, span.ends[1], [(width, base), (0.0, base), (width / 2, base + PITCH * width / 2)]
    )
    return [
        block(roof, storey.elevation + ceiling_of(storey), base),
        tympanum,
        raking(roof.grown(facing, -cornice / 2), -cornice / 2, cornice / 2),
        raking(roof, cornice / 2, cornice),
        raking(roof.grown(facing, TILES_M), cornice, cornice + TILES_M),
    ]


def _depth(storey: Storey, pediment: Pediment) -> int:
    """In cells: as far back as the room behind its middle goes, up to its own width."""
    span, back = pediment.span, pediment.facing.opposite
    cell = span.flanks()[span.length // 2][span.sides.index(back)]
    room, depth = storey.room_at.get(cell), 1
    while depth < span.length and storey.room_at.get(cell := back.of(cell)) is room:
        depth += 1
    return depth
