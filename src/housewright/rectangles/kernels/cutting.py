# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""Cuts a map into rectangles along its chosen chords."""

import numpy as np

from housewright.rectangles.walls import EAST, NORTH, SOUTH, SOUTH_EAST, WALLS


def draw_chords(walls: memoryview, down: memoryview) -> None:
    """Makes a wall of each of these chords down."""
    for chord in range(len(down)):
        x = down[chord, 0]
        for y in range(down[chord, 1], down[chord, 2]):
            walls[y, x] |= SOUTH
            walls[y + 1, x] |= NORTH


def cut_across(walls: memoryview, columns: int, rects: memoryview) -> int:
    """Cuts east or west from every concave corner to the next wall. Lists the rectangles, and counts them.

    The cuts are never drawn. A rectangle passes a grid line only between two walls that pass it too, with no
    other wall between them. Anywhere else, the rectangles above the line end and new ones begin below it.
    """
    unfinished = np.full(columns, -1, np.intc).data  # the rectangle whose west side is in each column
    passing = NORTH | SOUTH
    count = 0
    for y in range(len(walls)):
        opened = -1  # the rectangle that began on this line and still lacks its east side
        west = before = 0  # the last point on this line that had a wall: its column and its bits
        for x in range(columns):
            point = walls[y, x]
            if not point & WALLS:
                continue
            if before & (passing | EAST) != passing or point & passing != passing:
                if before & NORTH and unfinished[west] >= 0:
                    rects[unfinished[west], 3] = y - rects[unfinished[west], 1]
                    unfinished[west] = -1
                if before & SOUTH and before & SOUTH_EAST:
                    rects[count, 0], rects[count, 1] = west, y
                    opened = unfinished[west] = count
                    count += 1
                if opened >= 0 and point & SOUTH:
                    rects[opened, 2] = x - rects[opened, 0]
                    opened = -1
            west, before = x, point
    return count
