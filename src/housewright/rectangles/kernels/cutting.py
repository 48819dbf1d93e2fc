# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""Cuts a map into rectangles along chosen chords, and counts its pieces."""

import numpy as np

from housewright.rectangles.walls import EAST, NORTH, SOUTH, SOUTH_EAST, WALLS


def draw_chords(walls: memoryview, down: memoryview) -> None:
    """Makes a wall of each of these chords down."""
    for chord in range(len(down)):
        x = down[chord, 0]
        for y in range(down[chord, 1], down[chord, 2]):
            walls[y, x] |= SOUTH
            walls[y + 1, x] |= NORTH


def cut_across(walls: memoryview, rects: memoryview) -> int:
    """Cuts east or west from every concave corner to the next wall. Lists the rectangles, and counts them.

    A rectangle passes a grid line only between two walls that pass it too, with no other wall between them.
    """
    hanging = np.full(
        walls.shape[1], -1, np.intc
    ).data  # the unfinished rectangle whose west side is in a column
    count = 0
    for y in range(walls.shape[0]):
        opened = -1  # the rectangle that began on this line and lacks its east side
        west = -1
        for x in range(walls.shape[1]):
            point = walls[y, x]
            if not point & WALLS:
                continue
            if west >= 0:
                before = walls[y, west]
                if not (before & point & NORTH and before & point & SOUTH and not before & EAST):
                    if hanging[west] >= 0:
                        rects[hanging[west], 3] = y - rects[hanging[west], 1]
                        hanging[west] = -1
                    if before & SOUTH and before & SOUTH_EAST:
                        rects[count, 0], rects[count, 1] = west, y
                        opened = hanging[west] = count
                        count += 1
            if opened >= 0 and point & SOUTH:
                rects[opened, 2] = x - rects[opened, 0]
                opened = -1
            west = x
    return count


def count_pieces(walls: memoryview, runs: int) -> tuple[int, int]:
    """The components of a map and the holes in them. `runs` is at least the number of runs of cells in its rows.

    Each run is joined to those that it touches in the row above. A join within one component closes a ring.
    """
    parent = np.empty(runs, np.intc).data
    run_at = np.empty(walls.shape[1], np.intc).data  # the run of the row above that starts in a column, or -1
    count = components = holes = 0
    for y in range(walls.shape[0]):
        upper = lower = -1
        for x in range(walls.shape[1]):
            point = walls[y, x]
            if not point & (NORTH | SOUTH):
                continue
            if point & NORTH:
                upper = run_at[x]
            if point & SOUTH:
                lower = -1
                if point & SOUTH_EAST:
                    lower = parent[count] = count
                    count += 1
                    components += 1
                run_at[x] = lower
            if lower >= 0 and not point & EAST:
                one, other = _root(parent, upper), _root(parent, lower)
                if one == other:
                    holes += 1
                else:
                    parent[max(one, other)] = min(one, other)
                    components -= 1
    return components, holes


def _root(parent: memoryview, run: int) -> int:
    while parent[run] != run:
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run
