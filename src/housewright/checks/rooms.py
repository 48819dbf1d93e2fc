"""Checks that rooms don't overlap, that each is in one piece, and that those that need a window have one."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named, quoted
from housewright.checks.survey import Survey
from housewright.model.geometry import regions
from housewright.model.recesses import RECESSES
from housewright.model.storey import Storey


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        if not storey.rooms:
            yield Fault("empty-storey", "the storey has no rooms", storey.level)
        yield from _overlaps(storey)
        yield from _pieces(storey)
    yield from _daylight(survey)


def _overlaps(storey: Storey) -> Iterator[Fault]:
    room_at = storey.room_at
    if sum(room.area for room in storey.rooms) == len(room_at):
        return
    for room in storey.rooms:
        # A cell that two rooms claim is listed under the later one.
        shared = {room_at[cell].id: cell for cell in reversed(room.cells()) if room_at[cell] is not room}
        for cell in shared.values():
            yield Fault("room-overlap", f"{named(room)} overlaps {named(room_at[cell])}", storey.level, cell)


def _pieces(storey: Storey) -> Iterator[Fault]:
    for room in storey.rooms:
        if len(room.rects) > 1 and len(pieces := list(regions(room.cells()))) > 1:
            message = f"{named(room)} is in {len(pieces)} pieces"
            yield Fault("room-in-pieces", message, storey.level, min(pieces[1]))


def _daylight(survey: Survey) -> Iterator[Fault]:
    lit = {
        room.id
        for opening, _, room, beyond in survey.outlooks
        if opening.kind == "window" and (beyond is None or not beyond.indoors)
    }
    lit |= {
        room.id
        for opening, _, room, beyond in survey.outlooks
        if beyond
        and beyond.id in lit
        and beyond.kind in RECESSES
        and opening.passable
        and opening.traits.light
    }
    for level, room in survey.rooms():
        if room.indoors and room.id not in lit and survey.kind(room).window == "needed":
            message = f"{named(room)} has no window, and every {quoted(room.kind)} needs one"
            yield Fault("no-window", message, level, corner(room))
