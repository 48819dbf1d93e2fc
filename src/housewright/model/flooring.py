"""Which floor a room has, as its building's style lists them, and which rooms have a floor at all."""

from housewright.model.building import Building
from housewright.model.room_names import lineage
from housewright.model.storey import Flooring, Room, Storey
from housewright.model.style import Floors, style_of


def floor_of(building: Building, storey: Storey, room: Room, airy: bool) -> Flooring:
    """Returns a room's floor, under any paint. A room is airy if it has no wall between it and the open air."""
    if room.projects and not room.indoors and is_timbered(building, storey, room):
        return room.floor or "floorboards"
    if airy or not room.indoors:
        floors = style_of(building.brief).floors
        return room.floor or (floors.outdoors and _listed(floors, storey, room)) or "paving"
    return indoor_floor(building, storey, room)


def indoor_floor(building: Building, storey: Storey, room: Room) -> Flooring:
    """Returns the floor that a room would have if it were closed in."""
    floors = style_of(building.brief).floors
    usual = floors.usual_below if storey.below_ground else floors.usual
    return room.floor or _listed(floors, storey, room) or usual


def floor_under(building: Building, storey: Storey, room: Room) -> tuple[Storey, Room]:
    """Returns a room with its storey, or for a void the tall room that it is the upper part of."""
    if room.void and room.rects:
        lower = building.under(storey.level)
        if under := lower.room_at.get(room.cells()[0]):
            return floor_under(building, lower, under)
    return storey, room


def is_timbered(building: Building, storey: Storey, room: Room) -> bool:
    """Whether a room's outer walls are of timber or, for a balcony, whether those behind it are."""
    beside = (storey.room_at.get(cell) for rect in room.rects for cell in rect.rim())
    walled = room if room.indoors else next((other for other in beside if other and other.indoors), room)
    cladding = building.cladding(walled.cladding)
    return cladding is not None and cladding.family != "masonry"


def _listed(floors: Floors, storey: Storey, room: Room) -> Flooring | None:
    """Returns the floor that is listed for a room's kind, or else for the nearest kind that it is like."""
    tables = [floors.below] if storey.below_ground else [floors.anywhere]
    tables += [floors.ground] if storey.on_ground else []
    listed = [(floor, kinds) for table in tables for floor, kinds in table.items()]
    return next((floor for kind in lineage(room.kind) for floor, kinds in listed if kind in kinds), None)


def airy_rooms(storey: Storey) -> set[str]:
    """The ids of the rooms, such as porticoes, that have no wall between them and the open air."""
    ways = (way for way in storey.openings if way.is_wall_less or storey.is_colonnade(way))
    pairs = ([*map(storey.room_at.get, pair)] for way in ways for pair in way.span.flanks())
    return {room.id for pair in pairs if not all(r and r.indoors for r in pair) for room in pair if room}


def floored(building: Building, storey: Storey) -> list[Room]:
    """The rooms that have a floor. A void has none, and a yard over a yard is open air."""
    below, rooms = building.under(storey.level), [room for room in storey.rooms if not room.void]
    if not (below.rooms and storey.above_ground):
        return rooms
    return [
        room
        for room in rooms
        if room.indoors
        or room.projects
        or any(under and under.load_bearing for under in map(below.room_at.get, room.cells()))
    ]
