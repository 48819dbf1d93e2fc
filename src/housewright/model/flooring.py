"""Which floor a room has, from data/floors.toml."""

from functools import cache

from msgspec import Struct

from housewright import data
from housewright.model.building import Building, Flooring, Room, Storey
from housewright.model.fabric import Colour
from housewright.model.levels import above_ground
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
        tables = (self.anywhere, self.ground) if not above_ground(level) else (self.anywhere,)
        floors = [(floor, kinds) for table in tables for floor, kinds in table.items()]
        return next((floor for each in lineage(kind) for floor, kinds in floors if each in kinds), None)


def floor_of(building: Building, storey: Storey, room: Room, airy: bool) -> Flooring:
    """Under any paint. A room is airy if it has no wall between it and the open air."""
    if airy or not room.indoors:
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
    return {room.id for pair in pairs if not all(r and r.indoors for r in pair) for room in pair if room}


@cache
def _tables() -> dict[str, Floors]:
    return data.read("floors.toml", dict[str, Floors])


def floored(building: Building, storey: Storey) -> list[Room]:
    """The rooms that have a floor. A yard over a yard is open air."""
    below = building.under(storey.level)
    if not (below.rooms and storey.above_ground):
        return list(storey.rooms)
    return [
        room
        for room in storey.rooms
        if room.indoors or any(under and under.load_bearing for under in map(below.room_at.get, room.cells()))
    ]
