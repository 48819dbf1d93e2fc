"""Reckoning with boxes, which is enough to find the clear floor in a room."""

from collections.abc import Iterable

from housewright.draw.canvas import Point
from housewright.solids.walls import Box

MOST_CLEARINGS = 12  # keeping only the largest holds the search linear in a corridor with a hundred doors


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def grown(box: Box, margin: float) -> Box:
    return Box(box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin)


def size(box: Box) -> tuple[float, float]:
    return box.x1 - box.x0, box.y1 - box.y0


def holds(outer: Box, inner: Box) -> bool:
    return outer.x0 <= inner.x0 and outer.y0 <= inner.y0 and inner.x1 <= outer.x1 and inner.y1 <= outer.y1


def area(box: Box) -> float:
    return (box.x1 - box.x0) * (box.y1 - box.y0)


def overlap(one: Box, other: Box) -> bool:
    return one.x0 < other.x1 and other.x0 < one.x1 and one.y0 < other.y1 and other.y0 < one.y1


def clearings(floors: Iterable[Box], obstacles: Iterable[Box]) -> list[Box]:
    """The largest boxes within the floors that overlap no obstacle, though they may overlap each other.

    An obstacle replaces each box that it meets by the four parts of that box that lie to its sides.
    """
    clear = _largest(floors)
    for obstacle in obstacles:
        if any(overlap(box, obstacle) for box in clear):
            clear = _largest(part for box in clear for part in _beside(box, obstacle))
    return clear


def _beside(box: Box, obstacle: Box) -> list[Box]:
    if not overlap(box, obstacle):
        return [box]
    x0, y0, x1, y1 = box
    return [
        Box(x0, y0, obstacle.x0, y1),
        Box(obstacle.x1, y0, x1, y1),
        Box(x0, y0, x1, obstacle.y0),
        Box(x0, obstacle.y1, x1, y1),
    ]


def _largest(boxes: Iterable[Box]) -> list[Box]:
    kept: list[Box] = []
    solid = (box for box in boxes if box.x0 < box.x1 and box.y0 < box.y1)
    for box in sorted(solid, key=area, reverse=True):
        if not any(holds(larger, box) for larger in kept):
            kept.append(box)
    return kept[:MOST_CLEARINGS]
