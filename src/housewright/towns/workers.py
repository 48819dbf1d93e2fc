"""Does the same work for each plot of a town, on as many cores as repay starting."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from housewright.errors import HousewrightError
from housewright.pool import Lost, cores, on_cores

PLOTS_A_WORKER = 16  # at least, to repay starting it

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int, most_cores: int | None
) -> Iterator[tuple[Job, Result]]:
    """Yields each of `count` jobs with its result, in the order that they are finished."""
    workers = min(most_cores or cores(), math.ceil(count / PLOTS_A_WORKER))
    if workers <= 1:
        yield from ((job, work(job)) for job in jobs)
        return
    with on_cores(work, workers) as pool:
        for job, future in pool.map(jobs):
            try:
                yield job, future.result()
            except Lost:
                raise HousewrightError(
                    "Each process that took one of the plots was killed. Free some memory, or use fewer jobs."
                ) from None
