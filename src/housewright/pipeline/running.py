"""Runs a job's stages. Each part of the building is judged as it is finished, and tried again if it has a fault."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from housewright.checks import Fault, check, judge
from housewright.errors import DoesNotFit, HousewrightError
from housewright.model.building import Building
from housewright.model.plan import Draft
from housewright.pipeline.added import added_stages, makers_of
from housewright.pipeline.stages import Job, Stage, stages_of
from housewright.stages.redoing import without_furniture

ATTEMPTS = 6
PLAIN_FROM = 3  # the first attempt that leaves out the features which the user did not ask for

# The parts in order. Each is judged without those after it, which have yet to be fitted to it.
JUDGES: dict[str, Callable[[Building], list[Fault]]] = {
    "walls": lambda building: check(replace(without_furniture(building), heist=None)),
    "furniture": lambda building: judge(building, after="furniture"),
    "heist": lambda building: judge(building, after="heist"),
}


def run(
    job: Job,
    first_draft: Callable[[Random], Draft],
    known: Collection[Fault] = (),
    on_failure: Callable[[str, DoesNotFit | Fault], None] = lambda part, cause: None,
) -> Building:
    """The finished building. It has no fault but those that were `known`, wherever they now show."""
    excused = {(fault.level, fault.message) for fault in known}
    stages, done = list(stages_of(job)), None
    cause: DoesNotFit | Fault
    makers = ""  # the extensions that have a hand in it
    for part, faults_of in JUDGES.items():
        own = [stage for stage in stages if stage.part == part]
        for attempt in range(ATTEMPTS):
            try:
                start = done or first_draft(job.stream("layout", attempt))
                brief = start.building.brief
                added, makers = ([], "") if job.standing else (added_stages(brief, part), makers_of(brief))
                with _blaming(makers):
                    draft = _through(
                        [*own, *added], start, job._replace(plain=attempt >= PLAIN_FROM), attempt
                    )
            except DoesNotFit as misfit:
                cause = misfit
            else:
                touched = own and (job.standing or draft.building is not start.building)
                found = faults_of(draft.building) if touched else []
                found = check(draft.building) if added else found  # they may have changed any part
                if not (faults := [fault for fault in found if (fault.level, fault.message) not in excused]):
                    done = draft
                    break
                cause = faults[0]
            on_failure(part, cause)
        else:
            raise HousewrightError(_refusal(cause, makers))
    assert done
    return done.building


def _through(stages: Sequence[Stage], draft: Draft, job: Job, attempt: int) -> Draft:
    for stage in stages:
        made = stage.make(*draft, job, job.stream(stage.name, attempt))
        draft = made if isinstance(made, Draft) else Draft(made, draft.plan)
    return draft


@contextmanager
def _blaming(makers: str) -> Iterator[None]:
    """Names any extensions in a refusal, if one of our stages fails on what they have made."""
    try:
        yield
    except Exception as error:
        if isinstance(error, HousewrightError) or not makers:
            raise
        raise HousewrightError(f"What {makers} made could not be finished ({error!r:.200}).") from error


def _refusal(cause: DoesNotFit | Fault, makers: str) -> str:
    if isinstance(cause, DoesNotFit):
        return str(cause)
    using = f" with {makers}" if makers else ""
    return f"No sound building was found{using}. The last one had this fault: {cause} Try another seed."
