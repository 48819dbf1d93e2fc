"""Hands a villa's rooms to the shared step that gives purposes. Halls, stairs, galleries and courts have theirs."""

from random import Random

from msgspec.structs import replace

from housewright.layouts.purposes import give_purposes
from housewright.layouts.purposes.programme import Programme
from housewright.layouts.purposes.spaces import Space
from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.ways import VillaDraft
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.levels import above_ground, on_ground

LONG_GALLERY_M = 18.0
LEAST_GALLERY_RATIO = 2.3  # length ÷ width
LARGEST_LOBBY_M2 = 40.0
WINDOW_WALL_CELLS = 2  # a room with less outer wall is dark
STREET_WALL_CELLS = 4  # for a door and a window


def purposes_of(
    draft: VillaDraft, programme: Programme, brief: Brief, rng: Random
) -> list[dict[Rect, RoomKind]]:
    """Returns the purposes on each storey. Where two must adjoin, the door between them is added to the draft."""
    storeys = [_spaces(draft, level, brief) for level in range(len(draft.storeys))]
    give_purposes([space for spaces in storeys for space in spaces.values()], programme, brief, rng)
    for ways, spaces in zip(draft.storeys, storeys, strict=True):
        room_of = {space: room for room, space in spaces.items()}
        ways.doors = {room: [room_of[other] for other in space.doors] for room, space in spaces.items()}
    return [{room: space.purpose for room, space in spaces.items() if space.purpose} for spaces in storeys]


def _spaces(draft: VillaDraft, level: int, brief: Brief) -> dict[Rect, Space]:
    """Returns the space of each room on a storey, in the order in which they are reached."""
    ways, ground, cell = draft.storeys[level], draft.storeys[0], brief.cell
    bounds, deepest = Rect.enclosing(ground.floor), max(ground.depth.values())
    courts = [room for room, role in ways.floor.items() if role is Role.COURT]
    spaces = {}
    for room, depth in ways.depth.items():
        rects, role = ways.rects(room), ways.floor[room]
        daylight = draft.envelope.daylight(*rects)
        street_wall = daylight - sum(ways.shared[room, court] for court in courts)
        inner_wall = sum(ways.shared[room, other] for other in ways.walls[room])
        spaces[room] = space = Space(
            level,
            rects,
            area=sum(rect.area for rect in rects) * cell**2,
            width=min(rects[0][2:]) * cell,
            closet=role is Role.CLOSET,
            on_axis=any(mirror.rect(room) == room for mirror in ways.mirrors[:1]),
            depth=min(1.0, depth / deepest + level / len(draft.storeys) / 2),
            rearward=(bounds.south - room.y - room.h / 2) / bounds.h,
            airy=daylight >= WINDOW_WALL_CELLS,
            in_facade=daylight > 0 or inner_wall < 2 * (room.w + room.h),  # even over a lower roof
            on_street=on_ground(level) and street_wall >= STREET_WALL_CELLS,
        )
        space.purpose = _made_for(space, role, brief)
        space.spare = space.purpose is None or role is Role.COURT
    for room, space in spaces.items():
        space.neighbours = {spaces[other]: wall.length > 1 for other, wall in ways.walls[room].items()}
        space.doors = [spaces[other] for other in ways.doors[room]]
        space.source = spaces[ways.source[room]] if room in ways.source else None
        space.images = [spaces[mirror.rect(room)] for mirror in ways.mirrors]
    return spaces


def _made_for(space: Space, role: Role, brief: Brief) -> RoomKind | None:
    """Returns the purpose of a room whose role gives it one."""
    upstairs = above_ground(space.level)
    match role:
        case Role.HALL:
            kind, name = "hall", "garden hall" if brief.symmetry == "both" and space.rearward > 0.5 else None
        case Role.STAIR:
            kind, name = ("landing", None) if upstairs else ("hall", "stair hall")
        case Role.GALLERY if (length := space.area / space.width) >= LEAST_GALLERY_RATIO * space.width:
            kind, name = "corridor", "gallery" if length < LONG_GALLERY_M else "long gallery"
        case Role.GALLERY if space.area >= LARGEST_LOBBY_M2:
            kind, name = "corridor", "upper hall" if upstairs else "inner hall"
        case Role.GALLERY | Role.PASSAGE:
            kind, name = "corridor", "lobby" if role is Role.GALLERY else "passage"
        case Role.COURT | Role.PORCH:
            kind, name = "courtyard" if role is Role.COURT else "portico", None
        case _:
            return None
    return replace(brief.kind(kind), name=name, roofed=role is not Role.COURT)
