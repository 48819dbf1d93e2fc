"""Moves storeys, and all that is on them, to other levels."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.storey import Room


def relevelled(building: Building, moves: Mapping[int, int], rise: float) -> Building:
    """The building with the storeys of some levels at others, and higher by some metres.

    The roofs on them, the stairs that rise from them and the heist's things go with them.
    """

    def moved(level: int) -> int:
        return moves.get(level, level)

    def shifted(place: tuple[Any, ...]) -> Any:
        return moved(place[0]), *place[1:]

    storeys = [
        replace(storey, level=moves[storey.level], elevation=round(storey.elevation + rise, 6))
        if storey.level in moves
        else storey
        for storey in building.storeys
    ]
    if heist := building.heist:
        heist = replace(
            heist,
            start=shifted(heist.start),
            loot=tuple(replace(loot, at=shifted(loot.at)) for loot in heist.loot),
            keys=tuple(replace(key, at=shifted(key.at)) for key in heist.keys),
            guards=tuple(replace(guard, route=tuple(map(shifted, guard.route))) for guard in heist.guards),
            solution=tuple(map(shifted, heist.solution)),
        )
    stairs = (
        replace(stair, levels=(moves[stair.levels[0]], moves[stair.levels[0]] + 1))
        if stair.levels[0] in moves
        else stair
        for stair in building.stairs
    )
    return replace(
        building,
        storeys=tuple(storeys),
        stairs=tuple(stairs),
        roofs=tuple(replace(roof, level=moved(roof.level)) for roof in building.roofs),
        chimneys=tuple(replace(stack, level=moved(stack.level)) for stack in building.chimneys),
        modules=tuple(replace(placed, level=moved(placed.level)) for placed in building.modules),
        heist=heist,
    ).with_storeys()


def ids_of(rooms: Iterable[Room]) -> frozenset[str]:
    return frozenset(room.id for room in rooms)
