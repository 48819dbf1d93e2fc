"""Makes the lines that a town's streets may follow: the villa's offset grid at a town's scale, gently bent.

Runs that move apart give staggered junctions. Bending moves the crossroads, and each other junction stays on the
side of the block that it meets, so that every block keeps straight fronts for its rows of houses.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from housewright.layouts.offset_grid import Joint, OffsetGrid, runs
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.town import Point, Rank

UNIT_M = 6.0  # the grid's cell, and so the least stagger of a junction
BAY_UNITS = (10, 7)  # along a block and across it, in the middle of the town
FORUM_UNITS = {1: (3, 3), 35: (4, 4), 70: (5, 7), 150: (6, 7), 700: (10, 7)}  # from so many houses
ROW_UNITS = 3  # the least of its bay that a forum leaves, as less would hold no houses
REACH_UNITS = 2
HOUSE_SCALE = 1.0  # the metres of a villa's offset that one unit stands for
CROSSROADS = 0.14  # the chance that both lines run straight through a junction
ALLEY = 0.85  # the chance that a run of one bay is an alley. Longer ones seldom are
STRAY_M = 2.4  # of a junction, at most
SWEEPS = (0.2, 0.16)  # how far the whole grid turns over one radius: as a fan, and as an hourglass
WIGGLES = ((0.12, 40.0), (0.06, 95.0))  # each a gradient, and the metres to one radian of its wave
LANE_WIGGLES = ((0.26, 30.0), (0.15, 80.0))
BAY_SWEEP = 0.36  # of the fan round a harbour
SWEPT_RADII = 1.9  # past this, the sweep dies away
INLAND = 0.42  # of the town's middle from its harbour, in radii
BRANCH_FROM_HOUSES = 9  # from so many houses, a lane has a side lane
AVENUE_BAYS = 4  # from the forum to the next main street, in a city
LEAST_SWEPT_M = 110.0
STRAIGHTENINGS = 12  # the passes that move T-junctions back onto the sides of their blocks


class StreetSegment(NamedTuple):
    """A piece of street from one junction to the next."""

    run: int
    rank: Rank
    ends: tuple[Point, Point]


class StreetLattice(NamedTuple):
    segments: list[StreetSegment]
    forum: list[Point]  # its corners, from the south-west. A lane's green lies round the first
    shore: list[Point]  # with the sea to its right, as one walks it on the map. Empty without a harbour
    bays: list[list[Point]]


class TownForm(NamedTuple):
    """The size and the kind of a town, from which its streets are laid out."""

    houses: int
    radius: float  # of the town
    largest: tuple[float, float]  # the sides of the largest lot with its street, the longer first
    lane: bool
    harbour: bool


def set_out(form: TownForm, reach: float, seaward: float, rng: Random) -> StreetLattice:
    """The lattice of streets that covers a map to `reach` metres from its middle.

    The grid's south lies `seaward`, in radians from east toward south.
    """
    needed = [math.ceil(side / UNIT_M) for side in form.largest]
    pitch = list(map(max, BAY_UNITS, needed))
    half = [math.ceil(1.5 * reach / UNIT_M / units) + 1 for units in pitch]
    xs, ys = (range(0, (2 * count + 2) * units, units) for units, count in zip(pitch, half, strict=True))
    forum = Rect(half[0], half[1], 1, 1)
    size = (len(xs) - 1, forum.south if form.harbour else len(ys) - 1)
    wanted = FORUM_UNITS[max(least for least in FORUM_UNITS if form.houses >= least)]
    open_units = [part if bay - part >= ROW_UNITS else bay for part, bay in zip(wanted, pitch, strict=True)]
    square = Rect(xs[forum.x], ys[forum.south] - open_units[1], *open_units)
    bend = _bending(form, square, seaward, rng)

    main = {edge for line in _main_lines(form, forum, size) for edge in line.edges()}
    found = list(runs(size, _agreements(size, forum, main, form.lane, rng)))
    grid = OffsetGrid(xs, ys)
    for run in found:
        if not main.isdisjoint(run) or forum.side(Side.WEST) in run:
            grid.move(run, grid.on_grid(run[0]))
    leeway = [range(units - 2 + deep, units + REACH_UNITS + 1) for deep, units in enumerate(pitch)]
    grid.offset(found, REACH_UNITS, HOUSE_SCALE, lambda _, deep: leeway[deep], {}, rng)
    if form.harbour:
        found.append(Span(0, size[1], *size).edges())

    blocks = {bay: grid.cells_of(Rect(*bay, 1, 1)) for bay in Rect(0, 0, *size).cells()}
    junctions = _junctions(list(blocks.values()), bend, rng)
    segments: dict[tuple[Cell, Cell], StreetSegment] = {}
    for number, run in enumerate(found):
        minor: Rank = "alley" if rng.random() < ALLEY ** len(run) ** 2 else "street"
        for edge in (edge for edge in run if edge in main or not form.lane):
            quay = form.harbour and edge.horizontal and edge.line == size[1]
            rank: Rank = "quay" if quay else "main" if edge in main else minor
            for bay, side in zip(edge.flanks()[0], edge.sides, strict=True):
                stops = _points(blocks[bay].side(side.opposite)) if bay in blocks else ()
                for start, end in pairwise(point for point in stops if point in junctions):
                    segment = StreetSegment(number, rank, (junctions[start], junctions[end]))
                    segments.setdefault((start, end), segment)
    shore = [junctions[point] for point in sorted(junctions) if form.harbour and point[1] == ys[size[1]]]
    bays = {bay: [junctions[corner] for corner in _corners(block)] for bay, block in blocks.items()}
    corners = _part_of(bays[forum[:2]], square.w / pitch[0], square.h / pitch[1])
    return StreetLattice(list(segments.values()), corners, shore, list(bays.values()))


def _part_of(bay: list[Point], width: float, depth: float) -> list[Point]:
    """The corners of the part of a bay that has some shares of its width and depth, from its south-west corner."""
    south_west, north_west, north_east, south_east = (complex(*corner) for corner in bay)

    def point(east: float, north: float) -> Point:
        west_end = south_west + north * (north_west - south_west)
        place = west_end + east * (south_east + north * (north_east - south_east) - west_end)
        return round(place.real, 2), round(place.imag, 2)

    return [point(0, 0), point(0, depth), point(width, depth), point(width, 0)]


def _main_lines(form: TownForm, forum: Rect, size: Cell) -> Iterator[Span]:
    """Yields the lines of the main streets. One leaves each corner of the forum, like the sails of a mill."""
    columns, rows = size
    yield Span(0, forum.south, columns if form.harbour or form.lane else forum.east, forum.south)
    if form.harbour or form.houses >= BRANCH_FROM_HOUSES:
        yield Span(forum.x, 0, forum.x, forum.south)
    if form.lane:
        return
    yield Span(forum.x, forum.y, forum.east if form.harbour else columns, forum.y)
    yield Span(forum.east, forum.y, forum.east, rows)
    if form.radius > (AVENUE_BAYS + 1.5) * BAY_UNITS[1] * UNIT_M:
        yield Span(0, forum.y - AVENUE_BAYS, columns, forum.y - AVENUE_BAYS)
        yield Span(forum.x + AVENUE_BAYS, 0, forum.x + AVENUE_BAYS, rows)


def _agreements(size: Cell, forum: Rect, main: set[Span], lane: bool, rng: Random) -> set[Joint]:
    """The junctions at which a line runs straight through, each with that line's direction.

    A main street runs on through every junction. It bends only at crossroads, so it has more of them.
    """
    agreed: set[Joint] = set()
    for x, y in product(range(1, size[0]), range(1, size[1])):
        ways = {True: Span(x - 1, y, x + 1, y), False: Span(x, y - 1, x, y + 1)}
        straight = {across for across, span in ways.items() if not main.isdisjoint(span.edges())}
        if (x, y) in _corners(forum) or lane or rng.random() < (0.5 if straight else CROSSROADS):
            straight = set(ways)
        agreed.update(((x, y), across) for across in straight or [rng.random() < 0.5])
    return agreed


def _bending(form: TownForm, forum: Rect, seaward: float, rng: Random) -> Callable[[Point], Point]:
    """A function that takes a point of the grid to the map, whose (0, 0) is the middle of the town.

    The great sweep is a polynomial in the complex plane, which keeps right angles, and so keeps corners buildable.
    """
    fan, hourglass = (cmath.rect(turn * rng.uniform(0.6, 1), rng.uniform(0, math.tau)) for turn in SWEEPS)
    if form.harbour:
        fan, hourglass = BAY_SWEEP * 1j, hourglass / 2
    wiggles = []
    for (gradient, scale), way in product(LANE_WIGGLES if form.lane else WIGGLES, (1, 1j)):
        phase, wave = rng.uniform(0, math.tau), cmath.rect(1 / scale, rng.uniform(-0.4, 0.4)) / way
        wiggles.append((gradient * scale * way * 1j, phase, wave))
    home = complex(forum.x, forum.south) + (0 if form.lane else complex(forum.w, -forum.h) / 2)
    home -= 1j * INLAND * form.radius / UNIT_M * (form.harbour and not form.lane)
    radius = max(form.radius, LEAST_SWEPT_M)

    def bend(point: Point) -> Point:
        place = (complex(*point) - home) * UNIT_M
        unit = place / radius
        sweep = radius * (fan * unit**2 / 2 + hourglass * unit**3 / 3) / (1 + (abs(unit) / SWEPT_RADII) ** 3)
        wiggle = sum(
            height * (math.sin((place * wave).real + phase) - math.sin(phase))
            for height, phase, wave in wiggles
        )
        bent = (place + sweep + wiggle) * cmath.rect(1, seaward - math.pi / 2)
        return bent.real, bent.imag

    return bend


def _junctions(blocks: list[Rect], bend: Callable[[Point], Point], rng: Random) -> dict[Cell, Point]:
    """The place on the map of each corner of a block. A T-junction is kept on the side that it meets."""

    def stray() -> float:
        return rng.uniform(-STRAY_M, STRAY_M) / UNIT_M

    corners = dict.fromkeys(corner for block in blocks for corner in _corners(block))
    places = {(x, y): bend((x + stray(), y + stray())) for x, y in corners}
    tees = [
        (point, span[:2], span[2:], (step + stray()) / span.length)
        for block in blocks
        for span in map(block.side, Side)
        for step, point in enumerate(_points(span))
        if 0 < step < span.length and point in places
    ]
    for _ in range(STRAIGHTENINGS):
        for point, first, last, share in tees:
            (x0, y0), (x1, y1) = places[first], places[last]
            places[point] = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
    return {point: (round(x, 2), round(y, 2)) for point, (x, y) in places.items()}


def _corners(rect: Rect) -> list[Cell]:
    return [(rect.x, rect.south), (rect.x, rect.y), (rect.east, rect.y), (rect.east, rect.south)]


def _points(span: Span) -> list[Cell]:
    return list(product(range(span.x0, span.x1 + 1), range(span.y0, span.y1 + 1)))
