"""Makes the chimneys follow a change to the roofs."""

import math
from collections.abc import Set

from housewright.model.building import Building
from housewright.model.furnishing import FLUE_M
from housewright.model.geometry import Cell
from housewright.model.roofs import Chimney
from housewright.stages.roofs.chimneys import reseated, with_chimneys_for
from housewright.stages.roofs.roof_styles import roof_rules


def with_chimneys_following(building: Building, old: Building, loose: Set[Chimney] = frozenset()) -> Building:
    """The building with the chimneys of its changed roofs, and some `loose` ones, on the roofs as they are now.

    A hearth that loses its chimney gets another, if there is a place for one.
    """
    changed = {cell for roof in set(old.roofs) ^ set(building.roofs) for cell in roof.cells()}
    stacks = {stack for stack in building.chimneys if stack.at in changed} | loose
    if not stacks:
        return building
    building = reseated(building, stacks)
    gone = {stack.at for stack in stacks} - {stack.at for stack in building.chimneys}
    return with_chimneys_replaced(building, gone)


def with_chimneys_replaced(building: Building, gone: Set[Cell]) -> Building:
    """The building with chimneys for the fires that were served by those that stood in some cells."""
    if not gone:
        return building
    reach = FLUE_M / building.cell
    near = (
        r for r in building.rooms if any(math.dist(at, cell) <= reach for at in gone for cell in r.cells())
    )
    return with_chimneys_for(building, roof_rules().fires, {room.id for room in near})
