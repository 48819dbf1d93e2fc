# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""One pass of the scanner."""

from housewright.rectangles.walls import EAST, SOUTH, SOUTH_EAST


def scan(walls: memoryview, rects: memoryview) -> int:
    height, width = walls.shape[0] - 1, walls.shape[1] - 1
    count = 0
    for y in range(height):
        for x in range(width):
            if not walls[y, x] & SOUTH_EAST:
                continue
            east = x + 1
            while walls[y, east] & (SOUTH_EAST | SOUTH) == SOUTH_EAST:
                east += 1
            south = y
            blocked = 0
            while not blocked:
                for column in range(x, east):
                    walls[south, column] &= ~SOUTH_EAST
                    blocked |= walls[south + 1, column] & EAST
                south += 1
            rects[count, 0], rects[count, 1], rects[count, 2], rects[count, 3] = x, y, east - x, south - y
            count += 1
    return count
