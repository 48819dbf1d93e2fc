"""Changes to roofs and claddings."""

from housewright.editing.operations.finishes import claddings, roofs
from housewright.editing.operations.finishes.redrawn_roofs import redrawn_roofs
from housewright.editing.trials import Operation, Operations
from housewright.model.edits import SetCladding, SetRoof

__all__ = ["OPERATIONS", "redrawn_roofs"]

OPERATIONS: Operations = {
    (SetRoof, None): Operation(roofs.trials, roofs.nearest),
    (SetCladding, None): Operation(claddings.trials, claddings.nearest),
}
