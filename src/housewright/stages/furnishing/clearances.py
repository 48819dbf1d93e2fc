"""What the doors, windows, stairs and columns of a storey leave to furniture."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.headroom import Headroom
from housewright.model.mirrors import Mirror
from housewright.model.storey import Opening, Room, Storey
from housewright.shell import shell_of
from housewright.solids.columns.spacing import cells_near, column_cells
from housewright.solids.exits import spare_exit_cells
from housewright.solids.leaves import hinges_of, screens_of, swept_rows, swing_of

ELBOW_M = 1.3  # in cells smaller than this, one needs a second cell to get past a door
CLOSET_CELLS = 6  # but not in a room of so few
DEEP_CELLS = 4  # in a shallower room, that cell is beside the door's rather than ahead of it
TALLEST_M = 2.25  # the clear height that a tall piece needs
FRONTED = ("portico",)  # the wall behind it is an outer one


class Clearance(NamedTuple):
    """Some cells of one room."""

    barred: set[Cell]  # nobody walks there
    doorways: set[Cell]  # where a piece would block a way
    approaches: set[Cell]  # where it would only be in the way
    glazed: set[Cell]  # before a window or a balustrade
    skirts: set[Cell]  # along the outside of a wall, which takes much of them
    awkward: set[Cell]  # in a dormer, or cut by a true wall, where no piece stands
    low: set[Cell]  # where no tall piece stands: under a slope of the roof, or off from a true wall
    stooping: set[Cell]  # where one can't walk upright along the eaves
    arcades: set[tuple[Cell, Side]]  # doorways by an arch on that side alone, where a sconce may face it
    ways: set[tuple[Cell, Side]]  # each doorway, and the side on which one leaves it
    screens: set[tuple[Cell, Side]]  # the sides of cells along which open leaves stand

    def mirrored(self, mirror: Mirror) -> "Clearance":
        cells = [set(map(mirror.cell, each)) for each in self[:-3]]
        sides = [{(mirror.cell(cell), mirror.side(side)) for cell, side in each} for each in self[-3:]]
        return Clearance._make([*cells, *sides])


def clearances(building: Building, storey: Storey, ids: Collection[str]) -> dict[str, Clearance]:
    """The clearance of each room of a storey that has one of some ids, by its id."""
    rooms = [room for room in storey.rooms if room.id in ids]
    found = {room.id: Clearance(*(set() for _ in Clearance._fields)) for room in rooms}
    room_at, openings = storey.room_at.get, storey.openings
    if len(rooms) < len(storey.rooms):
        own = {cell: room for room in rooms for cell in room.cells()}
        room_at, openings = own.get, tuple(o for o in openings if any(at in own for at in o.span.beside()))
    headroom = Headroom(building, storey)
    marked = {
        "barred": _barred(building, storey),
        "doorways": _landings(building, storey),
        "awkward": _awkward(building, storey),
        "low": headroom.lower_than(TALLEST_M).union(_off_true_walls(building, storey)),
        "stooping": headroom.stooping,
    }
    for field, cells in marked.items():
        for cell in cells:
            if room := room_at(cell):
                getattr(found[room.id], field).add(cell)
    for room in rooms:
        if not room.indoors or room.kind in FRONTED:
            found[room.id].skirts.update(_skirts(storey, room))
    for door in (opening for opening in openings if opening.has_leaf):
        rows = swept_rows(storey, door.span, swing_of(building, storey, door))
        if room := room_at(rows[0][0]):
            found[room.id].doorways.update(cell for row in rows for cell in row if room_at(cell) is room)
            found[room.id].screens.update(screens_of(building, storey, door))
    flanks = [
        (opening, room, cell, other)
        for opening in openings
        for pair in opening.span.flanks()
        for cell, other in (pair, pair[::-1])
        if (room := room_at(cell))
    ]
    openings_at = Counter(cell for _, _, cell, _ in flanks)
    for opening, room, cell, other in flanks:
        clearance, wide = found[room.id], opening.span.length > 2
        (clearance.doorways if opening.passable else clearance.glazed).add(cell)
        if opening.opens:  # a thief steps down here
            clearance.doorways.add(cell)
        if not opening.passable:
            continue
        clearance.ways.add((cell, Side.between(cell, other)))
        if not wide and building.cell < ELBOW_M and room.area > CLOSET_CELLS:
            clearance.approaches.add(_approach(building, storey, room, opening, cell, other))
        elif wide and not opening.has_leaf and openings_at[cell] == 1:
            clearance.arcades.add((cell, Side.between(cell, other)))
    return found


def _barred(building: Building, storey: Storey) -> Iterator[Cell]:
    yield from building.flight_cells(storey.level)
    for piece in (piece for piece in storey.furniture if piece.is_pool):
        yield from piece.rect.cells()
    for column in storey.columns:
        x, y = column.at
        radius = column.diameter / 2 / building.cell
        yield from (c for c in cells_near(column.at, radius) if math.dist((x - 0.5, y - 0.5), c) < radius)


def _awkward(building: Building, storey: Storey) -> Iterator[Cell]:
    for dormer in (dormer for roof in building.roofs if storey.attic for dormer in roof.dormers):
        for cell in dormer.span.cells_on(inward := dormer.facing.opposite):
            while cell in storey.room_at and not any(
                side.of(cell) in storey.room_at for side in inward.across
            ):
                yield cell
                cell = inward.of(cell)
    if storey.lines:
        yield from shell_of(building, storey).cut_cells


def _off_true_walls(building: Building, storey: Storey) -> list[Cell]:
    edges = shell_of(building, storey).loose_edges if storey.lines else ()
    return [cell for edge in edges for cell in edge.beside()]


def _landings(building: Building, storey: Storey) -> Iterator[Cell]:
    """At the ends of stairs and steps, round columns, and inside the exits that a module may yet open."""
    for stair in building.stairs:
        ends = zip(stair.levels, (stair.foot, stair.head), strict=True)
        yield from (cell for level, cell in ends if level == storey.level)
    yield from column_cells(storey, building.cell) | spare_exit_cells(building, storey.level)
    for steps in (steps for each in building.storeys for steps in each.steps if storey.on_ground):
        yield from steps.cells() + steps.ground_at_foot.cells()


def _skirts(storey: Storey, room: Room) -> Iterator[Cell]:
    """Yields a room's cells that lie along the outside of a wall, and those at a jutting corner too."""
    for rect in room.rects:
        ring = (rect.grown(1).beyond(side).moved(*side.opposite.step) for side in Side)
        for beyond in cells_of(ring):
            other = storey.room_at.get(beyond)
            if other is not room and (other.indoors if other else not room.indoors):
                around = Rect(*beyond, 1, 1).grown(1).cells()
                yield from (cell for cell in around if storey.room_at.get(cell) is room)


def _approach(building: Building, storey: Storey, room: Room, way: Opening, cell: Cell, other: Cell) -> Cell:
    (x, y), dx, dy = cell, cell[0] - other[0], cell[1] - other[1]
    far = x + dx * (DEEP_CELLS - 1), y + dy * (DEEP_CELLS - 1)
    if way.span.length == 1 and storey.room_at.get(far) is not room:
        latch = hinges_of(building, storey, way)[0].opposite.of(cell)
        if storey.room_at.get(latch) is room:
            return latch
    return x + dx, y + dy
