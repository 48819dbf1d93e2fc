"""Mends what a building stands on and is made of: the ground, the true walls, the support and the walling."""

from housewright.editing.repairs.fabric import footing, lines, support, walling
from housewright.editing.trials import Repair

REPAIRS = (
    Repair(("stacking", "ground-storey"), footing.restacked),
    Repair(("overhang", "over-yard"), support.supported),
    Repair(("undercroft", "undercroft-top", "floating", "ground-storey"), footing.regrounded),
    Repair(lines.RULES, lines.relined),
    Repair(("construction", "cladding"), walling.with_known_walling),
    Repair(("load", "cladding-over"), walling.strengthened),
)
FIRST = (walling.with_new_rooms_walled,)
