"""How high a step may be. It needs no shapely, as a cold build asks."""

import math

MAX_RISER_M = 0.20


def risers(rise: float) -> int:
    """The fewest risers that climb a height, and at least one."""
    return max(1, math.ceil(rise / MAX_RISER_M - 1e-9))
