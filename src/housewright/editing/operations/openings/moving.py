"""Moves an opening, along its wall or to another."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.openings.changes import shut_in, with_opening
from housewright.editing.openings.hanging import PRIVACY
from housewright.editing.openings.walls import Wall, ends_of, walls_of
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
    level_for_opening,
    places_near,
    ranked_places,
    rooms_at,
    walls_at,
    with_room_given,
)
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Edit, Move, Where
from housewright.model.geometry import Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.storey import Opening, Room, Storey

NEW_ROOM_COST = 12.0  # of a place, for each of an opening's two rooms that it would leave
NEW_ROOM_CELLS = 3.0  # the same, as a distance from a place that was refused


def _moved(building: Building, edit: Move, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    where = with_room_given(building, _goal(storey, way, edit))
    level = level_for_opening(building, where, storey.level)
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
        fitter, where, way, walls, way.span.length, lambda wall: NEW_ROOM_COST * _rooms_left(ends, wall)
    )
    if not (where.room or where.cell) and set(where.sides) & set(way.span.ends):
        # Failing a wall on that side, it goes to that end of its own.
        home = [wall for room in own[:1] for wall in walls_of(now, room) if wall.span.holds(way.span)]
        ways += ranked_places(fitter, where, way, home, way.span.length, lambda wall: 0.0)[:1] if home else []
    spans = [each.span for each in ways]
    # It may be in the middle already. Otherwise a move is to somewhere else.
    return spans if where.middle or where.cell or spans == [way.span] else [s for s in spans if s != way.span]


def _rank(building: Building, room: Room) -> tuple[bool, int, int]:
    """Sorts first the room that an opening belongs to: the one that is indoors, the more private and the smaller."""
    return (
        not room.indoors or room.kind in OPEN_SIDED,
        -PRIVACY[building.brief.kind(room.kind).access],
        room.area,
    )


def _rooms_left(ends: set[str], wall: Wall) -> int:
    """How many of an opening's two rooms it would leave for a place in a wall."""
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
    elif where.cell and level_for_opening(building, where, storey.level) == storey.level:
        aim = aim_of(where)
    elif where.sides and (where.room or where.beside is not None):
        yield replace(edit, to=replace(where, sides=()))
    for place in places_near(fitter, way, aim, lambda wall: NEW_ROOM_CELLS * _rooms_left(ends, wall)):
        yield Move(way.id, place)


OPERATIONS: Operations = {(Move, Opening): Operation(_moved, _nearest_move)}
