# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""One pass of the scanner, over a map in one position."""

import numpy as np

from housewright.rectangles.walls import EAST, SOUTH, SOUTH_EAST


def scan(walls: memoryview, columns: int, rects: memoryview) -> int:
    """Lists the rectangles, and counts them.

    Covered cells are never marked. A row meets an earlier rectangle at its west side, and steps over it. A row
    that grows downward can meet none, as an earlier rectangle below it would have covered that row too.
    """
    # The south and east sides of the latest rectangle whose west side is in each column.
    souths = np.zeros(columns, np.intc).data
    easts = np.zeros(columns, np.intc).data
    count = 0
    for y in range(len(walls) - 1):
        x = 0
        while x < columns:
            if not walls[y, x] & SOUTH_EAST:
                x += 1
            elif souths[x] > y:
                x = easts[x]
            else:
                east = x + 1
                while not walls[y, east] & SOUTH and souths[east] <= y:
                    east += 1
                south, met = y, 0
                while not met & EAST:
                    south += 1
                    for column in range(x, east):
                        met |= walls[south, column]
                rects[count, 0], rects[count, 1], rects[count, 2], rects[count, 3] = x, y, east - x, south - y
                count += 1
                souths[x], easts[x] = south, east
                x = east
    return count
