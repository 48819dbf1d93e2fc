"""Makes a room grander: two storeys high, or with a row of columns down each side."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over
from housewright.editing.floors.fittings import with_openings_refitted
from housewright.editing.floors.flaws import flaw_in
from housewright.editing.operations.rooms.purposes import VOID, nearest_rooms, with_purpose
from housewright.editing.trials import Trial
from housewright.editing.walling import walled_like_neighbours
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.edits import AddColumns, AddStorey, Edit, Repurpose, SetHeight
from housewright.model.storey import Room
from housewright.model.things import exchanged, new_ids
from housewright.solids.columns.spacing import cells_near
from housewright.stages.features.secrets.doors import busy_cells

BAY_M = 3.0  # between the columns of a row, about
AISLE_SHARE = 0.22  # of a room's width, between a row and its wall
LEAST_NAVE_CELLS = 2  # between the rows

# The costs of two rows, beside 1 for each cell by which their bays are unusual or their ends unequal.
GAP_COST = 4.0  # for each pair that is left out
END_COST = 1.0  # for a first pair that crowds the end wall
DOORWAY_COST = 1.5  # for each column at the corner of the floor before a door


def heightened(building: Building, edit: SetHeight, rng: Random) -> Iterator[Trial]:
    """Takes out the floor over a room, and with it the rooms that stood there."""
    room, level = building.room(edit.id), building.storey_of(edit.id).level
    cells, over = room.cells(), building.over(level)
    if edit.storeys == 1 + (not over.void_cells.isdisjoint(cells)):
        yield Trial(building, f"{room.id} is {counted(edit.storeys, 'storey')} high already")
        return
    if edit.storeys != 2 or room.void or not room.indoors:
        raise HousewrightError("A roofed room can be made two storeys high, and no other height.")
    if not (over.rooms and over.is_main and building.storey(level).is_main):
        raise HousewrightError(f"{room.id} has no upper storey over it to rise through.")
    name = new_ids(building).next(VOID)
    taken = dict.fromkeys(each.id for each in map(over.room_at.get, cells) if each)
    after = handed_over(building, over.level, dict.fromkeys(cells, Room(name, "hall", ())))
    after = exchanged(after, {name: walled_like_neighbours(after, over.level, after.room(name))})
    if not building.flight_cells(over.level).isdisjoint(cells):
        raise HousewrightError(f"A stair needs the floor over {room.id}.")
    after = with_purpose(with_openings_refitted(building, after, over.level)[0], name, VOID, None)
    if flaw := flaw_in(building, after, over.level):
        raise HousewrightError(flaw)
    said = f"{room.id} now rises through storey {over.level}, as {name}"
    new = frozenset([name])
    yield Trial(after, said + f", which takes floor from {', '.join(taken)}" * bool(taken), new, new)


def nearest_heights(building: Building, edit: SetHeight) -> Iterator[Edit]:
    level = building.storey_of(edit.id).level
    over = building.over(level)
    voids = (room for room in map(over.room_at.get, building.room(edit.id).cells()) if room and room.void)
    if edit.storeys == 1 and (void := next(voids, None)):
        yield Repurpose(void.id, building.brief.kind("landing"))
    if edit.storeys != 2:
        yield SetHeight(edit.id)
    if len(building.main_storeys) == 1:
        yield AddStorey()
    yield from (SetHeight(room.id) for room in nearest_rooms(building, edit.id))


def with_columns(building: Building, edit: AddColumns, rng: Random) -> Iterator[Trial]:
    """Stands columns in pairs along a room, but for those that would be in the way of a stair."""
    room, storey = building.room(edit.id), building.storey_of(edit.id)
    rect = max(room.rects, key=lambda each: each.area)
    is_wide = rect.w > rect.h
    x, y, width, length = rect.transposed() if is_wide else rect
    aisle = max(1, round(AISLE_SHARE * width))
    if room.void or storey.attic or width < 2 * aisle + LEAST_NAVE_CELLS:
        raise HousewrightError(f"{room.id} has no floor wide and high enough for two rows of columns.")
    pieces = [piece for piece in storey.furniture if piece.pinned or piece.is_pool]
    busy = busy_cells(building, storey.with_openings(()).with_furniture(pieces))
    doorways = {cell for edge, way in storey.way_at.items() if way.has_lintel for cell in edge.beside()}
    usual, layouts = max(2, round(BAY_M / building.cell)), []
    for bay, first in product(range(max(2, usual - 1), usual + 2), range(1, usual + 2)):
        places = range(y + first, y + length, bay)
        pairs = [
            [(on, at) if is_wide else (at, on) for at in (x + aisle, x + width - aisle)] for on in places
        ]
        free = [pair for pair in pairs if all(busy.isdisjoint(cells_near(point, 1)) for point in pair)]
        if (points := [point for pair in free for point in pair]) and first <= bay:
            cost = GAP_COST * (len(pairs) - len(free)) + abs(bay - usual)
            cost += abs(first - (y + length - places[-1])) + END_COST * (first < bay - 1)
            cost += DOORWAY_COST * sum(not doorways.isdisjoint(cells_near(point, 1)) for point in points)
            layouts.append((cost, points))
    for _, points in sorted(layouts):
        columns = (*storey.columns, *map(Column, points))
        said = f"Stood {len(points)} columns in two rows in {room.id}"
        made = building.with_storeys(replace(storey, columns=columns))
        yield Trial(made, said, unmet=partial(_fallen, storey.level, len(columns)))
    raise HousewrightError(f"Stairs or other columns leave {room.id} no place for a pair of columns.")


def _fallen(level: int, count: int, building: Building) -> str | None:
    return "A column would stand in a doorway." if len(building.storey(level).columns) < count else None


def nearest_columns(building: Building, edit: AddColumns) -> Iterator[Edit]:
    rooms = sorted(nearest_rooms(building, edit.id), key=lambda room: -room.area)
    return (AddColumns(room.id) for room in rooms)
