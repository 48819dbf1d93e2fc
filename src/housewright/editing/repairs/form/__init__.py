"""Mends what makes a file malformed, with the least loss. What can't be guessed is left, and is then refused.

No repair here lists the cells of a rect or a span before it knows that they lie on the grid.
"""

from housewright.editing.repairs.form import copies, levels, paths, places
from housewright.editing.trials import Repair

REPAIRS = (
    Repair(("duplicate-level",), levels.with_levels_closed_up),
    Repair(("duplicate-level",), levels.with_levels_distinct),
    Repair(("duplicate-id", "heaped"), copies.without_copies),
    Repair(("stair-levels", "roof", "chimney"), levels.with_levels_closed_up),
    Repair(("stair-levels",), levels.with_stairs_rising),
    Repair(("rect",), places.with_rooms_on_grid),
    Repair(("rect", "span", "column"), places.with_fittings_on_grid),
    Repair(("rect", "stair-path"), paths.with_paths_whole),
    Repair(("rect", "chimney", "wall-line"), places.with_fabric_on_grid),
    Repair(("ground",), places.with_ground_whole),
    Repair(("roof",), places.with_roofs_outlined),
)
