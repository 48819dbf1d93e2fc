"""The cost of a finished storey of the fitted layout, by which the best of several attempts is chosen."""

import math

from housewright.layouts.fitted.finishing import rivals_of
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.layouts.fitted.placing import DEAD_END_OFF_ROOM, entry_cost, siting_cost
from housewright.layouts.fitted.programme import ideal
from housewright.model.geometry import Rect

CIRCULATION_COST = 0.15  # for each m²
LUMBER_COST = 0.45  # for each m² of the rooms that only use up floor
SPARE_COST = 0.06  # and of the rooms that the brief does not list
OUTGROWN_COST = 8.0  # of a living room that is smaller than a spare room

# The costs of a room's size and shape.
LONG_COST = 3  # for each unit by which its length over its width exceeds LONG_FROM
LONG_FROM = 1.7
OVERSIZE_COST = 14  # times the log of its area over the largest for its kind
OVERSIZE_M2_COST = 0.5  # for each m² over that
CROOKED_SHARED_COST = 0.3  # for a room that people pass through and that is no rectangle
CROOKED_PRIVATE_COST = 1.5  # for any other that is no rectangle
SLIVER_COST = 3.0  # for each part of it that is one cell wide
OFF_IDEAL_COST = 2  # times the log of its area over its ideal, either way, past OFF_IDEAL_FROM
OFF_IDEAL_FROM = 0.35
CRAMPED_COST = 7.0  # more, for a required room that is under its ideal by a log past CRAMPED_FROM
CRAMPED_FROM = 0.1
OPTIONAL_SITING = 0.5  # the share of its siting cost that an optional room pays


def appraise(lot: FloorDraft) -> float:
    """Returns the sum of the costs of a storey's rooms, for their sizes, shapes, ways in and places."""
    return sum(_room_cost(space, lot) for space in lot.spaces)


def _room_cost(space: DraftRoom, lot: FloorDraft) -> float:
    kind, square = space.kind, lot.floor.cell**2
    area = space.area * square
    if kind.access == "circulation":
        return CIRCULATION_COST * area + max(0.0, area - lot.planned_area(space) * square)
    bounds = Rect.enclosing(space.rects)
    cost = LONG_COST * max(0.0, max(bounds.w, bounds.h) / min(bounds.w, bounds.h) - LONG_FROM)
    if area > kind.area[1]:
        cost += OVERSIZE_COST * math.log(area / kind.area[1]) + OVERSIZE_M2_COST * (area - kind.area[1])
    if space.area < bounds.area:
        cost += CROOKED_SHARED_COST if kind.passable else CROOKED_PRIVATE_COST
        cost += SLIVER_COST * sum(min(rect.w, rect.h) == 1 for rect in space.rects)
    if space.lumber:
        return cost + LUMBER_COST * area
    cost += OFF_IDEAL_COST * max(0.0, abs(math.log(area / ideal(kind))) - OFF_IDEAL_FROM)
    cost += CRAMPED_COST * space.required * max(0.0, math.log(ideal(kind) / area) - CRAMPED_FROM)
    cost += SPARE_COST * space.spare * area + OUTGROWN_COST * bool(rivals_of(space, lot))
    hosted = any(partner.kind.passable or kind.access == "closet" for partner in space.partners)
    entry = min(entry_cost(kind, rect, lot, hosted) for rect in space.rects)
    siting = siting_cost(kind, bounds, lot) * (1.0 if space.required else OPTIONAL_SITING)
    return cost + min(entry, DEAD_END_OFF_ROOM) + siting
