"""Divides an attic into rooms.

As in an old house, garrets and stores are boarded off from the ends and corners of one loft, which keeps the stair and
the lumber. A brief that lists rooms for the attic has it divided round those instead, as a cellar is.
"""

import math
from collections.abc import Iterator, Sequence, Set
from random import Random

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, cells_of, is_connected, neighbours, regions
from housewright.model.headroom import Headroom
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of
from housewright.model.plan import Ids
from housewright.model.room_names import lineage
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.model.usual_rooms import usual_rooms
from housewright.stages.features.cutting import Expanse, Landing
from housewright.stages.features.partitions import divide
from housewright.stages.roofs.attic_lights import LightPlace, LightSurvey

LUMBER = "lumber room"
HAYLOFT = RoomKind("hayloft", area=(12, 45))
HAY_KEPT_FOR, HAY_WITHIN_M = {"stable", "forge"}, 6.0  # a loft this near over such a room holds its hay
M2_PER_ROOM = 30.0  # of the attic, for each room that is boarded off
MOST_ROOMS = 8
NARROWEST_M = 1.8  # of a room, and of what it leaves of the loft
LEAST_LOFT_M2 = 5.0  # of floor
LANDING_M2 = 9.0  # a smaller loft is only a landing
AIM = 0.4  # of the way from a kind's least area to its most

# The costs of a room's place.
STAIR_COST = -0.1  # for each metre from the stair, as the far ends are boarded off first
LONG_COST = 0.8  # times its length ÷ its width
IN_ROW_COST = -1.0  # if it is next to another of its kind
NOISE = 0.6


def attic_rooms(building: Building, attic: Storey, stair: Stair, rng: Random) -> list[Room]:
    """The rooms of an attic that is yet one room. Every door that they call for has a place that is high enough."""
    brief, ids = building.brief, Ids.after(building.storeys)
    loft = _Loft(building, attic, stair)
    if listed := [entry for entry in brief.rooms if entry.in_attic and entry.count]:
        try:
            return loft.divided(listed, ids, rng)
        except DoesNotFit:
            if required := [entry for entry in listed if entry.required]:
                return [loft.as_one(required, ids)]
    unwanted = {entry.kind for entry in brief.rooms if not entry.count}
    usual = (entry for entry in usual_rooms()["attic"].spare if entry.kind not in unwanted)
    wanted = [entry for entry in usual if entry.name or entry.kind != LUMBER for _ in range(entry.count)]
    rooms, hay = [], set() if HAYLOFT.kind in unwanted else _near_stables(building) & loft.cells
    if hay:
        wanted.insert(0, HAYLOFT)
    for entry in wanted[: loft.usual_count]:
        if rect := loft.board_off(entry, hay if entry is HAYLOFT else loft.cells, rng):
            rooms.append(Room(ids.next(entry.kind), entry.kind, (rect,), name=entry.name))
    kind = "landing" if rooms and loft.area < LANDING_M2 else LUMBER
    kind = HAYLOFT.kind if hay and not rooms else kind
    return [Room(ids.next(kind), kind, rects_of(loft.cells)), *rooms]


def _near_stables(building: Building) -> set[Cell]:
    served = (room for room in building.ground_storey.rooms if HAY_KEPT_FOR.intersection(lineage(room.kind)))
    reach = round(HAY_WITHIN_M / building.cell)
    return set(cells_of(rect.grown(reach) for room in served for rect in room.rects))


class _Loft:
    """The part of an attic that has not been boarded off."""

    def __init__(self, building: Building, attic: Storey, stair: Stair) -> None:
        self.brief, self.cell, self.stair = building.brief, building.cell, stair
        self.cells, self.flight = set(attic.room_at), set(stair.cells())
        self.headroom = Headroom(building, attic)
        self.low = self.headroom.too_low_for_doors()
        self.survey = LightSurvey(building, attic)
        self.kept = self.flight | {stair.head}  # the cells that stay in it, with one before each door
        self.narrowest = math.ceil(NARROWEST_M / self.cell)
        self.kinds: dict[Rect, str] = {}  # of the rooms so far
        self.corners = {cell for cell in self.cells if self._inward(cell)}

    @property
    def area(self) -> float:
        return len(self.cells - self.flight) * self.cell**2

    @property
    def usual_count(self) -> int:
        """How many rooms are boarded off from a loft of this area."""
        return min(round(self.area / M2_PER_ROOM), MOST_ROOMS)

    def board_off(self, entry: RoomKind, near: Set[Cell], rng: Random) -> Rect | None:
        """Takes the best place for a room out of the loft, if it has one that meets the cells `near`."""

        def cost(rect: Rect) -> float:
            away = math.dist((rect.x + rect.w / 2, rect.y + rect.h / 2), self.stair.head) * self.cell
            in_row = any(kind == entry.kind and rect.contact(other) for other, kind in self.kinds.items())
            ratio = max(rect.w, rect.h) / min(rect.w, rect.h)
            return STAIR_COST * away + LONG_COST * ratio + IN_ROW_COST * in_row + NOISE * rng.random()

        may_be_dark = self.brief.kind(entry.kind).window != "needed"
        for rect in sorted(sorted(set(self._rects(entry))), key=cost):
            cells = set(rect.cells())
            if (
                cells <= self.cells
                and cells.isdisjoint(self.kept)
                and cells & near
                and (may_be_dark or any(self._places(cells)))
            ):
                left = self.cells - cells
                if (doorstep := self._doorstep(rect, left)) and self._is_roomy(left, rect):
                    self.cells, self.kinds[rect] = left, entry.kind
                    self.kept.add(doorstep)
                    self.corners = {
                        cell for cell in (*self.corners, *rect.rim()) if cell in left and self._inward(cell)
                    }
                    return rect
        return None

    def _places(self, cells: Set[Cell]) -> Iterator[LightPlace]:
        """Yields the places for a window that some cells have, clear of the stair."""
        return self.survey.places(cells - self.flight)

    def _inward(self, cell: Cell) -> tuple[Side, Side] | None:
        """The two ways into the loft from a cell, across and along, if that is in a corner of it."""
        north, east, south, west = map(self.cells.__contains__, neighbours(cell))
        if north is south or east is west:
            return None
        return Side.EAST if east else Side.WEST, Side.SOUTH if south else Side.NORTH

    def _rects(self, entry: RoomKind) -> Iterator[Rect]:
        """Yields rects of a fit size in each corner. One runs on to the far wall if it would leave only a slit."""
        least, most = (area / self.cell**2 for area in entry.area)
        aim = least + AIM * (most - least)
        for x, y in self.corners:
            ways = self._inward((x, y)) or ()
            runs = [self._run((x, y), way) for way in ways]
            for first in (0, 1):
                one = self._length(math.sqrt(aim), runs[first])
                other = self._length(aim / one, runs[not first])
                w, h = (other, one) if first else (one, other)
                if least <= w * h <= most and min(w, h) >= self.narrowest:
                    yield Rect(x - (w - 1) * (Side.WEST in ways), y - (h - 1) * (Side.NORTH in ways), w, h)

    def _run(self, cell: Cell, heading: Side) -> int:
        count = 0
        while cell in self.cells:
            cell, count = heading.of(cell), count + 1
        return count

    def _length(self, aim: float, run: int) -> int:
        length = max(round(aim), self.narrowest)
        return length if run - length >= self.narrowest else run

    def _doorstep(self, rect: Rect, left: Set[Cell]) -> Cell | None:
        """A cell of the loft from which a door could open into a room."""
        for side in Side:
            for cell in rect.strip(side).cells():
                pair = cell, side.of(cell)
                if pair[1] in left and self.low.isdisjoint(pair) and pair[1] not in self.flight:
                    return pair[1]
        return None

    def _is_roomy(self, left: set[Cell], rect: Rect) -> bool:
        """Whether what is left of the loft is large enough and in one piece, with no slit or neck beside a room."""
        floor, side = left - self.flight, self.narrowest
        for x, y in left.intersection(rect.rim()):
            squares = (Rect(x - dx, y - dy, side, side) for dx in (0, side - 1) for dy in (0, side - 1))
            if not any(left.issuperset(square.cells()) for square in squares):
                return False
        if len(floor) * self.cell**2 < LEAST_LOFT_M2 or not is_connected(floor):
            return False
        if self.headroom.parts_floor(self.cells - self.flight, self.cells - left):
            return False
        return self._wide_parts(left) <= self._wide_parts(self.cells)

    def _wide_parts(self, cells: set[Cell]) -> int:
        """The number of parts of some floor that only necks join. Under the slopes, nobody passes one upright."""
        corners = cells
        for dx, dy in ((1, 0), (0, 1)):
            for _ in range(self.narrowest - 1):
                corners = {(x, y) for x, y in corners if (x + dx, y + dy) in corners}
        return sum(1 for _ in regions(corners))

    def divided(self, listed: Sequence[RoomKind], ids: Ids, rng: Random) -> list[Room]:
        """The whole loft as some listed rooms, and a few others."""
        lit = set()
        for place in self._places(self.cells):
            # A low cell counts as blocked, so the first high one behind it stands for it.
            cell = place.behind[0]
            while cell in self.low:
                cell = place.facing.opposite.of(cell)
            lit.add(cell)
        floor = Expanse(self.cells, [Landing(self.kept)], lit=lit, blocked=self.flight | self.low)
        number = max(sum(entry.count for entry in listed) + 1, self.usual_count)
        rooms = divide(floor, listed, usual_rooms()["attic"].spare, number, self.brief, ids, rng)
        if not all(is_connected(set(room.cells()) - self.flight) for room in rooms):
            raise DoesNotFit("The stair cuts a room of the attic in two.")
        return rooms

    def as_one(self, required: Sequence[RoomKind], ids: Ids) -> Room:
        """The whole loft as the one room that is required of it."""
        entry = required[0]
        is_lit = any(self._places(self.cells)) or entry.window != "needed"
        if sum(each.required for each in required) > 1 or entry.area[0] > self.area or not is_lit:
            names = ", ".join(dict.fromkeys(each.name or each.kind for each in required))
            raise DoesNotFit(
                f"The roof has {self.area:.0f} m² with room to stand, which can't hold the {names} that the brief "
                "lists for the attic. List fewer or smaller rooms there, or use a larger size."
            )
        return Room(ids.next(entry.kind), entry.kind, rects_of(self.cells), name=entry.name)
