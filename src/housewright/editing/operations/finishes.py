"""Changes to roofs and claddings."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
