"""Finds the places where a square room could be built on to a storey, and ranks them as an architect would.

Each likely size is slid along each straight outer wall. A place costs for what it takes from the house, and for
looking like an afterthought.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from housewright.editing.operations.massing.land import Land
from housewright.editing.operations.massing.outer_walls import ATTACHED
from housewright.model.building import Building
from housewright.model.cellars import outlets, outside_hatches
from housewright.model.edits import AddRoom
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, stretches
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room, Storey

MOST_SIZES = 8  # that are tried
MOST_SLENDER = 2.0  # length ÷ width
PORCHES = ("porch", "portico")  # the kinds of room that belong before a door

# The costs of a place.
SIZE_COST = 2.5  # times the logarithm of its area ÷ the usual one
SLENDER_COST = 1.0  # for each width by which it is longer than wide
DEEP_COST = 0.5  # for one that stands out farther than it is wide
UNBACKED_COST = 6.0  # times the share of its back that is past the end of its wall
FLUSH_COST, NOOK_COST = -1.2, -1.6  # for each end that is in line with a corner, or against another wall
OFF_CENTRE_COST = 0.1  # for each metre, where it is neither. Ten times that where the middle is asked for
SLOT_COST = 5.0  # for leaving a gap of one cell to another wall, or a strip of one to the roof's edge
FACING_COSTS = {
    "back": (0.0, 0.8, 4.0),
    "any": (0.0, 0.3, 3.0),
    "front": (3.0, 1.0, 0.0),
}  # back, side, front
INWARD_COST = 0.5  # for each metre that it stands back from the side of the building that was named
SHIFT_COST = 2.5  # for moving the grid, which changes the number of every cell
WINDOW_COST, LAST_WINDOW_COST, DARKNESS_COST = (
    0.8,
    5.0,
    25.0,
)  # the last is for a room left with no outer wall
UPPER_WINDOW_COST = 0.3  # for each that its roof must keep under
DOOR_COST, PINNED_COST = 14.0, 12.0  # for shutting in an outside door or steps, and an opening of the user's
PORCH_COST = -12.0  # for a porch that is before a door
WELL_COST, OVERHEAD_COST = 3.0, 4.0  # for covering a light well, and for standing under a balcony or a jetty
CUT_COST, FILL_COST = 4.0, 0.5  # for each metre of hill that is dug away, and of undercroft
# For the best room that it could open from, by who may pass through that.
HOST_COSTS = {"circulation": 0.0, "shared": 1.0, "private": 9.0, "closet": 12.0, "outside": 12.0}
PARTNER_COST = -4.0  # where that is a room which it serves
CRAMPED_DOOR_COST = 1.5  # where furniture stands all along the wall


class Site(NamedTuple):
    cost: float
    level: int
    rect: Rect
    facing: Side  # away from the wall that it is built against


def usual_sizes(kind: RoomKind, cell: float) -> list[tuple[float, int, int]]:
    """The likeliest sizes of a kind of room, each as its cost and then its length and its depth in cells."""
    usual, narrowest = math.sqrt(kind.area[0] * kind.area[1]), max(1, round(kind.width / cell))
    side = max(narrowest, round(math.sqrt(usual) / cell))
    lengths = range(max(narrowest, side - 3), side + 4)
    sizes = [
        (
            SIZE_COST
            * abs(math.log(length * depth * cell**2 / usual))
            * (1 + (length * depth * cell**2 < kind.area[0]))
            + SLENDER_COST * (max(length, depth) / min(length, depth) - 1)
            + DEEP_COST * (depth > length),
            length,
            depth,
        )
        for length in lengths
        for depth in lengths
        if max(length, depth) <= MOST_SLENDER * min(length, depth)
    ]
    return sorted(sizes)[:MOST_SIZES]


class Siting:
    """The places for one new room on one storey. `reasons` counts why others would not do."""

    def __init__(self, building: Building, storey: Storey, edit: AddRoom, host: Room | None) -> None:
        self._building, self._storey, self._edit, self._host = building, storey, edit, host
        self._land, self.reasons = Land(building), Counter[str]()
        self._hidden = hidden_rooms(building)
        self._no_floor = building.flight_cells(storey.level) | storey.void_cells
        self._furnished = set(cells_of(piece.rect for piece in storey.furniture if piece.blocks))
        self._ways = {edge: way for way in storey.openings for edge in way.span.edges()}
        self._lights = Counter(
            r.id for way in storey.openings if way.is_window for r in storey.rooms_beside(way.span.part(0))
        )
        above = building.over(storey.level)
        self._above = above.room_at if not above.attic else {}
        self._upper_windows = {way.span.part(0) for way in above.openings}
        self._walls: defaultdict[tuple[Side, int], list[int]] = defaultdict(list)
        self._outer = Counter[str]()
        for span, before, after in storey.borders:
            if (room := before or after) and not (before and after):
                self._walls[span.sides[bool(before)], span.line] += range(
                    span.start, span.start + span.length
                )
                self._outer[room.id] += span.length
        self._taken = self._taken_cells()
        self._steps = set(cells_of(flight.rect.grown(1) for flight in storey.outside_flights))
        wells = (outlet.rect for outlet in outlets(building.under(storey.level)))
        self._wells = set(cells_of(wells))
        self._bearing = self._bearing_cells()

    def _taken_cells(self) -> set[Cell]:
        """The cells that can't be built on: the rooms, and the space round bays, towers, hatches and pediments."""
        building, storey = self._building, self._storey
        rects = [Rect.around(edge.beside()) for edge in storey.lined_edges]
        rects += [rect.grown(1) for room in storey.rooms if room.kind in ATTACHED for rect in room.rects]
        rects += [Rect.around(each.span.beside()) for each in storey.pediments]
        rects += [Rect.around(each.span.beside()) for each in building.under(storey.level).pediments]
        rects += [Rect.around(way.span.beside()) for way in storey.openings if storey.is_colonnade(way)]
        if storey.on_ground:
            rects += [Rect.around(stair.path[1:]).grown(1) for stair in outside_hatches(building)]
            ways_out = (
                each for cellar in building.cellars for each in outlets(cellar) if each.opening.passable
            )
            rects += [door.rect.grown(1) for door in ways_out]
        return {*storey.room_at, *cells_of(rects)}

    def _bearing_cells(self) -> set[Cell] | None:
        """The cells that a room upstairs could stand on or a cellar lie under, or None on the ground."""
        building, storey = self._building, self._storey
        if storey.on_ground:
            return None
        if storey.below_ground:
            return {
                cell for cell in building.ground_storey.room_at if building.ground_storey.is_indoors(cell)
            } - building.ground_storey.lined_cells
        below, built = building.under(storey.level), building.constructions
        return {
            cell
            for cell, room in below.room_at.items()
            if room.load_bearing and not room.projects and room.kind not in ATTACHED
            if room.construction not in built or built[room.construction].capacity
        } - below.lined_cells

    def sites(self) -> Iterator[Site]:
        """Yields each place that suits what was asked, in no order."""
        edit, where = self._edit, self._edit.where
        usual = usual_sizes(edit.purpose, self._building.cell)
        for (facing, line), starts in self._walls.items():
            if where.sides and facing not in where.sides and where.cell is None:
                continue
            is_across = bool(facing.step[1])
            sizes = [(0.0, *(edit.size if is_across else edit.size[::-1]))] if edit.size else usual
            for start, stop in stretches(sorted(starts)):
                wall = Span(start, line, stop, line) if is_across else Span(line, start, line, stop)
                behind = Rect.around(wall.cells_on(facing.opposite))
                if self._host and not any(behind.overlap(rect) for rect in self._host.rects):
                    continue
                for size_cost, length, depth in sizes:
                    spare = wall.length - length
                    for offset in range(spare + 1) if spare >= 0 else {0, spare // 2, spare}:
                        back = wall.part(offset, length)
                        rect = Rect.around(
                            back.part(0).cells_on(facing.opposite)
                            + back.part(length - 1).cells_on(facing.opposite)
                        ).beyond(facing, depth)
                        if (
                            self._is_free(rect)
                            and (cost := self._cost(rect, facing, wall, offset)) is not None
                        ):
                            yield Site(size_cost + cost, self._storey.level, rect, facing)

    def _is_free(self, rect: Rect) -> bool:
        if (asked := self._edit.where.cell) and not rect.holds(Rect(*asked, 1, 1)):
            return False
        if self._host and not any(rect.contact(own) for own in self._host.rects):
            return False
        reason = self._land.bar(rect, self._storey.on_ground)
        if not reason and self._bearing is not None and not self._bearing.issuperset(rect.cells()):
            reason = (
                "a cellar must lie under the house"
                if self._storey.below_ground
                else "there is no lower part for it to stand on"
            )
        if not reason and not self._taken.isdisjoint(rect.cells()):
            reason = "a wing, a bay, a hatch or the like is in the way"
        self.reasons.update([reason] if reason else [])
        return not reason

    def _cost(self, rect: Rect, facing: Side, wall: Span, offset: int) -> float | None:
        """What a place costs, or None if the room could have no way in."""
        room_at = self._storey.room_at
        touched = [
            (Span.between(cell, side.opposite.of(cell)), cell)
            for side in Side
            for cell in rect.beyond(side).cells()
            if cell in room_at
        ]
        if (way_in := self._way_in_cost(touched)) is None:
            self.reasons["it could have no door there"] += 1
            return None
        return (
            way_in
            + self._loss_cost(rect, touched)
            + self._look_cost(rect, facing, wall, offset)
            + self._ground_cost(rect)
        )

    def _way_in_cost(self, touched: list[tuple[Span, Cell]]) -> float | None:
        """The cost of the best room that it could open from."""
        kind, brief = self._edit.purpose, self._building.brief
        if kind.access == "outside" and self._storey.on_ground:
            return 0.0
        costs = []
        for _, cell in touched:
            room = self._storey.room_at[cell]
            if cell in self._no_floor or (self._host and room.id != self._host.id):
                continue
            host = brief.kind(room.kind)
            is_partner = room.kind in kind.serves + kind.adjoins or kind.kind in host.serves + host.adjoins
            cost = 0.0 if kind.access == "closet" and host.access == "private" else HOST_COSTS[host.access]
            cost += HOST_COSTS["closet"] * (room.id in self._hidden or not room.indoors)
            costs.append(cost + PARTNER_COST * is_partner + CRAMPED_DOOR_COST * (cell in self._furnished))
        return min(costs, default=None)

    def _loss_cost(self, rect: Rect, touched: list[tuple[Span, Cell]]) -> float:
        """The cost of the doors, the windows and the light that it takes from the house."""
        storey, kind = self._storey, self._edit.purpose
        ways: dict[Opening, Room] = {
            self._ways[e]: storey.room_at[cell] for e, cell in touched if e in self._ways
        }
        doors = [way for way in ways if way.passable and not way.secret]
        if not set(PORCHES).isdisjoint(lineage(kind.kind)):
            along = (math.dist(_middle(rect), _middle(Rect.around(way.span.beside()))) for way in doors)
            return PORCH_COST + min(along) if doors else 0.0
        cost = DOOR_COST * (not self._steps.isdisjoint(rect.cells()))
        if not kind.roofed or kind.kind in OPEN_SIDED:
            return cost
        cost = max(cost, DOOR_COST * any(way.passable for way in ways)) + PINNED_COST * any(
            way.pinned for way in ways
        )
        lost = Counter(room.id for way, room in ways.items() if way.is_window)
        covered = Counter(storey.room_at[cell].id for _, cell in touched)
        for room in {room.id: room for room in ways.values()}.values():
            cost += WINDOW_COST * lost[room.id]
            if (
                0 < lost[room.id] >= self._lights[room.id]
                and self._building.brief.kind(room.kind).window == "needed"
            ):
                cost += LAST_WINDOW_COST if self._outer[room.id] > covered[room.id] + 1 else DARKNESS_COST
        cost += UPPER_WINDOW_COST * sum(edge in self._upper_windows for edge, _ in touched)
        is_shut_in = len(touched) >= 2 * (rect.w + rect.h) - 1 and kind.window == "needed"
        return cost + WELL_COST * (not self._wells.isdisjoint(rect.cells())) + DARKNESS_COST * is_shut_in

    def _look_cost(self, rect: Rect, facing: Side, wall: Span, offset: int) -> float:
        """The cost of how it sits against the house, and of being where it was not asked for."""
        storey, where, cell = self._storey, self._edit.where, self._building.cell
        length, kind = rect.side(facing).length, self._edit.purpose
        spare = wall.length - length
        cost = UNBACKED_COST * max(0, -spare) / length
        is_porch = not set(PORCHES).isdisjoint(lineage(kind.kind))
        for end, is_at_end in zip(facing.across, (offset == 0, offset == spare), strict=True):
            is_nook = rect.strip(facing.opposite).beyond(end)[:2] in storey.room_at
            cost += (NOOK_COST if is_nook else FLUSH_COST) * (is_at_end and not (where.middle or is_porch))
        cost += (
            OFF_CENTRE_COST * abs(offset - spare / 2) * cell * (10 if where.middle else 0 < offset < spare)
        )
        for side in (facing, *facing.across):
            gaps = [at for at in rect.beyond(side).cells() if at not in storey.room_at]
            is_slot = any(side.of(at) in storey.room_at for at in gaps)
            bearing = self._bearing or ()
            is_ledge = storey.above_ground and any(
                at in bearing and side.of(at) not in bearing for at in gaps
            )
            cost += SLOT_COST * (is_slot or is_ledge)
        cost += OVERHEAD_COST * any(at in self._above for at in rect.cells() if not storey.below_ground)
        if where.cell:
            return cost + math.dist(where.cell, rect[:2])
        if not where.sides:
            turns = (
                0 if facing is self._building.facing.opposite else 2 if facing is self._building.facing else 1
            )
            return cost + FACING_COSTS[kind.side][turns] * storey.on_ground
        whole = Rect.enclosing(self._host.rects if self._host else storey.rects)
        behind = rect.beyond(facing.opposite)
        return cost + INWARD_COST * cell * sum(
            abs(whole.side(side).line - behind.side(side).line) for side in where.sides
        )

    def _ground_cost(self, rect: Rect) -> float:
        cut, fill = self._land.earthworks(rect) if self._storey.on_ground else (0.0, 0.0)
        return CUT_COST * cut + FILL_COST * fill + SHIFT_COST * (rect.x < 0 or rect.y < 0)


def _middle(rect: Rect) -> tuple[float, float]:
    return rect.x + rect.w / 2, rect.y + rect.h / 2
