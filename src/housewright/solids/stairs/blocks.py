"""Stairs of every form as upright boxes. Heights are in metres above the lower floor."""

import math
from collections.abc import Iterator
from itertools import pairwise

from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.model.thickness import Thickness, slimness
from housewright.solids.boxes import Box
from housewright.solids.boxing import Axes
from housewright.solids.stairs.hatches import ladder_side
from housewright.solids.stairs.rails import RAIL_WIDTH_M, is_stacked
from housewright.solids.stairs.round_rails import is_continued, round_rails
from housewright.solids.stairs.spirals import Point, Spiral, spiral_of
from housewright.solids.stairs.treads import MAX_RISER_M, treads
from housewright.solids.stairs.wells import landing_round

LADDER_M = (0.5, 0.07)  # its width, and the depth of its stiles
CHORD = math.radians(20)  # the most that one box of a round rail turns through

# A kind, a box, its bottom and its top above the storey's floor, and its turn.
Upright = tuple[str, Box, float, float, float]


def stair_blocks(building: Building, stair: Stair) -> Iterator[Upright]:
    """A flight has a box for each tread, down to the floor unless another stair comes up under it."""
    if stair.form == "spiral":
        yield from _spiral(building, stair)
    elif stair.form == "ladder":
        yield _ladder(building, stair)
    else:
        stacked = is_stacked(building, stair)
        for tread in treads(building, stair):
            yield "stair", tread.box, tread.top - MAX_RISER_M if stacked else 0.0, tread.top, 0.0


def _ladder(building: Building, stair: Stair) -> Upright:
    """It stands upright against its side of the hole, so that a body has room to rise straight up before it."""
    lower, upper = (building.storey(level).elevation for level in stair.levels)
    side, wall = ladder_side(stair), Thickness.of(building).inward
    width, depth = (length * slimness(building) for length in LADDER_M)
    box = Box.of(Rect(*stair.path[1], 1, 1), building.cell).strip(side, wall, wall + depth)
    box = box.thickened(side.across[0], (width - building.cell) / 2)
    return "ladder", box, 0.0, upper - lower - SLAB_M, 0.0


def _spiral(building: Building, stair: Stair) -> Iterator[Upright]:
    """A turned box for each tread and each length of rail, the newel, and the floor round the well."""
    spiral = spiral_of(building, stair)
    rise, width = spiral.rise, RAIL_WIDTH_M * spiral.slimness
    yield "stair", Box.about(spiral.centre, spiral.newel), 0.0, rise + RAIL_M, 0.0
    for start, end, top in spiral.treads():
        half = (end - start) / 2
        tip = spiral.at(start + half, spiral.radius * math.cos(half))
        box, turn = _between(spiral.centre, tip, 2 * spiral.radius * math.sin(half))
        yield "stair", box, top - rise / spiral.risers, top, turn
    square = Axes(0.0)
    for box in square.boxes(square.grid(landing_round(spiral, CHORD))):
        yield "stair", box, rise - SLAB_M, rise, 0.0
    for arc in round_rails(building, stair):
        for start, end in pairwise(arc.turns(CHORD)):
            box, turn = _chord(spiral, start, end, arc.inner, arc.outer)
            yield "rail", box, arc.base(spiral, start), arc.base(spiral, end) + arc.lift + RAIL_M, turn
    if not is_continued(building, stair):
        box, turn = _between(spiral.centre, spiral.at(spiral.start, spiral.radius), 2 * width)
        yield "rail", box, rise, rise + RAIL_M, turn


def _chord(spiral: Spiral, start: float, end: float, inner: float, outer: float) -> tuple[Box, float]:
    """The turned box round a part of a ring."""
    half = (end - start) / 2
    ends = (spiral.at(start + half, radius) for radius in (inner * math.cos(half), outer))
    return _between(next(ends), next(ends), 2 * outer * math.sin(half))


def _between(start: Point, end: Point, width: float) -> tuple[Box, float]:
    """A box of some width from one point to another, as it lies before it is turned, and its turn."""
    (x0, y0), (x1, y1), half = start, end, math.dist(start, end) / 2
    right_angles, turn = divmod(round(math.atan2(y0 - y1, x1 - x0), 9) + math.tau, math.pi / 2)
    across, down = (width / 2, half) if right_angles % 2 else (half, width / 2)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    return Box(x - across, y - down, x + across, y + down), round(turn, 9)
