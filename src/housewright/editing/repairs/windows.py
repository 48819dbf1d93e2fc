"""Gives windows to dark rooms and to new ones. A window that has lost its place is slid as a door is, in `doors`."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.openings.changes import with_opening
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.walls import walls_of
from housewright.editing.repairs.faulty import rooms_at_fault
from housewright.editing.trials import Follower, Mending, Repair
from housewright.model.building import Building
from housewright.model.kinds import OPEN_SIDED
from housewright.model.plan import Ids, Plan
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room
from housewright.model.things import new_ids
from housewright.stages.frontage import window_cells
from housewright.stages.redoing import without_furniture
from housewright.stages.windows.glazing import glaze
from housewright.stages.windows.light_wells import light_cellars


def _lit(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a window in each dark room. New rooms get all theirs at once, when the rest is sound."""
    ids = new_ids(building, mending.before)
    for room in rooms_at_fault(building, faults):
        if room.id not in mending.trial.new_rooms:
            building = _with_a_window(building, room, ids)
    return building


def _with_a_window(building: Building, room: Room, ids: Ids) -> Building:
    """The building with one more window in a room, if any of its walls can have one."""
    storey = building.storey_of(room)
    siting = Siting(building, storey.level)
    ranking = Ranking(siting)
    walls = [wall for wall in walls_of(storey, room) if not (wall.beyond and wall.beyond.indoors)]
    for width in range(window_cells(building), 0, -1):
        places = [(wall, Opening("", "window", span)) for wall in walls for span in wall.span.parts(width)]
        for _, window in sorted(places, key=lambda place: ranking.cost(*place)):
            is_in_the_way = storey.below_ground and _is_by_a_door(building, window)
            if siting.allows(window := siting.fitted(window)) and not is_in_the_way:
                return with_opening(building, storey.level, replace(window, id=ids.next("window")))
    return building


def _glazed(building: Building, mending: Mending) -> Building:
    """The building with the windows that `build` would give to the new rooms."""
    if not mending.trial.new_rooms:
        return building
    hidden, kind_of = hidden_rooms(building), building.brief.kind
    rooms = [room for room in building.rooms if room.id in mending.trial.new_rooms and room.indoors]
    rooms = [room for room in rooms if kind_of(room.kind).window == "needed" or room.id not in hidden]
    ids = new_ids(building, mending.before)
    building = _in_rhythm(building, {room.id for room in rooms}, ids, mending)
    for room in rooms:
        wish, storey = kind_of(room.kind).window, building.storey_of(room)
        # A lone room may miss every bay of its facade, and then has a window between them.
        is_wanted = wish == "needed" or (wish == "welcome" and (len(rooms) == 1 or storey.attic))
        if is_wanted and room.kind not in OPEN_SIDED and not _has_light(building, room):
            building = _with_a_window(building, room, ids)
    return building


def _in_rhythm(building: Building, rooms: Set[str], ids: Ids, mending: Mending) -> Building:
    """The building with windows for some rooms in the bays of their facades, or in light wells."""
    plan = Plan(building.size, ())
    storeys = [storey for storey in building.storeys if any(room.id in rooms for room in storey.rooms)]
    lit = without_furniture(building) if rooms <= mending.trial.to_furnish else building
    if any(storey.is_main for storey in storeys):
        lit = glaze(lit, plan, only=rooms)
    if any(storey.below_ground for storey in storeys):
        lit = light_cellars(lit, plan, mending.rng, only=rooms)
    for storey in storeys:
        siting = Siting(building, storey.level)
        new = list(filter(siting.allows, lit.storey(storey.level).openings[len(storey.openings) :]))
        if storey.below_ground:  # a light well is not dug hard against a doorstep
            new = [way for way in new if not _is_by_a_door(building, way)]
        building = with_opening(building, storey.level, *(replace(way, id=ids.next("window")) for way in new))
    return building


def _is_by_a_door(building: Building, window: Opening) -> bool:
    """Whether the ground storey has a door in the wall over a cellar's window, and next to it."""
    return any(window.span.part(at) in building.ground_storey.way_at for at in (-1, window.span.length))


def _has_light(building: Building, room: Room) -> bool:
    """Whether a room has a window, of its own or of a bay that it opens on."""
    bays = (each for each in building.rooms_joined_to(room) if each.kind in RECESSES)
    return any(building.contents(each).windows for each in (room, *bays))


REPAIRS = (Repair(("no-window",), _lit),)
LAST: tuple[Follower, ...] = (_glazed,)
