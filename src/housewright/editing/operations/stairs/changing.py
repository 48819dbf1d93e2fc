"""Removes a stair, gives it another form, or hides it under a trapdoor."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from msgspec.structs import replace

from housewright.editing.operations.stairs.adding import refuse_tall_spiral
from housewright.editing.operations.stairs.aims import NOUNS, course_of, rooms_at_ends
from housewright.editing.operations.stairs.standing import OldStair
from housewright.editing.stairs.access import cut_off
from housewright.editing.stairs.places import WantedStair, public_rooms
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import (
    AddStair,
    Convert,
    Edit,
    Hide,
    Lock,
    Move,
    Remove,
    RemoveStorey,
    Resize,
    Where,
)
from housewright.model.stair import Stair, StairForm
from housewright.model.things import exchanged

FORMS: tuple[StairForm, ...] = get_args(StairForm)
TRAPDOORS = ("trapdoor", "hatch")  # what a stair can be made into, beside its forms


def _removed(building: Building, edit: Remove, rng: Random) -> Iterator[Trial]:
    standing = OldStair(building, edit.id)
    if lost := cut_off(standing.without)[len(cut_off(building)) :]:
        storey = building.storey(lost[0].level)
        what = "the attic" if storey.attic else f"storey {storey.level}"
        is_whole = len(lost[0].cells) == len(storey.room_at) - len(storey.void_cells)
        raise HousewrightError(
            f"{edit.id} is the only way to {what if is_whole else storey.room_at[min(lost[0].cells)].id}. "
            "Add another stair first, or move this one."
        )
    yield Trial(standing.without, f"Removed {edit.id}, which led {course_of(building, standing.stair)}")


def _nearest_removal(building: Building, edit: Remove) -> Iterator[Edit]:
    yield Move(edit.id)
    yield Convert(edit.id, "ladder")
    yield from (RemoveStorey(part.level) for part in cut_off(OldStair(building, edit.id).without)[:1])


def _rebuilt(standing: OldStair, forms: list[StairForm], hatch: bool, secret: bool) -> Iterator[Building]:
    """Yields the building with the stair in one of some forms: between the same rooms, or else as near as may be."""
    wanted = WantedStair(standing.level, forms, standing.rooms, like=standing.stair, hatch=hatch)
    for rooms in () if standing.is_outside else (standing.rooms, public_rooms(standing.building), ()):
        yield from (building for building, _ in standing.found(wanted._replace(rooms=rooms), secret))


def _converted(building: Building, edit: Convert, rng: Random) -> Iterator[Trial]:
    standing = OldStair(building, edit.id)
    if edit.to in TRAPDOORS:
        yield from _shut(standing, edit.id, standing.stair.secret)
        return
    form = next((form for form in FORMS if form == edit.to), None)
    if form is None:
        raise HousewrightError(f"A stair can be a flight, a spiral or a ladder, and not a {shown(edit.to)}.")
    if form == standing.stair.form:
        yield Trial(building, f"{edit.id} is {NOUNS[form]} already")
        return
    if form == "spiral":
        refuse_tall_spiral(building, standing.level)
    secret = standing.stair.secret and form != "spiral"
    for changed in _rebuilt(standing, [form], secret, secret):
        course = course_of(changed, changed.stairs[standing.index])
        yield standing.trial(changed, f"Made {edit.id} {NOUNS[form]}, {course}")
    if standing.is_outside:
        raise HousewrightError(f"{edit.id} comes up out of doors, which only a flight can.")
    raise HousewrightError(
        f"No two rooms of storeys {standing.level} and {standing.level + 1} have a place for {NOUNS[form]}."
    )


def _nearest_form(building: Building, edit: Convert) -> Iterator[Edit]:
    standing = OldStair(building, edit.id)
    own = standing.stair.form
    if standing.is_outside:
        yield from (AddStair(Where(level=standing.level), form=form) for form in FORMS if form == edit.to)
    yield from (Convert(edit.id, form) for form in FORMS if form not in (own, edit.to))
    yield Move(edit.id)


def _shut(standing: OldStair, name: str, secret: bool) -> Iterator[Trial]:
    """Yields the ways to put a stair under a trapdoor, for which it may have to be rebuilt."""
    old, said = standing.stair, f"Shut {name} with a {'secret ' * secret}trapdoor"
    shut = replace(old, hatch=True, secret=secret, pinned=True)
    if old.hatch:
        yield Trial(exchanged(standing.building, {name: shut}), said)
        return
    yield from (Trial(changed, said) for changed, _ in standing.as_given(shut))
    for changed in _rebuilt(standing, ["flight", "ladder"], True, secret):
        new = changed.stairs[standing.index]
        yield Trial(changed, f"{said}. To fit that, it is now {NOUNS[new.form]} {course_of(changed, new)}")
    raise HousewrightError(
        f"A trapdoor closes a ladder or a straight flight, and {name} has room for neither."
    )


def _hidden(building: Building, edit: Hide, rng: Random) -> Iterator[Trial]:
    standing = OldStair(building, edit.id)
    if edit.hidden:
        yield from _shut(standing, edit.id, secret=True)
    else:
        plain = replace(standing.stair, secret=False, pinned=True)
        yield Trial(exchanged(building, {edit.id: plain}), f"{edit.id} is not secret")


def _locked(building: Building, edit: Lock, rng: Random) -> Iterator[Trial]:
    if edit.locked:
        raise HousewrightError(
            "Only a door takes a lock. Lock one on the way to the stair, or hide the stair."
        )
    yield Trial(building, f"{edit.id} has no lock")


def _nearest_lock(building: Building, edit: Lock) -> Iterator[Edit]:
    """Yields a lock for the door of a room at either end that has only one, and then a secret trapdoor."""
    for room in rooms_at_ends(building, OldStair(building, edit.id).stair):
        if len(doors := building.contents(room).doors) == 1 and doors[0].has_leaf:
            yield Lock(doors[0].id)
    yield Hide(edit.id)


def _resized(building: Building, edit: Resize, rng: Random) -> Iterator[Trial]:
    raise HousewrightError(
        "A stair's size follows from its form: a flight is one cell wide, and as long as its rise needs."
    )


def _nearest_size(building: Building, edit: Resize) -> Iterator[Edit]:
    forms: list[StairForm] = ["spiral", "flight"] if edit.by > 0 else ["ladder", "spiral"]
    return (Convert(edit.id, form) for form in forms if form != OldStair(building, edit.id).stair.form)


OPERATIONS: Operations = {
    (Remove, Stair): Operation(_removed, _nearest_removal),
    (Convert, Stair): Operation(_converted, _nearest_form),
    (Hide, Stair): Operation(_hidden),
    (Lock, Stair): Operation(_locked, _nearest_lock),
    (Resize, Stair): Operation(_resized, _nearest_size),
}
