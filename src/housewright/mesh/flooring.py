"""Which floor a room has, and the joists or the dado that go with it, from data/floors.toml."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from housewright import data
from housewright.mesh import finishes
from housewright.mesh.finishes import Finish
from housewright.model.building import Building, Flooring, Room, Storey
from housewright.model.fabric import Colour


class Floors(Struct, frozen=True, forbid_unknown_fields=True):
    usual: Flooring
    beams: tuple[Flooring, ...] = ()
    dados: tuple[Flooring, ...] = ()
    dado_colour: Colour = finishes.DADO.colour
    ground: dict[Flooring, frozenset[str]] = {}
    anywhere: dict[Flooring, frozenset[str]] = {}

    def listed(self, kind: str, level: int) -> Flooring | None:
        tables = (self.anywhere, self.ground) if level <= 0 else (self.anywhere,)
        return next((floor for table in tables for floor, kinds in table.items() if kind in kinds), None)


def flooring(building: Building, storey: Storey, room: Room, airy: bool) -> Finish:
    """A room is airy if it has no wall between it and the open air."""
    if room.paint:
        return finishes.paint(room.paint)
    if airy or not room.roofed:
        listed = _floors(building).listed(room.kind, storey.level)
        return finishes.FLOORS[room.floor or (building.brief.layout in _tables() and listed) or "paving"]
    return finishes.FLOORS[_indoor_floor(building, storey, room)]


def has_beams(building: Building, storey: Storey, room: Room) -> bool:
    return _indoor_floor(building, storey, room) in _floors(building).beams


def dado_of(building: Building, storey: Storey, room: Room) -> Finish | None:
    floors = _floors(building)
    if room.roofed and _indoor_floor(building, storey, room) in floors.dados:
        return finishes.DADO._replace(colour=floors.dado_colour)
    return None


def _indoor_floor(building: Building, storey: Storey, room: Room) -> Flooring:
    floors = _floors(building)
    return room.floor or floors.listed(room.kind, storey.level) or floors.usual


def _floors(building: Building) -> Floors:
    return _tables().get(building.brief.layout, _tables()["default"])


@cache
def _tables() -> dict[str, Floors]:
    return msgspec.convert(tomllib.loads((data.FOLDER / "floors.toml").read_text("utf-8")), dict[str, Floors])
