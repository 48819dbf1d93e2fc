"""Gives each room a purpose from its size and its depth.

Public rooms lie near the door, private ones at the dead ends and upstairs, and service rooms round the kitchen.
"""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import Role, Shell
from housewright.layouts.villa.programme import Programme
from housewright.layouts.villa.ways import Ways
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind


MANOR_ROOMS = 35  # the counts of the usual purposes are for a house of so many
SERVICE_REACH_M = 7.0  # from the kitchen, for each unit of cost
WINDOW_WALL_CELLS = 2  # a room with less outer wall is dark
NARROW_GALLERY_M = 2.6  # one narrower is a corridor


class Space(NamedTuple):
    """A room that awaits its purpose."""

    level: int
    rect: Rect
    role: Role
    area: float  # m²
    width: float  # m
    daylight: int  # cells of wall
    depth: float  # 0 at the front door, and 1 at the farthest room of the ground storey
    rearward: float  # 0 at the front, and 1 at the back


class Purposes:
    """The purposes of a villa's rooms. Where two must adjoin, it adds the door between them."""

    def __init__(self, storeys: Sequence[Ways], shell: Shell, brief: Brief, rng: Random) -> None:
        self.storeys, self.shell, self.brief, self.rng = storeys, shell, brief, rng
        self.given: list[dict[Rect, RoomKind]] = [{} for _ in storeys]
        self.kitchens: list[Rect] = []
        bounds = Rect.enclosing(storeys[0].floor)
        deepest = max(storeys[0].depth.values()) or 1
        self.free = {
            (level, rect): Space(
                level,
                rect,
                ways.floor[rect],
                rect.area * brief.cell**2,
                min(rect[2:]) * brief.cell,
                shell.daylight(rect),
                depth / deepest + 0.5 * level / len(storeys),
                (bounds.south - rect.y - rect.h / 2) / bounds.h,
            )
            for level, ways in enumerate(storeys)
            for rect, depth in ways.depth.items()
        }
        self.rooms = len(self.free)
        self.framework = [space for space in self.free.values() if self._by_role(space)]
        for space in self.framework:
            self._give(space, self._by_role(space))

    def deal(self, programme: Programme) -> None:
        waiting = list(programme.wanted)
        while waiting:
            entry = waiting[0]
            # One that must adjoin another waits for it.
            partners = entry.partners({other.kind for other in waiting})
            entry = next(
                (other for other in waiting if other.kind in partners and not other.partners(())), entry
            )
            waiting.remove(entry)
            self._serve(entry, [other for other in waiting if other.required], programme)
        used = Counter((kind.kind, kind.name) for given in self.given for kind in given.values())
        for space in list(self.free.values()):
            entry = self._best_for(space, programme.others, used)
            used[entry.kind, entry.name] += 1
            self._give(space, entry)

    def may_join(self, level: int, one: Rect, other: Rect) -> bool:
        """Whether a spare door would join two rooms that people pass through, but not a kitchen to a parlour."""
        kinds = [self.given[level][room] for room in (one, other)]
        polite = [kind for kind in kinds if kind.side != "back" and kind.access == "shared"]
        mixed = (
            len(polite) == 1 and polite[0].window == "needed" and any(kind.side == "back" for kind in kinds)
        )
        roles = {self.storeys[level].floor[room] for room in (one, other)}
        return (
            all(kind.passable for kind in kinds) and not mixed and roles.isdisjoint((Role.CLOSET, Role.PORCH))
        )

    def _by_role(self, space: Space) -> RoomKind | None:
        corridor = space.role is Role.PASSAGE or space.width < NARROW_GALLERY_M
        kind, name = {
            Role.HALL: (
                "hall",
                None if space.rearward < 0.5 or self.brief.symmetry != "both" else "garden hall",
            ),
            Role.STAIR: ("landing", None) if space.level else ("hall", "stair hall"),
            Role.GALLERY: ("corridor", None if corridor else "gallery"),
            Role.PASSAGE: ("corridor", "passage"),
            Role.COURT: ("courtyard", None),
            Role.PORCH: ("portico", None),
        }.get(space.role, (None, None))
        return replace(self.brief.kind(kind), name=name) if kind else None

    def _give(self, space: Space, entry: RoomKind) -> None:
        self.given[space.level][space.rect] = entry
        self.free.pop((space.level, space.rect), None)
        if entry.kind == "kitchen":
            self.kitchens.append(space.rect)

    def _serve(self, entry: RoomKind, later: list[RoomKind], programme: Programme) -> None:
        levels = entry.levels(len(self.storeys))
        floor_m2 = (
            sum(
                rect.area for level in levels for rect in self.given[level].keys() | self.storeys[level].floor
            )
            * self.brief.cell**2
        )
        present = {kind.kind for given in self.given for kind in given.values()}
        partners = [kind for kind in entry.partners(present) if kind in present]
        followers = [
            other
            for other in later
            if entry.kind in other.partners({entry.kind}) and present.isdisjoint(other.serves)
        ]
        for number in range(entry.count + int(floor_m2 / entry.per if entry.per else 0)):
            built_in = (s for s in self.framework if s.level in levels and s.area >= entry.area[0])
            if space := next((s for s in built_in if self.given[s.level][s.rect].kind == entry.kind), None):
                self.framework.remove(space)
                self._give(space, entry if entry.name else self.given[space.level][space.rect])
                continue
            costs = {
                space: self._cost(space, entry)
                + self._company(space, entry, partners, followers if number == 0 else [])
                for space in self.free.values()
                if self._fits(space, entry)
            }
            space = min(costs, key=costs.__getitem__, default=None)
            if space is None or costs[space] > (
                1e6 if number < entry.required or entry in self.brief.rooms else 4.5
            ):
                if number < entry.required:
                    raise DoesNotFit(_no_room_for(entry, number))
                return
            self._give(space, entry)
            for kind in partners:
                partner = self._beside(space, entry, kind)[0]
                if entry.passable and self.given[space.level][partner].passable:
                    self.storeys[space.level].join(space.rect, partner)

    def _company(
        self, space: Space, entry: RoomKind, partners: list[str], followers: list[RoomKind]
    ) -> float:
        """What it costs to have the neighbours that a purpose needs, and to crowd with its own kind."""
        ways, given = self.storeys[space.level], self.given[space.level]
        cost = sum(1.5 for kind in given.values() if kind.kind == entry.kind)
        for kind in partners:
            if not (beside := self._beside(space, entry, kind)):
                return math.inf
            cost += 1.0 * (beside[0] not in ways.doors[space.rect])
        for follower in followers:
            around = (self.free.get((space.level, rect)) for rect in ways.walls[space.rect])
            cost += min(
                (
                    self._cost(other, follower)
                    for other in around
                    if other and self._fits(other, follower) and self._may_meet(space, other.rect, follower)
                ),
                default=math.inf,
            )
        return cost

    def _beside(self, space: Space, entry: RoomKind, kind: str) -> list[Rect]:
        """The rooms of a kind that a room adjoins and could have a door to, any that has one first."""
        ways, given = self.storeys[space.level], self.given[space.level]
        return [
            rect
            for rect in (*ways.doors[space.rect], *ways.walls[space.rect])
            if rect in given and given[rect].kind == kind
            if not given[rect].passable or self._may_meet(space, rect, entry)
        ]

    def _may_meet(self, space: Space, other: Rect, entry: RoomKind) -> bool:
        """Whether two rooms have a door, need none, or could have one whose images intrude on nobody."""
        ways, given = self.storeys[space.level], self.given[space.level]
        if other in ways.doors[space.rect] or not entry.passable:
            return True
        return ways.walls[space.rect][other].length > 1 and all(
            given[room].passable if room in given else ways.floor[room] is not Role.CLOSET
            for pair in ways.pairs(space.rect, other)
            for room in pair
        )

    def _fits(self, space: Space, entry: RoomKind) -> bool:
        if space.area < entry.area[0] or space.width < entry.width or not entry.roofed:
            return False
        if space.level not in entry.levels(len(self.storeys)):
            return False
        if entry.window == "needed" and space.daylight < WINDOW_WALL_CELLS:
            return False
        if entry.outside_door != "none" and (space.level or not self._on_the_street(space)):
            return False
        ways, given = self.storeys[space.level], self.given[space.level]
        doors = ways.doors[space.rect]
        if entry.access == "closet":
            return len(doors) == 1 and space.role is Role.CLOSET
        source = given.get(ways.source[space.rect])
        if source and not source.passable:
            return False
        if entry.passable:
            return True
        own_closets = [
            rect
            for rect in doors
            if ways.floor[rect] is Role.CLOSET and len(ways.doors[rect]) == 1
            if rect not in given or given[rect].access == "closet"
        ]
        return len(doors) - len(own_closets) == 1

    def _on_the_street(self, space: Space) -> bool:
        courts = (rect for rect, role in self.storeys[0].floor.items() if role is Role.COURT)
        return space.daylight - sum(map(space.rect.contact, courts)) > 2 * WINDOW_WALL_CELLS - 1

    def _cost(self, space: Space, entry: RoomKind) -> float:
        ways, given = self.storeys[space.level], self.given[space.level]
        least, most = entry.area
        cost = (
            5 * max(0.0, math.log(space.area / most)) + 0.5 * abs(math.log(space.area**2 / least / most)) / 2
        )
        cost += (
            0.6 * self.rng.random()
            + {"front": space.rearward, "back": 1 - space.rearward, "any": 0.4}[entry.side]
        )
        if space.daylight >= WINDOW_WALL_CELLS:
            cost += {"needed": 0.0, "welcome": 0.6, "none": 5.0}[entry.window]
        cost += 2.0 * (entry.window == "needed" and space.role is Role.CLOSET)
        source = given.get(ways.source[space.rect])
        behind_service = source is not None and source.side == "back"
        nearness = min((self._metres(space.rect, kitchen) for kitchen in self.kitchens), default=None)
        if entry.side == "back":
            on_axis = any(mirror.rect(space.rect) == space.rect for mirror in ways.mirrors[:1])
            led_to = ways.beyond(space.rect)
            cost += 2.0 * on_axis + sum(3.0 if room in given else 0.3 for room in led_to)
            cost += (
                (nearness / SERVICE_REACH_M) ** 2 - 1.0 if nearness is not None else 0.5 * (1 - space.depth)
            )
        elif space.level == 0 and entry.access != "closet":
            cost += 5.0 * behind_service + 0.5 * (nearness == 0)
        if entry.access == "shared" and entry.side != "back":
            bedroom_floor = space.level > 0 or len(self.storeys) == 1
            cost += 0.7 * min(1.0, space.depth) + 1.5 * (bedroom_floor and len(ways.doors[space.rect]) == 1)
        elif entry.access == "private" and space.role is Role.CLOSET:
            # Entered from a room that is yet to be given, it would keep that room from being private.
            cost += 3.0 * (source is None and len(ways.doors[ways.source[space.rect]]) <= 3)
        elif entry.access == "private":
            cost += 0.7 * (1 - min(1.0, space.depth))
        return cost

    def _metres(self, one: Rect, other: Rect) -> float:
        """Between two rooms, wall to wall."""
        across = max(0, one.x - other.east, other.x - one.east)
        return self.brief.cell * (across + max(0, one.y - other.south, other.y - one.south))

    def _best_for(
        self, space: Space, others: list[RoomKind], used: Counter[tuple[str, str | None]]
    ) -> RoomKind:
        scale = max(1.0, self.rooms / MANOR_ROOMS)

        def cost(entry: RoomKind) -> float:
            return self._cost(space, entry) + 2.5 * used[entry.kind, entry.name] / (entry.count * scale)

        if fitting := [entry for entry in others if self._fits(space, entry)]:
            return min(fitting, key=cost)
        source = self.given[space.level].get(self.storeys[space.level].source[space.rect])
        return self.brief.kind("closet" if source and not source.passable else "room")


def _no_room_for(entry: RoomKind, found: int) -> str:
    needs = [f"{entry.area[0]:g} m²"]
    needs += ["a window"] * (entry.window == "needed") + ["one way in"] * (not entry.passable)
    needs += [f"a {kind} beside it" for kind in entry.adjoins] + [f"storey = {entry.storey}"] * (
        entry.storey != "any"
    )
    return (
        f"The villa has room for {found} of the {entry.required} × {entry.name or entry.kind} that it must have, "
        f"each with {', '.join(needs)}. Use a larger size, more storeys or fewer blind sides, or list the "
        f"{entry.kind} in rooms with a lower count, or with optional = true."
    )
