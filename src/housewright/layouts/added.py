"""Runs a layout of another package's, and refuses a plan that the shared steps could not work on."""

from random import Random

import msgspec

from housewright.model.brief import Brief
from housewright.model.extensions import Layout
from housewright.model.geometry import Rect
from housewright.model.limits import MAX_SIDE_CELLS
from housewright.model.outline import refuse_oversized
from housewright.model.plan import Plan
from housewright.model.registry import Extension
from housewright.model.site import Site
from housewright.readers.decoding import convert


def lay_out(extension: Extension[Layout], brief: Brief, site: Site | None, rng: Random) -> Plan:
    plan = extension.value.lay_out(brief, site, rng)
    if not isinstance(plan, Plan):
        raise extension.nonsense(f"a {type(plan).__name__}, and not a Plan")
    plan = convert(msgspec.to_builtins(plan), Plan, "its plan is not well formed")
    if not 1 <= min(plan.size) <= max(plan.size) <= MAX_SIDE_CELLS:
        raise extension.nonsense(f"a plan of {plan.size[0]:,} × {plan.size[1]:,} cells")
    if (levels := [storey.level for storey in plan.storeys]) != list(range(brief.storey_count)):
        raise extension.nonsense(f"the levels {levels}, where the brief has storeys = {brief.storey_count}")
    refuse_oversized(*plan.size, len(levels))
    grid = Rect(0, 0, *plan.size)
    for storey in plan.storeys:
        for room in storey.rooms:
            if not room.rects or not all(min(rect[2:]) > 0 and grid.holds(rect) for rect in room.rects):
                raise extension.nonsense(f"a room {room.id!r} that has no size or leaves the grid")
        if not storey.rooms or sum(room.area for room in storey.rooms) != len(storey.room_at):
            raise extension.nonsense(f"a storey {storey.level} with no rooms, or with rooms that overlap")
        if site and storey.on_ground and (plan.size != site.size or not site.cells >= storey.room_at.keys()):
            raise extension.nonsense("a plan that is not within the footprint, or not on its grid")
    return plan
