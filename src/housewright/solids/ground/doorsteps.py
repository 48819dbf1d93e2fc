"""The few steps before a way in that has no flight, in metres."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.thickness import slimness
from housewright.shell import Shell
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


def doorsteps(shell: Shell) -> Iterator[Doorsteps]:
    """Yields the doorsteps of each way out of a storey that has no flight of outside steps."""
    building, served = shell.building, shell.storey.stepped_edges()
    for hole in shell.apertures:
        if hole.opening.passable and served.isdisjoint(hole.opening.span.edges()):
            for side in hole.outside:
                wide = Box.around(hole.strip.grown(DOORSTEP_WING_M * slimness(building), 0).corners())
                low = lowest_ground(building, wide.strip(side, -2 * DOORSTEP_M, 0))
                yield Doorsteps(wide, side, low, step_count(shell.storey.elevation - low))


def lowest_ground(building: Building, box: Box) -> float:
    return min(building.ground.within(*(edge / building.cell for edge in box))) if building.ground else 0.0


def step_count(rise: float) -> int:
    return min(risers(rise), MAX_DOORSTEPS) if rise > LEAST_STEP_M else 0
