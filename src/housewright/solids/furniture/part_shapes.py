"""The shapes of furniture's parts. Each is one outline, drawn larger or smaller at several heights."""

import math

from housewright.model.parts import Part
from housewright.model.polylines import Point

Profile = tuple[tuple[float, float], ...]  # from the foot up: a share of the height, and of the full width

CORNER_M = 0.07  # the radius of a cushion's corners, at most
LOBES = 9  # of a bush
TONGUES = 7  # of a flame

PROFILES: dict[str, Profile] = {
    "barrel": ((0, 0.8), (0.3, 1), (0.7, 1), (1, 0.8)),
    "ball": ((0, 0.5), (0.35, 1), (0.8, 0.85), (1, 0)),
    "dome": ((0, 1), (0.45, 0.9), (0.82, 0.56), (1, 0)),
    "bush": ((0, 0.5), (0.35, 1), (0.78, 0.85), (1, 0)),
    "flame": ((0, 0), (0.25, 1), (1, 0)),
}


def profile(part: Part) -> Profile:
    return PROFILES.get(part.shape) or ((0, 1 / max(part.taper, 1)), (1, min(part.taper, 1)))


def outline(shape: str, half: Point, sides: int) -> list[Point]:
    """About the origin, turning from x toward y, and reaching so far each way. A round one has so many sides."""
    a, b = half
    if shape == "box":
        return [(a, b), (-a, b), (-a, -b), (a, -b)]
    if shape == "cushion":
        radius, steps = min(CORNER_M, a / 2, b / 2), sides // 8
        return [
            (x + radius * math.cos(turn), y + radius * math.sin(turn))
            for corner, (x, y) in enumerate(outline("box", (a - radius, b - radius), 4))
            for turn in ((corner + step / steps) * math.pi / 2 for step in range(steps + 1))
        ]
    turns = [math.tau * index / sides for index in range(sides)]
    return [(a * math.cos(turn), b * math.sin(turn)) for turn in turns]


def from_above(part: Part, sides: int) -> list[list[Point]]:
    """Its edge, and then that of its hollow or of its narrower top, in the lengths of its design."""
    (x0, x1), (y0, y1) = part.x, part.y
    a, b, top = (x1 - x0) / 2, (y1 - y0) / 2, profile(part)[-1][1]
    if part.lying:
        side = [(2 * along - 1, width) for along, width in profile(part)]
        side += [(along, -width) for along, width in reversed(side)]
        rings = [[(a * u, b * v) if part.lying == "x" else (a * v, b * u) for u, v in side]]
    elif part.shape == "bush":
        rings = [_rippled(a, b, LOBES, (0.82, 0.96, 1, 0.96))]
    elif part.shape == "flame":
        rings = [_rippled(a, b, TONGUES, (1, 0.72))]
    else:
        rings = [outline(part.shape, (a, b), sides)]
        if part.hollow or 0 < top < 1:
            rings.append(outline(part.shape, mouth(part), sides))
    return [[(x0 + a + x, y0 + b + y) for x, y in ring] for ring in rings]


def mouth(part: Part) -> Point:
    """Half the width and the depth of its top, within its sides if it is hollow."""
    top = profile(part)[-1][1]
    a, b = ((high - low) * top / 2 for low, high in (part.x, part.y))
    return max(a - part.hollow, a / 4), max(b - part.hollow, b / 4)


def _rippled(a: float, b: float, count: int, radii: tuple[float, ...]) -> list[Point]:
    ring = outline("drum", (a, b), count * len(radii))
    return [(x * radius, y * radius) for (x, y), radius in zip(ring, radii * count, strict=True)]
