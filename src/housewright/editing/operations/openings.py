"""Changes to doors and windows."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
