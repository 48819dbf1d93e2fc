"""The few steps before a way in that has no flight, in metres."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building, Storey
from housewright.model.geometry import Side
from housewright.model.thickness import slimness
from housewright.shell.apertures import Aperture
from housewright.solids.boxes import Box
from housewright.solids.stairs.treads import risers

LEAST_STEP_M = 0.01
DOORSTEP_M = 0.4  # its going
DOORSTEP_WING_M = 0.15  # how far it reaches past each jamb
MAX_DOORSTEPS = 30


class Doorsteps(NamedTuple):
    """The top step is level with the floor."""

    doorway: Box  # through the wall, and as wide as the steps
    outward: Side
    low: float  # the ground at their foot
    steps: int

    def tread(self, number: int) -> Box:
        """Counted from the top, which is 0."""
        return self.doorway.strip(self.outward, -DOORSTEP_M * (number + 1), -DOORSTEP_M * number)


def doorsteps(building: Building, storey: Storey, holes: list[Aperture]) -> Iterator[Doorsteps]:
    wing = DOORSTEP_WING_M * slimness(building)
    served = storey.stepped_edges()
    for opening, strip, *_ in holes:
        if not served.isdisjoint(opening.span.edges()):
            continue
        for side, cell in zip(opening.span.sides, opening.span.flanks()[0], strict=True):
            if opening.passable and cell not in storey.room_at:
                wide = Box.around(strip.grown(wing, 0).corners())
                low = lowest_ground(building, wide.strip(side, -2 * DOORSTEP_M, 0))
                yield Doorsteps(wide, side, low, step_count(storey.elevation - low))


def lowest_ground(building: Building, box: Box) -> float:
    return min(building.ground.within(*(edge / building.cell for edge in box))) if building.ground else 0.0


def step_count(rise: float) -> int:
    return min(risers(rise), MAX_DOORSTEPS) if rise > LEAST_STEP_M else 0
