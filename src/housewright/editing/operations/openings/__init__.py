"""Changes to doors and windows, and to all the ways into a room at once."""

from housewright.editing.operations.openings import adding, altering, moving, securing
from housewright.editing.trials import Operations

OPERATIONS: Operations = adding.OPERATIONS | moving.OPERATIONS | altering.OPERATIONS | securing.OPERATIONS
