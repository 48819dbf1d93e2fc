"""The true shapes of towers, bays and apses, each drawn against a north wall or on a north-east corner.

Every true wall starts and ends at a grid point of the house's own wall, so the two meet without a seam. Lengths are in
cells, but for the `cell` itself, which is in metres.
"""

import math
from collections.abc import Sequence
from functools import cache

from housewright.model.boundaries import rings_round
from housewright.model.geometry import Cell, Rect, Span
from housewright.model.polylines import Point
from housewright.model.true_shapes import DECIMALS, cells_held, clearance
from housewright.model.wall_lines import WallLine
from housewright.stages.features.annexes import Annex

CHORD_M = 0.45  # of a round wall, at most
LEAST_CHORD = 0.1  # a corner that is nearer than this to the house is left out
LEAST_TOWER_CELLS = 3  # wide
OCTAGON = 8  # sides
CANT_M = 0.75  # how far the slanting side of a bay reaches out, and in
# A bay's side slants all the way if a body still stands beside that. Otherwise it starts square, for a short return.
PLAIN_DEPTH = 1.04  # of a bay whose sides slant all the way
LEAST_SLANT = math.radians(17)
RETURN = 0.6  # the length of that square part
SPARE = 0.01  # between a slanting side and a body


@cache
def canted(width: int, cell: float) -> Annex | None:
    """A bay with a flat front and two slanting sides."""
    cant = round(CANT_M / min(cell, 1.0), DECIMALS)
    slant = math.pi / 4 - math.asin(math.sqrt(2) * (clearance(cell) + SPARE))
    side = [(0.0, 0.0), (round(PLAIN_DEPTH * math.tan(slant), DECIMALS), PLAIN_DEPTH)]
    if slant < LEAST_SLANT:
        side = [(0, 0), (0, RETURN), (cant, RETURN + cant)]
    points = [(x, -y) for x, y in side] + [(width - x, -y) for x, y in reversed(side)]
    return _against_wall(points, width, cell) if width > 2 * side[-1][0] else None


@cache
def half_round(width: int, cell: float, polygonal: bool = False) -> Annex | None:
    """An apse or a bow: half a circle, or half an octagon."""
    figure = _figure((width / 2, 0), (0, 0), cell, polygonal)
    return _against_wall(_arc(figure, (0, 0), (width, 0)), width, cell)


@cache
def wall_tower(width: int, cell: float, polygonal: bool) -> Annex | None:
    """A tower that stands out from a wall by all but a cell of its width."""
    figure = _figure((width / 2, 1 - width / 2), (0, 0), cell, polygonal)
    annex = _against_wall(_arc(figure, (0, 0), (width, 0)), width, cell)
    return annex and annex._replace(spire=tuple(figure))


@cache
def corner_tower(width: int, cell: float, polygonal: bool) -> Annex:
    """A tower that takes in one cell of the corner at (0, 0), which has the house to its south-west."""
    figure = _figure((width / 2 - 1, 1 - width / 2), (-1, 0), cell, polygonal)
    cells = sorted((x, y) for x, y in cells_held([figure], cell) if x >= 0 or y < 0)
    apron = ((x, y) for x, y in Rect.around(cells).grown(1).cells() if x >= 0 or y < 0)
    base = Span(-1, 0, 0, 0), Span(0, 0, 0, 1)
    line = _line(_arc(figure, (-1, 0), (0, 1)), cells, base)
    return Annex(tuple(cells), base, tuple(apron), line, tuple(figure))


def tower_width(radius_m: float, cell: float) -> int:
    """The width of the tower whose radius is nearest to some length."""
    widths = range(LEAST_TOWER_CELLS, LEAST_TOWER_CELLS + 1 + math.ceil(2 * radius_m / cell))
    return min(widths, key=lambda width: abs(math.hypot(width / 2, width / 2 - 1) * cell - radius_m))


def _against_wall(points: Sequence[Point], width: int, cell: float) -> Annex | None:
    """The annex within a true wall, or None unless it holds a cell all along its base."""
    cells = sorted(cells_held([points], cell))
    if not all((x, -1) in cells for x in range(width)):
        return None
    annex = Annex.against_wall(cells, width)
    return annex._replace(line=_line(points, cells, annex.base))


def _figure(centre: Point, through: Point, cell: float, polygonal: bool) -> list[Point]:
    """The corners, clockwise, of a regular octagon or a circle about a centre and through a point."""
    dx, dy = (abs(a - b) for a, b in zip(through, centre, strict=True))
    radius = math.hypot(dx, dy)
    sides = OCTAGON * max(2, math.ceil(math.tau * radius * cell / CHORD_M / OCTAGON))
    if polygonal:
        sides, radius = OCTAGON, max(dx, dy, (dx + dy) / math.sqrt(2)) / math.cos(math.pi / OCTAGON)
    angles = (math.tau * (index + 0.5) / sides for index in range(sides))
    return [
        (round(centre[0] + radius * math.cos(a), DECIMALS), round(centre[1] + radius * math.sin(a), DECIMALS))
        for a in angles
    ]


def centre_of(figure: Sequence[Point]) -> Point:
    return sum(x for x, _ in figure) / len(figure), sum(y for _, y in figure) / len(figure)


def _arc(figure: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """The part of a figure that runs clockwise between two points on it."""
    x, y = centre_of(figure)

    def turn(point: Point) -> float:
        return (math.atan2(point[1] - y, point[0] - x) - math.atan2(start[1] - y, start[0] - x)) % math.tau

    corners = (
        p for p in figure if turn(p) < turn(end) and min(math.dist(p, start), math.dist(p, end)) > LEAST_CHORD
    )
    return [start, *sorted(corners, key=turn), end]


def _line(points: Sequence[Point], cells: Sequence[Cell], base: Sequence[Span]) -> WallLine:
    (ring,) = rings_round(set(cells))
    first = next(index for index, step in enumerate(ring) if step.start == points[0])
    spans = (step.edge for step in ring[first:] + ring[:first] if step.edge not in base)
    return WallLine(tuple((float(x), float(y)) for x, y in points), tuple(spans))
