"""Finds what a fault is about from its place."""

from collections.abc import Sequence

from housewright.checks import Fault
from housewright.model.building import Building
from housewright.model.storey import Room


def rooms_at_fault(building: Building, faults: Sequence[Fault]) -> list[Room]:
    places = ((fault.place, fault.level) for fault in faults)
    rooms = (building.room_at(*place, level) for place, level in places if place and level is not None)
    return list(dict.fromkeys(filter(None, rooms)))


def attic_rooms_at_fault(building: Building, faults: Sequence[Fault]) -> list[Room]:
    attic = building.attic
    return rooms_at_fault(building, [fault for fault in faults if attic and fault.level == attic.level])
