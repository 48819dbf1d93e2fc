"""Gives purposes to the rooms of a finished plan, for a layout whose doors and windows don't depend on them."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from housewright.layouts.purposes import give_purposes
from housewright.layouts.purposes.programme import programme_of
from housewright.layouts.purposes.spaces import Space, find_neighbours
from housewright.layouts.purposes.suitability import is_structural
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.plan import Ids, Plan
from housewright.model.storey import Room, Storey

NO_PURPOSE = "room"  # the kind that a layout gives a room whose purpose it leaves open
ESSENTIAL = ("sanctuary", "salon", "living room", "kitchen", "workshop", "forge", "brewhouse")  # never spare


def with_purposes(
    plan: Plan, brief: Brief, rng: Random, quarter_of: Callable[[Space], str] = lambda space: ""
) -> Plan:
    """Returns a plan whose rooms meet the brief's programme. The ids of those that change kind are new."""
    spaces = {room: space for storey in plan.storeys for room, space in _spaces(storey, plan, brief).items()}
    for space in spaces.values():
        space.quarter = quarter_of(space)
    find_neighbours(spaces.values())
    give_purposes(list(spaces.values()), programme_of(brief), brief, rng)
    ids = Ids.after(plan.storeys)
    rooms = {room.id: repurposed(room, space, ids) for room, space in spaces.items()}
    return replace(
        plan,
        purposed=True,
        storeys=tuple(replace(s, rooms=tuple(rooms[room.id] for room in s.rooms)) for s in plan.storeys),
        wanted=tuple((rooms[one].id, rooms[other].id) for one, other in plan.wanted),
        modules=tuple(replace(placed, room=rooms[placed.room].id) for placed in plan.modules),
    )


def space_of(room: Room, level: int, brief: Brief) -> Space:
    """Returns a room as a space, with its size and the purpose that it has. Its width is good to the nearest cell."""
    made = replace(brief.kind(room.kind), name=room.name, roofed=room.roofed)
    width = max(min(rect.w, rect.h) for rect in room.rects) + 0.49
    space = Space(level, room.rects, room.area * brief.cell**2, width * brief.cell)
    if brief.traits.rooms_as_given:
        space.purpose, space.spare = made, False
    elif room.kind != NO_PURPOSE or room.name:
        space.purpose, space.spare = made, room.kind not in ESSENTIAL and not is_structural(made)
    return space


def repurposed(room: Room, space: Space, ids: Ids) -> Room:
    """Returns a room with the kind and the name that its space was given."""
    assert space.purpose
    kind, name = space.purpose.kind, space.purpose.name
    return replace(room, id=room.id if kind == room.kind else ids.next(kind), kind=kind, name=name)


def _spaces(storey: Storey, plan: Plan, brief: Brief) -> dict[Room, Space]:
    spaces = {room.id: space_of(room, storey.level, brief) for room in storey.rooms}
    for opening in storey.openings:
        pair = [spaces[room.id] for room in storey.rooms_beside(opening.span.part(0))]
        if opening.is_glazed:
            for space in pair:
                space.glazed = space.airy = True
        elif opening.passable and len(pair) == 2:
            pair[0].doors.append(pair[1])
            pair[1].doors.append(pair[0])
    _note_sources(spaces.values())
    for room in storey.rooms:
        space, bounds = spaces[room.id], Rect.enclosing(room.rects)
        rim = [cell for rect in room.rects for cell in rect.rim()]
        space.rearward = 1 - (bounds.y + bounds.h / 2) / plan.size[1]
        space.on_axis = bounds.x + bounds.east == plan.mirror_x
        space.airy |= not plan.glazed and not all(map(storey.is_indoors, rim))
        space.on_street = storey.on_ground and not all(cell in storey.room_at for cell in rim)
        if plan.modules:  # a module settles its own outside doors
            space.on_street &= brief.kind(room.kind).outside_door != "none"
    return {room: spaces[room.id] for room in storey.rooms}


def _note_sources(spaces: Iterable[Space]) -> None:
    """Records the space that each is reached from, going outward from the halls and the stairs."""
    queue = [space for space in spaces if not space.spare and space.purpose and space.purpose.side != "back"]
    starts = set(queue)
    for space in queue:
        for other in space.doors:
            if other.source is None and other not in starts:
                other.source = space
                queue.append(other)
