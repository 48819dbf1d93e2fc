"""Gives the rooms of a storey their purposes, from their size, their light and their doors.

Nobody passes through a private room, as only a room with one door is given such a purpose.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, cycle
from random import Random

from housewright.layouts.classical import Tier
from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.wings import OFFICES, PAVILION, WALK
from housewright.model.building import Room
from housewright.model.geometry import Cell

Purpose = tuple[str, str | None]  # a kind, and the label where that is not the kind

SMALL_M2 = 17.0
KITCHEN_M2 = 32.0
LARGEST_STUDY_M2 = 36.0
LARGEST_PANTRY_M2 = 24.0
LARGEST_BATHROOM_M2 = 36.0
STATE_ROOMS = ("library", "music room", "parlour", "sitting room")
SERVICE_WING: dict[str, Purpose] = {PAVILION: ("kitchen", None), OFFICES: ("pantry", None)}
OTHER_WING: dict[str, Purpose] = {PAVILION: ("servants' hall", None), OFFICES: ("laundry", None)}


class StoreyPurposes:
    """The rooms of one storey, as they are given out."""

    def __init__(self, block: Block, tier: Tier, stair: str | None, served_from_west: bool) -> None:
        self.block, self.served_from_west = block, served_from_west
        self.purposes: dict[str, Purpose] = {r.id: (r.kind, None) for r in tier.rooms if r.kind != "room"}
        self.rooms = sorted(tier.rooms, key=lambda room: (-room.area, not self.on_service_side(room)))
        room_at: dict[Cell, Room] = dict(block.room_at)
        room_at.update((cell, r) for r in tier.rooms if r.id not in block.rooms for cell in r.cells())
        self.windows: Counter[str] = Counter()
        self.ways: defaultdict[str, list[str]] = defaultdict(list)
        for kind, span in tier.openings:
            one, other = (room.id if (room := room_at.get(cell)) else "" for cell in span.flanks()[0])
            if kind == "window":
                self.windows.update((one, other))
            else:
                self.ways[one].append(other)
                self.ways[other].append(one)
        if stair:
            twin = block.room_at[block.mirror.cell(block.rooms[stair].rects[0][:2])].id
            self.purposes.update(dict.fromkeys((stair, twin), ("landing", "stair")))

    def on_service_side(self, room: Room) -> bool:
        return (2 * room.rects[0].x < self.block.rect.w) == self.served_from_west

    def area(self, room: Room) -> float:
        return room.area * self.block.cell**2

    def lit(self, room: Room) -> bool:
        return self.windows[room.id] > 0

    def dead_end(self, room: Room) -> bool:
        return len(self.ways[room.id]) == 1

    def vacant(self, *tests: Callable[[Room], bool]) -> list[Room]:
        """The largest first."""
        return [r for r in self.rooms if r.id not in self.purposes and all(test(r) for test in tests)]

    def give(self, rooms: Sequence[Room], kind: str, name: str | None = None) -> Room | None:
        """To the first of some rooms, if there are any."""
        if not rooms:
            return None
        self.purposes[rooms[0].id] = kind, name
        return rooms[0]

    def give_all(self, rooms: Sequence[Room], kind: str, name: str | None = None) -> None:
        self.purposes.update((room.id, (kind, name)) for room in rooms)

    def axial(self, room: Room) -> bool:
        return room.id in self.block.scheme.axial

    def small(self, room: Room) -> bool:
        return self.area(room) < SMALL_M2

    def roomy(self, room: Room) -> bool:
        return self.lit(room) and not self.small(room)


def main_floor(house: StoreyPurposes, sleeps: bool, rng: Random) -> dict[str, Purpose]:
    """`sleeps` is for a villa of one storey, which has its beds here too."""
    for room in house.rooms:
        if (name := room.id.rstrip("'")) == WALK:
            house.purposes[room.id] = "loggia", "barchessa"
        elif name in SERVICE_WING:
            house.purposes[room.id] = (SERVICE_WING if house.on_service_side(room) else OTHER_WING)[name]
    winged = PAVILION in house.purposes
    _halls(house, ("salon", "great hall"), ("hall", "vestibule"), ("gallery", "garden room"))

    if sleeps:
        quiet = house.vacant(house.lit, lambda room: not house.on_service_side(room))
        quiet.sort(key=lambda room: (not house.dead_end(room), house.small(room), room.rects[0].south))
        for room in quiet[:1]:
            house.give([room], *(("bedroom", None) if house.dead_end(room) else ("chamber", "bedchamber")))
    kitchen = None if winged else _kitchen(house)

    def plainness(room: Room) -> float:
        """The best rooms are large and toward the front, and one dines beside the kitchen."""
        handy = kitchen is not None and kitchen.id in house.ways[room.id]
        return -room.area * room.rects[0].south * (1.5 if handy else 1.0)

    house.give(sorted(house.vacant(house.lit, house.on_service_side), key=plainness), "dining room")
    quiet = house.vacant(house.lit, lambda room: not house.on_service_side(room))
    house.give(sorted(quiet, key=plainness), "drawing room")
    if kitchen:
        offices = house.vacant(lambda room: kitchen.id in house.ways[room.id] and room.area <= kitchen.area)
        for room in offices[-1:]:
            if house.lit(room) and house.area(room) > LARGEST_PANTRY_M2:
                house.give([room], "servants' hall")
            else:
                house.give([room], *(("pantry", None) if house.dead_end(room) else ("anteroom", "servery")))
    if sleeps:
        house.give_all(house.vacant(house.lit, house.dead_end), "bedroom")
    house.give(house.vacant(house.dead_end, house.small)[::-1], "privy")
    snug = house.vacant(house.lit, house.dead_end, lambda room: house.area(room) <= LARGEST_STUDY_M2)
    house.give(snug[::-1], "study")
    kinds = chain(STATE_ROOMS[:1], rng.sample(STATE_ROOMS[1:], len(STATE_ROOMS) - 1), cycle(["chamber"]))
    for room, kind in zip(house.vacant(house.roomy), kinds, strict=False):
        house.give([room], kind)
    house.give_all(house.vacant(house.lit), "anteroom", "cabinet")
    house.give_all(house.vacant(house.dead_end), "store")
    house.give_all(house.vacant(), "anteroom")
    return house.purposes


def upper_floor(house: StoreyPurposes, attic: bool) -> dict[str, Purpose]:
    """The attic of a villa of three storeys or more is for servants and grain, as Palladio's were."""
    _halls(house, ("salon", "granary" if attic else None), ("gallery", None), ("gallery", None))
    ends = house.vacant(house.dead_end)
    if len(house.vacant(house.dead_end, house.lit)) > 2 or not all(map(house.lit, ends)):
        closets = [room for room in ends[::-1] if house.area(room) <= LARGEST_BATHROOM_M2]
        house.give(sorted(closets, key=house.lit), "bathroom")
    house.give_all(house.vacant(house.dead_end, house.lit), "bedroom", "servants' room" if attic else None)
    house.give_all(house.vacant(house.dead_end), "store")
    if not attic:
        house.give(house.vacant(house.roomy), "sitting room")
    house.give_all(house.vacant(house.roomy), "chamber")
    house.give_all(house.vacant(), "anteroom")
    return house.purposes


def _halls(house: StoreyPurposes, great: Purpose, front: Purpose, back: Purpose) -> None:
    """The largest room on the axis, and any others at its two ends or between."""
    halls = sorted(house.vacant(house.axial), key=lambda room: room.rects[0].y)
    house.give(house.vacant(house.axial), *great)
    for room in house.vacant(house.axial):
        house.give(
            [room], *(back if room is halls[0] else front if room is halls[-1] else ("anteroom", None))
        )


def _kitchen(house: StoreyPurposes) -> Room | None:
    """Toward the back, on a side that has another room to dine in. Else it is taken to be in the podium."""

    def unfitness(room: Room) -> float:
        in_front = room.rects[0].south == house.block.rect.h
        passage = 0 < room.rects[0].x < house.block.rect.w - room.rects[0].w  # to the rooms beyond it
        return 2 * in_front + 1.5 * passage + abs(math.log(house.area(room) / KITCHEN_M2))

    rooms = house.vacant(house.lit, house.on_service_side)
    return house.give(sorted(rooms, key=unfitness), "kitchen") if len(rooms) > 1 else None
