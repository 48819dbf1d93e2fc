"""The finish of a room's floor, and the joists or the dado that go with it."""

from housewright.mesh import finishes
from housewright.mesh.finishes import Finish
from housewright.model.building import Building, Room, Storey
from housewright.model.flooring import floor_of, indoor_floor
from housewright.model.style import style_of


def flooring(building: Building, storey: Storey, room: Room, airy: bool) -> Finish:
    """A room is airy if it has no wall between it and the open air."""
    if room.paint:
        return finishes.paint(room.paint)
    return finishes.FLOORS[floor_of(building, storey, room, airy)]


def has_beams(building: Building, storey: Storey, room: Room) -> bool:
    return indoor_floor(building, storey, room) in style_of(building.brief).floors.beams


def dado_of(building: Building, storey: Storey, room: Room) -> Finish | None:
    floors = style_of(building.brief).floors
    if room.indoors and indoor_floor(building, storey, room) in floors.dados:
        return finishes.DADO._replace(colour=floors.dado_colour or finishes.DADO.colour)
    return None
