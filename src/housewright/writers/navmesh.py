"""A building's navmesh as JSON: the rectangles of each storey, the edges that they share, and the stairs."""

from housewright.model.building import Building
from housewright.solids.routes import Routes
from housewright.writers.json import laid_out
from housewright.writers.options import Options

PERSON_RADIUS_M = 0.3


def write(building: Building, options: Options) -> bytes:
    return laid_out(Routes(building, PERSON_RADIUS_M).as_dict(), depth=0) + b"\n"
