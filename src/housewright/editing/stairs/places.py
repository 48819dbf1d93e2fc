"""Finds places for a stair in a finished building, where doors, windows and furniture stand already.

Pairs of rooms, one over the other, are searched from the most public on. A place costs more for each thing that it
displaces. It is offered only if `check` has nothing against the stair there, and the floor round it stays in one piece.
"""

import heapq
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.stairs.floors import FinishedFloor, doorless_rooms, stair_faults, with_stair
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, neighbours
from housewright.model.headroom import Headroom
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import rects_of
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Room, Storey
from housewright.solids.stairs.fitting import FRONT_ROOM_COST, MOST_STARTS, ROOM_COST, stair_shapes
from housewright.stages.features.attics.stairs import clears_eaves

MOST_JUDGED = 40  # places that `check` is asked about, in one search
MOST_TESTED = 1500  # and that are tested for the floor that they leave
MOST_REACH_CELLS = 8  # from where a stair is wanted, within which it may start away from the walls

# The costs of a place, beside those in `fitting`.
FORM_COST = 7.0  # for each form that comes before its own in the list
UNFIT_ROOM_COST = 22.0  # for a private room, and for a secret one, a porch or an oriel
OTHER_ROOM_COST = 3.0  # for each end that leaves the room that it was in
CRAMPED_COST = 5.0  # for each room that is left little floor, or no wall for a door to a neighbour
SHARE_COST = 20.0  # times the share of its floor that it takes from each room but a hall or a passage
ISLAND_COST = 4.0  # times the share of its cells that lie against no wall
LOOSE_LADDER_COST = 5.0  # for a ladder that has no wall to stand against
SAME_WELL_COST = -4.0  # for going on in the well of the stair below or above
SHUT_IN_COST = 40.0  # for each room that it leaves no door but through a private one
DISTANCE_COST = 0.7  # for each metre from where it is wanted, and for each by which one of its ends moves
LEAST_OWN_COST = 1.5  # of most places, so that further rooms need not be searched once a good one is found


class WantedStair(NamedTuple):
    """What a stair is to be like."""

    level: int  # the lower one
    forms: Sequence[StairForm]  # the best first
    rooms: Collection[str] = ()  # on a storey that has any of these ids, it stands in one of those
    near: Cell | None = None
    like: Stair | None = None  # the stair that it takes the place of, which its ends keep close to
    hatch: bool = False  # a ladder gets a trapdoor in any case
    at_any_cost: bool = False  # it may leave a room no door but through a private one
    allows: Callable[[Stair], bool] = lambda stair: True


def public_rooms(building: Building) -> list[str]:
    """The ids of the rooms that people pass through."""
    return [room.id for room in building.rooms if building.brief.kind(room.kind).passable]


class StairSite:
    """Two storeys of a building, between which one more stair is to stand."""

    def __init__(self, building: Building, level: int) -> None:
        self.building, self.level = building, level
        self.below, self.above = (
            FinishedFloor(building, building.storey(each)) for each in (level, level + 1)
        )
        self.rise = round(self.above.storey.elevation - self.below.storey.elevation, 6)
        self._headroom = Headroom(building, self.above.storey) if self.above.storey.attic else None
        self._old, self._hidden = stair_faults(building), hidden_rooms(building)

    def flaw(self, stair: Stair) -> str | None:
        """Why a stair can't stand where it is, or None if it can."""
        if not Rect(0, 0, *self.building.size).holds(Rect.around(stair.path)):
            return "it would leave the building"
        return self._fault(stair) or self._hindrance(stair)

    def suits(self, stair: Stair) -> bool:
        """Whether a stair can stand where it is, and leaves each room a wall for its door."""
        storeys = map(self.building.storey, stair.levels)
        return not (self.flaw(stair) or any(self.shuts_in(stair, storey) for storey in storeys))

    def is_clear_for(self, stair: Stair) -> bool:
        """Whether, on each storey, a stair and the floor at its end lie in one room, and clear of all doors."""
        for side in (self.below, self.above):
            cells = stair.cells()
            rooms = {side.storey.room_at.get(cell) for cell in (*cells, stair.end_on(side.storey.level))}
            if len(rooms) > 1 or None in rooms or not side.doorways.isdisjoint(cells):
                return False
        return True

    def _fault(self, stair: Stair) -> str | None:
        new = stair_faults(with_stair(self.building, stair)) - self._old
        return next((f"on storey {fault.level}, {fault.message}" for fault in new), None)

    def _hindrance(self, stair: Stair) -> str | None:
        cells = stair.cells()
        for side in (self.below, self.above):
            if not side.stays_whole(cells):
                return f"it would cut off some of the floor of {side.storey.room_at[min(cells)].id}"
            if stair.form != "spiral" and not side.cut.isdisjoint(cells):
                return "a slanted or round wall would cut it"
        is_railed, floor = stair.form != "ladder", self.above.storey.room_at.keys()
        if self._headroom and is_railed and not clears_eaves(self._headroom, floor, stair):
            return "it would come up under the eaves"
        return None

    def places(self, wanted: WantedStair) -> Iterator[Stair]:
        """Yields the stairs that can stand, the best first."""
        waiting = sorted(self._searches(wanted), key=lambda search: search[0], reverse=True)
        found: list[tuple[float, int, bool, Stair]] = []  # with whether its rooms' floor has been weighed
        order, judged = count(), count(1)
        for price, going_on in self._continuations(wanted):
            heapq.heappush(found, (price, next(order), False, going_on))
        for _ in range(MOST_TESTED):
            while waiting and (not found or waiting[-1][0] + LEAST_OWN_COST < found[0][0]):
                cost, form, lower, upper = waiting.pop()
                for price, stair in self._new_places(wanted, form, lower, upper):
                    heapq.heappush(found, (cost + price, next(order), False, stair))
            if not found:
                return
            price, _, is_weighed, stair = heapq.heappop(found)
            stair = replace(stair, rects=rects_of(stair.cells()))
            if self._hindrance(stair):
                continue
            if not is_weighed and (cramped := self._cramped(stair)):
                if cramped < SHUT_IN_COST or wanted.at_any_cost:
                    heapq.heappush(found, (price + cramped, next(order), True, stair))
            elif next(judged) > MOST_JUDGED:
                return
            elif not self._fault(stair):
                yield stair

    def _cramped(self, stair: Stair) -> float:
        """The cost of the floor and the walls that a stair leaves to the rooms round it."""
        cells, cost = stair.cells(), 0.0
        for side in (self.below, self.above):
            if not side.can_spare(side.storey.room_at[cells[0]], cells, sparing=True):
                cost += CRAMPED_COST + SHUT_IN_COST * self.shuts_in(stair, side.storey)
        return cost

    def shuts_in(self, stair: Stair, storey: Storey) -> int:
        """How many more rooms are shut in by a stair, on one of its storeys. That may have had its walls moved."""
        old, flights = self.building.storey(storey.level), self.building.flight_cells(storey.level)
        near = [*stair.cells(), stair.end_on(storey.level)]
        now = doorless_rooms(with_stair(self.building, stair), storey, near, flights.union(stair.cells()))
        return len(now - doorless_rooms(self.building, old, near, flights))

    def _rooms(self, side: FinishedFloor, wanted: WantedStair) -> list[Room]:
        rooms = [room for room in side.storey.rooms if not room.void]
        return [room for room in rooms if room.id in wanted.rooms] or [r for r in rooms if r.indoors]

    def _room_cost(self, side: FinishedFloor, room: Room, wanted: WantedStair) -> float:
        level, kind = side.storey.level, self.building.brief.kind(room.kind)
        if wanted.like and side.storey.room_at.get(wanted.like.end_on(level)) is room:
            return 0.0
        is_unfit = room.id in self._hidden or room.projects or room.kind in OPEN_SIDED
        is_in_front = self.below.storey.below_ground and kind.access == "shared" and kind.side != "back"
        cost = ROOM_COST[kind.access] + UNFIT_ROOM_COST * (is_unfit + (not kind.passable))
        return (
            cost
            + FRONT_ROOM_COST * (is_in_front and side is self.above)
            + OTHER_ROOM_COST * bool(wanted.like)
        )

    def _searches(self, wanted: WantedStair) -> Iterator[tuple[float, StairForm, Room, Room]]:
        """Yields each form in each two rooms that lie one over the other, with what that costs."""
        for lower, upper in product(self._rooms(self.below, wanted), self._rooms(self.above, wanted)):
            if any(one.overlap(other) for one, other in product(lower.rects, upper.rects)):
                cost = self._room_cost(self.below, lower, wanted) + self._room_cost(self.above, upper, wanted)
                for rank, form in enumerate(wanted.forms):
                    yield cost + FORM_COST * rank, form, lower, upper

    def _continuations(self, wanted: WantedStair) -> Iterator[tuple[float, Stair]]:
        """Yields each way for a stair of the next storey up or down to go on in its own well, with its cost."""
        sides = (self.below, self.above)
        for other in self.building.stairs:
            if (
                other.form == "ladder"
                or other.form not in wanted.forms
                or abs(other.levels[0] - self.level) != 1
            ):
                continue
            stair = Stair((self.level, self.level + 1), other.rects, other.path, other.form, wanted.hatch)
            rooms = [(side, side.storey.room_at.get(stair.path[1])) for side in sides]
            is_housed = all(side.storey.room_at.keys() >= set(stair.cells()) for side in sides)
            if (
                is_housed
                and all(r in self._rooms(side, wanted) for side, r in rooms)
                and wanted.allows(stair)
            ):
                cost = sum(self._room_cost(side, room, wanted) for side, room in rooms if room)
                cost += sum(side.in_the_way.get(cell, 0.0) for side in sides for cell in stair.cells())
                cost += SAME_WELL_COST + FORM_COST * wanted.forms.index(stair.form)
                yield cost + self._distance_cost(wanted, stair.path), stair

    def _distance_cost(self, wanted: WantedStair, path: Sequence[Cell]) -> float:
        cells = math.dist(wanted.near, path[len(path) // 2]) if wanted.near else 0.0
        if like := wanted.like:
            cells += math.dist(like.foot, path[0]) + math.dist(like.head, path[-1])
        return DISTANCE_COST * cells * self.building.cell

    def _new_places(
        self, wanted: WantedStair, form: StairForm, lower: Room, upper: Room
    ) -> Iterator[tuple[float, Stair]]:
        """Yields each stair of a form that lies in two rooms, with its cost."""
        below, above = self.below, self.above
        floor, landing = below.floor(lower), above.floor(upper)
        free = (floor & landing) - below.ends - above.ends
        cost = {
            cell: below.cost(cell, floor) + below.in_the_way.get(cell, 0.0)
            + above.cost(cell, landing) + above.in_the_way.get(cell, 0.0)
            for cell in free
        }  # fmt: skip
        rooms = [
            room for room in (lower, upper) if self.building.brief.kind(room.kind).access != "circulation"
        ]
        share = SHARE_COST * sum(1 / room.area for room in rooms)
        inner = {cell for cell in free if floor.issuperset(neighbours(cell))}
        inner |= {
            cell for cell in free if self.below.storey.below_ground and landing.issuperset(neighbours(cell))
        }
        hatch, shapes = wanted.hatch or form == "ladder", stair_shapes(form, self.rise, self.building.cell)
        if wanted.hatch:
            shapes = [shape for shape in shapes if form != "spiral" and shape[0].shape != "quarter-turn"]
        for (x, y), (well, flight, own_cost) in product(self._starts(wanted, free), shapes):
            (foot_x, foot_y), (head_x, head_y) = well.path[0], well.path[-1]
            foot, head = (x + foot_x, y + foot_y), (x + head_x, y + head_y)
            if foot not in floor or head not in landing:
                continue
            if free.issuperset(cells := [(x + dx, y + dy) for dx, dy in flight]):
                path = (foot, *cells[: len(well.path) - 2], head)
                price = own_cost + sum(map(cost.__getitem__, cells)) + self._distance_cost(wanted, path)
                price += share * len(cells) + ISLAND_COST * len(inner.intersection(cells)) / len(cells)
                price += below.at_ends.get(foot, 0.0) + above.at_ends.get(head, 0.0)
                if form == "ladder" and (x - foot_x, y - foot_y) in floor:
                    price += LOOSE_LADDER_COST
                rects = tuple(Rect(*cell, 1, 1) for cell in cells)  # they are joined up if it is chosen
                if wanted.allows(stair := Stair((self.level, self.level + 1), rects, path, form, hatch)):
                    yield price, stair

    def _starts(self, wanted: WantedStair, free: set[Cell]) -> list[Cell]:
        """The cells for a first tread: those along the walls, and any that are close to where it is wanted."""
        aim = wanted.near or (wanted.like and wanted.like.path[1])
        reach = math.ceil(self.rise / self.building.cell) + 1
        close = set(Rect(*aim, 1, 1).grown(min(reach, MOST_REACH_CELLS)).cells()) if aim else set()
        starts = [cell for cell in sorted(free) if cell in close or not free.issuperset(neighbours(cell))]
        return sorted(starts, key=lambda cell: math.dist(cell, aim or cell))[:MOST_STARTS]
