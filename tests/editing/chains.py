"""Runs chains of plausible edits, and judges each step without the help of the code that made it."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from editing.plausible import Wish, Wisher
from msgspec.structs import replace

import housewright as hw
from housewright.api.changing import Refused
from housewright.model.geometry import Rect
from housewright.model.transform import Transform


class Step(NamedTuple):
    wish: Wish
    before: hw.Building
    after: hw.Building | None
    refusal: Refused | None = None


def chain(building, seed, length=10):
    rng = Random(seed)
    for _ in range(length):
        wish = Wisher(building, rng).wish()
        try:
            yield Step(wish, building, building := hw.edit(building, wish.phrase))
        except Refused as refusal:
            yield Step(wish, building, None, refusal)


def aligned(before, after):
    """The earlier building on the later one's grid, which may have grown to the west or the north."""
    old = {room.id: Rect.enclosing(room.rects) for room in before.rooms}
    now = [(old[room.id], Rect.enclosing(room.rects)) for room in after.rooms if room.id in old]
    moves = [(new.x - was.x, new.y - was.y) for was, new in now if was[2:] == new[2:]]
    dx, dy = max(moves, key=moves.count, default=(0, 0))
    if before.size == after.size or (dx, dy) == (0, 0):
        return before
    assert dx <= after.size[0] - before.size[0] and dy <= after.size[1] - before.size[1]
    return Transform(dx, dy, rounds=True).building(before, after.size)


def floors(building):
    return {
        room.id: (s.level, room.kind, frozenset(room.cells())) for s in building.storeys for room in s.rooms
    }


def stair_rooms(building, stairs):
    rooms = (building.room_at(*cell, level) for s in stairs for level in s.levels for cell in s.path)
    return {room.id for room in rooms if room}


def strays(step):
    """Yields words for whatever has moved, or lost its id, outside the rooms that a step touched.

    A room is touched if the phrase names it or something in it, if its floor or its purpose has changed, or if a
    stair has come or gone in it. Elsewhere, only two things may give way: a piece in a room whose doorways on to a
    touched room have changed, or that has gained the only way to some room; and a window or a door whose wall has had
    something built against it or under it.
    """
    if step.wish.whole:
        return
    before, after = aligned(step.before, step.after), step.after
    old, new = floors(before), floors(after)
    changed = {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
    stairs = [{replace(stair, pinned=False) for stair in each.stairs} for each in (before, after)]
    touched = changed | set(step.wish.rooms)
    touched |= stair_rooms(before, stairs[0] - stairs[1]) | stair_rooms(after, stairs[1] - stairs[0])
    yield from _reshaped_afar(step.wish, before, stairs[1] - stairs[0], changed & old.keys())
    for storey in before.storeys:
        if storey.attic and after.attic and after.attic.level != storey.level:
            continue  # it has been lifted, and its rooms are among those that changed
        now = after.storey(storey.level)
        ways = [{(way.id, way.span, way.kind, way.swing) for way in each.openings} for each in (storey, now)]
        doorways = defaultdict(set)  # the rooms that each opening which has changed was in, or is in
        for name, span, _, _ in ways[0] ^ ways[1]:
            doorways[name].update(room.id for each in (storey, now) for room in each.rooms_beside(span))
        opened = set().union(*(rooms for rooms in doorways.values() if rooms & touched))
        opened.update(
            *(rooms for name, rooms in doorways.items() if rooms - opened and _is_needed(name, after))
        )
        for way in storey.openings:
            rooms = {room.id for each in (storey, now) for room in each.rooms_beside(way.span)}
            is_there = any((way.id, way.span) == (other.id, other.span) for other in now.openings)
            if not (is_there or rooms & touched or _is_built_against(way, storey, before, after)):
                yield f"{way.id} of {sorted(rooms)}"
        pieces = {(piece.id, piece.rect, piece.facing) for piece in now.furniture}
        for piece in storey.furniture:
            room = storey.room_at.get(piece.rect[:2])
            if (
                (piece.id, piece.rect, piece.facing) not in pieces
                and room
                and room.id not in touched | opened
            ):
                yield f"{piece.id} of {room.id}"


def _reshaped_afar(wish, before, new_stairs, changed):
    """Yields the rooms whose floors changed though they are not beside, over or under one that the phrase names.

    A wall may also be taken round a new stair.
    """
    if wish.kind in ("add a storey", "change a roof") or (wish.kind == "add a room" and len(changed) < 2):
        changed = {name for name in changed if not before.storey_of(name).attic and wish.kind != "add a room"}
    near = {cell for name in wish.rooms for rect in before.room(name).rects for cell in rect.grown(1).cells()}
    near.update(cell for stair in new_stairs for cell in Rect.around(stair.path).grown(1).cells())
    for name in sorted(changed):
        if near.isdisjoint(before.room(name).cells()) and not before.storey_of(name).attic:
            yield f"the room {name}"


def _is_built_against(way, storey, before, after):
    """Whether there is a new room, roof or flight of steps just outside an opening, on any storey."""
    outside = {cell for cell in way.span.beside() if not storey.is_indoors(cell)}
    near = {cell for x, y in outside for cell in Rect(x, y, 1, 1).grown(2).cells()}
    built = (
        cell
        for each in after.storeys
        for cell in each.room_at.keys() - before.over(each.level - 1).room_at.keys()
    )
    roofs = [roof for roof in set(after.roofs) - set(before.roofs) if roof.level < storey.level]
    steps = set(after.ground_storey.outside_flights) - set(before.ground_storey.outside_flights)
    covered = [
        *(cell for roof in roofs for cell in roof.cells()),
        *(c for f in steps for c in f.rect.cells()),
    ]
    return not near.isdisjoint([*built, *covered])


def _is_needed(opening, building):
    """Whether some floor could not be reached without the opening of an id."""
    others = {s.level: [way for way in s.openings if way.id != opening] for s in building.storeys}
    bare = replace(building.with_openings(others), heist=None)
    return bare.storeys != building.storeys and any(fault.rule == "unreachable" for fault in hw.check(bare))
