"""Holds any layout to its brief's list: a room that the plan lacks takes the place of a spare one, or is refused.

No wall moves. Where the user gave no size, a larger plan is tried before a room is refused.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.layouts.plot import NoPlace, needs_of
from housewright.model.brief import Brief
from housewright.model.building import Room, Storey
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.plan import Ids, Plan
from housewright.model.site import Site

Layout = Callable[[Brief, Site | None, Random], Plan]

AS_GIVEN = ("drawn", "undivided")  # the layouts whose rooms are the user's own, so that none is spare
SELF_ALLOTTING = (*AS_GIVEN, "villa", "courtyard")  # they have already judged each room's size and storey
ESSENTIAL = ("sanctuary", "salon", "living room", "kitchen", "workshop", "forge", "brewhouse")  # never spare
USUAL_SIZE_M = {"courtyard": (28, 46), "palladian": (44, 32), "split": (24, 16), "temple": (16, 27)}
MODULE_COUNTS = (12, 18, 28)  # in the order tried
GROWTHS = (1.0, 1.25, 1.5, 2.0)  # of each side of the usual size, in the order tried
# The costs of giving a spare room to an entry.
OVERSIZE_COST = 3.0  # for each doubling of the entry's largest area
THOROUGHFARE_COST = 4.0  # for each door past the first, in a room that is to be private
LAST_OF_KIND_COST = 2.0


def with_listed_rooms(lay_out: Layout, brief: Brief, site: Site | None, rng: Random) -> Plan:
    """Returns a layout's plan, with every room that the brief requires."""
    larger = list(_enlarged(brief)) if site is None and brief.size is None else []
    for attempt in (brief, *larger):
        try:
            return _allotted(lay_out(attempt, site, rng), brief)
        except NoPlace as misfit:
            cause = misfit
        except DoesNotFit:
            if attempt is brief:
                raise
    advice = _advice(brief, site)
    raise (HousewrightError if larger else DoesNotFit)(f"{cause} {advice}")


def _enlarged(brief: Brief) -> Iterator[Brief]:
    if usual := USUAL_SIZE_M.get(brief.layout):
        yield from (replace(brief, size=(usual[0] * growth, usual[1] * growth)) for growth in GROWTHS)
    elif brief.layout == "modular" and brief.modules is None:
        yield from (replace(brief, modules=count + len(brief.crafts or ())) for count in MODULE_COUNTS)


def _advice(brief: Brief, site: Site | None) -> str:
    if brief.layout == "drawn":
        return "Draw it with a letter of the legend, or take it out of the list."
    fitted = "the fitted layout, as in the brief `house`, which plans its walls round the list."
    if brief.layout == "undivided":
        return f"This layout is one roofed room, the first in the list. For any other, use {fitted}"
    bound = "footprint" if site else "size" if brief.size else "number of modules" if brief.modules else None
    remedies = [f"use a larger {bound}"] * bool(bound) + ["leave fewer sides blind"] * bool(brief.blind)
    return f"Ask for less, {', '.join([*remedies, 'or use'])} {fitted}"


def _allotted(plan: Plan, brief: Brief) -> Plan:
    """Returns the plan with spare rooms given to the entries that lack them, the required and the largest first."""
    allotment = _Allotment(plan, brief)
    own_choice = brief.layout in SELF_ALLOTTING
    entries = [entry for entry in brief.rooms if entry.required or not own_choice]
    entries.sort(key=lambda entry: (entry.optional, bool(entry.adjoins), not entry.name, -entry.area[0]))
    lacking = [allotment.claim(entry) for entry in entries]
    for entry, count in zip(entries, lacking, strict=True):
        if (count := allotment.convert(entry, count)) and entry.required:
            raise NoPlace(_no_place(entry, entry.count - count, brief))
    wanted = {entry.kind for entry in brief.rooms if entry.count or entry.per}
    for entry in entries:
        if entry.kind not in wanted:
            allotment.remove(entry.kind)
    return allotment.plan()


def _no_place(entry: RoomKind, found: int, brief: Brief) -> str:
    label = entry.name or entry.kind
    if brief.layout in AS_GIVEN:
        return (
            f"The list asks for {entry.count} × {label}, and the {brief.layout} plan has {found or 'none'}."
        )
    places = f"only {counted(found, 'place')}" if found else "no place"
    return (
        f"The {brief.layout} layout has {places} for {entry.count} × {label}, which needs {needs_of(entry)}."
    )


class _Allotment:
    """Which rooms of a plan answer to an entry of the list, and what they have become."""

    def __init__(self, plan: Plan, brief: Brief) -> None:
        self._plan, self._brief, self._ids = plan, brief, Ids.after(plan.storeys)
        self._free = {room.id: (storey, room) for storey in plan.storeys for room in storey.rooms}
        self._changed: dict[str, Room] = {}  # by its id in the plan

    def claim(self, entry: RoomKind) -> int:
        """Gives an entry the rooms that are already what it asks for. Returns how many it still lacks."""
        names = {entry.kind, entry.name} - {None}
        found = [
            room
            for storey, room in self._free.values()
            if not names.isdisjoint((room.kind, room.name)) and room.roofed == entry.roofed
            if self._is_settled(entry) or self._suits(entry, storey, room)
        ]
        found.sort(key=lambda room: (room.kind != entry.kind, room.name != entry.name))
        for room in found[: entry.count]:
            self._give(room, entry.kind, entry.name or (room.name if room.kind == entry.kind else None))
        return max(0, entry.count - len(found))

    def convert(self, entry: RoomKind, count: int) -> int:
        """Gives an entry up to so many spare rooms. Returns how many it still lacks."""
        if not count or self._brief.layout in AS_GIVEN or _is_structural(entry):
            return count
        kinds = Counter(room.kind for _, room in self._free.values())
        costs = [
            (self._cost(entry, storey, room) + LAST_OF_KIND_COST * (kinds[room.kind] == 1), room)
            for storey, room in self._free.values()
            if self._is_spare(room) and self._suits(entry, storey, room)
        ]
        for _, room in sorted(costs, key=lambda pair: pair[0])[:count]:
            self._give(room, entry.kind, entry.name)
        return max(0, count - len(costs))

    def remove(self, kind: str) -> None:
        """Leaves the rooms of a kind with no purpose."""
        for _, room in list(self._free.values()):
            if room.kind == kind and room.indoors and not _is_structural(self._brief.kind(kind)):
                self._give(room, "room", None)

    def plan(self) -> Plan:
        plan, changed = self._plan, self._changed
        if not changed:
            return plan

        def new_id(old: str) -> str:
            return changed[old].id if old in changed else old

        return replace(
            plan,
            storeys=tuple(
                replace(storey, rooms=tuple(changed.get(room.id, room) for room in storey.rooms))
                for storey in plan.storeys
            ),
            wanted=tuple((new_id(one), new_id(other)) for one, other in plan.wanted),
            modules=tuple(replace(placed, room=new_id(placed.room)) for placed in plan.modules),
        )

    def _give(self, room: Room, kind: str, name: str | None) -> None:
        del self._free[room.id]
        if (kind, name) != (room.kind, room.name):
            new_id = room.id if kind == room.kind else self._ids.next(kind)
            self._changed[room.id] = replace(room, id=new_id, kind=kind, name=name)

    def _is_settled(self, entry: RoomKind) -> bool:
        """Whether the user, or a layout that reads the list, has already judged the place of an entry's rooms."""
        unheeded = not entry.roofed or (entry.adjoins and self._brief.layout == "courtyard")
        return self._brief.layout in (AS_GIVEN if unheeded else SELF_ALLOTTING)

    def _is_spare(self, room: Room) -> bool:
        return room.kind not in ESSENTIAL and not _is_structural(self._brief.kind(room.kind))

    def _suits(self, entry: RoomKind, storey: Storey, room: Room) -> bool:
        cell = self._brief.cell
        if room.roofed != entry.roofed or storey.level not in entry.levels(len(self._plan.storeys)):
            return False
        width = max(min(rect.w, rect.h) for rect in room.rects)
        if room.area * cell**2 < entry.area[0] or width < round(entry.width / cell):
            return False
        beside = [storey.room_at.get(at) for rect in room.rects for at in rect.rim()]
        kinds = {self._changed.get(other.id, other).kind for other in beside if other and other is not room}
        if not kinds.issuperset(entry.adjoins):
            return False
        if entry.outside_door != "none" and (storey.level or all(beside)):
            return False
        if entry.outside_door != "none" and self._plan.modules and room.kind != entry.kind:
            return False  # its module settles its outside doors
        windows = sum(kind == "window" for kind in _openings(storey, room))
        if entry.window == "needed":
            return windows > 0 if self._plan.glazed else not all(other and other.indoors for other in beside)
        return entry.window != "none" or not windows or room.kind == entry.kind or not room.indoors

    def _cost(self, entry: RoomKind, storey: Storey, room: Room) -> float:
        oversize = max(0.0, math.log2(room.area * self._brief.cell**2 / entry.area[1]))
        doors = sum(kind != "window" for kind in _openings(storey, room))
        return OVERSIZE_COST * oversize + THOROUGHFARE_COST * max(0, doors - 1) * (not entry.passable)


def _is_structural(kind: RoomKind) -> bool:
    """Whether a kind is made by a plan's walls, as a hall or a portico is, and not by the use of a room."""
    return kind.access == "circulation" or kind.kind in (*OPEN_SIDED, "impluvium")


def _openings(storey: Storey, room: Room) -> Iterator[str]:
    """Yields the kind of each fixed opening in a room's walls."""
    for opening in storey.openings:
        if any(storey.room_at.get(cell) is room for cell in opening.span.flanks()[0]):
            yield opening.kind
