"""Moves an opening, along its wall or to another, and makes it wider or narrower."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.openings.hanging import PRIVACY
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.siting import Wall, ends_of, shut_in, walls_of, with_opening
from housewright.editing.operations.openings.fitting import (
    Fitter,
    objection_to_shutting,
    opening_of,
    pairs_joined,
    place_of,
)
from housewright.editing.operations.openings.places import (
    aim_of,
    exact_span,
    level_of,
    places_near,
    ranked_places,
    rooms_at,
    walls_at,
    with_room_given,
)
from housewright.editing.operations.openings.securing import refuse_disguise
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddOpening, Convert, Edit, Move, Remove, Resize, Where
from housewright.model.geometry import Side, Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.storey import Opening, Room, Storey

NEW_ROOM_COST = 12.0  # of a place, for each of an opening's two rooms that it would leave
NEW_ROOM_CELLS = 3.0  # the same, as a distance from a place that was refused
SLIDE_COST = 6.0  # for each cell by which a resized opening is off its old middle


def _moved(building: Building, edit: Move, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    where = with_room_given(building, _goal(storey, way, edit))
    level = level_of(building, where, storey.level)
    if level == storey.level:
        fitter = Fitter(building, level, way)
    else:
        fitter = Fitter(Fitter(building, storey.level, way).building, level)
    if edit.toward in way.span.ends:
        spans: Iterable[Span] = [_along(building, storey, way, edit)]
    elif span := exact_span(where, way.span.length):
        spans = [span]
    else:
        spans = _spans_at(fitter, storey, way, where)
    for span in spans:
        if (span, level) == (way.span, storey.level):
            yield Trial(building, f"{way.id} is there already")
        for done, moved in fitter.each_of([_at(storey, way, span, level)]):
            now = done.storey(level)
            apart = pairs_joined(storey, way) - pairs_joined(now, moved)
            if objection := objection_to_shutting(building, done, way, apart):
                fitter.reason = objection
                continue
            yield Trial(
                done,
                f"Moved {way.id} to {moved.span.x0},{moved.span.y0}, {place_of(now, moved)}",
                apart=apart,
            )
    raise fitter.refusal(f"{way.id} can't go there")


def _goal(storey: Storey, way: Opening, edit: Move) -> Where:
    """The place that is meant. To go across its wall, an opening crosses the room on that side."""
    if edit.toward not in way.span.sides:
        return edit.to
    if not (room := storey.room_at.get(way.span.cells_on(edit.toward)[0])):
        raise HousewrightError(f"{way.id} can only go {' or '.join(way.span.ends)}, along its wall.")
    return Where(room.id, sides=(edit.toward,))


def _along(building: Building, storey: Storey, way: Opening, edit: Move) -> Span:
    """The span that is some cells along an opening's wall. It may pass to the next room, if its own can spare it."""
    most, span = _room_to_slide(storey, way, edit), _slid(way.span, edit, edit.cells)
    if edit.cells > most and not (storey.attic and way.is_window):  # a dormer goes along its slope
        moved = with_opening(building, storey.level, replace(way, span=span))
        if ends_of(storey, span) and not shut_in(building, moved):
            return span
        reach = (
            f"can go only {counted(most, 'cell')} {edit.toward} in"
            if most
            else f"is at the {edit.toward} end of"
        )
        raise HousewrightError(f"{way.id} {reach} its wall, {place_of(storey, way)}.")
    return span


def _slid(span: Span, edit: Move, cells: int) -> Span:
    return span.part(cells if edit.toward is span.ends[1] else -cells, span.length)


def _room_to_slide(storey: Storey, way: Opening, edit: Move) -> int:
    """How many cells an opening can go toward an end of its wall, and still be between the same rooms."""
    ends, cells = ends_of(storey, way.span), 0
    while ends and ends_of(storey, _slid(way.span, edit, cells + 1)) == ends:
        cells += 1
    return cells


def _spans_at(fitter: Fitter, storey: Storey, way: Opening, where: Where) -> list[Span]:
    """The spans that a place allows, with those first that keep the opening between its rooms."""
    building, now = fitter.building, fitter.siting.storey
    ends = set(ends_of(storey, way.span) or ())
    own = sorted((room for room in now.rooms if room.id in ends), key=lambda room: _rank(building, room))
    if where.room or where.cell or where.beside or not own:
        rooms = rooms_at(building, now.level, where)
    elif OUTSIDE in ends and way.passable and where.sides:  # an outside door may go round to another room
        rooms = [room for room in now.rooms if room in own or building.brief.kind(room.kind).passable]
    else:
        rooms = own[:1]
    leads_out = OUTSIDE in ends and way.passable and where.beside is None and not where.cell
    if leads_out and any(wall.beyond is None for room in rooms for wall in walls_of(now, room)):
        where = replace(where, beside=OUTSIDE)
    walls = walls_at(fitter, where, way, rooms)
    is_only_a_side = len(where.sides) == 1 and not (where.middle or where.cell or where.beside)
    if is_only_a_side and any(wall.facing in where.sides and wall.span.holds(way.span) for wall in walls):
        return [way.span]
    ways = ranked_places(
        fitter, where, way, walls, way.span.length, lambda wall: NEW_ROOM_COST * _lost(ends, wall)
    )
    if not (where.room or where.cell) and set(where.sides) & set(way.span.ends):
        # Failing a wall on that side, it goes to that end of its own.
        home = [wall for room in own[:1] for wall in walls_of(now, room) if wall.span.holds(way.span)]
        ways += ranked_places(fitter, where, way, home, way.span.length, lambda wall: 0.0)[:1]
    spans = [each.span for each in ways]
    # It may be in the middle already. Otherwise a move is to somewhere else.
    return spans if where.middle or where.cell or spans == [way.span] else [s for s in spans if s != way.span]


def _rank(building: Building, room: Room) -> tuple[bool, int, int]:
    """Of its two rooms, an opening belongs to the one that is indoors, the more private and the smaller."""
    return (
        not room.indoors or room.kind in OPEN_SIDED,
        -PRIVACY[building.brief.kind(room.kind).access],
        room.area,
    )


def _lost(ends: set[str], wall: Wall) -> int:
    return len(ends - {wall.room.id, wall.leads_to})


def _at(storey: Storey, way: Opening, span: Span, level: int) -> Opening:
    """An opening at another span. Between the same rooms, a door still swings into the one that it did."""
    was, now = ends_of(storey, way.span), ends_of(storey, span)
    if level != storey.level:
        return replace(way, span=span, hinge=None, swing=None, sill=None, head=None)
    into = was[way.span.sides.index(way.swing)] if was and way.swing in way.span.sides else None
    swing = span.sides[now.index(into)] if now and into is not None and into in now else None
    return replace(way, span=span, hinge=None, swing=swing)


def _nearest_move(building: Building, edit: Move) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    ends, where = set(ends_of(storey, way.span) or ()), edit.to
    fitter = Fitter(building, storey.level, way)
    aim = way.span
    if edit.toward in way.span.ends:
        most = _room_to_slide(storey, way, edit)
        aim = _slid(way.span, edit, min(edit.cells, most + 1))
        back = replace(edit, toward=edit.toward.opposite, cells=1)
        moves = [
            replace(edit, cells=n) for n in sorted(range(1, most + 1), key=lambda n: abs(n - edit.cells))
        ]
        for move in [*moves, back] if _room_to_slide(storey, way, back) else moves:
            if move != edit and not fitter.objection(replace(way, span=_slid(way.span, move, move.cells))):
                yield move
    elif where.cell and level_of(building, where, storey.level) == storey.level:
        aim = aim_of(where)
    elif where.sides and (where.room or where.beside is not None):
        yield replace(edit, to=replace(where, sides=()))
    for place in places_near(fitter, way, aim, lambda wall: NEW_ROOM_CELLS * _lost(ends, wall)):
        yield Move(way.id, place)


def _width_asked(way: Opening, edit: Resize) -> int:
    given = next((cells for cells in edit.to or () if cells is not None), None)
    return (
        way.span.length + edit.by * max(1, len(set(edit.sides) & set(way.span.ends)))
        if given is None
        else given
    )


def _resized(building: Building, edit: Resize, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    width, span = _width_asked(way, edit), way.span
    if width == span.length:
        yield Trial(building, f"{way.id} is {counted(width, 'cell')} wide already")
    if width < 1:
        raise HousewrightError(f"{way.id} is {counted(span.length, 'cell')} wide, and can't be under 1.")
    wall = _wall_of(storey, way)
    if width > wall.length:
        raise HousewrightError(
            f"The wall of {way.id}, {place_of(storey, way)}, is only {counted(wall.length, 'cell')} long."
        )
    refuse_disguise(building, replace(way, span=span.part(0, width)))
    fitter = Fitter(building, storey.level, way)
    ranking, moving = Ranking(fitter.siting), set(edit.sides) & set(span.ends)
    spans = wall.parts(width)
    if moving:
        spans = [each for each in spans if {e for e in span.ends if _end(each, e) != _end(span, e)} <= moving]
    ways = [replace(way, span=each, hinge=way.hinge if width == 1 else None) for each in spans]
    ways.sort(key=lambda each: SLIDE_COST * span.distance_to(each.span) + ranking.displacement_cost(each))
    if not ways:
        fitter.reason = f"its wall ends too soon to the {' and '.join(edit.sides)}"
    for done, _ in fitter.each_of(ways):
        yield Trial(done, f"{way.id} is now {counted(width, 'cell')} wide")
    raise fitter.refusal(f"{way.id} can't be {counted(width, 'cell')} wide")


def _end(span: Span, end: Side) -> int:
    return span.start + span.length * (end is span.ends[1])


def _wall_of(storey: Storey, way: Opening) -> Span:
    """The straight wall that an opening is in, as far as it is between the same two rooms."""
    span = way.span.part(0, way.span.length)
    walls = (wall.span for room in storey.rooms_beside(span.part(0)) for wall in walls_of(storey, room))
    return next((wall for wall in walls if wall.holds(span)), span)


def _nearest_size(building: Building, edit: Resize) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    width, now = _width_asked(way, edit), way.span.length
    if edit.sides:
        yield replace(edit, sides=())
    if width < 1:
        yield Resize(way.id, to=(1, None)) if now > 1 else Remove(way.id)
        return
    most = min(width, _wall_of(storey, way).length + 1) - 1
    yield from (Resize(way.id, to=(cells, None)) for cells in range(most, now, -1)[:2])
    ends = ends_of(storey, way.span) or (OUTSIDE, OUTSIDE)
    if room := max(ends):
        yield AddOpening(way.kind, Where(room, min(ends)), width)
    if way.has_leaf and OUTSIDE not in ends:
        yield Convert(way.id, "arch")
    rooms = dict.fromkeys(room for room in storey.rooms_beside(way.span) if room.indoors)
    yield from (AddOpening(way.kind, Where(room.id)) for room in rooms)
    yield AddOpening(way.kind, Where(level=storey.level), width)


OPERATIONS: Operations = {
    (Move, Opening): Operation(_moved, _nearest_move),
    (Resize, Opening): Operation(_resized, _nearest_size),
}
