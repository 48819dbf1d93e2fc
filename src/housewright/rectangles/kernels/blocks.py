# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""What a mesh's graph tells before any search: what is connected, and what is a dead end.

A block is a part of the graph that no one rectangle cuts in two (Hopcroft and Tarjan, 1973). Blocks form a
tree, joined by hinges. A shortest path never comes back to a rectangle, so it keeps to the blocks that lie
between its ends in that tree.
"""

import numpy as np


def find_blocks(
    first: memoryview,
    targets: memoryview,
    island: memoryview,
    order: memoryview,
    block: memoryview,
    hinge: memoryview,
) -> None:
    """The neighbours of rectangle `r` are `targets[first[r]:first[r + 1]]`. The other tables start as zeros.

    For each rectangle they get the root of its tree; its place, from 1, in a depth-first walk; its block nearest
    the root, named by that block's first rectangle; and the rectangle by which that block hangs.
    """
    count = len(order)
    walked = np.empty(count, np.intc).data  # the rectangles in order
    parent = np.empty(count, np.intc).data
    earliest = np.empty(count, np.intc).data  # the least order that a rectangle's subtree adjoins
    portal = np.array(first, np.intc).data  # the next to be tried
    seen = 0
    for root in range(count):
        if order[root]:
            continue
        rect, above = root, -1
        while rect >= 0:
            if not order[rect]:
                walked[seen], parent[rect] = rect, above
                seen += 1
                island[rect], order[rect], earliest[rect] = root, seen, seen
            if portal[rect] < first[rect + 1]:
                onward = targets[portal[rect]]
                portal[rect] += 1
                if order[onward]:
                    earliest[rect] = min(earliest[rect], order[onward])
                else:
                    rect, above = onward, rect
            else:
                if parent[rect] >= 0:
                    earliest[parent[rect]] = min(earliest[parent[rect]], earliest[rect])
                rect = parent[rect]
    for place in range(count):
        rect = walked[place]
        above = parent[rect]
        if above < 0 or earliest[rect] >= order[above]:
            block[rect], hinge[rect] = rect, above
        else:
            block[rect], hinge[rect] = block[above], hinge[above]
