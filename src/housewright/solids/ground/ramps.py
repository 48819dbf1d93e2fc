"""The ways between the ground and a floor: smooth slopes that stand in for steps, and the drops that bar the way.

An engine's bodies slide, and do not step. Lengths are in metres.
"""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Span, cells_of
from housewright.model.outline import rects_of
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box, Ramp
from housewright.solids.ground.outside_steps import DOORSTEP_M, doorsteps, lowest_ground, perrons

MOUND_GRADIENT = 0.6  # rise ÷ run
MOUND_REACH_M = 1.5  # it goes down to the lowest ground so near
LIP_M = 0.03  # a body slides over this much
LEAP_M = 0.5  # a greater drop is not stepped down
BRINK_M = 0.05  # the width of what keeps a walker from one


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
    beside = [box for way, _, box in _brinks(building, storey) if not served.isdisjoint(way.span.edges())]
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
        found.brinks.extend(whole.strip(side, 0, BRINK_M) for side in down.across)
    return found


def _mound(building: Building, top: Box, high: float) -> Iterator[Mound]:
    if high - lowest_ground(building, top.widened(LIP_M)) > LIP_M:
        yield Mound(top, lowest_ground(building, top.widened(MOUND_REACH_M)) - LIP_M, high)


def barriers(building: Building, storey: Storey) -> list[Box]:
    """What nobody crosses out of doors, at whatever height: the sides of steps, sheer drops and cliffs."""
    ground, cell = building.ground, building.cell
    if ground is None or not storey.on_ground:
        return []
    found = [box for perron in perrons(building, storey) for box in (*perron.cheeks, *perron.sides)]
    for _, edge, box in _brinks(building, storey):
        if storey.elevation - min(ground.within(*edge)) > LEAP_M:
            found.append(box)
    paved = set(cells_of(storey.built_rects()))
    cliffs = [each for each in ground.rect.cells() if each not in paved and ground.is_cliff(each, cell)]
    return found + [Box.of(rect, cell) for rect in rects_of(cliffs)]


def _brinks(building: Building, storey: Storey) -> Iterator[tuple[Opening, Span, Box]]:
    """Yields each edge of a way out that has no floor or steps before it, with its opening and a box that bars it."""
    paved, reach = set(cells_of(storey.built_rects())), Thickness.of(building).outward + BRINK_M
    for edge, way in storey.way_at.items():
        for side, beyond in zip(edge.sides, edge.flanks()[0], strict=True):
            if beyond not in paved:
                yield way, edge, Box.along(edge, building.cell).grown(side, reach)
