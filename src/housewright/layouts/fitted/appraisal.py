"""How much is wrong with a finished lot, by which one attempt is preferred to another."""

import math

from housewright.layouts.fitted.finishing import rivals_of
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.layouts.fitted.placing import DEAD_END_OFF_ROOM, entry_cost, siting_cost
from housewright.layouts.fitted.programme import ideal
from housewright.model.geometry import Rect

CIRCULATION_COST = 0.15  # for each m²
LUMBER_COST = 0.45  # for each m² of the rooms that only use up floor
SPARE_COST = 0.06  # and of the rooms that the brief does not list
CRAMPED_COST = 7.0  # of a required room that is well under its ideal size
OUTGROWN_COST = 8.0  # of a living room that is smaller than a spare room


def appraise(lot: FloorDraft) -> float:
    return sum(_faults(space, lot) for space in lot.spaces)


def _faults(space: DraftRoom, lot: FloorDraft) -> float:
    kind, square = space.kind, lot.floor.cell**2
    area = space.area * square
    if kind.access == "circulation":
        return CIRCULATION_COST * area + max(0.0, area - lot.planned_area(space) * square)
    bounds = Rect.enclosing(space.rects)
    cost = 3 * max(0.0, max(bounds.w, bounds.h) / min(bounds.w, bounds.h) - 1.7)
    cost += 14 * max(0.0, math.log(area / kind.area[1])) + 0.5 * max(0.0, area - kind.area[1])
    if space.area < bounds.area:
        cost += 0.3 if kind.passable else 1.5
        cost += 3.0 * sum(min(rect.w, rect.h) == 1 for rect in space.rects)
    if space.lumber:
        return cost + LUMBER_COST * area
    cost += 2 * max(0.0, abs(math.log(area / ideal(kind))) - 0.35)
    cost += CRAMPED_COST * space.required * max(0.0, math.log(ideal(kind) / area) - 0.1)
    cost += SPARE_COST * space.spare * area + OUTGROWN_COST * bool(rivals_of(space, lot))
    hosted = any(partner.kind.passable or kind.access == "closet" for partner in space.partners)
    entry = min(entry_cost(kind, rect, lot, hosted) for rect in space.rects)
    return (
        cost
        + min(entry, DEAD_END_OFF_ROOM)
        + siting_cost(kind, bounds, lot) * (1.0 if space.required else 0.5)
    )
