"""Mends openings of every kind that have lost their places, hangs doors again, and gives each room a way in.

What soundness needs is all done in one round, as it is the judging after each round that takes the time.
"""

from collections.abc import Sequence

from housewright.checks import Fault
from housewright.editing.openings.changes import openings_per_round
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.repairs.doors import following, joinery, sliding, steps, ways_in, wishes
from housewright.editing.trials import Follower, Mending, Repair
from housewright.model.building import Building

IN_ORDER = (joinery.FITTINGS, sliding.PLACES, joinery.LEAVES, steps.STEPS, ways_in.WAYS_IN)


def _made_sound(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    start = building
    for repair in IN_ORDER:
        if not (own := [fault for fault in faults if fault.rule in repair.rules]):
            continue
        if building is not start and repair in (joinery.LEAVES, steps.STEPS):
            break  # these go by the places of their faults, which an earlier step may have outdated
        if building is not start and len(faults) > openings_per_round(building):
            break  # an earlier step may not have finished
        if (changed := repair.make(building, own, mending)) != building:
            building = with_steps_following(building, changed)
    return building


REPAIRS = (Repair(tuple(rule for each in IN_ORDER for rule in each.rules), _made_sound), wishes.WISHES)
FIRST: tuple[Follower, ...] = (following.following_walls,)
