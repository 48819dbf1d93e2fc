"""Changes to a storey's outline, on which the operations on rooms call: an outer wall moved, or a room built on."""

from housewright.editing.operations.massing.annexes import annexes, annexes_near
from housewright.editing.operations.massing.reshaping import reshaped
from housewright.editing.trials import Operations

__all__ = ["OPERATIONS", "annexes", "annexes_near", "reshaped"]

OPERATIONS: Operations = {}
