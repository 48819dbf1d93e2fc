"""Judges cheaply whether rooms that have changed their shapes are still rooms, and how good they are."""

import math
from collections.abc import Iterator, Set

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, neighbours, regions
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of, within_squares
from housewright.model.storey import Room, Storey

NARROWEST_M = 1.8  # of a room that is more than a closet or a passage
LONGEST_NOOK_M = 4.0  # of a part of such a room that is narrower
LONGEST_PROPORTION = 2.0  # length ÷ width, past which a room starts to be a passage

# The costs of a room's shape.
CRAMPED_COST = 6.0  # times the logarithm of the factor by which it is smaller than its kind should be
NARROW_COST = 3.5  # for each metre by which it is narrower than its kind should be
CORNER_COST = 1.5  # for each rect past the first
NOOK_COST = 1.0  # for each m² of a part that is too narrow to furnish
LONG_COST = 1.0  # for each width by which it is too long


def fixtures(building: Building, level: int) -> Iterator[tuple[str, set[Cell]]]:
    """Yields the cells of each thing on a storey that no wall may cross, with the words for it."""
    storey = building.storey(level)
    for stair in building.stairs_at(level):
        cells, end = set(stair.cells()), stair.end_on(level)
        is_open = storey.room_at.get(end) is storey.room_at.get(stair.path[1])
        yield f"the stair at {stair.path[1][0]},{stair.path[1][1]}", cells | {end} if is_open else cells
    yield from ((piece.id, set(piece.rect.cells())) for piece in storey.furniture if piece.is_pool)


def flaw_in(before: Building, after: Building, level: int) -> str | None:
    """Why the rooms of a storey can't have their new shapes, as a sentence, or None if they can."""
    old, new = before.storey(level), after.storey(level)
    was = {room.id: room for room in old.rooms}
    is_merged = len(new.rooms) < len(old.rooms)  # each part then keeps the ways that it had
    for stair in () if is_merged else before.stairs_at(level):
        home, taker = old.room_at.get(stair.path[1]), new.room_at.get(stair.path[1])
        if home and taker and taker.id != home.id and not after.brief.kind(taker.kind).passable:
            return f"The stair in {home.id} would be in {taker.id}, which is private."
    for what, cells in fixtures(before, level):
        homes = {new.room_at.get(cell) for cell in cells}
        if len(homes) > len({old.room_at.get(cell) for cell in cells}):
            return f"A wall would run through {what}."
        if void := next((home for home in homes if home and home.void), None):
            return f"{void.id} has no floor for {what}."
    changed = (room for room in new.rooms if room is not was.get(room.id))
    return next(
        filter(None, (_flaw(after, new, room, was.get(room.id), is_merged) for room in changed)), None
    )


def _flaw(building: Building, storey: Storey, room: Room, was: Room | None, is_merged: bool) -> str | None:
    cells, had = set(room.cells()), set(was.cells() if was else ())
    over, under = building.over(storey.level), building.under(storey.level)
    if not room.roofed and (upper := next((r for r in over.rooms if not cells.isdisjoint(r.cells())), None)):
        return f"{room.id} is open to the sky, and can't lie under {upper.id}."
    if room.void and (
        len({under.room_at.get(cell) for cell in cells}) > 1 or not under.is_indoors(min(cells))
    ):
        return f"{room.id} has no floor, and so must lie over one roofed room."
    if cells == had or is_merged:
        return None
    kind, flights = building.brief.kind(room.kind), building.flight_cells(storey.level)
    if _count(cells) > max(1, _count(had)):
        return f"{room.id} would be cut in two."
    if not cells - flights or _count(cells - flights) > max(1, _count(had - flights)):
        return f"The stair would leave no way through {room.id}."
    least = least_width(kind, building.cell)
    if least > 1 and kind.access != "circulation":
        narrow, was_narrow = cells - within_squares(cells, least), had - within_squares(had, least)
        if narrow == cells and (was_narrow != had or not had):
            return f"{room.id} would be under {least * building.cell:.3g} m wide."
        longest = max(map(len, regions(narrow - was_narrow - flights)), default=0)
        if narrow != cells and longest * building.cell > LONGEST_NOOK_M * (least - 1) and not cells > had:
            return f"{room.id} would be left with a long sliver of floor."
    return None


def _count(cells: Set[Cell]) -> int:
    return sum(1 for _ in regions(cells))


def least_width(kind: RoomKind, cell: float) -> int:
    """The fewest cells across which a kind of room is of any use."""
    return max(1, math.floor(min(kind.width, NARROWEST_M) / cell + 0.5))


def shape_cost(cells: Set[Cell], kind: RoomKind, cell: float) -> float:
    """How badly some cells would serve as a kind of room. It is 0 for a roomy rectangle."""
    bounds = Rect.around(cells)
    rects = (bounds,) if bounds.area == len(cells) else rects_of(cells)
    width, length = sorted(rects[0][2:])
    cost = CRAMPED_COST * max(0.0, math.log(kind.area[0] / (len(cells) * cell**2)))
    wanted = kind.width if kind.access == "closet" or kind.secret else max(kind.width, NARROWEST_M)
    cost += NARROW_COST * max(0.0, wanted - width * cell) + CORNER_COST * (len(rects) - 1)
    if len(rects) > 1 and kind.access != "circulation" and (least := least_width(kind, cell)) > 1:
        cost += NOOK_COST * (len(cells) - len(within_squares(cells, least))) * cell**2
    return cost + LONG_COST * max(0.0, length / width - LONGEST_PROPORTION) * (kind.access != "circulation")


def rooms_round(storey: Storey, cells: Set[Cell]) -> list[Room | None]:
    """What lies beyond each edge round some cells, in a fixed order. None is the outside."""
    return [
        storey.room_at.get(other)
        for cell in sorted(cells)
        for other in neighbours(cell)
        if other not in cells
    ]


def public_rooms_beside(building: Building, room: Room) -> list[Room]:
    """The rooms beside one that have a floor, and that people pass through."""
    return [r for r in building.rooms_beside(room) if building.brief.kind(r.kind).passable and not r.void]
