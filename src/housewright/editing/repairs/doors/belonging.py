"""Which two rooms an opening belongs between: those that it had before a change, or else the likeliest."""

from itertools import product

from housewright.editing.openings.siting import Siting
from housewright.editing.openings.walls import Ends, Wall, ends_of, walls_of
from housewright.editing.trials import Mending
from housewright.model.edits import OUTSIDE
from housewright.model.storey import Opening, Storey
from housewright.model.ways import rooms_reached, ways_of

FARTHEST_WALL_CELLS = 3  # that a wall is taken to have been moved by hand, when its openings were left behind


def walls_joining(siting: Siting, ends: Ends) -> list[Wall]:
    """The walls between two rooms, or between one and the outside."""
    one, other = sorted(ends, reverse=True)
    rooms = (room for room in siting.storey.rooms if room.id == one)
    return [wall for room in rooms for wall in walls_of(siting.storey, room) if wall.leads_to == other]


def as_it_was(way: Opening, siting: Siting, mending: Mending) -> tuple[Storey, Opening] | None:
    """An opening as it stood before the change, with its storey."""
    olds = (storey for storey in mending.before.storeys if storey.level == siting.storey.level)
    return next(((storey, was) for storey in olds for was in storey.openings if was.id == way.id), None)


def rooms_joined_by(way: Opening, siting: Siting, mending: Mending) -> Ends | None:
    """The rooms that an opening joined before the change, or else joins now, or else must have joined."""
    storey, span = siting.storey, way.span
    was = as_it_was(way, siting, mending)
    ends = was and was[1].span.horizontal == span.horizontal and ends_of(was[0], was[1].span)
    is_enclosed = way.passable and not ends_of(storey, span) and all(map(storey.is_indoors, span.beside()))
    if mending.by_hand and ends and OUTSIDE in ends and is_enclosed:
        # The file had a gap beside it, which was not the open air, and has been closed.
        return _inferred(way, siting, twins=False)
    if ends and walls_joining(siting, ends):
        return ends
    own = [found for edge in span.edges() if (found := ends_of(storey, edge))]
    if own := [found for found in own if suits(way, found, storey)]:
        return max(own, key=own.count)
    if ends:
        return None  # its wall is gone
    if way.is_window and (inner := ends_of(storey, span)):  # the end of an outer wall has been moved past it
        near = (ends_of(storey, span.part(step, span.length)) for step in (-1, 1))
        return next((each for each in near if each and each != inner and suits(way, each, storey)), None)
    return _inferred(way, siting)


def suits(way: Opening, ends: Ends, storey: Storey) -> bool:
    return not way.is_window or sum(room.indoors for room in storey.rooms if room.id in ends) == 1


def _inferred(way: Opening, siting: Siting, twins: bool = True) -> Ends | None:
    """The rooms of the wall that has most likely been moved by hand from under an opening, or shortened past it.

    Without `twins`, two rooms that are joined already are passed over.
    """
    storey, span = siting.storey, way.span
    joined = {
        frozenset(each)
        for other in storey.openings
        if other.passable and (each := ends_of(storey, other.span))
    }
    reached = rooms_reached(ways_of(siting.building)) | {OUTSIDE}
    found, furnished = [], storey.blocked_cells()
    around = {room.id for room in storey.rooms_beside(span)}
    reach = range(-FARTHEST_WALL_CELLS, FARTHEST_WALL_CELLS + 1)
    for across, along in product(reach, reach):
        moved = span.moved(along, across) if span.horizontal else span.moved(across, along)
        own = [each for edge in moved.edges() if (each := ends_of(storey, edge))]
        cells = abs(across) + abs(along)
        if cells > FARTHEST_WALL_CELLS or not own or not suits(way, ends := max(own, key=own.count), storey):
            continue
        is_needed, leads_out = way.passable and not reached >= set(ends), way.passable and OUTSIDE in ends
        if (is_needed or cells < FARTHEST_WALL_CELLS) and (storey.on_ground or not leads_out):
            is_twin = way.has_leaf and frozenset(ends) in joined
            displaces = not furnished.isdisjoint(moved.beside())
            cost = around.isdisjoint(ends), not is_needed, cells, is_twin, abs(along), leads_out, displaces
            found += [(cost, ends)] * (twins or frozenset(ends) not in joined)
    return min(found)[1] if found else None
