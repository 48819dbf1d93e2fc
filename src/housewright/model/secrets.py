"""Which rooms of a building are secret. That is not stored: it follows from which doors and trapdoors are."""

from collections import defaultdict
from collections.abc import Iterator

from housewright.model.building import Building, Room

SECRET_ROOM, SECRET_PASSAGE = "secret room", "secret passage"  # the kinds that `build` gives to hidden rooms
OUTSIDE = None


def has_secrets(building: Building) -> bool:
    in_walls = any(way.secret for storey in building.storeys for way in storey.openings)
    return in_walls or any(stair.secret for stair in building.stairs)


def hidden_rooms(building: Building) -> frozenset[str]:
    """The ids of the rooms that one can reach from outside only by a secret door or a secret trapdoor."""
    if not has_secrets(building):
        return frozenset()
    joined: defaultdict[str | None, list[tuple[str | None, bool]]] = defaultdict(list)
    for *ends, secret in _ways(building):
        one, other = (room.id if room else OUTSIDE for room in ends)
        joined[one].append((other, secret))
        joined[other].append((one, secret))

    def reached(by_secret_ways: bool) -> set[str]:
        queue: list[str | None] = [OUTSIDE]
        seen: set[str] = set()
        for room in queue:
            for other, secret in joined[room]:
                if other is not OUTSIDE and other not in seen and (by_secret_ways or not secret):
                    seen.add(other)
                    queue.append(other)
        return seen

    return frozenset(reached(by_secret_ways=True) - reached(by_secret_ways=False))


def count_secrets(building: Building) -> int:
    """The number of hidden rooms, and of the secret doors and trapdoors that lead to none."""
    hidden = hidden_rooms(building)
    ways = ({room.id if room else OUTSIDE for room in ends} for *ends, secret in _ways(building) if secret)
    return len(hidden) + sum(map(hidden.isdisjoint, ways))


def _ways(building: Building) -> Iterator[tuple[Room | None, Room | None, bool]]:
    """Yields the two rooms that each door, arch and stair joins, and whether it is secret."""
    for storey in building.storeys:
        for way in storey.openings:
            edges = way.span.flanks() if way.passable else ()
            for before, after in dict.fromkeys(tuple(map(storey.room_at.get, edge)) for edge in edges):
                yield before, after, way.secret
    room_at = {storey.level: storey.room_at for storey in building.storeys}
    for stair in building.stairs:
        lower, upper = (room_at.get(level, {}) for level in stair.levels)
        yield lower.get(stair.foot), upper.get(stair.head), stair.secret
