"""Makes an opening wider or narrower."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.walls import ends_of, walls_of
from housewright.editing.operations.openings.fitting import Fitter, opening_of, place_of
from housewright.editing.operations.openings.securing import refuse_disguise
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddOpening, Convert, Edit, Remove, Resize, Where
from housewright.model.geometry import Side, Span
from housewright.model.storey import Opening, Storey

SLIDE_COST = 6.0  # for each cell by which a resized opening is off its old middle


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


OPERATIONS: Operations = {(Resize, Opening): Operation(_resized, _nearest_size)}
