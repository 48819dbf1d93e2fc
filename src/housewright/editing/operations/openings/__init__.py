"""Changes to doors and windows, and to all the ways into a room at once."""

from housewright.editing.operations.openings import (
    adding,
    altering,
    entrance,
    moving,
    resizing,
    room_doors,
    securing,
)
from housewright.editing.trials import Operations

OPERATIONS: Operations = {
    key: operation
    for module in (adding, moving, resizing, altering, entrance, securing, room_doors)
    for key, operation in module.OPERATIONS.items()
}
