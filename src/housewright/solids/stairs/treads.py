"""A stair's steps, in metres."""

import math
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.stair import Stair, StairPart
from housewright.solids.boxes import Box

MAX_RISER_M = 0.20


class Tread(NamedTuple):
    box: Box  # as wide as its cell, so that it runs to the middle of any wall beside it
    top: float  # above the lower floor
    heading: Side  # the way up
    landing: bool


class Pitch(NamedTuple):
    """A run, and the line through the feet of its risers: its heights above the lower floor at each end."""

    run: StairPart
    low: float
    high: float
    risers: int


def pitches(building: Building, stair: Stair) -> list[Pitch]:
    """The pitch of each of a stair's runs, from the bottom up, with equal risers."""
    lower, upper = (building.storey(level) for level in stair.levels)
    rise = upper.elevation - lower.elevation
    runs = stair.parts()
    sloping = sum(run.rect.area for run in runs if run.sloping)
    counts = [risers(rise * run.rect.area / sloping) * run.sloping for run in runs]
    riser = rise / sum(counts)
    found, climbed = [], 0
    for run, count in zip(runs, counts, strict=True):
        found.append(Pitch(run, climbed * riser, (climbed + count) * riser, count))
        climbed += count
    return found


def risers(rise: float) -> int:
    """The fewest risers that climb a height, and at least one."""
    return max(1, math.ceil(rise / MAX_RISER_M - 1e-9))


def treads(building: Building, stair: Stair) -> list[Tread]:
    """A stair's treads, from the bottom up. The last sloping tread is level with the upper floor."""
    steps = []
    for run, low, high, count in pitches(building, stair):
        box, count = Box.of(run.rect, building.cell), max(count, 1)
        going = box.length(run.heading) / count
        for index in range(count):
            strip = box.strip(run.heading.opposite, index * going, (index + 1) * going)
            steps.append(Tread(strip, low + (high - low) * (index + 1) / count, run.heading, not run.sloping))
    return steps
