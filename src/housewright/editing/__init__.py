"""`edit` and `mend`: a change is made as it was asked for, and then only what it has broken is repaired."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from housewright.checks import Fault
from housewright.editing.mending import Known, faults_known_in, mended
from housewright.editing.operations import operation_for
from housewright.editing.trials import Mending, Trial
from housewright.errors import DoesNotFit, HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit
from housewright.model.things import things_in

MOST_TRIALS = 8  # ways to make one change
MOST_NEAREST = 4  # other changes that are tried, for a refusal to offer one
MOST_NEAREST_TRIALS = 2  # ways to make each of those


class Outcome(NamedTuple):
    building: Building
    said: str  # what was done
    overruled: list[Fault]  # the wishes of the brief that it has waived


def edited(building: Building, edit: Edit) -> Outcome:
    """Makes one change to a well-formed building, which gains no fault. It raises `HousewrightError` if it can't."""
    return _first_sound(building, edit, faults_known_in(building), MOST_TRIALS)


def nearest_to(edit: Edit, building: Building) -> Edit | None:
    """The change that is most like a refused one and can be made, if one is found."""
    known = faults_known_in(building)
    try:
        others = list(islice(operation_for(edit, building).nearest(building, edit), MOST_NEAREST))
    except HousewrightError:
        return None
    for other in others:
        try:
            _first_sound(building, other, known, MOST_NEAREST_TRIALS)
        except HousewrightError:
            continue
        return other
    return None


def mend(building: Building) -> tuple[Outcome, list[Fault]]:
    """The building with the least repairs, and the faults that none could mend."""
    mending = Mending(building, Trial(building, ""), frozenset(), Random(f"{building.brief.seed}/mend"))
    building, overruled, left = mended(mending, lambda part: set(), in_part=True)
    return Outcome(building, "Mended", overruled), left


def _first_sound(building: Building, edit: Edit, known: Known, most: int) -> Outcome:
    """The first way to make a change that can be made sound. If there is none, the best way's flaw is the reason."""
    rng, reasons = Random(f"{building.brief.seed}/{edit!r}"), list[HousewrightError]()
    try:
        for trial in islice(operation_for(edit, building).trials(building, edit, rng), most):
            try:
                done = mended(Mending(building, trial, frozenset(_held(trial, building)), rng), known)
                return Outcome(done.building, trial.said, done.overruled)
            except DoesNotFit as misfit:
                reasons.append(misfit)
    except HousewrightError as refusal:
        reasons.append(refusal)
    raise reasons[0] if reasons else HousewrightError("There is no room for it.")


def _held(trial: Trial, before: Building) -> Iterator[str]:
    """Yields the ids of what a trial has placed or changed on the user's word, which is what it has pinned."""
    old = {(at.level, at.thing) for at in things_in(before).values() if at.thing.pinned}
    for name, at in things_in(trial.building).items():
        if at.thing.pinned and (at.level, at.thing) not in old:
            yield name
