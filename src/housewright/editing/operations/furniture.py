"""Changes to furniture."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
