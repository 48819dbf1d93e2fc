"""The holes that openings make in wall runs: from jamb to jamb, from face to face, and from sill to head."""

from collections.abc import Mapping
from typing import NamedTuple

from housewright.model.geometry import Cell, Side, Span
from housewright.model.heights import sill_and_head
from housewright.model.polylines import HAIR
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import door_width
from housewright.shell.runs import Face, Run, WallRules
from housewright.shell.strips import Strip

APPROACH_M = 0.75  # kept clear outside a door


class Aperture(NamedTuple):
    """The hole that one opening makes. Its heights are in metres above the floor."""

    opening: Opening
    strip: Strip  # its plan. It runs toward the last of its span's `ends`, and faces the first of its `sides`
    sill: float
    head: float
    faces: tuple[Face, Face]  # on its span's two `sides`
    cut: Strip  # what is taken out of the walls. Outside a door in a nook, that runs on through the next wall
    line: Strip  # its whole span, or its seat in a true wall, on the line of its wall
    colonnade: bool  # columns stand on that

    @property
    def wall_less(self) -> bool:
        """Whether no wall is left round it."""
        return self.colonnade or self.opening.is_wall_less

    @property
    def open_air(self) -> Side | None:
        """The side of it that is out of doors, if just one is."""
        sides = [side for side in self.opening.span.sides if self.face(side).exposure != "room"]
        return sides[0] if len(sides) == 1 else None

    @property
    def outside(self) -> list[Side]:
        """The sides of it on which there is no room, not even a yard."""
        return [side for side in self.opening.span.sides if not self.face(side).room]

    def face(self, side: Side) -> Face:
        return self.faces[self.opening.span.sides.index(side)]

    def seen_from(self, side: Side | None) -> Strip:
        """Its plan, facing one side of its wall, or with none the first."""
        x, y = self.strip.outward
        return self.strip.facing((-x, -y)) if side is self.opening.span.sides[1] else self.strip


def apertures_of(
    storey: Storey,
    walling: WallRules,
    square: Mapping[Span, Run],
    seated: Mapping[Span, Run],
    slimness: float,
) -> list[Aperture]:
    """The aperture of each of a storey's openings, in their order.

    `square` has the run of each edge that is walled on the grid, and `seated` the seat of each span in a true wall.
    """
    jambs, found = _Jambs(storey, walling), []
    for opening in storey.openings:
        span = opening.span
        if seat := seated.get(span):
            line, faces = _on_its_seat(span, storey, seat)
            jamb = min(walling.thickness.inward, line.width / 4)
            along = jamb, line.width - jamb
        else:
            line, faces = _on_its_wall(span, storey, walling, square)
            along = jambs.setback(opening, span.ends[0]), line.width - jambs.setback(opening, span.ends[1])
            if storey.lines and (run := square.get(span.part(0))):
                along = _within(run, span, line, along, walling.thickness.inward)
        strip = line.part(along, (-faces[1].thickness, faces[0].thickness))
        colonnade, clear = storey.is_colonnade(opening), [0.0, 0.0]
        for way, side in enumerate(span.sides if opening.passable and not colonnade else ()):
            before = span.cells_on(side)
            if not any(map(storey.is_indoors, [*before, *map(side.of, before)])):
                clear[way] = APPROACH_M * slimness
        cut = strip.part((0, strip.width), (-strip.depth - clear[1], clear[0])) if any(clear) else strip
        sill, head = sill_and_head(opening, storey, walling.cell)
        found.append(Aperture(opening, strip, sill, head, faces, cut, line, colonnade))
    return found


def _on_its_wall(
    span: Span, storey: Storey, walling: WallRules, square: Mapping[Span, Run]
) -> tuple[Strip, tuple[Face, Face]]:
    """A span's place on its grid line, and the faces there. An edit may have left it on no run."""
    cell, run = walling.cell, square.get(span.part(0))
    middle = (span.x0 + span.x1) * cell / 2, (span.y0 + span.y1) * cell / 2
    line = Strip(middle, span.ends[1].step, span.sides[0].step, span.length * cell, 0)
    if run is None or span.part(span.length - 1) not in square:
        rooms = [storey.room_at.get(place) for place in span.flanks()[0]]
        one, other = (Face(r, "room" if r and r.indoors else "air", walling.thickness.inward) for r in rooms)
        return line, (one, other)
    return line, (run.left, run.right) if span.horizontal else (run.right, run.left)


def _on_its_seat(span: Span, storey: Storey, seat: Run) -> tuple[Strip, tuple[Face, Face]]:
    """The same for a span in a true wall, given the run that its seat would be."""
    line = Strip.between(seat.start, seat.end)
    if storey.is_indoors(span.flanks()[0][0]):
        seat = seat.reversed()
    along = seat.direction if span.horizontal else seat.reversed().direction
    return line._replace(along=along, outward=seat.leftward), (seat.left, seat.right)


def _within(
    run: Run, span: Span, line: Strip, along: tuple[float, float], jamb: float
) -> tuple[float, float]:
    """Narrows an opening at the end of an inner wall that is cut back to meet a true one."""
    first, last = (line.width / 2 + (share - run.share(line.middle)) * run.length for share in (0, 1))
    start = max(along[0], first + jamb) if first > HAIR else along[0]
    is_cut = run.spans[0].holds(span) and last < line.width - HAIR
    return start, min(along[1], last - jamb) if is_cut else along[1]


class _Jambs:
    """Finds where the openings of a storey begin and end along their walls."""

    def __init__(self, storey: Storey, walling: WallRules) -> None:
        self._room_at, self._walling = storey.room_at.get, walling
        self._wall_less = {way for way in storey.openings if way.is_wall_less or storey.is_colonnade(way)}
        self._bare = {edge for way in self._wall_less for edge in way.span.edges()}
        self._arched = {edge for way in storey.openings if way.is_archway for edge in way.span.edges()}

    def setback(self, opening: Opening, end: Side) -> float:
        """The distance from one end of its span to its jamb. Where no wall is left to meet, that is negative."""
        span, cell_m, inward = opening.span, self._walling.cell, self._walling.thickness.inward
        length = span.length * cell_m
        if opening.is_shut:
            return (length - door_width(span.length, cell_m, self._walling.thickness)) / 2
        crossing = [(cell, end.of(cell)) for cell in span.flanks()[-span.ends.index(end)]]
        met = {
            Span.between(one, other)
            for one, other in (*crossing, (crossing[0][1], crossing[1][1]))
            if self._room_at(one) is not self._room_at(other)
        }
        walls, wall_less = met - self._bare, opening in self._wall_less
        # Arches keep a pier between them, unless it is only the stump of a wall that is not there.
        stump = opening.is_archway and walls != met and walls <= self._arched
        if (not walls) if wall_less else stump:
            return -max(self._reach(beyond, cell) for cell, beyond in crossing)
        if opening.is_wall_less or not wall_less:
            return inward
        return min(max(self._reach(cell, beyond) for cell, beyond in crossing), length / 4)

    def _reach(self, into: Cell, other: Cell) -> float:
        return self._walling.reach(self._room_at(into), self._room_at(other))
