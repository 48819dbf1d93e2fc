"""Reads a `Where`: which storey and which rooms it may mean, and by how far a place in a room misses it."""

from collections.abc import Callable, Iterable, Iterator

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Where
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import GROUND_LEVEL
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.model.things import things_in

# Breaks ties between places. It counts for each cell short of a room's farthest wall, or off a neighbour's middle.
ALONG_SHARE = 0.02


def level_of(building: Building, where: Where, home: int = GROUND_LEVEL) -> int:
    """The level that a place is on. One that does not say is on that of its room, or else at `home`."""
    if where.room:
        return building.storey_of(where.room).level
    return building.storey(home if where.level is None else where.level).level


def room_named(building: Building, name: str | None) -> Room | None:
    """The room of an id, or None for no id, for `OUTSIDE`, and for the id of anything else."""
    return next((room for room in building.rooms if room.id == name), None) if name else None


def rooms_meant(
    building: Building, where: Where, home: Room | None, merit: Callable[[Room], float]
) -> list[Room]:
    """The rooms that a place may be in, the best `merit` first. One that names none is in the room that is `home`."""
    if where.room:
        if (room := building.room(where.room)).void:
            raise HousewrightError(f"{room.id} has no floor, as it is the upper part of the room below.")
        return [room]
    rooms = [room for storey in building.picked(where.level) for room in storey.rooms if not room.void]
    if where.beside:
        thing, met = things_in(building)[where.beside].thing, set[str]()
        for level, cell in cells_of_thing(building, where.beside):
            met.update(room.id for room in [building.room_at(*cell, level)] if room)
        if isinstance(thing, Room):
            met = {room.id for room in building.rooms_joined_to(thing) or building.rooms_beside(thing)}
        if not (rooms := [room for room in rooms if room.id in met]):
            raise HousewrightError(f"No room lies beside {where.beside} there.")
    if home in rooms and (
        where.level is None or where.sides or where.middle or where.beside or len(rooms) == 1
    ):
        return [home]

    def outermost(room: Room) -> int:
        return 0 if where.beside else sum(_reach(Rect.enclosing(room.rects), side) for side in where.sides)

    return sorted(rooms, key=lambda room: (room == home, -outermost(room), -merit(room)))


def rooms_near(building: Building, room: Room) -> list[Room]:
    """The other rooms with a floor, for a refusal to offer: those beside one, and then the largest."""
    by_size = sorted(building.rooms, key=lambda each: -each.area)
    near = [*building.rooms_joined_to(room), *building.rooms_beside(room)]
    near.sort(key=lambda each: (building.brief.kind(each.kind).access == "circulation", -each.area))
    return [each for each in dict.fromkeys([*near, *by_size]) if not each.void and each != room]


def shortfall(building: Building, where: Where, room: Room, floor: set[Cell]) -> Callable[[Rect], float]:
    """Gives by how many cells a rect on a room's `floor` misses the side, corner, middle or neighbour asked for."""
    level, bounds = building.storey_of(room).level, Rect.around(floor or room.cells())
    target = (
        [cell for on, cell in cells_of_thing(building, where.beside) if on == level] if where.beside else []
    )
    target = [cell for cell in target if bounds.grown(1).has(cell)] or target
    box = Rect.around(target) if target else None

    def miss(rect: Rect) -> float:
        if box:
            apart = min(rect.steps_to(Rect(*cell, 1, 1)) for cell in target)
            astray = sum(max(_reach(box, side) + _reach(rect, side.opposite), 0) for side in where.sides)
            return (
                max(apart - 1, 0) + astray + ALONG_SHARE * (off_centre(rect, box, (0, 1)) + 2 * bool(apart))
            )
        gaps = (
            (_reach(bounds, side) - _reach(rect, side), rect.beyond(side).cells()) for side in where.sides
        )
        total = sum(gap * (ALONG_SHARE if floor.isdisjoint(beyond) else 1) for gap, beyond in gaps)
        free_axes = [axis for axis in (0, 1) if not any(side.step[axis] for side in where.sides)]
        return total + (off_centre(rect, bounds, free_axes) if where.middle else 0)

    return miss


def _reach(rect: Rect, side: Side) -> int:
    """How far toward a side a rect reaches, from the grid's corner."""
    return {Side.NORTH: -rect.y, Side.EAST: rect.east, Side.SOUTH: rect.south, Side.WEST: -rect.x}[side]


def off_centre(rect: Rect, other: Rect, axes: Iterable[int]) -> float:
    """The cells between the middles of two rects, along some axes."""
    return sum(abs(rect[axis] - other[axis] + (rect[axis + 2] - other[axis + 2]) / 2) for axis in axes)


def cells_of_thing(building: Building, id: str) -> Iterator[tuple[int, Cell]]:
    """Yields the cells that the thing of an id takes or stands between, each after its level."""
    thing, level, cell = things_in(building)[id]
    if isinstance(thing, Stair):
        yield from ((on, each) for on in thing.levels for each in (*thing.cells(), thing.end_on(on)))
    elif isinstance(thing, Room | Roof):
        yield from ((level, each) for each in thing.cells())
    elif isinstance(thing, Opening):
        yield from ((level, each) for each in thing.span.beside())
    elif isinstance(thing, Furniture):
        yield from ((level, each) for each in thing.rect.cells())
    else:
        yield level, cell
