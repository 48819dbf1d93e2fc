# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""A maximum matching in a bipartite graph, by push and relabel."""

import numpy as np


def match(
    starts: memoryview,
    met: memoryview,
    back_starts: memoryview,
    back: memoryview,
    left_mate: memoryview,
    right_mate: memoryview,
    distance: memoryview,
) -> None:
    lefts, rights = len(left_mate), len(right_mate)
    queue = np.empty(lefts + 1, np.intc).data
    frontier = np.empty(rights, np.intc).data
    head = tail = 0
    for left in range(lefts):
        for edge in range(starts[left], starts[left + 1]):
            if right_mate[met[edge]] < 0:
                left_mate[left] = met[edge]
                right_mate[met[edge]] = left
                break
        else:
            queue[tail] = left
            tail += 1
    pushes = 0
    while head != tail:
        if not pushes:
            _measure(back_starts, back, left_mate, right_mate, distance, frontier)
            pushes = rights // 2 + 1
        left = queue[head]
        head = head + 1 if head < lefts else 0
        best, nearest, second = -1, rights, rights
        for edge in range(starts[left], starts[left + 1]):
            far = distance[met[edge]]
            if far < nearest:
                best, nearest, second = met[edge], far, nearest
            elif far < second:
                second = far
        if best < 0:
            continue
        ousted = right_mate[best]
        left_mate[left] = best
        right_mate[best] = left
        distance[best] = second + 1 if second < rights else rights
        pushes -= 1
        if ousted >= 0:
            left_mate[ousted] = -1
            queue[tail] = ousted
            tail = tail + 1 if tail < lefts else 0
    _measure(back_starts, back, left_mate, right_mate, distance, frontier)


def _measure(
    back_starts: memoryview,
    back: memoryview,
    left_mate: memoryview,
    right_mate: memoryview,
    distance: memoryview,
    frontier: memoryview,
) -> None:
    rights = len(right_mate)
    head = tail = 0
    for right in range(rights):
        distance[right] = rights
        if right_mate[right] < 0:
            distance[right] = 0
            frontier[tail] = right
            tail += 1
    while head < tail:
        right = frontier[head]
        head += 1
        for edge in range(back_starts[right], back_starts[right + 1]):
            onward = left_mate[back[edge]]
            if onward >= 0 and distance[onward] == rights:
                distance[onward] = distance[right] + 1
                frontier[tail] = onward
                tail += 1
