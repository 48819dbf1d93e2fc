"""Moves storeys, and all that is on them, to other levels."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.storey import Room


def relevelled(building: Building, moves: Mapping[int, int], rise: float) -> Building:
    """The building with the storeys of some levels at others, and higher by some metres.

    The roofs on them, the stairs that rise from them and the heist's things go with them.
    """

    def moved(level: int) -> int:
        return moves.get(level, level)

    storeys = [
        replace(storey, level=moves[storey.level], elevation=round(storey.elevation + rise, 6))
        if storey.level in moves
        else storey
        for storey in building.storeys
    ]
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
        heist=building.heist and building.heist.relevelled(moves),
    ).with_storeys()


def ids_of(rooms: Iterable[Room]) -> frozenset[str]:
    return frozenset(room.id for room in rooms)
