# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""What a mesh's graph tells before any search: which rectangles are connected, and which are dead ends.

The neighbours of rectangle `r` are `targets[first[r]:first[r + 1]]`.
"""

import numpy as np


def islands(first: memoryview, targets: memoryview) -> memoryview:
    """A number for each rectangle, which is the same for those with a way between them."""
    count = len(first) - 1
    island = np.full(count, -1, np.intc).data
    found = np.empty(count, np.intc).data
    for seed in range(count):
        if island[seed] >= 0:
            continue
        island[seed] = found[0] = seed
        waiting = 1
        while waiting:
            waiting -= 1
            rect = found[waiting]
            for portal in range(first[rect], first[rect + 1]):
                if island[targets[portal]] < 0:
                    island[targets[portal]] = seed
                    found[waiting] = targets[portal]
                    waiting += 1
    return island


def branches(first: memoryview, targets: memoryview) -> memoryview:
    """For each rectangle of a dead end, the neighbour that leads out of it; for the rest, -1.

    A rectangle with one neighbour is a dead end, and so is one with one neighbour that is not.
    """
    count = len(first) - 1
    way_out = np.full(count, -1, np.intc).data
    exits = np.diff(first).data
    for tip in range(count):
        rect = tip
        while exits[rect] == 1:
            for portal in range(first[rect], first[rect + 1]):
                if exits[targets[portal]]:
                    way_out[rect] = targets[portal]
            exits[rect] = 0
            rect = way_out[rect]
            exits[rect] -= 1
    return way_out
