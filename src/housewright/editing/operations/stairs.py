"""Changes to stairs."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
