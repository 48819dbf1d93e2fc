"""Changes to a storey's outline, on which the operations on rooms call: an outer wall moved, or a room built on."""

from housewright.editing.operations.massing.annexes import annexes, annexes_near
from housewright.editing.operations.massing.reshaping import reshaped

__all__ = ["annexes", "annexes_near", "reshaped"]
