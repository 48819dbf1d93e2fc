"""`edit` and `mend`: a change is made as it was asked for, and then only what it has broken is repaired."""

from contextlib import suppress
from itertools import islice
from random import Random

from housewright.editing.mending import Known, Outcome, faults_known_in, first_sound, mended, well_formed
from housewright.editing.operations import operation_for
from housewright.editing.trials import Mending, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit

MOST_TRIALS = 8  # ways to make one change
MOST_NEAREST = 4  # other changes that are tried, for a refusal to offer one
MOST_NEAREST_TRIALS = 2  # ways to make each of those


def edited(building: Building, edit: Edit) -> Outcome:
    """Makes one change to a well-formed building, which gains no fault. It raises `HousewrightError` if it can't."""
    return _made(building, edit, MOST_TRIALS)


def nearest_to(edit: Edit, building: Building) -> Edit | None:
    """The change that is most like a refused one and can be made, if one is found."""
    known = faults_known_in(building)
    with suppress(HousewrightError):
        for other in islice(operation_for(edit, building).nearest(building, edit), MOST_NEAREST):
            with suppress(HousewrightError):
                _made(building, other, MOST_NEAREST_TRIALS, known)
                return other
    return None


def mend(building: Building) -> Outcome:
    """The building with the least repairs."""
    rng = Random(f"{building.brief.seed}/mend")
    building = well_formed(building, rng)
    mending = Mending(building, Trial(building, "Mended"), frozenset(), rng)
    return mended(mending, lambda part: set(), in_part=True)


def _made(building: Building, edit: Edit, most: int, known: Known | None = None) -> Outcome:
    rng = Random(f"{building.brief.seed}/{edit!r}")
    return first_sound(
        building, islice(operation_for(edit, building).trials(building, edit, rng), most), rng, known
    )
