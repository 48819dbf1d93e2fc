"""The beds of gardens, and pools."""

from housewright.mesh.carving import Solid, block, cut, prism, united
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.solids.ground.gardens import basin, beds, is_garden
from housewright.solids.outlines import Outlines

BED_M = 0.05  # above the paths: low enough to walk over, as the plan has it
KERB_M = 0.42  # high: more than a navmesh's agent climbs, as a pool blocks the way
WATER_M = 0.34


def lawns(outlines: Outlines) -> Solid:
    building, storey = outlines.building, outlines.storey
    shapes = (beds(building, storey, room) for room in outlines.floored if is_garden(room))
    return united(bed for shape in shapes for bed in prism(shape, storey.elevation, storey.elevation + BED_M))


def pools(building: Building, storey: Storey) -> tuple[Solid, Solid]:
    """The kerbs of a storey's pools, and their water."""
    floor = storey.elevation
    basins = [basin(building, piece) for piece in storey.furniture if piece.is_pool]
    kerbs = united(block(kerb, floor, floor + KERB_M) for kerb, _ in basins)
    hollows = [block(water, floor, floor + KERB_M) for _, water in basins]
    return (cut(kerbs, hollows), united(block(water, floor, floor + WATER_M) for _, water in basins))
