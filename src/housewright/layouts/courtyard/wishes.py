"""Meets the brief's list of rooms, by giving other purposes to lesser rooms. No wall moves for it."""

import warnings
from collections.abc import Sequence
from random import Random

from housewright.errors import DoesNotFit, HousewrightWarning
from housewright.layouts.courtyard.floor import Floor
from housewright.layouts.courtyard.purposes import airy
from housewright.layouts.courtyard.ranges import LIT_CELLS, Bay
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual

OVERSIZE = 1.4  # an optional room is left out sooner than be so many times its largest area
LAYOUT_KINDS = ("ala", "tablinum")  # with the courts and the ways between them, the list has no say in these


def warn_of_unheeded(brief: Brief) -> None:
    for entry in brief.rooms:
        if _structural(entry) and (entry.per or (entry.count != 1 and not entry.optional)):
            note = (
                f"The count of {entry.kind!r} has no effect in the courtyard layout, whose courts decide it."
            )
        elif entry.adjoins or entry.serves != usual(entry.kind).serves:
            note = f"What the {entry.kind} adjoins or serves has no effect in the courtyard layout."
        else:
            continue
        warnings.warn(note, HousewrightWarning, stacklevel=2)


def grant_wishes(floors: Sequence[Floor], brief: Brief, rng: Random) -> None:
    """Each entry gets at least its count, the required first. A count of 0 and no `per` removes the kind."""
    entries = [entry for entry in brief.rooms if not _structural(entry)]
    bays = [(floor, bay) for floor in floors for bay in floor.bays()]
    cell_m2 = brief.cell**2
    banned = {e.kind for e in entries} - {e.kind for e in entries if e.count or e.per}
    for _, bay in bays:
        if bay.kind in banned:
            _convert(bay, RoomKind("room" if "store" in banned else "store"))
            bay.spare = True

    held: dict[Bay, int] = {}  # the entry that each room answers to

    def grant(index: int, entry: RoomKind, count: int) -> int:
        """Returns how many are still lacking."""
        levels = entry.levels(len(floors))
        free = [
            (floor, bay)
            for floor, bay in bays
            if bay not in held and floor.level in levels and bay.rect.area * cell_m2 >= entry.area[0] - 1e-6
        ]
        count -= sum(holder == index for holder in held.values())
        chosen = sorted((bay for _, bay in free if bay.kind == entry.kind), key=lambda bay: bay.spare)[:count]
        if len(chosen) < count:
            spare = [(f, b) for f, b in free if b.spare and b.kind != entry.kind and _suits(entry, f, b)]
            spare.sort(key=lambda each: _reluctance(entry, *each) + rng.random())
            for _, bay in spare[: count - len(chosen)]:
                _convert(bay, entry)
                chosen.append(bay)
        for bay in chosen:
            held[bay], bay.name = index, entry.name or bay.name
        return count - len(chosen)

    largest_first = sorted(enumerate(entries), key=lambda each: -each[1].area[0])
    for index, entry in largest_first:
        if lacking := grant(index, entry, entry.required):
            window = ", with an outside wall for its window" * (entry.window == "needed")
            raise DoesNotFit(
                f"The brief asks for {entry.required} × {entry.name or entry.kind!r} of at least "
                f"{entry.area[0]:g} m²{window}, and this house has a place for {entry.required - lacking}. "
                "Use a larger size, ask for less, or make the entry optional."
            )
    for index, entry in enumerate(entries):
        levels = entry.levels(len(floors))
        area = cell_m2 * sum(bay.rect.area for floor, bay in bays if floor.level in levels)
        if wanted := entry.count + (int(area / entry.per) if entry.per else 0):
            grant(index, entry, wanted)


def _structural(entry: RoomKind) -> bool:
    return entry.access == "circulation" or not entry.roofed or entry.kind in LAYOUT_KINDS


def _suits(entry: RoomKind, floor: Floor, bay: Bay) -> bool:
    """An optional room does not take the place of a shop, nor of a bedroom on the atrium."""
    if entry.optional and (bay.kind == "shop" or (bay.kind == "bedroom" and bay.row.quarter.use == "atrium")):
        return False
    if entry.optional and bay.rect.area * floor.lot.measures.cell**2 > OVERSIZE * entry.area[1]:
        return False
    if min(bay.rect.w, bay.rect.h) * floor.lot.measures.cell < entry.width - 1e-6:
        return False
    if entry.outside_door != "none" and not (floor.level == 0 and floor.lot.outer_walls(bay.rect)):
        return False
    if entry.window == "needed":
        return airy(floor, bay)
    return usual(entry.kind).window != "needed" or bay.frontage >= LIT_CELLS


def _reluctance(entry: RoomKind, floor: Floor, bay: Bay) -> float:
    """Service rooms go round a yard and in the dark, and the others round a garden."""
    service = entry.side == "back"
    oversize = max(0, bay.rect.area * floor.lot.measures.cell**2 / entry.area[1] - 1)
    shop = bay.kind == "shop"
    return (
        3 * oversize
        + 6 * shop
        + 2 * (service != (bay.row.quarter.use == "yard"))
        + 2 * (service != (bay.kind == "store"))
        + (not bay.frontage)
        - 3
        * (
            service
            and any(other.kind == "kitchen" and other.rect.contact(bay.rect) for other in floor.bays())
        )
    )


def _convert(bay: Bay, entry: RoomKind) -> None:
    bay.kind, bay.name, bay.front = entry.kind, None, "door"
