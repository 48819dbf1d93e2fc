"""Changes to loot, keys and guards."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
