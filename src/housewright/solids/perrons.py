"""Outside steps in metres: the treads, the landing at their top, and the cheek walls at their sides."""

import math
from typing import NamedTuple

from housewright.model.building import Building, Storey
from housewright.model.classical import Steps
from housewright.model.geometry import Side
from housewright.model.limits import MAX_PODIUM_M
from housewright.solids.colonnades import PLINTH_DIAMETERS
from housewright.solids.walls import Box, Thickness, slimness

RISER_M = 0.17  # at most; steps out of doors are gentler than a stair
GOING_M = (0.28, 0.42)  # the landing gives way to the least, and takes what is left over the most
LANDING_M = 0.5  # before the wall or the plinths
CHEEK_M = 0.35  # thick, where it is not as wide as a column's plinth
CHEEKED_M = (2.4, 0.5)  # the least width and rise of a flight that has cheek walls


class Perron(NamedTuple):
    heading: Side
    treads: list[tuple[Box, float]]  # from the landing down, each with its height above the ground
    cheeks: list[Box]  # their tops are level with the floor

    @property
    def box(self) -> Box:
        x0, y0, x1, y1 = zip(*(box for box, _ in self.treads), *self.cheeks, strict=True)
        return Box(min(x0), min(y0), max(x1), max(y1))


def perrons(building: Building, storey: Storey) -> list[Perron]:
    if storey.elevation <= 0:
        return []
    return [_perron(building, storey, steps) for steps in storey.steps]


def _perron(building: Building, storey: Storey, steps: Steps) -> Perron:
    box, span, rise = Box.of(steps.rect, building.cell), steps.top, storey.elevation
    plinths = {
        column.at[not span.horizontal]: PLINTH_DIAMETERS * column.diameter / 2
        for column in storey.columns_on(span)
    }
    metre, cheeks = slimness(building), []
    if span.length * building.cell >= CHEEKED_M[0] and rise >= CHEEKED_M[1]:
        for end, along in zip(span.ends, (span.start, span.start + span.length), strict=True):
            half = plinths.get(along)
            cheeks.append(box.strip(end, -half, half) if half else box.strip(end, 0, CHEEK_M * metre))
            box = box.grown(end, -(half or CHEEK_M * metre))

    depth = box.length(steps.heading)
    count = math.ceil(min(rise, MAX_PODIUM_M) / RISER_M - 1e-9)
    room = depth - min(max(Thickness.of(building).outward, *plinths.values(), 0), depth / 2)
    least, most = GOING_M
    going = min(max((room - LANDING_M) / max(count - 1, 1), least), most, room / max(count - 1, 2))
    edges = [0.0, *(depth - going * index for index in reversed(range(count)))]
    treads = [
        (box.strip(steps.heading, edges[index], edges[index + 1]), rise * (count - index) / count)
        for index in range(count)
    ]
    return Perron(steps.heading, treads, cheeks)
