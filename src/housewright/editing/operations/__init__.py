"""The registry of operations: how each kind of change is made to each sort of thing."""

from housewright.editing.operations import (
    finishes,
    furniture,
    heist,
    labels,
    openings,
    passages,
    redrawing,
    rooms,
    stairs,
    storeys,
    whole,
)
from housewright.editing.trials import Operation, Operations
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit, EditOf
from housewright.model.things import things_in

MODULES = (labels, rooms, finishes, storeys, stairs, whole, openings, passages, furniture, heist, redrawing)
OPERATIONS: Operations = {
    key: operation for module in MODULES for key, operation in module.OPERATIONS.items()
}

# The words for a refusal, where a class's own name will not do.
NOUNS = {"Opening": "door or window", "Furniture": "piece of furniture", "Loot": "piece of loot"}


def operation_for(edit: Edit, building: Building) -> Operation:
    sort = type(things_in(building)[edit.id].thing) if isinstance(edit, EditOf) else None
    if operation := OPERATIONS.get((type(edit), sort)) or OPERATIONS.get((type(edit), None)):
        return operation
    able = [_noun(other) for kind, other in OPERATIONS if kind is type(edit)]
    raise HousewrightError(f"That can't be done to a {_noun(sort)}, only to a {', a '.join(able)}.")


def _noun(sort: type | None) -> str:
    return "building" if sort is None else NOUNS.get(sort.__name__, sort.__name__.lower())
