"""Moves one wall of a room. The strip of floor that it passes over changes hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.floors import handed_over, with_voids_fitted
from housewright.editing.floors.fittings import Shift, with_columns_shifted, with_openings_refitted
from housewright.editing.floors.flaws import fixtures, flaw_in
from housewright.editing.operations import massing
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Edit, Merge, MoveWall, Resize
from housewright.model.geometry import Cell, Side, Span, regions
from housewright.model.storey import Room
from housewright.model.things import exchanged, pinned

MOST_CELLS = 100  # that a wall may move
SHORTEST_PART_CELLS = 2  # of a wall, that is worth moving without the rest
MOST_NEAREST_CELLS = 8  # that is tried in place of a longer move


class WallPart(NamedTuple):
    """Some of the wall on one side of a room."""

    room: Room
    side: Side
    cells: Sequence[Cell]  # those of the room that lie along it

    def line(self, cell: Cell) -> int:
        """How far out toward the wall's side a cell lies."""
        return cell[0] * self.side.step[0] + cell[1] * self.side.step[1]

    def passed(self, cell: Cell, by: int) -> list[Cell]:
        """The cells that the wall passes over as it moves out from one of its cells, or in if `by` is negative."""
        if abs(by) > MOST_CELLS:
            raise HousewrightError(f"A wall can't move by more than {MOST_CELLS} cells at once.")
        return self.side.swept(cell, by)


def whole_side(building: Building, room: Room, side: Side) -> WallPart:
    """Every stretch of a room's walls that faces one way."""
    room_at = building.storey_of(room).room_at
    return WallPart(
        room, side, [cell for cell in sorted(set(room.cells())) if room_at.get(side.of(cell)) is not room]
    )


def wall_moved(building: Building, edit: MoveWall, rng: Random) -> Iterator[Trial]:
    if not edit.cells:
        yield Trial(building, f"Left the walls of {edit.id} where they are")
        return
    reasons, walls = [], _walls_meant(building, edit)
    for move, wall in product((moved, _moved_in_part, _moved_with_next), walls):
        try:
            trial = move(building, wall, edit.cells)
        except HousewrightError as refusal:
            reasons.append(refusal)
            continue
        which = f"wall between {edit.id} and {edit.other}" if edit.other else f"{wall.side} wall of {edit.id}"
        way = wall.side if edit.cells > 0 else wall.side.opposite
        named = {room.id: pinned(room) for room in trial.building.rooms if room.id in (edit.id, edit.other)}
        said = f"Moved the {which} {counted(abs(edit.cells), 'cell')} {way}{trial.said}"
        yield trial._replace(building=exchanged(trial.building, named), said=said)
    if reasons:
        raise reasons[0]


def _moved_in_part(building: Building, wall: WallPart, by: int) -> Trial:
    """Moves as much of a wall as is clear of stairs and pools, and else of other rooms' doors too."""
    for spares_doors in (False, True):
        with suppress(HousewrightError):
            if part := clear_part(building, wall, by, spares_doors):
                trial = moved(building, part, by)
                length = f"{len(part.cells)} of its {len(wall.cells)} cells"
                return trial._replace(said=f", along the {length} that had nothing in the way{trial.said}")
    raise HousewrightError("No part of the wall can move.")


def _moved_with_next(building: Building, wall: WallPart, by: int) -> Trial:
    """Moves a wall, and the far wall of the one room that can't spare the floor, which so keeps its width."""
    storey, toward = building.storey_of(wall.room), wall.side if by > 0 else wall.side.opposite
    loser, *others = dict.fromkeys(storey.room_at.get(wall.passed(cell, by)[0]) for cell in wall.cells)
    if loser is None or others:
        raise HousewrightError("There is no one room to move.")
    far, axis = whole_side(building, loser, toward), int(toward.step[0] != 0)
    if building.brief.kind(loser.kind).access == "circulation":  # it bends round the strip
        along = {cell[axis] + offset for cell in wall.cells for offset in (-1, 0, 1)}
        far = far._replace(cells=[cell for cell in far.cells if cell[axis] in along])
    if strip_of(building, far, abs(by)).outer:
        raise HousewrightError(f"{loser.id} has an outer wall behind it.")
    pushed = moved(building, far, abs(by)).building
    trial = moved(pushed, wall._replace(room=pushed.room(wall.room)), by)
    return trial._replace(said=f", and the far wall of {loser.id} with it{trial.said}")


def nearest_moves(building: Building, edit: MoveWall) -> Iterator[Edit]:
    """Yields a shorter move, the same change of size by another wall, a merge, and the opposite move."""
    sign, reach = 1 if edit.cells > 0 else -1, min(abs(edit.cells), MOST_NEAREST_CELLS + 1)
    for cells in range(reach - 1, 0, -1):
        with suppress(HousewrightError):
            next(wall_moved(building, shorter := replace(edit, cells=sign * cells), Random(0)))
            yield shorter
            break
    yield Resize(edit.id, sign)
    if edit.other and building.room(edit.other) in building.rooms_beside(edit.id):
        yield Merge(edit.id, edit.other) if sign > 0 else Merge(edit.other, edit.id)
    yield replace(edit, cells=-sign)


def _walls_meant(building: Building, edit: MoveWall) -> list[WallPart]:
    """The wall that an edit names. Where two rooms meet on several sides, the longest comes first."""
    storey, room, walls = building.storey_of(edit.id), building.room(edit.id), []
    for side in [edit.side] if edit.side else Side:
        wall = whole_side(building, room, side)
        beyond = {cell: storey.room_at.get(side.of(cell)) for cell in wall.cells}
        cells = [
            cell for cell, other in beyond.items() if edit.other in (None, other.id if other else OUTSIDE)
        ]
        if edit.at:
            in_line = (cell for cell in cells if wall.line(cell) == wall.line(edit.at))
            cells = sorted(next((part for part in regions(in_line) if edit.at in part), set()))
        elif not edit.other:
            lengths = Counter(map(wall.line, cells))
            longest = max(lengths, key=lambda line: (lengths[line], line), default=None)
            cells = [cell for cell in cells if wall.line(cell) == longest]
        walls += [wall._replace(cells=cells)] * bool(cells)
    if not walls:
        which = " ".join(filter(None, (edit.side, "outer" * (edit.other == OUTSIDE), "wall")))
        where = f" at {edit.at[0]},{edit.at[1]}" if edit.at else ""
        raise HousewrightError(f"{room.id} has no {which}{f' with {edit.other}' * bool(edit.other)}{where}.")
    return sorted(walls, key=lambda wall: -len(wall.cells))


def clear_part(building: Building, wall: WallPart, by: int, spares_doors: bool = False) -> WallPart | None:
    """The longest stretch of a wall that can move without meeting a stair or a pool, if that is not all of it."""
    storey = building.storey_of(wall.room)
    fixed = {cell for _, cells in fixtures(building, storey.level) for cell in cells}
    crossing = (way for way in storey.openings if way.passable and wall.side not in way.span.sides)
    fixed.update(cell for way in crossing if spares_doors for cell in way.span.beside())
    clear = [cell for cell in wall.cells if fixed.isdisjoint(wall.passed(cell, by))]
    longest = max(regions(clear), key=len, default=set())
    is_worth_it = len(longest) >= min(SHORTEST_PART_CELLS, len(wall.cells) / 2)
    return wall._replace(cells=sorted(longest)) if is_worth_it and len(clear) < len(wall.cells) else None


class Strip(NamedTuple):
    """The floor that a wall passes over."""

    transfers: dict[Cell, Room]  # what goes from one room to another
    outer: set[Cell]  # what comes from the open air, or goes to it


def strip_of(building: Building, wall: WallPart, by: int) -> Strip:
    """The floor that a wall passes over. It raises `HousewrightError` if that is all of a room, or cuts through one."""
    storey, strip = building.storey_of(wall.room), Strip({}, set())
    for cell in wall.cells:
        beyond, passed = storey.room_at.get(wall.side.of(cell)), wall.passed(cell, by)
        loser, taker = (beyond, wall.room) if by > 0 else (wall.room, beyond)
        own = [each for each in passed if storey.room_at.get(each) is loser]
        if loser and taker:
            strip.transfers.update(dict.fromkeys(own, taker))
        else:
            strip.outer.update(own)
        met = [other for other in map(storey.room_at.get, passed) if other not in (loser, taker)]
        if met and by > 0 and (loser is None or 2 * len(own) <= by):
            hindrance = f"pass right through {loser.id}" if loser else f"run into {met[0] and met[0].id}"
            raise HousewrightError(f"The wall would {hindrance}.")
    lost = strip.transfers.keys() | strip.outer
    for loser in dict.fromkeys(filter(None, map(storey.room_at.get, sorted(lost)))):
        if lost.issuperset(loser.cells()):
            raise HousewrightError(f"Nothing would be left of {loser.id}.")
    return strip


def moved(building: Building, wall: WallPart, by: int) -> Trial:
    """The trial with a wall moved out, or in if `by` is negative. It raises `HousewrightError` if it can't be.

    What the trial says is only the end of a sentence: what else has moved with an outer wall.
    """
    strip = strip_of(building, wall, by)
    inner = (cell for cell in wall.cells if wall.passed(cell, by)[0] in strip.transfers)
    edges = {Span.between(cell, wall.side.of(cell)) for cell in inner}
    return with_strip(building, wall.room, strip, Shift(edges, wall.side.steps(by)))


def with_strip(building: Building, room: Room, strip: Strip, shift: Shift) -> Trial:
    """The trial in which a room has gained or lost some floor, and the walls' openings have followed."""
    level, kind = building.storey_of(room).level, building.brief.kind
    after = handed_over(building, level, strip.transfers)
    if flaw := flaw_in(building, after, level):
        raise HousewrightError(flaw)
    after, lost = with_openings_refitted(building, with_columns_shifted(after, level, shift), level, shift)
    for door in lost:
        rooms = building.storey(level).rooms_beside(door.span)
        passage = next((other for other in rooms if kind(other.kind).access == "circulation"), None)
        if passage and room not in rooms and not kind(room.kind).passable:
            raise HousewrightError(f"{door.id} would no longer open on {passage.id}.")
    after = with_voids_fitted(after, level)
    if not strip.outer:
        return Trial(after, "")
    return massing.reshaped(after, room.id, set(after.room(room).cells()) ^ strip.outer)
