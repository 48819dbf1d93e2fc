"""The smooth slopes that stand in for steps, as an engine's bodies slide and do not step. Lengths are in metres."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building, Stair, Storey
from housewright.model.geometry import Side
from housewright.shell import shell_of
from housewright.solids.boxes import Box, Ramp
from housewright.solids.ground.doorsteps import DOORSTEP_M, doorsteps, lowest_ground
from housewright.solids.ground.hillside import BRINK_M, LEAP_M, brinks
from housewright.solids.ground.outside_steps import perrons

MOUND_GRADIENT = 0.6  # rise ÷ run
MOUND_REACH_M = 1.5  # it goes down to the lowest ground so near
LIP_M = 0.03  # a body slides over this much


class Mound(NamedTuple):
    """A level top, which falls away on all four sides so that it can be walked up from any."""

    top: Box
    low: float
    high: float

    @property
    def base(self) -> Box:
        return self.top.widened((self.high - self.low) / MOUND_GRADIENT)


class Approaches(NamedTuple):
    """What lies between the ground and the ground storey's floor."""

    ramps: list[Ramp]
    mounds: list[Mound]
    walls: list[Ramp]  # parapets and cheeks
    brinks: list[Box]  # where there is no way up or down


def stair_ramps(building: Building, stair: Stair) -> list[Ramp]:
    """A ramp for each run and landing, from the bottom up. They share one slope, so that none is over 45°."""
    lower, upper = (building.storey(level).elevation for level in stair.levels)
    runs = stair.parts()
    climb = (upper - lower) / sum(run.rect.area for run in runs if run.sloping)
    ramps, low = [], lower
    for rect, heading, sloping in runs:
        ramps.append(Ramp(Box.of(rect, building.cell), heading, low, low + climb * rect.area * sloping))
        low = ramps[-1].high
    return ramps


def approaches(building: Building, storey: Storey) -> Approaches:
    served, floor = storey.stepped_edges(), storey.elevation
    # Where a flight is narrower than its way in, the rest of that is a brink.
    beside = [box for way, _, box in brinks(building, storey) if not served.isdisjoint(way.span.edges())]
    found = Approaches([], [], [], beside)
    for perron in perrons(building, storey):
        found.ramps.extend(perron.pitches)
        found.walls.extend(perron.parapets)
        found.walls.extend(Ramp(cheek, perron.heading, floor, floor) for cheek in perron.cheeks)
        found.brinks.extend((*perron.cheeks, *perron.sides))
        box, up, low, _ = perron.pitches[-1]
        found.mounds.extend(_mound(building, box.strip(up.opposite, 0, LIP_M), low))
    for flight in doorsteps(shell_of(building, storey)):
        landing, down = flight.tread(0), flight.outward
        if floor - flight.low <= LEAP_M:
            found.mounds.extend(_mound(building, landing, floor))
            continue
        slope = landing.strip(down, -DOORSTEP_M * flight.steps, 0)
        found.ramps.extend((Ramp(landing, down, floor, floor), Ramp(slope, down.opposite, flight.low, floor)))
        whole = landing.grown(down, slope.length(down))
        found.brinks.extend(
            whole.strip(side, 0, BRINK_M) for side in Side if side not in (down, down.opposite)
        )
    return found


def _mound(building: Building, top: Box, high: float) -> Iterator[Mound]:
    if high - lowest_ground(building, top.widened(LIP_M)) > LIP_M:
        yield Mound(top, lowest_ground(building, top.widened(MOUND_REACH_M)) - LIP_M, high)
