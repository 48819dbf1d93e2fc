"""Takes openings along with a wall that an edit has moved, whether or not they would break a rule if left behind."""

from collections.abc import Sequence, Set

from housewright.editing.openings.changes import shut_in, without_openings
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.openings.walls import ends_of
from housewright.editing.repairs.doors.belonging import suits
from housewright.editing.repairs.doors.sliding import fills_its_wall, has_other_windows, slid
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.storey import Opening, Storey


def following_walls(building: Building, mending: Mending) -> Building:
    """Takes each opening along with its wall, where a change has moved that from under it."""
    start, olds = building, {storey.level: storey for storey in mending.before.storeys}
    for storey in start.storeys:
        old = olds.get(storey.level)
        if old is None or old.rooms == storey.rooms:
            continue
        olds_by_id = {way.id: way for way in old.openings}
        kept = {room.id: room for room in old.rooms}
        # A room that has wholly moved has been swapped with another, and leaves its openings to that.
        stayed = {
            r.id for r in storey.rooms if r.id in kept and not set(r.cells()).isdisjoint(kept[r.id].cells())
        }
        for way in storey.openings:
            was = olds_by_id.get(way.id)
            is_untouched = was and was.span == way.span and way.id not in mending.held
            if is_untouched and _is_left_behind(way, old, storey, stayed | {OUTSIDE}):
                building = _taken_along(building, storey.level, way, ends_of(old, way.span) or (), mending)
    return with_steps_following(start, building)


def _taken_along(
    building: Building, level: int, way: Opening, was: Sequence[str], mending: Mending
) -> Building:
    """The building with an opening back between the rooms that it had, unless it does as well where it is.

    A spare window keeps its bay, and lights the next room. A door that can't follow is walled up if it is an intrusion.
    """
    storey = building.storey(level)
    ends = ends_of(storey, way.span)
    if (
        way.is_window
        and ends
        and suits(way, ends, storey)
        and not way.pinned
        and has_other_windows(storey, was)
    ):
        return building
    moved = slid(building, level, way, mending, or_drop=False)
    if moved is not building or not (ends and way.passable) or way.pinned:
        return moved
    gained = (room for room in storey.rooms_beside(way.span) if room.id not in was)
    is_twin = any(
        other != way and other.passable and ends_of(storey, other.span) == ends for other in storey.openings
    )
    if is_twin or not all(building.brief.kind(room.kind).passable for room in gained):
        walled = without_openings(building, level, way.id)
        return building if shut_in(building, walled) else walled
    return building


def _is_left_behind(way: Opening, old: Storey, storey: Storey, stayed: Set[str]) -> bool:
    """Whether an opening no longer has the wall that it had, and has not been given to a new room."""
    ends, now = ends_of(old, way.span), ends_of(storey, way.span)
    if ends is None or not stayed >= set(ends):
        return False
    if not stayed >= {room.id for room in storey.rooms_beside(way.span)}:
        return False
    return now != ends or (fills_its_wall(old, way) and not fills_its_wall(storey, way))
