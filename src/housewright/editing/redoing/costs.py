"""What a new plan of a storey must keep, and the cost by which one plan is preferred to another."""

import math
from collections.abc import Sequence, Set
from random import Random
from typing import NamedTuple

from housewright.editing.redoing.masks import MaskGrid, union
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect
from housewright.model.headroom import Headroom
from housewright.model.kinds import RoomKind
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room, Storey

UNSOUND_COST = 25.0  # of each thing that would make the plan faulty
# The costs of one room.
RESIZED_COST, RESIZED_FROM = 5.0, 0.3  # times the log of its area over what it had, either way, past this
OVERSIZE_COST = 6.0  # times the log of its area over the most for its kind, or what it had
CORNER_COST = 2.0  # for each corner past four
PASSAGE_CORNER_COST = 0.6
PASSAGE_COST = 0.25  # for each m² of a passage, and for each that a hall gains
HALL_M = 2.5  # wide, somewhere. A narrower hall or landing is a passage
NARROWEST_M = 1.5  # of any other room
FREE_STAIR_COST = 0.15  # for each cell of floor beside a stair, which looks best against a wall
LONG_COST, LONG_FROM = 9.0, 1.04  # times the ratio of its walls to a square's, past this
NARROW_COST = 1.5  # for each cell in a part that is narrower than its kind needs
NEEDLESS_WINDOW_COST = 1.5
SAME_WALLS_COST = 5.0  # times the share of its inner walls that stand where walls stood
SAME_PLACE_COST = 2.0  # times the share of its floor that had its purpose before
ASTRAY_COST = 3.0  # times the share of its floor that is outside the part which the seed picked
# The costs of how rooms lie to each other.
THROUGH_ROOM_COST = 5.0  # for a private room that has no hall or passage beside it
OFF_PASSAGE_COST = 0.7  # for any other such room
OFF_BEDROOM_COST = 1.5  # for a closet that has no private room beside it


class Needs(NamedTuple):
    """What one room asks of its floor. Areas are in cells, and places are masks."""

    kind: RoomKind
    area: int  # that it had
    least: int
    most: float
    width: int
    is_passage: bool  # it only leads to other rooms, and so may be as small as will do that
    anchors: int  # the cells that stay its own
    same_purpose: int  # the floor that rooms of its kind had
    liked: int  # a part of the storey that the seed picks for it, so that seeds give different plans
    partners: tuple[tuple[int, ...], ...]  # for each kind that it adjoins, the indexes of those rooms


class Appraiser:
    """Prices the plans of some rooms of a storey. A plan is a mask for each of `rooms`: those, and their neighbours."""

    def __init__(self, building: Building, storey: Storey, movable: Set[str], rng: Random) -> None:
        self.building, self.storey, self.rng = building, storey, rng
        rects = [rect for room in storey.rooms if room.id in movable for rect in room.rects]
        near = {storey.room_at.get(cell) for rect in rects for cell in (rect[:2], *rect.rim())}
        self.rooms = [room for room in storey.rooms if room in near]
        self.grid = grid = MaskGrid(Rect.enclosing(rects).grown(1))
        self.start = [grid.of(room.cells()) for room in self.rooms]
        self.floor = union(self.start)
        self.flights = grid.of(building.flight_cells(storey.level))
        self.doorless = self.flights | grid.of(storey.void_cells)
        hidden = hidden_rooms(building)
        self.doorless |= grid.of(cell for room in self.rooms if room.id in hidden for cell in room.cells())
        if storey.attic:
            self.doorless |= grid.of(Headroom(building, storey).too_low_for_doors())
        self.outer_walls = grid.walls(self.floor)
        self.old_walls = [union(walls) for walls in zip(*map(grid.walls, self.start), strict=True)]
        outward = [(way, self._inside(way)) for way in storey.openings if self._faces_the_air(way)]
        outward = [(way, cells) for way, cells in outward if cells & self.floor]
        self.windows = [cells for way, cells in outward if way.is_window]
        self.doors = [(cells, self._kind_at(cells)) for way, cells in outward if way.passable]
        anchors = grid.of(self._anchors(movable))
        self.needs = [self._needs(*each, anchors) for each in zip(self.rooms, self.start, strict=True)]
        self._known: dict[tuple[int, int], tuple[int, float]] = {}
        self._rims: dict[int, int] = {}

    def cost(self, plan: Sequence[int]) -> tuple[int, float]:
        """The number of things in a plan that would be faults, and its whole cost."""
        rooms = [self.room_cost(index, mask) for index, mask in enumerate(plan)]
        unsound, cost = self._ways_cost(plan)
        unsound += sum(each for each, _ in rooms)
        return unsound, cost + sum(each for _, each in rooms) + UNSOUND_COST * unsound

    def room_cost(self, index: int, mask: int) -> tuple[int, float]:
        if (index, mask) not in self._known:
            needs = self.needs[index]
            self._known[index, mask] = self._faults(needs, mask), self._shape_cost(needs, mask)
        return self._known[index, mask]

    def _faults(self, needs: Needs, mask: int) -> int:
        kind = needs.kind
        windows = [cells for cells in self.windows if cells & mask]
        doors = [(cells, was) for cells, was in self.doors if cells & mask]
        return (
            (mask.bit_count() < needs.least)
            + (not self.grid.is_connected(mask & ~self.flights))
            + (kind.window == "needed" and not windows)
            + (kind.outside_door != "none" and not doors)
            + sum(bool(cells & ~mask) for cells in windows)
            + sum(bool(cells & ~mask) or not _may_take_door(kind, was) for cells, was in doors)
        )

    def _shape_cost(self, needs: Needs, mask: int) -> float:
        grid, area = self.grid, mask.bit_count()
        square, is_hall = self.building.cell**2, needs.kind.access == "circulation"
        cost = NARROW_COST * grid.narrower_than(mask, needs.width).bit_count()
        cost += FREE_STAIR_COST * (grid.grown(mask & self.flights) & mask & ~self.flights).bit_count()
        if needs.is_passage:
            return cost + PASSAGE_COST * area * square + PASSAGE_CORNER_COST * (grid.corners(mask) - 4)
        cost += RESIZED_COST * max(0.0, abs(math.log(area / needs.area)) - RESIZED_FROM)
        cost += OVERSIZE_COST * max(0.0, math.log(area / needs.most))
        cost += CORNER_COST * (grid.corners(mask) - 4)
        if is_hall:
            return cost + PASSAGE_COST * max(0, area - needs.area) * square
        walls = grid.walls(mask)
        length = sum(wall.bit_count() for wall in walls)
        cost += LONG_COST * max(0.0, length / 4 / math.sqrt(area) - LONG_FROM)
        cost += NEEDLESS_WINDOW_COST * (needs.kind.window == "none" and any(mask & w for w in self.windows))
        inner = [wall & ~outer for wall, outer in zip(walls, self.outer_walls, strict=True)]
        same = sum((wall & old).bit_count() for wall, old in zip(inner, self.old_walls, strict=True))
        cost += SAME_WALLS_COST * same / max(1, sum(wall.bit_count() for wall in inner))
        cost += ASTRAY_COST * (mask & ~needs.liked).bit_count() / area
        return cost + SAME_PLACE_COST * (mask & needs.same_purpose).bit_count() / area

    def _ways_cost(self, plan: Sequence[int]) -> tuple[int, float]:
        """Counts the rooms that no door could reach as it should, and prices how the others are entered."""
        rims = list(map(self._rim, plan))
        floors = dict.fromkeys(("circulation", "shared", "private", "closet", "outside"), 0)
        for mask, needs in zip(plan, self.needs, strict=True):
            floors[needs.kind.access] |= mask
        passages, passable = floors["circulation"], floors["circulation"] | floors["shared"]
        unsound, cost = self._separate_parts(plan, rims), 0.0
        for rim, needs in zip(rims, self.needs, strict=True):
            access = needs.kind.access
            unsound += sum(not any(rim & plan[other] for other in others) for others in needs.partners)
            if access == "closet":
                unsound += not rim & (passable | floors["private"])
                cost += OFF_BEDROOM_COST * (not rim & floors["private"])
            elif access == "private":
                unsound += not rim & passable
                cost += THROUGH_ROOM_COST * (not rim & passages)
            elif access == "shared":
                cost += OFF_PASSAGE_COST * (not rim & passages)
        return unsound, cost

    def _separate_parts(self, plan: Sequence[int], rims: Sequence[int]) -> int:
        """The number of groups that the rooms which people pass through fall into."""
        parts: list[int] = []
        for mask, rim, needs in zip(plan, rims, self.needs, strict=True):
            if needs.kind.passable and rim:
                parts = [union([mask, *(p for p in parts if p & rim)]), *(p for p in parts if not p & rim)]
        return len(parts)

    def _rim(self, mask: int) -> int:
        """The cells that a door from a room could open on."""
        if mask not in self._rims:
            self._rims[mask] = self.grid.grown(mask & ~self.doorless) & ~(mask | self.doorless)
        return self._rims[mask]

    def _needs(self, room: Room, mask: int, anchors: int) -> Needs:
        building, rooms, grid = self.building, self.rooms, self.grid
        kind, area, square = building.brief.kind(room.kind), mask.bit_count(), building.cell**2
        widest = max(min(rect.w, rect.h) for rect in room.rects)
        floor = mask & ~self.flights
        is_narrow = grid.narrower_than(floor, math.ceil(HALL_M / building.cell)) == floor
        is_passage = kind.access == "circulation" and is_narrow
        near = {
            other.kind for other, its in zip(rooms, self.start, strict=True) if its & grid.grown(mask) & ~mask
        }
        wanted = near.intersection(kind.partners({other.kind for other in rooms}))
        return Needs(
            kind,
            area,
            least=min(area, math.ceil(kind.area[0] / square)),
            most=max(area, kind.area[1] / square),
            width=1 if is_passage else min(widest, math.ceil(max(kind.width, NARROWEST_M) / building.cell)),
            is_passage=is_passage,
            anchors=mask & anchors,
            same_purpose=grid.of(
                cell for other in rooms if other.kind == room.kind for cell in other.cells()
            ),
            liked=self.rng.choice(grid.halves) ^ self.rng.choice((0, -1)),
            partners=tuple(
                tuple(index for index, other in enumerate(rooms) if other.kind == name and other is not room)
                for name in sorted(wanted)
            ),
        )

    def _anchors(self, movable: Set[str]) -> set[Cell]:
        """The cells that stay in the room that has them: those of stairs, of the way in, and of what is pinned."""
        building, storey, level = self.building, self.storey, self.storey.level
        cells = building.flight_cells(level) | {stair.end_on(level) for stair in building.stairs_at(level)}
        cells.update(cell for p in storey.furniture if p.pinned or p.is_pool for cell in p.rect.cells())
        # A pinned piece keeps the wall behind it, which it would otherwise have to follow.
        backs = (p.rect.beyond(p.facing.opposite) for p in storey.furniture if p.pinned)
        cells.update(cell for back in backs for cell in back.cells() if cell in storey.room_at)
        for way in storey.openings:
            rooms = storey.rooms_beside(way.span)
            is_way_in = way.passable and len(rooms) == way.span.length and self._is_hall(rooms[0])
            serves_annex = any(r.id not in movable and (r.projects or r.kind in RECESSES) for r in rooms)
            if way.pinned or way.secret or way.is_railed or is_way_in or serves_annex:
                cells.update(way.span.beside())
        if heist := building.heist:
            things = [(t.at, t.pinned) for t in heist.loot] + [(t.at, t.pinned) for t in heist.keys]
            cells.update(at[1:] for at, pinned in things if pinned and at[0] == level)
        return cells

    def _is_hall(self, room: Room) -> bool:
        return self.building.brief.kind(room.kind).access == "circulation"

    def _faces_the_air(self, way: Opening) -> bool:
        return sum(map(self.storey.is_indoors, way.span.flanks()[0])) == 1

    def _inside(self, way: Opening) -> int:
        return self.grid.of(filter(self.storey.is_indoors, way.span.beside()))

    def _kind_at(self, mask: int) -> RoomKind:
        return self.building.brief.kind(self.storey.room_at[next(self.grid.cells(mask))].kind)


def _may_take_door(kind: RoomKind, was: RoomKind) -> bool:
    """Whether an outside door that led into one kind of room may lead into another."""
    return kind == was or (was.outside_door == "none" and kind.passable and kind.side == was.side)
