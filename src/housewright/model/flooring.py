"""Which floor a room has, from data/floors.toml."""

from functools import cache

from msgspec import Struct

from housewright import data
from housewright.model.building import Building, Flooring, Room, Storey
from housewright.model.fabric import Colour
from housewright.model.room_names import lineage


class Floors(Struct, frozen=True, forbid_unknown_fields=True):
    usual: Flooring
    beams: tuple[Flooring, ...] = ()
    dados: tuple[Flooring, ...] = ()
    dado_colour: Colour | None = None
    ground: dict[Flooring, frozenset[str]] = {}
    anywhere: dict[Flooring, frozenset[str]] = {}

    @staticmethod
    def of(building: Building) -> "Floors":
        return _tables().get(building.brief.layout, _tables()["default"])

    def listed(self, kind: str, level: int) -> Flooring | None:
        tables = (self.anywhere, self.ground) if level <= 0 else (self.anywhere,)
        floors = [(floor, kinds) for table in tables for floor, kinds in table.items()]
        return next((floor for each in lineage(kind) for floor, kinds in floors if each in kinds), None)


def floor_of(building: Building, storey: Storey, room: Room, airy: bool) -> Flooring:
    """Under any paint. A room is airy if it has no wall between it and the open air."""
    if airy or not room.roofed:
        listed = Floors.of(building).listed(room.kind, storey.level)
        return room.floor or (building.brief.layout in _tables() and listed) or "paving"
    return indoor_floor(building, storey, room)


def indoor_floor(building: Building, storey: Storey, room: Room) -> Flooring:
    floors = Floors.of(building)
    return room.floor or floors.listed(room.kind, storey.level) or floors.usual


def airy_rooms(storey: Storey) -> set[str]:
    """The ids of the rooms, such as porticoes, that have no wall between them and the open air."""
    ways = (way for way in storey.openings if way.is_wall_less or storey.is_colonnade(way))
    pairs = ([*map(storey.room_at.get, pair)] for way in ways for pair in way.span.flanks())
    return {room.id for pair in pairs if not all(r and r.roofed for r in pair) for room in pair if room}


@cache
def _tables() -> dict[str, Floors]:
    return data.read("floors.toml", dict[str, Floors])


def floored(building: Building, storey: Storey) -> list[Room]:
    """The rooms that have a floor. A yard over a yard is open air."""
    below = next((other.room_at for other in building.storeys if other.level == storey.level - 1), None)
    if below is None or storey.level <= 0:
        return list(storey.rooms)
    return [
        room
        for room in storey.rooms
        if room.roofed or any(under and under.roofed for under in map(below.get, room.cells()))
    ]
