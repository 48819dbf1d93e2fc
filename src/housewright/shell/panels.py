"""Panels: the lengths of a true wall between its corners and partitions, and the seats of the openings in them.

An opening sits where one would meet the wall on walking straight out of its cell. So openings that are evenly spaced
on the grid are evenly spaced along a slanted wall, and stand one above another.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from housewright.model.boundaries import Step
from housewright.model.geometry import Span
from housewright.model.polylines import HAIR, Point, Polyline, heading, turn
from housewright.model.thickness import door_width
from housewright.model.true_shapes import middle_of
from housewright.shell.runs import Face, Run, WallRules

ARC_DEGREES = 31.0  # short chords that turn by less than this are an arc, which is flattened under an opening
FACING = 0.7  # the least cosine between an edge and the wall that it faces, so a little over 45°
FARTHEST_SEAT_CELLS = 2.0  # from the middle of a cell to the opening that is in its edge
FLANKING_CELLS = 1.5  # from an edge that does not face its wall to an opening there
MOST_SHIFT_CELLS = 0.6  # by which a new opening may be moved along the wall, to clear a corner
FACET_SEATS = 2  # a lone opening is in the middle of a straight panel that is less than so many times as wide
SHARPEST = math.radians(170)  # a sharper turn is taken for this one, so that its margin is finite


class Place(NamedTuple):
    """Where one edge of the grid lies on a panel."""

    step: Step
    along: float  # in metres from the panel's start
    squareness: float  # the cosine between it and the wall before it; 0 if none is near, as at a step's riser

    @property
    def faces(self) -> bool:
        return self.squareness >= FACING


class Seat(NamedTuple):
    """The straight length of a panel that an opening takes, jambs and all, in metres from the panel's start."""

    start: float
    end: float


class Panel:
    """A true wall from one corner or partition to the next: a straight piece, or an arc. Indoors is on its right."""

    def __init__(
        self,
        line: Polyline,
        faces: tuple[Face, Face],
        places: Mapping[Span, Place],
        turns: tuple[float, float],
        face: Point,
        walling: WallRules,
    ) -> None:
        self.line, self.places, self._walling = line, places, walling
        self.left, self.right = faces
        self.turns = turns  # of the room's walls at its two ends, in radians to the right
        self.face = face  # in cells, midway between the sharp corners of its line on each side
        self._clear = Seat(self._margin(turns[0]), line.length - self._margin(turns[1]))

    def _margin(self, angle: float) -> float:
        """How much of its end the next wall masks, beyond the width of a jamb."""
        inward, outward = self._walling.thickness
        mitre = math.tan(min(abs(angle), SHARPEST) / 2)
        return inward * max(mitre - 1, 0) if angle > 0 else outward * mitre

    @cached_property
    def offered(self) -> dict[Span, Seat]:
        """The edges in which a new opening may go, with their seats. There is room for one in each at once."""
        width, (first, last) = seat_width(1, self._walling), self._clear
        wanted = [(p.along - width / 2, edge) for edge, p in self.places.items() if p.faces]
        moved = sorted(
            (abs((at := min(max(start, first), last - width)) - start), at, e) for start, e in wanted
        )
        seats: dict[Span, Seat] = {}
        for shift, start, edge in moved if last - first >= width - HAIR else ():
            is_free = all(abs(start - seat.start) >= width - HAIR for seat in seats.values())
            if is_free and shift <= MOST_SHIFT_CELLS * self._walling.cell:
                seats[edge] = Seat(start, start + width)
        if not seats and last - first >= width - HAIR and self.places:  # a short wall that its edges flank
            edge, place = min(self.places.items(), key=lambda each: abs(each[1].along - (first + last) / 2))
            start = min(max(place.along - width / 2, first), last - width)
            (x, y), cell = place.step.middle, self._walling.cell
            if math.dist((x * cell, y * cell), self.line.at(start + width / 2)) <= FLANKING_CELLS * cell:
                seats[edge] = Seat(start, start + width)
        return seats

    def seats(self, spans: Sequence[Span]) -> dict[Span, Seat]:
        """The seats of some openings, each as near to its edges as the others allow. Too many are all narrowed."""
        first, last = self._clear if self._clear.end > self._clear.start else (0, self.line.length)
        widths = {span: seat_width(span.length, self._walling) for span in spans}
        scale = min(1.0, (last - first) / sum(widths.values()))
        middles = {}
        for span in spans:
            own = [self.places[edge].along for edge in span.edges() if edge in self.places]
            middles[span] = sum(own) / len(own)
        if len(spans) == 1 == len(self.line.pieces) and self.line.length < FACET_SEATS * widths[spans[0]]:
            middles[spans[0]] = self.line.length / 2
        seats = {}
        for span in sorted(middles, key=middles.__getitem__):
            start = max(middles[span] - widths[span] * scale / 2, first)
            seats[span] = Seat(start, first := start + widths[span] * scale)
        for span in reversed(seats):
            end = min(seats[span].end, last)
            seats[span] = Seat(last := end - widths[span] * scale, end)
        return seats

    def elbow_room(self, edge: Span) -> tuple[float, float]:
        """The metres of wall before and after the seat that is offered for an edge."""
        start, end = self.offered[edge]
        return start, self.line.length - end

    def runs(self, seats: Sequence[Seat] = ()) -> Iterator[Run]:
        """A run for each of its chords. An arc has one chord under each seat."""
        stops = self.line.stops
        if len(stops) > 2 and seats:
            least = self._walling.thickness.inward  # a chord that would be shorter is left out
            corners = (at for at in stops[1:-1] if not any(a - least < at < b + least for a, b in seats))
            stops = sorted({0.0, self.line.length, *corners, *(end for seat in seats for end in seat)})
        for start, end in pairwise(stops):
            if math.dist(*(ends := (self.line.at(start), self.line.at(end)))) > HAIR:
                last = math.inf if end == stops[-1] else end
                edges = (edge for edge, place in self.places.items() if start <= place.along < last)
                yield Run(*ends, self.left, self.right, tuple(edges), on_line=True)


def seat_width(cells: int, walling: WallRules) -> float:
    """The metres of wall that a door or a window of so many cells takes, with its jambs."""
    return door_width(cells, walling.cell, walling.thickness) + 2 * walling.thickness.inward


def panels_of(
    line: Polyline,
    steps: Sequence[Step],
    faces: tuple[Face, Face],
    beside: tuple[Point, Point],
    face_at: Callable[[Point], Point],
    walling: WallRules,
) -> Iterator[Panel]:
    """Parts a length of true wall at its corners. `beside` are the directions of the walls before and after it."""
    ways = [beside[0], *(heading(*piece) for piece in line.pieces), beside[1]]
    turns = [turn(*pair) for pair in pairwise(ways)]
    lengths, width = [end - start for start, end in pairwise(line.stops)], seat_width(1, walling)
    corners = [
        index
        for index in range(1, len(lengths))
        if abs(turns[index]) > math.radians(ARC_DEGREES) or max(lengths[index - 1 : index + 1]) >= width
    ]
    places = [_place(step, line, walling.cell) for step in steps]
    for first, last in pairwise([0, *corners, len(lengths)]):
        start, end = line.stops[first], line.stops[last] if last < len(lengths) else math.inf
        own = {p.step.edge: p._replace(along=p.along - start) for p in places if start <= p.along < end}
        part = Polyline(line.points[first : last + 1])
        yield Panel(part, faces, own, (turns[first], turns[last]), face_at(part.at(part.length / 2)), walling)


def face_middle(line: Polyline, cell: float, point: Point) -> Point:
    """In cells, the point midway between the sharp corners of a line that come before and after a point on it."""
    along, corners = line.nearest(point)[1], line.corners(math.radians(ARC_DEGREES)) or [0.0]
    following = bisect_right(corners, along)
    (x0, y0), (x1, y1) = line.at(corners[following - 1]), line.at(corners[following % len(corners)])
    return (x0 + x1) / 2 / cell, (y0 + y1) / 2 / cell


def _place(step: Step, line: Polyline, cell: float) -> Place:
    x, y = middle_of(step.inside)
    ahead = line.crossing((x * cell, y * cell), step.outward)
    squareness = ahead.squareness if ahead and ahead.distance <= FARTHEST_SEAT_CELLS * cell else 0.0
    if ahead and squareness >= FACING:
        return Place(step, ahead.along, squareness)
    x, y = step.middle
    return Place(step, line.nearest((x * cell, y * cell))[1], squareness)
