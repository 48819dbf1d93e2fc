"""The doors, arches and stairs that join a building's rooms, and the rooms that they lead to from outside."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.storey import Room


class Way(NamedTuple):
    rooms: tuple[str | None, str | None]  # the ids of those at its ends. None is the outside
    secret: bool
    locked: bool


def ways_of(building: Building) -> Iterator[Way]:
    """Yields a way for each stair, and for each pair of rooms that a door or an arch joins."""
    for storey in building.storeys:
        room_at = storey.room_at.get
        for way in (way for way in storey.openings if way.passable):
            for rooms in dict.fromkeys((_id(room_at(a)), _id(room_at(b))) for a, b in way.span.flanks()):
                yield Way(rooms, way.secret, way.lock is not None)
    rooms_at = {storey.level: storey.room_at for storey in building.storeys}
    for stair in building.stairs:
        lower, upper = (rooms_at.get(level, {}).get(stair.end_on(level)) for level in stair.levels)
        yield Way((_id(lower), _id(upper)), stair.secret, locked=False)


def _id(room: Room | None) -> str | None:
    return room.id if room else None


def rooms_reached(ways: Iterable[Way]) -> set[str]:
    """The ids of the rooms that some ways lead to from outside."""
    joined: defaultdict[str | None, list[str | None]] = defaultdict(list)
    for (one, other), _, _ in ways:
        joined[one].append(other)
        joined[other].append(one)
    queue: list[str | None] = [None]
    reached: set[str] = set()
    for room in queue:
        for other in joined[room]:
            if other is not None and other not in reached:
                reached.add(other)
                queue.append(other)
    return reached
