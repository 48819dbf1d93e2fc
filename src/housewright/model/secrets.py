"""Which rooms of a building are secret. That is not stored: it follows from which doors and trapdoors are."""

from housewright.model.building import Building
from housewright.model.ways import rooms_reached, ways_of

SECRET_ROOM, SECRET_PASSAGE = "secret room", "secret passage"  # the kinds that `build` gives to hidden rooms


def has_secrets(building: Building) -> bool:
    in_walls = any(way.secret for storey in building.storeys for way in storey.openings)
    return in_walls or any(stair.secret for stair in building.stairs)


def hidden_rooms(building: Building) -> frozenset[str]:
    """The ids of the rooms that one can reach from outside only by a secret door or a secret trapdoor."""
    if not has_secrets(building):
        return frozenset()
    ways = list(ways_of(building))
    return frozenset(rooms_reached(ways) - rooms_reached(way for way in ways if not way.secret))


def count_secrets(building: Building) -> int:
    """The number of hidden rooms, and of the secret doors and trapdoors that lead to none."""
    hidden = hidden_rooms(building)
    return len(hidden) + sum(way.secret and hidden.isdisjoint(way.rooms) for way in ways_of(building))
