"""A building's navmesh as JSON: the rectangles of each storey, the edges that they share, and the stairs."""

from housewright.model.building import Building
from housewright.navigation.agent_fit import admitted
from housewright.writers.json import laid_out
from housewright.writers.options import Options


def write(building: Building, options: Options) -> bytes:
    return laid_out(admitted(building, options.radius).as_dict()) + b"\n"
