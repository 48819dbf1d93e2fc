"""The rooms of a draft as they await their purposes: which purposes each could have, and how well they suit."""

import math
from random import Random
from typing import NamedTuple

from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.ways import VillaDraft, Ways
from housewright.model.geometry import Rect
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.levels import above_ground, on_ground

KITCHEN_SHARE = 0.025  # of all the floor, at least
MANOR_ROOMS = 35  # the counts of the usual purposes, and the reach of the kitchen, are for a house of so many
SERVICE_REACH_M = 5.5  # from the kitchen: a service room farther off is out of place
UPSTAGING_COST = 8.0  # of a service room that is e times the size of the kitchen
WINDOW_WALL_CELLS = 2  # a room with less outer wall is dark
STREET_WALL_CELLS = 4  # for a door and a window


class VillaRoom(NamedTuple):
    """One room."""

    level: int
    rect: Rect
    role: Role
    area: float  # m²
    width: float  # m
    daylight: int  # cells of wall
    depth: float  # 0 at the front door, and 1 deep inside or far upstairs
    rearward: float  # 0 at the front, and 1 at the back


class Spaces:
    """All the rooms of a house, and the purposes that they have been given so far."""

    def __init__(self, draft: VillaDraft, cell: float, rng: Random) -> None:
        self.storeys, self.cell, self.rng = draft.storeys, cell, rng
        self.given: list[dict[Rect, RoomKind]] = [{} for _ in self.storeys]
        self.kitchens: list[Rect] = []
        bounds = Rect.enclosing(self.storeys[0].floor)
        deepest = max(self.storeys[0].depth.values())
        # Each room comes after the one that it is reached from.
        self.free = {
            (level, rect): VillaRoom(
                level,
                rect,
                ways.floor[rect],
                sum(part.area for part in ways.rects(rect)) * cell**2,
                min(ways.rects(rect)[0][2:]) * cell,
                draft.shell.daylight(*ways.rects(rect)),
                min(1.0, depth / deepest + level / len(self.storeys) / 2),
                (bounds.south - rect.y - rect.h / 2) / bounds.h,
            )
            for level, ways in enumerate(self.storeys)
            for rect, depth in ways.depth.items()
        }
        self.kitchen_m2 = KITCHEN_SHARE * sum(space.area for space in self.free.values())
        self.scale = max(1.0, len(self.free) / MANOR_ROOMS)

    def give(self, space: VillaRoom, entry: RoomKind) -> None:
        self.given[space.level][space.rect] = entry
        self.free.pop((space.level, space.rect), None)
        if entry.kind == "kitchen":
            self.kitchens.append(space.rect)

    def entered_from(self, space: VillaRoom) -> RoomKind | None:
        """The purpose of the room before it, if that has one yet."""
        return self.given[space.level].get(self.storeys[space.level].source[space.rect])

    def fits(self, space: VillaRoom, entry: RoomKind) -> bool:
        if space.area < entry.area[0] or space.width < entry.width:
            return False
        if not entry.roofed or entry.kind in OPEN_SIDED:
            return False
        if space.level not in entry.levels(len(self.storeys)):
            return False
        if entry.window == "needed" and space.daylight < WINDOW_WALL_CELLS:
            return False
        if entry.outside_door != "none" and not self._on_the_street(space):
            return False
        ways, given = self.storeys[space.level], self.given[space.level]
        doors = ways.doors[space.rect]
        if entry.access == "closet":
            return _is_closet(ways, space.rect)
        if (before := self.entered_from(space)) and not before.passable:
            return False
        if entry.passable:
            return True
        own_closets = sum(
            _is_closet(ways, rect) and (rect not in given or given[rect].access == "closet") for rect in doors
        )
        return len(doors) - own_closets == 1

    def cost(self, space: VillaRoom, entry: RoomKind) -> float:
        """How much an architect would mind a purpose that fits."""
        least, most = entry.area
        size = math.log(space.area / math.sqrt(least * most))
        cost = 5 * max(0.0, math.log(space.area / most)) + max(0.4 * size, -1.5 * size)
        if entry.kind == "kitchen":  # it has the whole house to feed
            cost += 6 * max(0.0, math.log(min(self.kitchen_m2, most) / space.area))
        cost += {"front": space.rearward, "back": 1.6 * (1 - space.rearward), "any": 0.4}[entry.side]
        closet = space.role is Role.CLOSET
        if entry.window == "none":
            cost += 9.0 * self._exposed(space)  # it would leave a blank where its twin has a window
        elif space.daylight >= WINDOW_WALL_CELLS:
            cost += 2.0 * closet if entry.window == "needed" else 0.3 if closet else 1.2
        return (
            cost + self._service_cost(space, entry) + self._depth_cost(space, entry) + 0.6 * self.rng.random()
        )

    def _service_cost(self, space: VillaRoom, entry: RoomKind) -> float:
        """Service rooms keep together, off the axis, and out of the way to the others."""
        ways, given = self.storeys[space.level], self.given[space.level]
        apart = min((_gap(space.rect, kitchen) * self.cell for kitchen in self.kitchens), default=None)
        if entry.side == "back":
            on_axis = any(mirror.rect(space.rect) == space.rect for mirror in ways.mirrors[:1])
            in_the_way = sum(3.0 if room in given else 0.3 for room in ways.beyond(space.rect))
            astray = 0.0 if apart is None else (apart / SERVICE_REACH_M) ** 2 / self.scale - 1
            next_door = (given.get(room) for room in ways.doors[space.rect])
            cut_off = bool(self.kitchens) and not any(
                other and (other.side == "back" or other.access == "circulation") for other in next_door
            )
            return 4.0 * on_axis + in_the_way + astray + 3.0 * cut_off + self._upstaging(space, entry)
        if above_ground(space.level) or entry.access == "closet":
            return 0.0
        before = self.entered_from(space)
        return 5.0 * (before is not None and before.side == "back") + 0.5 * (apart == 0)

    def _upstaging(self, space: VillaRoom, entry: RoomKind) -> float:
        """The kitchen is the largest service room, and what lies behind it can only be another."""
        if entry.kind == "kitchen":
            behind = self.storeys[space.level].beyond(space.rect)
            ratio = max((room.area for room in behind), default=0) / space.rect.area
        else:
            ratio = space.rect.area / max((kitchen.area for kitchen in self.kitchens), default=math.inf)
        return UPSTAGING_COST * math.log(max(1.0, ratio))

    def _depth_cost(self, space: VillaRoom, entry: RoomKind) -> float:
        """Public rooms lie near the door, and leave the dead ends to the private ones."""
        ways = self.storeys[space.level]
        doors = len(ways.doors[space.rect])
        if entry.access == "shared" and entry.side != "back":
            among_bedrooms = above_ground(space.level) or len(self.storeys) == 1
            return 0.7 * space.depth + 1.5 * (among_bedrooms and doors == 1)
        if entry.access != "private":
            return 0.0
        if space.role is Role.CLOSET:  # it would keep the room before it from being private
            return 3.0 * (self.entered_from(space) is None and len(ways.doors[ways.source[space.rect]]) <= 3)
        return 0.7 * (1 - space.depth) + 3.0 * (doors > 1 and entry.window != "needed")

    def _exposed(self, space: VillaRoom) -> bool:
        """Whether it has any outer wall, even one over a lower roof."""
        floor = self.storeys[space.level].floor
        inner = sum(space.rect.contact(rect) for rect, role in floor.items() if role is not Role.COURT)
        return space.daylight > 0 or inner < 2 * (space.rect.w + space.rect.h)

    def _on_the_street(self, space: VillaRoom) -> bool:
        ground = self.storeys[0]
        on_courts = sum(
            ground.shared[space.rect, r] for r, role in ground.floor.items() if role is Role.COURT
        )
        return on_ground(space.level) and space.daylight - on_courts >= STREET_WALL_CELLS


def _is_closet(ways: Ways, room: Rect) -> bool:
    return ways.floor[room] is Role.CLOSET and len(ways.doors[room]) == 1


def _gap(one: Rect, other: Rect) -> int:
    """From wall to wall, in cells."""
    return max(0, one.x - other.east, other.x - one.east) + max(0, one.y - other.south, other.y - one.south)
