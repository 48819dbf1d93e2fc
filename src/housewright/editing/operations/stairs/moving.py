"""Moves and turns a stair."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.stairs.adding import why_not
from housewright.editing.operations.stairs.aims import Aim, aim_of, course_of
from housewright.editing.operations.stairs.standing import PLACES_PER_SEARCH, OldStair
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.outside import outside_places, with_outside_stair
from housewright.editing.stairs.places import WantedStair, public_rooms
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, AddStair, Convert, Edit, Move, Remove, Turn, Where
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.stair import Stair
from housewright.model.transform import Transform


def _moved(building: Building, edit: Move, rng: Random) -> Iterator[Trial]:
    standing = OldStair(building, edit.id)
    old, shift = standing.stair, None
    if edit.toward:
        shift = edit.toward.steps(edit.cells)
    elif edit.to.cell:
        shift = edit.to.cell[0] - old.path[1][0], edit.to.cell[1] - old.path[1][1]
    aim = aim_of(building, edit.to)
    if aim.level is not None and aim.level not in old.levels:
        raise HousewrightError(
            f"{edit.id} joins storeys {old.levels[0]} and {old.levels[1]}, and can't move to storey {aim.level}."
        )
    if shift == (0, 0):
        yield Trial(building, f"{edit.id} is there already")
        return
    if standing.is_outside:
        ways = _outside(standing, aim, shift, rng)
    else:
        ways = _shifted(standing, shift) if shift else iter(())
        ways = ways if edit.toward else chain(ways, _sent(standing, aim))
    for changed, stair in ways:
        place = "{},{}".format(*stair.path[1])
        way = f"{counted(edit.cells, 'cell')} {edit.toward}" if edit.toward else f"to {place}"
        yield standing.trial(
            changed, f"Moved {edit.id} {way}. It leads {course_of(changed, stair)}", aim.rooms
        )
    if standing.is_outside:
        raise HousewrightError(
            f"{edit.id} can't go there. A hatch needs an outer wall of the cellar, with level ground before it, well "
            "clear of doors and steps."
        )
    if shift and (flaw := standing.sites[-1].flaw(Transform(*shift).stair(old))):
        raise HousewrightError(f"{edit.id} can't go there: {flaw}.")
    raise HousewrightError(
        f"There is no other place for {edit.id}{aim.words()}. {why_not(building, aim, standing.level)}"
    )


def _shifted(standing: OldStair, shift: Cell) -> Iterator[tuple[Building, Stair]]:
    """Yields the stair as it is, shifted. Failing that, it has another shape, or else is boxed into the next room."""
    old = standing.stair
    moved = Transform(*shift).stair(old)
    yield from standing.as_given(moved)
    corner = Rect.enclosing(moved.rects)[:2]
    wanted = WantedStair(standing.level, [old.form], standing.rooms, like=moved, hatch=old.hatch)
    yield from standing.boxed_in(moved)
    yield from standing.found(
        wanted._replace(allows=lambda s: Rect.enclosing(s.rects)[:2] == corner), old.secret
    )


def _sent(standing: OldStair, aim: Aim) -> Iterator[tuple[Building, Stair]]:
    """Yields the best places where the stair is wanted, other than its own. It keeps its form if it can."""
    building, old = standing.building, standing.stair
    own, forms = set(old.cells()), forms_between(building, standing.level, old.form)

    def is_apart(stair: Stair) -> bool:
        return own.isdisjoint(stair.cells())

    wanted = WantedStair(standing.level, forms, hatch=old.secret, allows=lambda stair: stair.path != old.path)
    if aim.near is None and not aim.rooms:  # any place will do, so it keeps to rooms that people pass through
        public = public_rooms(building)
        for allows in (is_apart, wanted.allows):
            yield from standing.found(wanted._replace(rooms=public, allows=allows), old.secret, may_box=False)
    for search in aim.searches(building, wanted._replace(allows=is_apart) if aim.near is None else wanted):
        yield from standing.found(search, old.secret)


def _outside(
    standing: OldStair, aim: Aim, shift: Cell | None, rng: Random
) -> Iterator[tuple[Building, Stair]]:
    old, building = standing.stair, standing.without
    cells = set(building.storey(standing.level).room_at).intersection(*(room.cells() for room in aim.rooms))
    cells = cells & {Transform(*shift).cell(old.foot)} if shift else cells - {old.foot}
    for stair in islice(outside_places(building, cells, aim.near, rng), PLACES_PER_SEARCH):
        stair = replace(stair, secret=old.secret, pinned=True)
        yield with_outside_stair(building, stair, standing.index), stair


def _nearest_move(building: Building, edit: Move) -> Iterator[Edit]:
    standing = OldStair(building, edit.id)
    old, site = standing.stair, standing.sites[-1]
    if edit.toward or edit.to.cell:
        x, y = old.path[1]
        dx, dy = edit.toward.steps(edit.cells) if edit.toward else (0, 0)
        aim = edit.to.cell or (x + dx, y + dy)
        wanted = WantedStair(standing.level, [old.form], near=aim, hatch=old.hatch)
        for stair in islice(site.places(wanted._replace(allows=lambda s: s.path[1] != (x, y))), 2):
            yield Move(edit.id, Where(cell=stair.path[1]))
    elif edit.to.room and edit.to.beside:
        yield Move(edit.id, Where(room=edit.to.room))
    if edit.to != ANYWHERE and not edit.to.cell:
        yield AddStair(edit.to)
    if edit != Move(edit.id):
        yield Move(edit.id)
    if standing.is_outside:
        yield Remove(edit.id)
    yield Turn(edit.id, quarters=2)


def _heading(stair: Stair) -> Side:
    """The way that one faces on stepping on to a stair at its foot."""
    return Side.between(*stair.path[:2])


def _turned(building: Building, edit: Turn, rng: Random) -> Iterator[Trial]:
    standing = OldStair(building, edit.id)
    old = standing.stair
    facing = edit.facing or _heading(old).turned(edit.quarters)
    if facing is _heading(old):
        yield Trial(building, f"{edit.id} climbs {facing} already")
        return
    if standing.is_outside:
        raise HousewrightError(
            f"{edit.id} can't be turned, as a hatch's flight runs straight out from the wall."
        )
    middle = old.path[len(old.path) // 2]
    wanted = WantedStair(standing.level, [old.form], standing.rooms, middle, hatch=old.hatch)
    wanted = wanted._replace(allows=lambda stair: _heading(stair) is facing)
    for changed, stair in standing.found(wanted, old.secret):
        yield Trial(changed, f"Turned {edit.id} to climb {facing}, {course_of(changed, stair)}")
    raise HousewrightError(
        f"There is no room for {edit.id} to climb {facing} in {' and '.join(standing.rooms)}."
    )


def _nearest_turn(building: Building, edit: Turn) -> Iterator[Edit]:
    standing = OldStair(building, edit.id)
    if standing.is_outside:
        yield from (Move(edit.id), Remove(edit.id))
        return
    heading = _heading(standing.stair)
    yield from (
        Turn(edit.id, side) for side in (heading.opposite, *heading.across) if side is not edit.facing
    )
    yield Move(edit.id)
    yield Convert(edit.id, "spiral")


OPERATIONS: Operations = {
    (Move, Stair): Operation(_moved, _nearest_move),
    (Turn, Stair): Operation(_turned, _nearest_turn),
}
