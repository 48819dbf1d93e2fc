"""The pits outside cellar windows whose sills are under the ground. Each is lined, and has a grating to walk on."""

from typing import NamedTuple

from housewright.model import cellars
from housewright.model.building import Building
from housewright.model.storey import Opening
from housewright.model.thickness import slimness
from housewright.shell import shell_of
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box

LINING_M = 0.11  # half a brick
PIT_M = (0.3, 0.55)  # out from the wall, least and most: with its lining, it keeps to one cell where it can
WING_M = 0.05  # of the pit, past each jamb
SUMP_M = 0.15  # of its bed, under the sill
KERB_M = 0.033  # of its lining, over the ground
TRIP_M = 0.06  # a capsule does not ride over a higher kerb


class LightWell(NamedTuple):
    """Its plans face away from the wall. Its heights are in metres above level ground."""

    window: Opening
    level: int
    pit: Strip  # which the grating covers
    lined: Strip  # the pit, with the lining on its three sides
    bed: float
    kerb: float


def light_wells(building: Building) -> list[LightWell]:
    """The light wells of all a building's cellars."""
    wells, lining = [], LINING_M * slimness(building)
    for storey in building.picked():
        sunk = {well.window: well for well in cellars.light_wells(building, storey)}
        for hole in shell_of(building, storey).apertures if sunk else ():
            if well := sunk.get(hole.opening):
                window = hole.seen_from(well.facing)
                spare = building.cell - hole.face(well.facing).thickness - lining
                reach = min(max(spare, PIT_M[0] * slimness(building)), PIT_M[1])
                pit = window.part((-WING_M, window.width + WING_M), (0, reach))
                lined = pit.part((-lining, pit.width + lining), (-reach, lining))
                kerb = max(well.ground, highest_ground(building, Box.around(lined.corners()))) + KERB_M
                wells.append(LightWell(hole.opening, storey.level, pit, lined, well.sill - SUMP_M, kerb))
    return wells


def raised_wells(building: Building) -> list[Box]:
    """The plans of the light wells whose level kerbs stand so far out of a slope that nobody walks over them."""
    if building.ground is None:
        return []
    plans = ((Box.around(well.lined.corners()), well.kerb) for well in light_wells(building))
    heights = building.ground.within
    return [
        box for box, kerb in plans if kerb - min(heights(*(edge / building.cell for edge in box))) > TRIP_M
    ]


def highest_ground(building: Building, box: Box) -> float:
    return max(building.ground.within(*(edge / building.cell for edge in box))) if building.ground else 0.0
