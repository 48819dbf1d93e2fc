"""Changes to stairs: adding one, and moving, turning, converting, hiding or removing one that stands."""

from housewright.editing.operations.stairs import adding, changing, moving
from housewright.editing.trials import Operations

OPERATIONS: Operations = adding.OPERATIONS | moving.OPERATIONS | changing.OPERATIONS
