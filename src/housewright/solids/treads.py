"""A stair's steps, in metres."""

import math
from typing import NamedTuple

from housewright.model.building import Building, Stair
from housewright.model.geometry import Side
from housewright.solids.walls import Box

MAX_RISER_M = 0.20


class Tread(NamedTuple):
    box: Box  # as wide as its cell, so that it runs to the middle of any wall beside it
    top: float  # above the lower floor
    heading: Side  # the way up
    landing: bool


def treads(building: Building, stair: Stair) -> list[Tread]:
    """From the bottom up, with equal risers. The last sloping tread is level with the upper floor."""
    lower, upper = (building.storey(level) for level in stair.levels)
    rise = upper.elevation - lower.elevation
    runs = stair.runs()
    sloping = sum(run.rect.area for run in runs if run.sloping)
    counts = [math.ceil(rise * run.rect.area / sloping / MAX_RISER_M - 1e-9) * run.sloping for run in runs]
    steps, climbed = [], 0
    for run, count in zip(runs, counts, strict=True):
        boxes = _strips(Box.of(run.rect, building.cell), run.heading, max(count, 1))
        for box in boxes:
            climbed += run.sloping
            steps.append(Tread(box, rise * climbed / sum(counts), run.heading, not run.sloping))
    return steps


def _strips(box: Box, heading: Side, count: int) -> list[Box]:
    if heading in (Side.EAST, Side.WEST):
        going = (box.x1 - box.x0) / count
        strips = [box._replace(x0=box.x0 + i * going, x1=box.x0 + (i + 1) * going) for i in range(count)]
    else:
        going = (box.y1 - box.y0) / count
        strips = [box._replace(y0=box.y0 + i * going, y1=box.y0 + (i + 1) * going) for i in range(count)]
    return strips if heading in (Side.EAST, Side.SOUTH) else strips[::-1]
