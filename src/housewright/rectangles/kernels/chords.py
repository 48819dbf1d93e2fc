# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""Finds the chords of a map, and which of them meet.

A chord is a straight cut along a grid line from one concave corner to another. It is stored as three numbers:
its grid line, and where it starts and ends along that line.
"""

import numpy as np

from housewright.rectangles.walls import EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WALLS, WEST


def find_chords(
    walls: memoryview, columns: int, across: memoryview, down: memoryview
) -> tuple[int, int, int]:
    """Lists the chords by their starts, last first. Counts the concave corners, chords across and chords down."""
    # Each column's row of a corner that looks north with no wall in its way so far. None can be in row 0.
    below = np.zeros(columns, np.intc).data
    corners = acrosses = downs = 0
    for y in range(len(walls) - 1, -1, -1):
        beyond = 0  # likewise, the column of a corner that looks west along this row
        for x in range(columns - 1, -1, -1):
            point = walls[y, x]
            meeting = point & WALLS
            if not meeting:
                continue
            # Two walls at a right angle make a concave corner if the three cells outside the angle are covered.
            if meeting == SOUTH | EAST:
                concave = point & NORTH_WEST
            elif meeting in (SOUTH | WEST, NORTH | EAST, NORTH | WEST):
                concave = point & SOUTH_EAST
            else:
                concave = 0
            if not concave:
                beyond = below[x] = 0
                continue
            corners += 1
            if beyond:
                across[acrosses, 0], across[acrosses, 1], across[acrosses, 2] = y, x, beyond
                acrosses += 1
            if below[x]:
                down[downs, 0], down[downs, 1], down[downs, 2] = x, y, below[x]
                downs += 1
            beyond = x if point & EAST else 0
            below[x] = y if point & SOUTH else 0
    return corners, acrosses, downs


def find_meetings(
    across: memoryview, down: memoryview, columns: int, starts: memoryview, met: memoryview
) -> None:
    """Lists the chords down that chord `i` across crosses or touches, in `met[starts[i] : starts[i + 1]]`.

    Both kinds come in the reading order of their starts. `met` has a place for each point of each chord across.
    """
    latest = np.zeros(columns, np.intc).data  # the last chord down that began in each column
    ends = np.zeros(columns, np.intc).data  # and the row where it ends
    begun = count = 0
    for chord in range(len(across)):
        y = across[chord, 0]
        while begun < len(down) and down[begun, 1] <= y:
            x = down[begun, 0]
            latest[x], ends[x] = begun, down[begun, 2]
            begun += 1
        starts[chord] = count
        for x in range(across[chord, 1], across[chord, 2] + 1):
            # Always written and sometimes kept: a branch here is one that the processor cannot predict.
            met[count] = latest[x]
            count += 1 if ends[x] >= y else 0
    starts[len(across)] = count
