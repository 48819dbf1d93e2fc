"""Resizes a room, by moving those of its walls whose neighbours can best afford it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.floors.fittings import Shift
from housewright.editing.floors.flaws import shape_cost
from housewright.editing.operations.rooms.walls import (
    Strip,
    WallPart,
    clear_part,
    moved,
    strip_of,
    whole_side,
    with_strip,
)
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit, Merge, Remove, Resize
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Room
from housewright.model.things import exchanged, pinned

AXES = (Side.WEST, Side.EAST), (Side.NORTH, Side.SOUTH)
MOST_STEPS = 12  # of one cell, where no single wall can go the whole way
MOST_WAYS = 3  # to reach each of a width and a depth

# The costs of moving a wall, besides what it does to the shapes of the rooms.
OUTER_COST = 2.5  # if it changes the outline, and so the roof
NEIGHBOUR_COST = 0.5  # for each other room that changes
SPECIAL_COST = 4.0  # for each of those that is pinned, has no floor, or differs in having a roof
PART_COST = 2.0  # if only a part of the wall moves


def resized(building: Building, edit: Resize, rng: Random) -> Iterator[Trial]:
    found: Iterator[Trial]
    if edit.to:
        found = (
            _then(wide, deep)
            for wide in islice(_to_length(building, edit, 0), MOST_WAYS)
            for deep in islice(_to_length(wide.building, edit, 1), MOST_WAYS)
        )
        found = _rectangles_first(found, edit.id) if None not in edit.to else found
    else:
        found = _by_one_wall(building, edit.id, edit.sides or tuple(Side), edit.by)
    for trial in found:
        room, was = trial.building.room(edit.id), building.room(edit.id)
        _, _, width, depth = Rect.enclosing(room.rects)
        size = f"{width} × {depth} cells" + f" overall, with {room.area} of floor" * (
            room.area < width * depth
        )
        if room == was:
            yield Trial(building, f"{edit.id} is {size} already")
        else:
            after = exchanged(trial.building, {edit.id: pinned(room)})
            yield trial._replace(building=after, said=f"{edit.id} is now {size}{trial.said}")


def nearest_sizes(building: Building, edit: Resize) -> Iterator[Edit]:
    """Yields smaller changes, the same by any wall, and last the end to which the change tends."""
    room = building.room(edit.id)
    now = Rect.enclosing(room.rects)[2:]
    changes = (
        [(n if to is None else to) - n for to, n in zip(edit.to, now, strict=True)] if edit.to else [edit.by]
    )
    most = max(changes, key=abs)
    sign, reach = 1 if most > 0 else -1, min(abs(most), max(building.size))
    others = [replace(edit, sides=())] * bool(edit.sides)
    for by in sorted({reach - 1, reach // 2, 2, 1}, reverse=True):
        if 0 < by < abs(most) and edit.to:
            width, depth = (n + max(-by, min(by, change)) for n, change in zip(now, changes, strict=True))
            others.append(replace(edit, to=(width, depth)))
        elif 0 < by < abs(most):
            others.append(replace(edit, by=sign * by))
    for other in (*others, Resize(edit.id, sign)):
        with suppress(HousewrightError, StopIteration):
            next(resized(building, other, Random(0)))
            yield other
    if sign < 0:
        yield Remove(edit.id)
    else:
        yield from (
            Merge(edit.id, other.id) for other in sorted(building.rooms_beside(room), key=lambda r: r.area)
        )


def _rectangles_first(trials: Iterable[Trial], name: str) -> Iterator[Trial]:
    """Yields the trials in which a room fills its whole width and depth, or can be made to, and then the others."""
    others = []
    for trial in trials:
        storey, room = trial.building.storey_of(name), trial.building.room(name)
        corners = set(Rect.enclosing(room.rects).cells()) - set(room.cells())
        inner = corners & storey.room_at.keys()
        if not corners:
            yield trial
            continue
        others.append(trial)
        if not any(inner.issuperset(other.cells()) for other in storey.rooms):
            with suppress(HousewrightError):
                strip = Strip(dict.fromkeys(sorted(inner), room), corners - inner)
                yield _then(trial, with_strip(trial.building, room, strip, Shift()))
    yield from others


def _then(first: Trial, second: Trial) -> Trial:
    """Two moves as one, of which the second was made on the first one's building."""
    return second._replace(
        said=first.said + second.said * (second.said not in first.said),
        new_rooms=first.new_rooms | second.new_rooms,
        to_furnish=first.to_furnish | second.to_furnish,
        shift=(first.shift[0] + second.shift[0], first.shift[1] + second.shift[1]),
    )


def _to_length(building: Building, edit: Resize, axis: int) -> Iterator[Trial]:
    """Yields the ways to give a room the width or the depth that is asked for: by one wall, or else by both."""
    sides = [side for side in AXES[axis] if side in edit.sides] or AXES[axis]
    wanted = edit.to[axis] if edit.to else None

    def lacking(building: Building) -> int:
        return 0 if wanted is None else wanted - Rect.enclosing(building.room(edit.id).rects)[2 + axis]

    if wanted is not None and wanted < 1:
        raise HousewrightError("A room is at least one cell each way.")
    by, is_found = lacking(building), False
    reason = HousewrightError(f"No wall of {edit.id} can move so far.")
    try:
        for trial in _by_one_wall(building, edit.id, sides, by, outermost=True):
            if not lacking(trial.building):
                is_found = True
                yield trial
    except HousewrightError as refusal:
        reason = refusal
    if is_found:
        return
    trial = Trial(building, "")
    with suppress(HousewrightError):
        for _ in range(abs(by) if abs(by) <= MOST_STEPS else 0):
            step = _by_one_wall(trial.building, edit.id, sides, 1 if by > 0 else -1, outermost=True)
            trial = _then(trial, next(step))
    if lacking(trial.building):
        raise reason
    yield trial


def _by_one_wall(
    building: Building, name: str, sides: Sequence[Side], by: int, outermost: bool = False
) -> Iterator[Trial]:
    """Yields the building with each wall of a room moved that can be, the best first. It raises if none can."""
    if not by:
        yield Trial(building, "")
        return
    costs, reasons = list[tuple[float, WallPart]](), list[HousewrightError]()
    for wall, extra in _walls(building, building.room(name), sides, by, outermost):
        try:
            costs.append((extra + _cost(building, wall, by), wall))
        except HousewrightError as refusal:
            reasons.append(refusal)
    is_found = False
    for _, wall in sorted(costs, key=lambda each: each[0]):
        try:
            after = moved(building, wall, by)
        except HousewrightError as refusal:
            reasons.append(refusal)
            continue
        is_found = True
        yield after
    if not is_found:
        raise HousewrightError(f"No wall of {name} can move so far. {reasons[0]}")


def _walls(
    building: Building, room: Room, sides: Sequence[Side], by: int, outermost: bool
) -> Iterator[tuple[WallPart, float]]:
    """Yields the straight walls on some sides of a room, and their parts by each neighbour, each with its cost."""
    room_at = building.storey_of(room).room_at
    for side in sides:
        whole = whole_side(building, room, side)
        lines = sorted(set(map(whole.line, whole.cells)), reverse=True)
        for line in lines[:1] if outermost else lines:
            wall = whole._replace(cells=[cell for cell in whole.cells if whole.line(cell) == line])
            yield wall, 0.0
            if outermost and by < 0:
                continue
            if part := clear_part(building, wall, by):
                yield part, PART_COST
            others = dict.fromkeys(room_at.get(side.of(cell)) for cell in wall.cells)
            for other in others if len(others) > 1 else ():
                yield (
                    wall._replace(cells=[c for c in wall.cells if room_at.get(side.of(c)) is other]),
                    PART_COST,
                )


def _cost(building: Building, wall: WallPart, by: int) -> float:
    storey, (transfers, outer) = building.storey_of(wall.room), strip_of(building, wall, by)
    cost = OUTER_COST * bool(outer)
    for room in dict.fromkeys(
        [wall.room, *transfers.values(), *(storey.room_at[cell] for cell in transfers)]
    ):
        had, kind = set(room.cells()), building.brief.kind(room.kind)
        cells = had - transfers.keys() | {cell for cell, taker in transfers.items() if taker is room}
        if room is wall.room:
            cells ^= outer
        else:
            cost += NEIGHBOUR_COST + SPECIAL_COST * (
                room.pinned or room.void or room.roofed != wall.room.roofed
            )
        cost += shape_cost(cells, kind, building.cell) - shape_cost(had, kind, building.cell)
    return cost
