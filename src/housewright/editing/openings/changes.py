"""Puts openings into a storey or takes them out, and says what that does to the ways through a building."""

from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.storey import Opening
from housewright.model.ways import rooms_reached, ways_of

ROUND_BUDGET = 50_000  # of openings placed in one round, times the building's rooms and openings


def without_openings(building: Building, level: int, *ids: str) -> Building:
    """The building without some of a storey's openings."""
    return building.with_openings({level: [w for w in building.storey(level).openings if w.id not in ids]})


def with_opening(building: Building, level: int, *ways: Opening) -> Building:
    """The building with some openings on a storey, each in the place of any that has its id."""
    old, new = building.storey(level).openings, {way.id: way for way in ways}
    return building.with_openings({level: [*[new.pop(way.id, way) for way in old], *new.values()]})


def shut_in(before: Building, after: Building) -> set[str]:
    """The ids of the rooms that a change has left with no way in."""
    return rooms_reached(ways_of(before)) - rooms_reached(ways_of(after))


def joined_pairs(building: Building) -> set[frozenset[str]]:
    """The pairs of rooms, or of a room and `OUTSIDE`, that have a door, an arch or a stair between them."""
    return {frozenset(room or OUTSIDE for room in way.rooms) for way in ways_of(building)}


def openings_per_round(building: Building) -> int:
    """How many openings one round of repairs may place. Each takes a time that grows with the building."""
    return max(1, ROUND_BUDGET // (1 + sum(len(s.rooms) + len(s.openings) for s in building.storeys)))
