"""Pediments: a level cornice, a tympanum and two raking cornices.

The building's roof runs into the back of one. In a file with no roofs, it has a short tiled roof of its own.
"""

from manifold3d import Manifold

from housewright.mesh.carving import Solid, block, cut, swept, united
from housewright.model.building import Building
from housewright.model.classical import Pediment
from housewright.model.geometry import Rect
from housewright.model.heights import ceiling_level
from housewright.model.roofs import PEDIMENT_GRADIENT
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box
from housewright.solids.columns.sizes import NECK_DIAMETERS

CORNICE = 0.022  # of its width, both thick and proud of the tympanum
CORNICE_M = (0.12, 0.35)
TILES_M = 0.07
BACK_M = 0.23  # how far it reaches behind its line, where a roof meets it
LIGHT_M = 1.5  # between the roof and a window that it would cover


def gables(building: Building, storey: Storey) -> tuple[Solid, Solid]:
    """The stone of a storey's pediments, and their tiles."""
    stone, tiles = [], []
    for pediment in storey.pediments:
        if pediment.facing in pediment.span.sides:
            *blocks, roof = _gable(building, storey, pediment)
            stone += blocks
            tiles += [] if building.roofs else [roof]
    return (united(stone), cut(united(tiles), stone))


def _gable(building: Building, storey: Storey, pediment: Pediment) -> list[Manifold]:
    """Its stones, and then its roof."""
    span, facing = pediment.span, pediment.facing
    diameter = max((column.diameter for column in storey.columns_on(span)), default=0.0)
    face = max(NECK_DIAMETERS * diameter / 2, Thickness.of(building).outward)
    cornice = min(max(CORNICE * span.length * building.cell, CORNICE_M[0]), CORNICE_M[1])
    eaves = face + 1.5 * cornice
    roof = Box.along(span, building.cell).grown(facing.opposite, _depth(building, storey, pediment))
    for side in (facing, *span.ends):
        roof = roof.grown(side, eaves)
    width, top = roof.length(span.ends[1]), storey.elevation + storey.height
    base = top + cornice / 2
    ridge = base + PEDIMENT_GRADIENT * width / 2

    def raking(box: Box, low: float, high: float) -> Manifold:
        """Between two heights over the slopes of the tympanum."""
        under = [(width, base + low), (width / 2, ridge + low), (0.0, base + low)]
        over = [(0.0, base + high), (width / 2, ridge + high), (width, base + high)]
        return swept(box, span.ends[1], [*under, *over])

    recessed = roof.grown(facing, face - eaves)
    tympanum = swept(recessed, span.ends[1], [(width, base), (0.0, base), (width / 2, ridge)])
    return [
        block(roof, ceiling_level(storey), base),
        tympanum,
        raking(roof.grown(facing, -cornice / 2), -cornice / 2, cornice / 2),
        raking(roof, cornice / 2, cornice),
        raking(roof.grown(facing, TILES_M), cornice, cornice + TILES_M),
    ]


def _depth(building: Building, storey: Storey, pediment: Pediment) -> float:
    """As far back as the room behind its middle goes, up to its own width; but it covers no window."""
    if building.roofs:
        return BACK_M
    span, back = pediment.span, pediment.facing.opposite
    cell = span.cells_on(back)[span.length // 2]
    room, cells = storey.room_at.get(cell), 1
    while cells < span.length and storey.room_at.get(cell := back.of(cell)) is room:
        cells += 1
    depth = cells * building.cell
    wall = set(Rect.around(span.cells_on(pediment.facing)).beyond(back, cells).side(back).edges())
    above = building.over(storey.level).openings
    if any(edge in wall for way in above for edge in way.span.edges()):
        return max(depth - LIGHT_M, depth / 4)
    return depth
