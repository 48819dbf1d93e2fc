# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""Counts the components of a map and the holes in them, by union and find over the runs of cells in its rows."""

import numpy as np

from housewright.rectangles.walls import EAST, NORTH, SOUTH, SOUTH_EAST


def count_pieces(walls: memoryview, columns: int, most_runs: int) -> tuple[int, int]:
    """The numbers of components and of holes.

    Each run is joined to those that it lies against in the row above. A join within one component rings a hole.
    """
    parents = np.empty(most_runs, np.intc).data
    run_at = np.empty(columns, np.intc).data  # the latest run to start in each column, or -1 for a gap
    runs = components = holes = 0
    for y in range(len(walls)):
        upper = lower = -1  # the runs on the two sides of this grid line
        for x in range(columns):
            point = walls[y, x]
            if not point & (NORTH | SOUTH):
                continue
            if point & NORTH:
                upper = run_at[x]
            if point & SOUTH:
                lower = -1
                if point & SOUTH_EAST:
                    lower = parents[runs] = runs
                    runs += 1
                    components += 1
                run_at[x] = lower
            if lower >= 0 and not point & EAST:
                one, other = _root(parents, upper), _root(parents, lower)
                if one == other:
                    holes += 1
                else:
                    parents[max(one, other)] = min(one, other)
                    components -= 1
    return components, holes


def _root(parents: memoryview, run: int) -> int:
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run
