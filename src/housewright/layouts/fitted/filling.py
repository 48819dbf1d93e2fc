"""Makes rooms of the floor that the programme leaves, so that a bigger outline gets more rooms, not bigger ones."""

import math
from collections.abc import Sequence

from housewright.layouts.fitted.adjoining import join
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.layouts.fitted.placing import MOST_ASPECT, Placer
from housewright.layouts.fitted.programme import ideal
from housewright.layouts.fitted.slicing import SLIVER_M, SMALL_ROOM_M2
from housewright.layouts.purposes.programme import Programme
from housewright.model.brief import Brief
from housewright.model.geometry import Rect, cells_of
from housewright.model.kinds import RoomKind, usual
from housewright.model.outline import rects_of

LARGEST_CLOSET_M2 = 9.0

# The costs of a kind for a slot, beside those of its place and its size.
DUE_COST = 6  # times the log of the share of the storey's floor that one more of that kind calls for
UNLISTED_COST = 8  # for a kind that the brief does not list


def fill(lot: FloorDraft, placer: Placer, brief: Brief, programme: Programme) -> None:
    """Slices the free parcels, and names the slots outward from the ways so that each can be entered."""
    for parcel in list(lot.parcels):
        lot.parcels.remove(parcel)
        for slot in lot.slicing.slots(parcel):
            lot.parcels.add(slot)
    order, passed = _outward(lot)
    kinds = _repeating(lot, brief, programme)
    leftovers = []
    for slot in order:
        if kind := _best_kind(slot, slot in passed, kinds, lot, placer):
            placer.settle(lot, DraftRoom(kind, [slot], spare=kind not in brief.rooms))
        elif slot in passed:
            placer.settle(lot, DraftRoom(usual("anteroom"), [slot], lumber=True))
        else:
            leftovers.append(slot)
    for slot in dict.fromkeys([*leftovers, *lot.parcels]):
        _use_up(slot, lot, placer, brief)


def _outward(lot: FloorDraft) -> tuple[list[Rect], set[Rect]]:
    """The slots that can be reached, nearest the ways first, and those that others are reached through."""
    square = lot.floor.cell**2
    order = [slot for slot in lot.parcels if lot.is_entered(slot)]
    order.sort(key=lambda slot: -slot.area)
    seen, passed = set(order), set()
    for slot in order:
        for other in lot.parcels.touching(slot) if min(slot.w, slot.h) >= lot.floor.roomy - 1 else ():
            if (
                other not in seen
                and other.area * square > LARGEST_CLOSET_M2 - 1
                and min(other.w, other.h) > 1
            ):
                seen.add(other)
                order.append(other)
                passed.add(slot)
    return order, passed


def _repeating(lot: FloorDraft, brief: Brief, programme: Programme) -> list[tuple[RoomKind, float, bool]]:
    """Returns the kinds that may take a slot, each with its m² between two, and whether the brief asks for it."""
    listed = {entry.kind for entry in brief.rooms}
    return [
        (entry, entry.per, asked)
        for asked, entries in ((True, brief.rooms), (False, programme.spare))
        for entry in entries
        if entry.per and entry.roofed and lot.level in entry.levels(brief.storey_count)
        if asked or (entry.kind not in listed and (entry.storey != "upper" or lot.level))
    ]


def _best_kind(
    slot: Rect, passed: bool, kinds: Sequence[tuple[RoomKind, float, bool]], lot: FloorDraft, placer: Placer
) -> RoomKind | None:
    """Of the kinds that suit a slot, the one that is most overdue."""
    floor = lot.floor
    area, short = slot.area * floor.cell**2, min(slot.w, slot.h)
    best, least = None, math.inf
    for kind, per, asked in kinds if max(slot.w, slot.h) <= MOST_ASPECT * short else ():
        if not kind.area[0] <= area <= kind.area[1] or short < floor.cells_in(kind.width):
            continue
        due = (len(placer.adjoining.placed(kind.kind, lot.level)) + 1) * per / floor.area_m2
        if (passed and not kind.passable) or (due > 1 and (asked or kind.window != "needed")):
            continue
        ties = placer.adjoining.ties(kind, lot)
        if ties is not None:
            siting = placer.place_cost(kind, slot, lot, ties, gamble=not (ties or (asked and kind.passable)))
            cost = DUE_COST * math.log(due) + UNLISTED_COST * (not asked) + siting
            cost += abs(math.log(area / ideal(kind)))
            if cost < least:
                best, least = kind, cost
    return best


def _use_up(slot: Rect, lot: FloorDraft, placer: Placer, brief: Brief) -> None:
    """A slot that no kind wants goes to a room beside it, or makes a store or a closet."""
    cell = lot.floor.cell
    beside = lot.neighbours(slot)
    lot.parcels.remove(slot)
    if takers := [space for space in beside if _could_take(space, slot, beside[space], cell)]:
        space = min(takers, key=lambda space: Rect.enclosing([*space.rects, slot]).area - space.area)
        space.rects = list(rects_of(cells_of([*space.rects, slot])))
        lot.claim(slot, space)
        return
    entered = lot.is_entered(slot)
    hosts = [
        space
        for space in beside
        if space.kind.access == "private" and space.kind.window == "needed"
        if not any(partner.kind.access == "closet" for partner in space.partners)
    ]
    as_closet = bool(hosts) and slot.area * cell**2 <= (SMALL_ROOM_M2 if entered else LARGEST_CLOSET_M2)
    kind = usual("closet" if as_closet else "store")
    sliver = min(slot.w, slot.h) * cell < SLIVER_M and slot.area != 2
    if sliver or not (entered or as_closet) or placer.adjoining.ties(brief.kind(kind.kind), lot) != []:
        lot.scraps.append(slot)
        return
    placer.settle(lot, space := DraftRoom(kind, [slot], lumber=True))
    if as_closet:
        join(space, max(hosts, key=beside.__getitem__))


def _could_take(space: DraftRoom, slot: Rect, contact: int, cell: float) -> bool:
    """Whether a room would still be of its size, and a rectangle or, if it is shared, a plain L."""
    kind, area = space.kind, space.area + slot.area
    bounds = Rect.enclosing([*space.rects, slot])
    if kind.access == "circulation" or not kind.roofed or area * cell**2 > kind.area[1]:
        return False
    if max(bounds.w, bounds.h) > 2 * min(bounds.w, bounds.h):
        return False
    plain_l = len(space.rects) == 1 and contact >= min(slot.w, slot.h) > 1 and area >= 0.7 * bounds.area
    return area == bounds.area or (kind.passable and plain_l)
