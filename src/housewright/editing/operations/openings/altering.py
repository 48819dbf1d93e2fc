"""Turns a door, makes an opening one of another kind, or walls one up."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.checks import rooms as room_rules
from housewright.checks import waiver_of
from housewright.checks.survey import Survey
from housewright.editing.openings.changes import shut_in
from housewright.editing.openings.hanging import as_it_hangs
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.operations.openings.fitting import (
    NOUNS,
    Fitter,
    converted_within,
    objection_to_shutting,
    opening_of,
    pairs_joined,
    place_of,
    taken_out,
)
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, AddOpening, Convert, Edit, Hide, Lock, Move, Remove, Turn, Where
from housewright.model.openings import OPENINGS
from housewright.model.recesses import RECESSES
from housewright.model.storey import Opening
from housewright.model.things import new_ids


def _turned(building: Building, edit: Turn, rng: Random) -> Iterator[Trial]:
    """Hangs a door again. A side along its wall is the end for the hinge, and one across it is the way to open."""
    storey, way = opening_of(building, edit.id)
    if not way.has_leaf:
        raise HousewrightError(f"{way.id} has no leaf to turn. Only a door has.")
    was = as_it_hangs(building, storey, way)
    assert was.swing
    if edit.facing in way.span.ends:
        if was.hinge is None:
            raise HousewrightError(
                f"{way.id} has a leaf at each end, and opens {' or '.join(way.span.sides)}."
            )
        door, words = replace(was, hinge=edit.facing), f"hinged at its {edit.facing} end"
    else:
        door = replace(was, swing=edit.facing or was.swing.opposite)
        words = f"hung to open {door.swing}"
    if door == was:
        yield Trial(building, f"{way.id} is {words} already")

    def is_as_asked(each: Opening) -> bool:
        return each.hinge is door.hinge if edit.facing in way.span.ends else each.swing is door.swing

    fitter = Fitter(building, storey.level, way)
    for done, _ in fitter.each_of([door], is_as_asked):
        yield Trial(done, f"{way.id} is now {words}")
    raise fitter.refusal(f"{way.id} can't be {words}")


def _nearest_turn(building: Building, edit: Turn) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    if way.has_leaf:
        was = as_it_hangs(building, storey, way)
        others = (side.opposite for side in (was.hinge, was.swing) if side)
        yield from (Turn(way.id, side) for side in others if side is not edit.facing)
    elif way.passable:
        yield Convert(way.id, "door")
    yield Move(way.id, Where(sides=(edit.facing,)) if edit.facing else ANYWHERE)


def _converted(building: Building, edit: Convert, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    kind = next((each for each in OPENINGS if each == edit.to), None)
    if kind is None:
        raise HousewrightError(f"{way.id} can't become {shown(edit.to)}. {suggestion(edit.to, OPENINGS)}")
    noun = f"{'an' if kind in ('arch', 'open') else 'a'} {NOUNS[kind]}"
    if kind == way.kind:
        yield Trial(building, f"{way.id} is {noun} already")
    fitter = Fitter(building, storey.level, way)
    for done, new in fitter.each_of(converted_within(fitter, way, kind)):
        apart = frozenset() if new.passable else pairs_joined(storey, way)
        if objection := objection_to_shutting(building, done, way, apart):
            raise HousewrightError(f"{way.id} can't be {noun}, as {objection}.")
        yield Trial(done, f"{way.id} is now {noun}", apart=apart)
    raise fitter.refusal(f"{way.id} can't be {noun}")


def _nearest_kind(building: Building, edit: Convert) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    if way.is_glazed and not way.opens:
        yield Lock(way.id, locked=False)
    rooms = [room for room in dict.fromkeys(storey.rooms_beside(way.span)) if room.indoors]
    if kind := next((each for each in OPENINGS if each == edit.to), None):
        yield from (AddOpening(kind, Where(room.id)) for room in rooms)
    yield from (Convert(way.id, other) for other in ("arch", "door") if other not in (way.kind, edit.to))


def _removed(building: Building, edit: Remove, rng: Random) -> Iterator[Trial]:
    storey, way = opening_of(building, edit.id)
    done = with_steps_following(building, taken_out(building, storey.level, way))
    said = f"Walled up {way.id}, {place_of(storey, way)}"
    if way.is_window:
        yield _left_dark(building, done, said)
        return
    if way.is_wall_less and shut_in(building, done):
        # The rooms beyond would otherwise be reached through whatever lies beside them.
        fitter = Fitter(building, storey.level, way)
        name = new_ids(building).next("door")
        for walled, _ in fitter.each_of(
            replace(door, id=name) for door in converted_within(fitter, way, "door", 1)
        ):
            yield Trial(walled, f"{said}, and left {name} in the wall, as it is the only way through")
    apart = pairs_joined(storey, way)
    if objection := objection_to_shutting(building, done, way, apart):
        raise HousewrightError(f"{way.id} can't be walled up, as {objection}.")
    yield Trial(done, said, apart=apart)


def _left_dark(before: Building, building: Building, said: str) -> Trial:
    """The trial for a window that is gone. A room that needed it is excused, and not given another."""
    dark = [
        {waiver_of(fault, each) for fault in room_rules.faults(Survey(each))} for each in (before, building)
    ]
    waivers = sorted(filter(None, dark[1] - dark[0] - set(building.waived)), key=str)
    for waiver in waivers:
        said += f". That was the last window of {waiver.room}, so the rule no-window is waived for it"
    return Trial(replace(building, waived=(*building.waived, *waivers)), said)


def _nearest_to_removal(building: Building, edit: Remove) -> Iterator[Edit]:
    storey, way = opening_of(building, edit.id)
    if way.passable and not way.has_leaf:
        yield from (
            Remove(room.id) for room in storey.rooms_beside(way.span.part(0)) if room.kind in RECESSES
        )
        yield Convert(way.id, "door")
    if way.passable and not way.secret:
        yield Hide(way.id)
    if way.has_leaf:
        yield Lock(way.id) if way.lock is None else Convert(way.id, "arch")
    yield Move(way.id)


OPERATIONS: Operations = {
    (Turn, Opening): Operation(_turned, _nearest_turn),
    (Convert, Opening): Operation(_converted, _nearest_kind),
    (Remove, Opening): Operation(_removed, _nearest_to_removal),
}
