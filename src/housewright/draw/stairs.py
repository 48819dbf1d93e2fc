"""Stairs: treads, rails, and a walking line with an arrow that leads away from the storey.

Where a flight stands over another, it is cut off at a break line, and the one below shows beyond that.
"""

from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from housewright.draw import boxes, inks
from housewright.draw.canvas import Canvas, Line, Point, corners, lines_of, rings_of
from housewright.draw.floors import HAIR_M
from housewright.draw.measures import pace
from housewright.draw.openings import HANDRAIL_M
from housewright.model.building import Building, Stair, Storey
from housewright.model.geometry import Cell, Rect, Side, Span, neighbours
from housewright.solids.treads import treads
from housewright.solids.walls import Box

ARROWHEAD_M = 0.2
WORD_M = 0.22  # the size of "up" and "down"
BREAK_SLANT = 0.25  # of a cell, to each side of the middle


class Flight(NamedTuple):
    """A stair as it is seen from one storey."""

    stair: Stair
    rising: bool
    seen: BaseGeometry
    cut: Line = ()  # the break line, if it is cut off

    @property
    def path(self) -> tuple[Cell, ...]:
        """From this storey's floor."""
        return self.stair.path if self.rising else self.stair.path[::-1]


def draw_stairs(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Returns the floor that the flights and their words take."""
    flights = _flights(building, storey.level)
    cell, taken = building.cell, []
    for flight in flights:
        _draw_treads(canvas, building, flight)
        taken += [
            Box.of(rect, cell) for rect in (*flight.stair.rects, *(r.rect for r in flight.stair.runs()))
        ]
    _draw_rails(canvas, flights, cell)
    for flight in flights:
        canvas.stroke([flight.cut] if flight.cut else [], inks.BOLD)
        _draw_walking_line(canvas, flight, cell)
        taken.append(_draw_word(canvas, flight, cell))
    return taken


def _flights(building: Building, level: int) -> list[Flight]:
    """Those that go down, and then those that go up."""
    cell = building.cell
    falling = [stair for stair in building.stairs if stair.levels[1] == level]
    holes = {place for stair in falling for place in stair.path[1:-1]}
    rising = [
        Flight(stair, True, _floor(stair.path[1:-1], cell))
        if holes.isdisjoint(stair.path[1:-1])
        else _cut_off(stair, cell)
        for stair in building.stairs
        if stair.levels[0] == level
    ]
    over = shapely.union_all([flight.seen for flight in rising])
    return [Flight(stair, False, _floor(stair.path[1:-1], cell) - over) for stair in falling] + rising


def _cut_off(stair: Stair, cell: float) -> Flight:
    """The lower part of a flight, to a slanting line with a kink in it, across the sloping cell nearest halfway."""
    path = stair.path
    headings = {i: Side.between(path[i - 1], path[i]) for i in range(1, len(path))}
    sloping = [i for i in range(1, len(path) - 1) if headings[i] is headings[i + 1]]
    index = min(sloping, key=lambda i: abs(2 * i - len(path) + 1))
    (x, y), (dx, dy) = _middle(path[index], cell), headings[index].step

    def at(across: float, along: float) -> Point:
        return x + cell * (dx * along - dy * across), y + cell * (dy * along + dx * across)

    kinks = (-0.5, 0), (0.12, 0), (0.17, 0.13), (0.27, -0.13), (0.32, 0), (0.5, 0)
    cut = [at(across, 2 * BREAK_SLANT * across + kink) for across, kink in kinks]
    stub = shapely.Polygon([*cut, at(0.5, -0.5 - HAIR_M), at(-0.5, -0.5 - HAIR_M)])
    return Flight(stair, True, _floor(path[1:index], cell) | stub, cut)


def _draw_treads(canvas: Canvas, building: Building, flight: Flight) -> None:
    canvas.fill(rings_of(flight.seen), inks.STAIR, inks.FINE)
    risers = [
        _riser(tread.box, tread.heading) for tread in treads(building, flight.stair) if not tread.landing
    ]
    runs = [
        _riser(Box.of(run.rect, building.cell), run.heading.opposite)
        for run in flight.stair.runs()
        if run.sloping
    ]
    seen = shapely.intersection(shapely.linestrings([*risers, *runs]), flight.seen)
    canvas.stroke([line for riser in seen for line in lines_of(riser)], inks.FINE)


def _riser(tread: Box, heading: Side) -> Line:
    """The edge over which a tread is stepped on to."""
    ring, first = corners(tread), list(Side).index(heading.opposite)
    return ring[first], ring[(first + 1) % 4]


def _draw_rails(canvas: Canvas, flights: list[Flight], cell: float) -> None:
    """Along each edge of a flight that nobody steps over. A wall, drawn later, hides the rail that lies in it."""
    ways_on = {Span.between(*flight.path[:2]) for flight in flights}
    edges = sorted({edge for flight in flights for edge in _edges(flight)} - ways_on)
    half = HANDRAIL_M * pace(cell) / 2
    bars = [shapely.box(*boxes.grown(Box(*(end * cell for end in edge)), half)) for edge in edges]
    canvas.fill(rings_of(shapely.union_all(bars)), inks.TIMBER, inks.OUTLINE)


def _edges(flight: Flight) -> Iterator[Span]:
    path = flight.path
    for before, place, after in zip(path, path[1:], path[2:], strict=False):
        yield from (Span.between(place, other) for other in neighbours(place) if other not in (before, after))
    if not flight.rising:
        yield Span.between(*path[-2:])  # the far end of the hole


def _draw_walking_line(canvas: Canvas, flight: Flight, cell: float) -> None:
    """From a dot on the first riser to an arrowhead where the flight ends or goes out of sight."""
    whole = shapely.LineString([_middle(place, cell) for place in flight.path])
    whole = shapely.LineString(substring(whole, cell / 2, whole.length - cell / 2).coords)
    hidden = whole - flight.seen.buffer(HAIR_M * cell, join_style="mitre")
    length = min((whole.project(shapely.Point(line[0])) for line in lines_of(hidden)), default=whole.length)
    head = ARROWHEAD_M * pace(cell)
    length -= head / 2
    if length < head:
        return
    line = lines_of(substring(whole, 0, length - head))[0]
    (x, y), (tip,) = line[-1], shapely.get_coordinates(whole.interpolate(length)).tolist()
    dx, dy = 0.4 * (tip[0] - x), 0.4 * (tip[1] - y)
    canvas.stroke([line], inks.WALKING_LINE)
    canvas.fill([[tip, (x - dy, y + dx), (x + dy, y - dx)]], inks.ACCENT)
    canvas.disc(line[0], head / 4, inks.ACCENT)


def _draw_word(canvas: Canvas, flight: Flight, cell: float) -> Box:
    """On the floor before the first step."""
    word, size = "up" if flight.rising else "down", WORD_M * pace(cell)
    width = canvas.typeface.width(word) * size
    (x, y), (dx, dy) = _middle(flight.path[0], cell), Side.between(*flight.path[:2]).step
    x += dx * (cell - width - size) / 2
    y += dy * (cell - 2.2 * size) / 2
    canvas.text(word, (x, y), size, inks.ACCENT)
    return Box(x - width / 2, y - size / 2, x + width / 2, y + size / 2)


def _floor(cells: tuple[Cell, ...], cell: float) -> BaseGeometry:
    return shapely.union_all([shapely.box(*Box.of(Rect(*place, 1, 1), cell)) for place in cells])


def _middle(place: Cell, cell: float) -> Point:
    return (place[0] + 0.5) * cell, (place[1] + 0.5) * cell
