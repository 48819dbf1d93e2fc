"""Adds a door, an arch, an open stretch, a window or a rail."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.editing.openings.changes import joined_pairs
from housewright.editing.openings.walls import Wall, ends_of, walls_of
from housewright.editing.operations.openings.fitting import NOUNS, Fitter, pairs_joined, place_of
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
from housewright.editing.operations.openings.screens import doors_behind, screens_for
from housewright.editing.operations.openings.securing import (
    made_secret,
    new_lock,
    refuse_disguise,
    with_leaf,
    with_lock,
)
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddOpening, Convert, Edit, Hide, Lock, Resize, Where
from housewright.model.geometry import Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Storey
from housewright.model.things import new_ids
from housewright.stages.doors.connections import DEAD_END, entry_cost
from housewright.stages.doors.door_places import ARCH_M
from housewright.stages.doors.entrances import FRONT_ROOM_COSTS, PRIVATE_ROOM_COST
from housewright.stages.frontage import window_cells

MOST_OFFERS = 2  # of other walls, for a refusal
# The costs of a wall, where the user has not said what the opening is to lead to.
OUTSIDE_COST = 6.0  # of an outside door, beside one to the next room
OFF_GROUND_COST = 30.0  # and again in a cellar or upstairs, where few walls can have one
JOINED_COST = 12.0  # of a second door between two rooms
MOST_ENTRY_COST = 9.0  # of a door between two rooms that a real house would not join
GIVEAWAY_COST = 40.0  # of an opening that would show where a secret room is
UNLIT_COST = 3.0  # of a window for a kind of room that has none
FLOORED_COST = 20.0  # of a rail that guards no drop


def _blank(building: Building, edit: AddOpening) -> Opening:
    """The opening that is asked for, at no place yet."""
    noun, secret = NOUNS[edit.kind], edit.secret or edit.disguise is not None
    if edit.kind != "door" and (secret or (edit.locked and edit.kind != "window")):
        raise HousewrightError(f"Only a door can be {'secret' if secret else 'locked'}, and not the {noun}.")
    if edit.width is not None and not 0 < edit.width <= max(building.size):
        raise HousewrightError(f"The {noun} must be from 1 to {max(building.size)} cells wide.")
    usual = {"arch": max(1, round(ARCH_M / building.cell)), "window": window_cells(building)}
    way = Opening(
        new_ids(building).next(edit.kind),
        edit.kind,
        Span(0, 0, edit.width or usual.get(edit.kind, 1), 0),
        lock=new_lock(building) if edit.locked and edit.kind == "door" else None,
        secret=secret,
        disguise=edit.disguise or "wall",
        opens=edit.opens and edit.kind == "window",
    )
    refuse_disguise(building, way)
    return way


def _added(building: Building, edit: AddOpening, rng: Random) -> Iterator[Trial]:
    where, way = with_room_given(building, edit.where), _blank(building, edit)
    fitter = Fitter(building, level_for_opening(building, where))
    storey = fitter.siting.storey

    def shows_its_disguise(door: Opening) -> bool:
        """A disguise is on the side that its door swings away from, which must be indoors, and in the room named."""
        before = door.swing and storey.room_at.get(door.span.cells_on(door.swing.opposite)[0])
        if door.disguise == "wall":
            return True
        if before and where.room and where.room not in hidden_rooms(building):
            return before.id == where.room
        return bool(before and before.indoors and before.id not in hidden_rooms(building))

    if pieces := screens_for(building, edit, where):
        yield from doors_behind(building, pieces, way, storey.level)
    for done, fitted in fitter.each_of(_ways(fitter, where, way, edit.width), shows_its_disguise):
        if same := [w.id for w in storey.openings if (w.kind, w.span) == (way.kind, fitted.span)]:
            yield Trial(building, f"{same[0]} is there already, {place_of(storey, fitted)}")
        sort = "the secret door " * way.secret
        key = f", locked with {way.lock}" if way.lock else ""
        yield Trial(done, f"Added {sort}{way.id} {place_of(done.storey(storey.level), fitted)}{key}")
    noun = NOUNS[way.kind]
    if where.cell:
        raise fitter.refusal(f"The {noun} can't go there")
    if way.has_leaf and not (where.sides or edit.width):
        yield from _in_the_old_doorway(building, storey, where, way)
    if way.is_window and where.room and building.room(where.room).kind in OPEN_SIDED:
        raise HousewrightError(f"{where.room} is open to the air, and has no wall left for a window.")
    raise fitter.refusal(f"There is no place for the {noun}. Even the best one will not do")


def _in_the_old_doorway(building: Building, storey: Storey, where: Where, door: Opening) -> Iterator[Trial]:
    """Yields the trial that makes the way between two rooms into the door asked for, where no other would fit."""
    pair = frozenset((where.room, where.beside))
    for old in (way for way in storey.openings if pair in pairs_joined(storey, way)):
        try:
            done = (
                made_secret(building, old.id, door.disguise) if door.secret else with_leaf(building, old.id)
            )
            done = with_lock(done, old.id, door.lock) if door.lock and not old.lock else done
        except HousewrightError:
            continue
        sort = f"a {'locked ' * bool(door.lock)}{'secret ' * door.secret}door"
        is_so = old.has_leaf and old.secret >= door.secret and bool(old.lock) >= bool(door.lock)
        said = f"{old.id}, {place_of(storey, old)}, is {f'{sort} already' if is_so else f'now {sort}'}"
        yield Trial(building if is_so else done, f"{said}. That wall has no room for another")


def _ways(fitter: Fitter, where: Where, way: Opening, width: int | None) -> Iterator[Opening]:
    """Yields the opening at each place that is allowed, and then narrower ones if its width was not given."""
    widths = [width] if width else range(way.span.length, 0, -1)
    if exact_span(where, 1):
        yield from (replace(way, span=exact_span(where, cells)) for cells in widths)
        return
    building, storey = fitter.building, fitter.siting.storey
    is_outer = not (where.room or where.beside or where.cell) and way.has_lintel and not storey.above_ground
    where = replace(where, beside=OUTSIDE) if is_outer and (where.sides or storey.on_ground) else where
    walls = walls_at(fitter, where, way, rooms_at(building, storey.level, where))
    cost = partial(
        _wall_cost, building, way, where.room is None, joined_pairs(building), hidden_rooms(building)
    )
    for cells in widths:
        yield from ranked_places(fitter, where, way, walls, cells if way.has_lintel else width, cost)


def _wall_cost(
    building: Building,
    way: Opening,
    any_room: bool,
    joined: set[frozenset[str]],
    hidden: frozenset[str],
    wall: Wall,
) -> float:
    """How odd it would be for a wall to have an opening. With `any_room`, its room was not given either."""
    kind, rooms = building.brief.kind(wall.room.kind), frozenset((wall.room.id, wall.leads_to))
    cost = GIVEAWAY_COST * (not way.secret and len(rooms & hidden) == 1)
    if way.is_window:
        return cost + UNLIT_COST * (kind.window == "none")
    if way.is_railed:
        return cost + FLOORED_COST * bool(wall.beyond and wall.beyond.indoors and not wall.beyond.void)
    cost += JOINED_COST * (rooms in joined)
    if wall.beyond is None:
        cost += OFF_GROUND_COST * (not building.storey_of(wall.room).on_ground)
        return cost + OUTSIDE_COST + any_room * FRONT_ROOM_COSTS.get(kind.access, PRIVATE_ROOM_COST)
    other = building.brief.kind(wall.beyond.kind)
    entry = min(
        entry_cost(one, two, False) - DEAD_END * (not two.passable)
        for one, two in ((other, kind), (kind, other))
    )
    return cost + min(entry, MOST_ENTRY_COST) * (not way.secret)


def _nearest(building: Building, edit: AddOpening) -> Iterator[Edit]:
    where = with_room_given(building, edit.where)
    if edit.kind != "door" and (edit.secret or edit.disguise or edit.locked):
        yield replace(edit, kind="door")
        return
    if where.relation == "behind" and where.room:
        yield replace(edit, where=Where(where.room), secret=edit.secret or bool(edit.disguise), disguise=None)
    if edit.disguise not in (None, "wall"):
        yield replace(edit, secret=True, disguise=None)
    fitter = Fitter(building, level_for_opening(building, where))
    storey = fitter.siting.storey
    if where.cell:
        width = edit.width if (edit.width or 1) <= max(building.size) else None
        way = _blank(building, replace(edit, disguise=None, width=width))
        yield from (replace(edit, where=place) for place in places_near(fitter, way, aim_of(where)))
    if edit.width:
        walls = walls_of(storey, building.room(where.room)) if where.room else []
        longest = max((w.span.length for w in walls if where.beside in (None, w.leads_to)), default=2)
        yield from (replace(edit, width=n) for n in dict.fromkeys((min(edit.width - 1, longest), 1)) if n > 0)
    pair = {where.room, where.beside}
    doors = (way for way in storey.openings if way.passable)
    for way in (way for way in doors if set(ends_of(storey, way.span) or ()) == pair):
        if edit.secret or edit.locked:
            yield Hide(way.id) if edit.secret else Lock(way.id)
        yield Resize(way.id) if way.kind == edit.kind else Convert(way.id, edit.kind)
    if edit.kind == "window" and where.beside:
        yield replace(edit, kind="arch", opens=False)
    if edit.kind != "window" and where.beside == OUTSIDE and not storey.on_ground:
        yield AddOpening("window", where, opens=True)
    if where.sides or where.middle:
        yield replace(edit, where=replace(where, sides=(), middle=False))
    if where.room:
        yield from _in_other_walls(building, edit, where)
        yield replace(edit, where=Where(level=storey.level))
        yield AddOpening("arch", Where(where.room))


def _in_other_walls(building: Building, edit: AddOpening, where: Where) -> Iterator[Edit]:
    """Yields the same opening toward a room that lies between the two, or in a neighbour that has an outer wall."""
    assert where.room
    storey, beside = building.storey_of(where.room), building.rooms_beside(where.room)
    is_outer = where.beside == OUTSIDE or edit.kind == "window"
    beside.sort(key=lambda room: not building.brief.kind(room.kind).passable)
    goal = OUTSIDE if is_outer else where.beside
    between = [room for room in beside if any(wall.leads_to == goal for wall in walls_of(storey, room))]
    for room in between[:MOST_OFFERS]:
        yield replace(edit, where=Where(room.id, where.beside) if is_outer else Where(where.room, room.id))
    if where.beside is not None:
        yield replace(edit, where=Where(where.room))
    elif not is_outer:
        yield from (replace(edit, where=Where(room.id)) for room in beside)


OPERATIONS: Operations = {(AddOpening, None): Operation(_added, _nearest)}
