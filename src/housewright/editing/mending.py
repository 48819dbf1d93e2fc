"""Makes a changed building sound again, by the least repairs.

The form is mended first, then the walls, the furniture and the heist, each judged without those after it. In each part
the first repair that has faults to work on is made, and the part is judged again, until it has none.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.checks import Fault, judge, waiver_of
from housewright.editing.repairs import FORM, PARTS, Part
from housewright.editing.trials import Mending, Trial
from housewright.errors import DoesNotFit, HousewrightError
from housewright.model.building import Building
from housewright.model.things import things_in
from housewright.model.transform import Transform
from housewright.model.waivers import Waiver

MOST_ROUNDS = 40  # of repairs to one part, which ends any two that undo each other

# Gives the level and the message of each fault that a part of the building had already.
Known = Callable[[Part], set[tuple[int | None, str]]]


class Outcome(NamedTuple):
    building: Building
    before: Building  # as it stood, on the grid that it has now
    said: str  # what was done
    overruled: list[Fault]  # the wishes of the brief that have just been waived
    left: list[Fault]  # what no repair could mend


def faults_known_in(building: Building) -> Known:
    """Each part is judged only if it is asked about, as a change that breaks nothing needs no excuse."""
    return cache(lambda part: {(fault.level, fault.message) for fault in part.judge(building)})


def first_sound(
    before: Building, trials: Iterable[Trial], rng: Random, known: Known | None = None, may_waive: bool = True
) -> Outcome:
    """The first way to make a change that can be made sound. If there is none, the best way's flaw is the reason."""
    known, reasons = known or faults_known_in(before), list[HousewrightError]()
    try:
        for trial in trials:
            try:
                outcome = _tried(before, trial, rng, known)
                if may_waive or not outcome.overruled:
                    return outcome
                raise DoesNotFit(_reason(outcome.overruled[0]))
            except DoesNotFit as misfit:
                reasons.append(misfit)
    except HousewrightError as refusal:
        reasons.append(refusal)
    raise reasons[0] if reasons else HousewrightError("There is no room for it.")


def _tried(before: Building, trial: Trial, rng: Random, known: Known) -> Outcome:
    if trial.shift != (0, 0):
        before = Transform(*trial.shift, rounds=True).building(before, trial.building.size)
        moved = (f"{cells} more in {axis}" for cells, axis in zip(trial.shift, "xy", strict=True) if cells)
        trial = trial._replace(
            said=f"{trial.said}. The grid has grown, so every cell is {' and '.join(moved)}"
        )
    held = frozenset(_held(trial, before) if trial.holds else ())
    outcome = mended(Mending(before, trial, held, rng), known)
    if reason := trial.unmet(outcome.building):
        raise DoesNotFit(reason)
    return outcome


def _held(trial: Trial, before: Building) -> Iterator[str]:
    """Yields the ids of what a trial has placed or changed on the user's word, which is what it has pinned."""
    old = {(at.level, at.thing) for at in things_in(before).values() if at.thing.pinned}
    for name, at in things_in(trial.building).items():
        if at.thing.pinned and (at.level, at.thing) not in old:
            yield name


def mended(mending: Mending, known: Known, in_part: bool = False) -> Outcome:
    """The trial's building, with its new faults mended or waived.

    It raises `DoesNotFit` for one that can't be. With `in_part` it goes on, and returns those too, unless
    the building is still malformed.
    """
    building, overruled, left = mending.trial.building, list[Fault](), list[Fault]()
    for part in PARTS:
        building, faults = _repaired(building, part, mending, known, in_part)
        waivers = {fault: waiver for fault in faults if (waiver := waiver_of(fault, building))}
        left += [fault for fault in faults if fault not in waivers and fault not in left]
        if left and (part is FORM or not in_part):
            raise DoesNotFit(_reason(left[0]))
        overruled += waivers
        building = replace(building, waived=tuple(dict.fromkeys((*building.waived, *waivers.values()))))
    return Outcome(
        _without_stale_waivers(building, mending.before), mending.before, mending.trial.said, overruled, left
    )


def well_formed(building: Building, rng: Random) -> Building:
    """The building with its form mended, and nothing else. Until then it is not safe to read its cells."""
    mending = Mending(building, Trial(building, ""), frozenset(), rng)
    building, faults = _repaired(building, FORM, mending, lambda part: set(), in_part=True)
    if faults:
        raise HousewrightError(f"The file has a fault that must be corrected by hand: {faults[0]}")
    return building


def _repaired(
    building: Building, part: Part, mending: Mending, known: Known, in_part: bool
) -> tuple[Building, list[Fault]]:
    """The building with one part mended as far as it can be, and the new faults that are left in that."""

    def new_faults() -> list[Fault]:
        return [f for f in part.judge(building) if (f.level, f.message) not in known(part)]

    for follow in part.first:
        building = follow(building, mending)
    last, faults = list(part.last), new_faults()
    for _ in range(MOST_ROUNDS):
        changed = _after_a_repair(building, faults, part, mending, in_part)
        if changed is None and last and (in_part or all(waiver_of(fault, building) for fault in faults)):
            changed = building
            while last:
                changed = last.pop(0)(changed, mending)
        if changed is None or changed == building:
            break
        building = changed
        faults = new_faults()
    return building, faults


def _after_a_repair(
    building: Building, faults: Sequence[Fault], part: Part, mending: Mending, in_part: bool
) -> Building | None:
    """The building after the first repair that changes it, or None if none does."""
    for repair in part.repairs:
        if own := [fault for fault in faults if fault.rule in repair.rules]:
            try:
                if (changed := repair.make(building, own, mending)) != building:
                    return changed
            except DoesNotFit:
                if not (in_part or all(waiver_of(fault, building) for fault in own)):
                    raise
    return None


def _without_stale_waivers(building: Building, before: Building) -> Building:
    """The building without the waivers that it no longer needs, as when a wall has been moved back."""
    old = set(before.waived)
    if not old or _shape_of(building) == _shape_of(before):
        return building
    bare = replace(building, waived=(), heist=None)
    needed: set[Waiver | None] = {waiver_of(fault, bare) for fault in judge(bare, only_waivable=True)}
    return replace(building, waived=tuple(waiver for waiver in building.waived if waiver in needed))


def _shape_of(building: Building) -> object:
    return building.stairs, [(storey.rooms, storey.openings) for storey in building.storeys]


def _reason(fault: Fault) -> str:
    where = "" if fault.level is None else f" on storey {fault.level}"
    where = f" at {fault.place[0]},{fault.place[1]}{where}" if fault.place else where
    return f"It would break the rule {fault.rule}{where}: {fault.message}."
