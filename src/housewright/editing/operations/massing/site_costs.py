"""Prices a place for a new room as an architect would: by what it takes from the house, and by how it would look."""

import math
from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from housewright.editing.operations.massing.land import Land
from housewright.model.building import Building
from housewright.model.cellars import outlets
from housewright.model.edits import AddRoom
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.kinds import OPEN_SIDED
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room, Storey

PORCHES = frozenset(["porch", "portico"])  # the kinds of room that belong before a door

# For the best room that it could open from, by who may pass through that.
HOST_COSTS = {"circulation": 0.0, "shared": 1.0, "private": 9.0, "closet": 12.0, "outside": 12.0}
UNFIT_HOST_COST = 12.0  # where that is secret, or open to the sky
PARTNER_COST = -4.0  # where that is a room which it serves
CRAMPED_DOOR_COST = 1.5  # where furniture stands all along the wall

# For what it takes.
WINDOW_COST, LAST_WINDOW_COST = 0.8, 5.0
DARKNESS_COST = 25.0  # for leaving a room no wall for the window that it needs
UPPER_WINDOW_COST = 0.3  # for each that its roof must keep under
DOOR_COST = 14.0  # for shutting in an outside door, a colonnade or steps
PINNED_COST = 12.0  # for shutting in an opening of the user's
WELL_COST = 3.0  # for covering a light well
PORCH_COST = -12.0  # for a porch before a door
OFF_DOOR_COST = 2.0  # for each cell that it is off the middle of that door

# For how it looks.
UNBACKED_COST = 6.0  # times the share of its back that is past the end of its wall
FLUSH_COST, NOOK_COST = -1.2, -1.6  # for each end that is in line with a corner, or against another wall
OFF_CENTRE_COST = 0.1  # for each metre, where it is neither
SLOT_COST = 5.0  # for leaving a gap of one cell to another wall, or to the edge of the roof that it stands on
OVERHEAD_COST = 4.0  # for standing under a balcony or a jetty

# For where it is. A kind that belongs on some side of the house has a cost for the back, a side and the front.
FACING_COSTS = {"back": (0.0, 0.8, 4.0), "any": (0.0, 0.3, 3.0), "front": (3.0, 1.0, 0.0)}
ASTRAY_COST = 1.0  # for each metre from the side, the corner or the middle that was named
OFF_CELL_COST = 8.0  # for each cell from the one that was named
SHIFT_COST = 2.5  # for moving the grid, which changes the number of every cell
CUT_COST, FILL_COST = 4.0, 0.5  # for each metre of hill that is dug away, and of undercroft

# The edges that a new room shares with the house, each with the cell behind it.
Touched = list[tuple[Span, Cell]]


class Site(NamedTuple):
    """A place for a new room."""

    cost: float
    level: int
    rect: Rect
    facing: Side  # away from the wall that it is built against
    wall: Span  # the whole of that, from corner to corner


class Appraisal:
    """Prices the places for one new room on one storey. `bearing` is the roof that a room upstairs would stand on."""

    def __init__(
        self, building: Building, storey: Storey, edit: AddRoom, host: Room | None, bearing: Set[Cell]
    ) -> None:
        self._building, self._storey, self._host, self._land = building, storey, host, Land(building)
        self._kind, self._where = edit.purpose, edit.where
        self._is_porch = not PORCHES.isdisjoint(lineage(edit.purpose.kind))
        self._bearing = bearing if storey.above_ground else frozenset()
        self._no_floor = building.flight_cells(storey.level) | storey.void_cells
        self._furnished = storey.blocked_cells()
        self._ways = {edge: way for way in storey.openings for edge in way.span.edges()}
        windows = (way for way in storey.openings if way.is_window)
        self._lights = Counter(room.id for way in windows for room in storey.rooms_beside(way.span.part(0)))
        self._outer = Counter[str]()  # the length of each room's outer walls
        for span, *rooms in storey.borders:
            self._outer.update({room.id: span.length for room in rooms if room and None in rooms})
        above = building.over(storey.level)
        self._overhead = set() if above.attic or storey.below_ground else set(above.room_at)
        self._upper_windows = {way.span.part(0) for way in above.openings}
        self._steps = set(cells_of(flight.rect.grown(1) for flight in storey.outside_flights))
        self._wells = set(cells_of(outlet.rect for outlet in outlets(building.under(storey.level))))
        hidden = hidden_rooms(building)
        self._host_costs = {room.id: self._host_cost(room, room.id in hidden) for room in storey.rooms}
        self._whole = Rect.enclosing(host.rects if host else storey.rects)

    def priced(self, site: Site) -> Site | None:
        """A place with all its costs added, or None if the room could have no way in there."""
        room_at, rect = self._storey.room_at, site.rect
        touched = [
            (Span.between(cell, side.opposite.of(cell)), cell)
            for side in Side
            for cell in rect.beyond(side).cells()
            if cell in room_at
        ]
        ways_in = (
            self._host_costs[room_at[cell].id] + CRAMPED_DOOR_COST * (cell in self._furnished)
            for _, cell in touched
            if cell not in self._no_floor and self._host in (None, room_at[cell])
        )
        has_own_door = self._kind.access == "outside" and self._storey.on_ground
        if (way_in := 0.0 if has_own_door else min(ways_in, default=None)) is None:
            return None
        taken = self._porch_cost(site, touched) if self._is_porch else self._loss_cost(rect, touched)
        return site._replace(cost=site.cost + way_in + taken + self._look_cost(site) + self._place_cost(site))

    def _host_cost(self, room: Room, is_hidden: bool) -> float:
        kind, host = self._kind, self._building.brief.kind(room.kind)
        is_partner = room.kind in kind.serves + kind.adjoins or kind.kind in host.serves + host.adjoins
        cost = 0.0 if (kind.access, host.access) == ("closet", "private") else HOST_COSTS[host.access]
        return cost + UNFIT_HOST_COST * (is_hidden or not room.indoors) + PARTNER_COST * is_partner

    def _porch_cost(self, site: Site, touched: Touched) -> float:
        ways = (self._ways[edge] for edge, _ in touched if edge in self._ways)
        back = site.rect.side(site.facing.opposite)
        offs = (back.distance_to(way.span) for way in ways if way.has_leaf and back.holds(way.span))
        return min(
            (PORCH_COST + OFF_DOOR_COST * off for off in offs), default=self._loss_cost(site.rect, touched)
        )

    def _loss_cost(self, rect: Rect, touched: Touched) -> float:
        """The cost of the doors, the windows and the light that it takes from the house."""
        storey, kind, cells = self._storey, self._kind, rect.cells()
        ways = {self._ways[edge]: storey.room_at[cell] for edge, cell in touched if edge in self._ways}
        is_indoors = kind.roofed and kind.kind not in OPEN_SIDED
        shuts_in = any(not way.is_window and (is_indoors or not way.has_leaf) for way in ways)
        cost = DOOR_COST * (shuts_in or not self._steps.isdisjoint(cells))
        if not kind.roofed:
            return cost
        lost = Counter(room for way, room in ways.items() if way.is_window)
        for room, count in lost.items():
            cost += WINDOW_COST * count
            if count >= self._lights[room.id] and self._building.brief.kind(room.kind).window == "needed":
                covered = sum(storey.room_at[cell] is room for _, cell in touched)
                cost += LAST_WINDOW_COST if self._outer[room.id] > covered + 1 else DARKNESS_COST
        cost += DARKNESS_COST * (len(touched) >= len(rect.rim()) - 1 and kind.window == "needed")
        cost += UPPER_WINDOW_COST * sum(edge in self._upper_windows for edge, _ in touched)
        return (
            cost
            + PINNED_COST * any(way.pinned for way in ways)
            + WELL_COST * (not self._wells.isdisjoint(cells))
        )

    def _look_cost(self, site: Site) -> float:
        """The cost of how it sits against the house."""
        (_, _, rect, facing, wall), room_at = site, self._storey.room_at
        back = rect.side(facing.opposite)
        spares = back.start - wall.start, wall.start + wall.length - back.start - back.length
        cost = UNBACKED_COST * -sum(min(spare, 0) for spare in spares) / back.length
        off_centre = abs(spares[0] - spares[1]) / 2 * self._building.cell
        if self._where.middle:
            cost += ASTRAY_COST * off_centre
        elif all(spares):
            cost += OFF_CENTRE_COST * off_centre
        elif not self._is_porch:
            ends = (end for end, spare in zip(facing.across, spares, strict=True) if not spare)
            nooks = (rect.strip(facing.opposite).beyond(end)[:2] in room_at for end in ends)
            cost += sum(NOOK_COST if is_nook else FLUSH_COST for is_nook in nooks)
        for side in (facing, *facing.across):
            gaps = ((at, side.of(at)) for at in rect.beyond(side).cells() if at not in room_at)
            cost += SLOT_COST * any(
                far in room_at or (at in self._bearing and far not in self._bearing) for at, far in gaps
            )
        return cost + OVERHEAD_COST * (not self._overhead.isdisjoint(rect.cells()))

    def _place_cost(self, site: Site) -> float:
        """The cost of the ground that it stands on, and of being away from where it was asked for or belongs."""
        (_, _, rect, facing, _), where, front = site, self._where, self._building.facing
        cut, fill = self._land.earthworks(rect) if self._storey.on_ground else (0.0, 0.0)
        cost = CUT_COST * cut + FILL_COST * fill + SHIFT_COST * (rect.x < 0 or rect.y < 0)
        if where.cell:
            return cost + OFF_CELL_COST * math.dist(where.cell, rect[:2])
        if not where.sides:
            turns = 0 if facing is front.opposite else 2 if facing is front else 1
            return cost + FACING_COSTS[self._kind.side][turns] * self._storey.on_ground
        behind = rect.beyond(facing.opposite)
        astray = sum(abs(self._whole.side(side).line - behind.side(side).line) for side in where.sides)
        return cost + ASTRAY_COST * astray * self._building.cell
