"""Changes to rooms: their purposes, their walls and their number."""

from housewright.editing.operations.rooms import adding, halls, joining, purposes, resizing, splitting, walls
from housewright.editing.trials import Operation, Operations
from housewright.model.edits import (
    AddColumns,
    AddRoom,
    Merge,
    MoveWall,
    Remove,
    Repurpose,
    Resize,
    SetHeight,
    Split,
    Swap,
)
from housewright.model.storey import Room

OPERATIONS: Operations = {
    (Repurpose, Room): Operation(purposes.repurposed, purposes.nearest_purposes),
    (Swap, Room): Operation(purposes.swapped, purposes.nearest_swaps),
    (MoveWall, Room): Operation(walls.wall_moved, walls.nearest_moves),
    (Resize, Room): Operation(resizing.resized, resizing.nearest_sizes),
    (Split, Room): Operation(splitting.split, splitting.nearest_splits),
    (Merge, Room): Operation(joining.merged, joining.nearest_merges),
    (Remove, Room): Operation(joining.removed, joining.nearest_removals),
    (SetHeight, Room): Operation(halls.heightened, halls.nearest_heights),
    (AddColumns, Room): Operation(halls.with_columns, halls.nearest_columns),
    (AddRoom, None): Operation(adding.added, adding.nearest_additions),
}
