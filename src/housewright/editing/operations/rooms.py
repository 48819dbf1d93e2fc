"""Changes to the rooms within the outer walls."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
