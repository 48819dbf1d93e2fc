"""Mends rooms that overlap, have gaps between them or are in pieces, and their voids, columns and pediments."""

from housewright.editing.repairs.form.levels import with_levels_closed_up
from housewright.editing.repairs.rooms import bends, classical, floors, voids
from housewright.editing.trials import Repair

# No rule names a gap between rooms. It shows by what lay in it, over it or under it.
SIGNS_OF_A_GAP = (
    "not-in-wall",
    "opens-onto-nothing",
    "overhang",
    "roof-in-air",
    "stair-landing",
    "stair-outside",
    "undercroft",
    "unreachable",
    "attic-window",
    "cellar-outside",
    "no-steps",
)

REPAIRS = (
    Repair(("empty-storey", "ground-storey", "stacking"), with_levels_closed_up),
    Repair(("room-overlap",), floors.without_overlaps),
    Repair(SIGNS_OF_A_GAP, floors.without_gaps),
    Repair(("room-in-pieces",), floors.with_rooms_whole),
    Repair(("stair-through-wall",), bends.with_walls_round_stairs),
    Repair(("unreachable",), bends.with_doors_given_back),
    Repair(("void",), voids.with_voids_over_rooms),
    Repair(("void-edge", "rail-in-air"), voids.with_voids_railed),
    Repair(
        ("column-in-air", "column-on-stair", "column-overlap", "in-void"), classical.without_stray_columns
    ),
    Repair(("pediment",), classical.with_pediments_on_walls),
)
