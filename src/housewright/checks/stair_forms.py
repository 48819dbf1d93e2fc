"""Checks that a spiral or a ladder has a shape that can be built. It is part of being well formed."""

from housewright.model.geometry import Rect, Side
from housewright.model.stair import Stair

SPIRAL_CELLS = (2, 3)  # along a side of its square


def flaw(stair: Stair) -> str | None:
    """What is wrong with a stair for its form, or None. Its path must be of adjacent cells."""
    walked = stair.path[1:-1]
    if stair.form == "flight":
        slopes = any(run.sloping for run in stair.parts())
        return None if slopes else "the stair's path turns in every cell, so none slopes"
    square = Rect.around(walked)
    small = square.area <= max(SPIRAL_CELLS) ** 2 and all(map(square.holds, stair.rects))
    fills = small and set(stair.cells()) == set(square.cells())
    if stair.form == "ladder":
        is_one_cell = fills and len(walked) == 1
        return (
            None if is_one_cell else "a ladder takes one cell, which is the middle of the three in its path"
        )
    if square.w != square.h or square.w not in SPIRAL_CELLS or not fills:
        return "a spiral's rects must fill the square that its path goes round, of 2 × 2 or 3 × 3 cells"
    side = Side.between(walked[0], stair.foot)
    ends = square.beyond(side).cells()
    sides = {cell for other in Side if other is not side for cell in square.strip(other).cells()}
    if {stair.foot, stair.head} != {ends[0], ends[-1]} or sorted(walked) != sorted(sides):
        return (
            "a spiral's path must go along three sides of its square, from a foot and to a head on the fourth"
        )
    return None
