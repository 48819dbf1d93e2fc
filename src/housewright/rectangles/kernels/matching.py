# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""A maximum matching in a bipartite graph, by push and relabel.

Each right vertex has a distance: a lower bound on the re-matchings that lead from it to an unmatched one. An
unmatched left vertex takes its nearest neighbour, and the vertex that it ousts joins the back of the queue.
The bounds go stale, so a breadth-first search resets them every so often. A vertex from which no unmatched one
can be reached has the number of right vertices as its distance.
"""

from collections.abc import Callable

import numpy as np

UNMATCHED = -1


def match(
    starts: memoryview, met: memoryview, mates: memoryview, distances: memoryview, pause: Callable[[], None]
) -> None:
    """Fills in each right vertex's mate, and its exact distance once the matching is a maximum.

    The neighbours of left vertex `i` are `met[starts[i] : starts[i + 1]]`. `pause` is called before each search.
    """
    lefts, rights = len(starts) - 1, len(mates)
    back_starts = np.zeros(rights + 1, np.intc).data
    back = np.empty(len(met), np.intc).data
    _reverse(starts, met, back_starts, back)

    left_mates = np.empty(lefts, np.intc).data
    _match_greedily(starts, met, back_starts, left_mates, mates, distances)

    queue = np.empty(lefts + 1, np.intc).data  # a ring
    frontier = np.empty(rights, np.intc).data
    head = tail = pushes = 0
    for left in range(lefts):
        if left_mates[left] == UNMATCHED:
            queue[tail] = left
            tail += 1
    while head != tail:
        if not pushes:
            pause()
            _measure(back_starts, back, left_mates, mates, distances, frontier)
            pushes = rights // 2 + 1  # about as much work as a search
        left = queue[head]
        head = head + 1 if head < lefts else 0
        best, nearest, second = UNMATCHED, rights, rights
        for edge in range(starts[left], starts[left + 1]):
            right = met[edge]
            distance = distances[right]
            second = min(second, max(distance, nearest))
            best = right if distance < nearest else best
            nearest = min(nearest, distance)
        if best == UNMATCHED:
            continue  # it can never be matched
        ousted = mates[best]
        left_mates[left], mates[best] = best, left
        distances[best] = min(second + 1, rights)
        pushes -= 1
        if ousted != UNMATCHED:
            left_mates[ousted] = UNMATCHED
            queue[tail] = ousted
            tail = tail + 1 if tail < lefts else 0
    _measure(back_starts, back, left_mates, mates, distances, frontier)


def _reverse(starts: memoryview, met: memoryview, back_starts: memoryview, back: memoryview) -> None:
    """Lists the same edges by their right vertices, with a counting sort."""
    for edge in range(len(met)):
        back_starts[met[edge]] += 1
    for right in range(1, len(back_starts)):
        back_starts[right] += back_starts[right - 1]
    for left in range(len(starts) - 1):
        for edge in range(starts[left], starts[left + 1]):
            right = met[edge]
            back_starts[right] -= 1
            back[back_starts[right]] = left


def _match_greedily(
    starts: memoryview,
    met: memoryview,
    back_starts: memoryview,
    left_mates: memoryview,
    mates: memoryview,
    chances: memoryview,
) -> None:
    """Gives each left vertex the free neighbour with the fewest chances left. On game maps that is nearly all."""
    taken = 2 * len(left_mates) + 1  # stays above any free vertex's chances, however many it loses
    for right in range(len(mates)):
        mates[right] = UNMATCHED
        chances[right] = back_starts[right + 1] - back_starts[right]
    for left in range(len(left_mates)):
        best, fewest = UNMATCHED, len(left_mates) + 1
        for edge in range(starts[left], starts[left + 1]):
            right = met[edge]
            best = right if chances[right] < fewest else best
            fewest = min(fewest, chances[right])
            chances[right] -= 1
        left_mates[left] = best
        if best != UNMATCHED:
            mates[best], chances[best] = left, taken


def _measure(
    back_starts: memoryview,
    back: memoryview,
    left_mates: memoryview,
    mates: memoryview,
    distances: memoryview,
    frontier: memoryview,
) -> None:
    """Sets every distance exactly, by a search outward from the unmatched right vertices."""
    rights = len(mates)
    head = tail = 0
    for right in range(rights):
        distances[right] = rights
        if mates[right] == UNMATCHED:
            distances[right] = 0
            frontier[tail] = right
            tail += 1
    while head < tail:
        right = frontier[head]
        head += 1
        for edge in range(back_starts[right], back_starts[right + 1]):
            onward = left_mates[back[edge]]
            if onward != UNMATCHED and distances[onward] == rights:
                distances[onward] = distances[right] + 1
                frontier[tail] = onward
                tail += 1
