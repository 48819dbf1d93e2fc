"""Meets the brief's list of rooms, by giving other purposes to lesser rooms. No wall moves for it."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from housewright.errors import warn
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.purposes import UNLIT, airy
from housewright.layouts.courtyard.ranges import LIT_CELLS, Bay
from housewright.layouts.plot import NoPlace
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind
from housewright.model.levels import on_ground
from housewright.model.room_names import described

TOLERANCE = 1e-6  # in metres or square metres
COMPANY = 4.0  # the cost of each other room of its kind on the same court
OVERSIZE = 1.4  # an optional room is left out sooner than be so many times its largest area
# The list has no say in the number of these, nor of any other court or way between courts.
BUILT_KINDS = ("atrium", "impluvium", "ala", "tablinum", "peristyle", "courtyard", "corridor", "landing")


def warn_of_unheeded(brief: Brief) -> None:
    for entry in brief.rooms:
        if entry.serves != described(entry.kind).serves:
            warn(f"What the {entry.kind} serves has no effect in the courtyard layout.")


def grant_wishes(floors: Sequence[DomusFloor], brief: Brief, rng: Random) -> None:
    """Each entry gets at least its count, the required first. A count of 0 and no `per` removes the kind."""
    entries = [entry for entry in brief.rooms if not _structural(entry)]
    bays = [(floor, bay) for floor in floors for bay in floor.bays()]
    cell_m2 = brief.cell**2
    banned = {e.kind for e in entries} - {e.kind for e in entries if e.count or e.per}
    for _, bay in bays:
        if bay.kind in banned:
            _convert(bay, RoomKind("room" if "store" in banned else "store"))
            bay.spare = True

    allotment = _Allotment(floors, rng)
    largest_first = sorted(enumerate(entries), key=lambda each: -each[1].area[0])
    for index, entry in largest_first:
        if lacking := allotment.grant(index, entry, entry.required):
            window = ", with an outside wall for its window" * (entry.window == "needed")
            raise NoPlace(
                f"The brief asks for {entry.required} × {entry.name or entry.kind!r} of at least "
                f"{entry.area[0]:g} m²{window}, and this house has a place for {entry.required - lacking}."
            )
    for index, entry in enumerate(entries):
        levels = entry.levels(len(floors))
        area = cell_m2 * sum(bay.rect.area for floor, bay in bays if floor.level in levels)
        if wanted := entry.count + (int(area / entry.per) if entry.per else 0):
            allotment.grant(index, entry, wanted)


class _Allotment:
    """Which entry of the list, by its index, each room answers to."""

    def __init__(self, floors: Sequence[DomusFloor], rng: Random) -> None:
        self.floors, self.rng = floors, rng
        self.held: dict[Bay, int] = {}

    def grant(self, index: int, entry: RoomKind, count: int) -> int:
        """Rooms that are of its kind come first, and then spare ones. Returns how many are still lacking."""
        free = [
            (floor, bay)
            for floor in self.floors
            if floor.level in entry.levels(len(self.floors))
            for bay in floor.bays()
            if bay not in self.held
            if bay.rect.area * floor.shell.measures.cell**2 >= entry.area[0] - TOLERANCE
        ]
        count -= sum(holder == index for holder in self.held.values())
        chosen = sorted((bay for _, bay in free if bay.kind == entry.kind), key=lambda bay: bay.spare)[:count]
        if len(chosen) < count:
            spare = [(f, b) for f, b in free if b.spare and b.kind != entry.kind and _suits(entry, f, b)]
            costs = {bay: _reluctance(entry, floor, bay) + self.rng.random() for floor, bay in spare}
            company = Counter(bay.row.court for bay in chosen)
            while costs and len(chosen) < count:
                bay = min(costs, key=lambda bay: costs[bay] + COMPANY * company[bay.row.court])
                del costs[bay]
                _convert(bay, entry)
                chosen.append(bay)
                company[bay.row.court] += 1
        for bay in chosen:
            self.held[bay], bay.name = index, entry.name or bay.name
        return count - len(chosen)


def _structural(entry: RoomKind) -> bool:
    return entry.access == "circulation" or not entry.roofed or entry.kind in BUILT_KINDS


def _suits(entry: RoomKind, floor: DomusFloor, bay: Bay) -> bool:
    cell, use = floor.shell.measures.cell, bay.row.quarter.use
    if entry.optional:
        prized = bay.kind == "shop" or (bay.kind, use, floor.level) == ("bedroom", "atrium", 0)
        demeaning = use == "yard" and entry.side != "back"
        if prized or demeaning or bay.rect.area * cell**2 > OVERSIZE * entry.area[1]:
            return False
    if min(bay.rect.w, bay.rect.h) * cell < entry.width - TOLERANCE:
        return False
    if entry.outside_door != "none" and not (on_ground(floor.level) and floor.shell.outer_walls(bay.rect)):
        return False
    if entry.window == "needed":
        return airy(floor, bay)
    return entry.kind in UNLIT or entry.access == "outside" or bay.frontage >= LIT_CELLS


def _reluctance(entry: RoomKind, floor: DomusFloor, bay: Bay) -> float:
    """Service rooms go round a yard or by the kitchen, and those that need no light take the place of stores."""
    service = entry.side == "back"
    by_kitchen = any(other.kind == "kitchen" and other.rect.contact(bay.rect) for other in bay.row.bays)
    return (
        3 * max(0, bay.rect.area * floor.shell.measures.cell**2 / entry.area[1] - 1)
        + 6 * (bay.kind == "shop")
        + 2 * (service != (bay.row.quarter.use == "yard"))
        + 3 * ((entry.kind in UNLIT) != (bay.kind == "store"))
        + (-3 if by_kitchen else 4 * (not bay.frontage)) * service
    )


def _convert(bay: Bay, entry: RoomKind) -> None:
    bay.kind, bay.name, bay.front = entry.kind, None, "door"
