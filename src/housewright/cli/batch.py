"""The command that makes many buildings."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from housewright import api
from housewright.api import rendering
from housewright.cli.flags import (
    BRIEF_FLAGS,
    EXPORT_FLAGS,
    BriefName,
    Jobs,
    Text,
    Texts,
    Typed,
    flag,
    overrides,
    takes,
)
from housewright.cli.terminal import progress, tell
from housewright.errors import HousewrightError, counted, shown, suggestion, warn
from housewright.readers import units
from housewright.readers.brief import read_brief
from housewright.readers.files import path_of
from housewright.readers.tables import read_value
from housewright.readers.town import MAX_JOBS, read_jobs
from housewright.writers import ADDED_FORMATS, building_formats, writers_of

INTERRUPTED = 130
_UNMADE = {"refused": "refused", "failed": "failed, to be tried again by the next run"}


@takes(settings=BRIEF_FLAGS, options=EXPORT_FLAGS)
def batch(
    brief: BriefName = api.DEFAULT_BRIEF,
    *,
    settings: Typed,
    count: Annotated[str, flag("--count N", "How many seeds, from --seed on.")],
    out: Annotated[str, flag("--out DIR", "The folder for the files and their manifest.")],
    formats: Annotated[
        Texts, flag("--format NAMES", "Any of those below, such as json,glb. By default json.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Annotated[Text, flag("--scheduler ADDRESS", "Work on this Dask cluster instead.")] = None,
    options: Typed,
) -> None:
    """Build many buildings from one brief, with a manifest.

    It takes the flags of build, with --out and --format in place of -o. Run it again to finish a batch that was
    stopped, or with a larger --count to extend it.

    \b
    housewright batch tavern --count 100 --seed 0 --out taverns --format json,png
    """
    from housewright.batch import manifest, opened

    request = read_brief(brief, overrides(settings))
    folder, seeds = path_of(out, "folder"), read_value("--count", count, units.whole, where="")
    extensions, workers = _extensions(formats or ["json"]), _workers(jobs, scheduler)
    chosen = rendering.options_for([Path(f"building{extension}") for extension in extensions], options)
    try:
        with ExitStack() as held:
            with progress(f"Opening {folder}"):
                run = held.enter_context(opened(request, seeds, folder, extensions, chosen, workers))
            tell(f"{request.brief.name}, seeds {run.seeds[0]} to {run.seeds[-1]}")
            with progress(lambda: f"Made {run.done:,} of {len(run.seeds):,}"):
                run.finish()
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to finish the batch.", error=True)
        raise typer.Exit(INTERRUPTED) from None
    tally = run.manifest.tally
    kept = f", and kept {run.kept:,} from before" if run.kept else ""
    tell(f"Did {counted(run.done - run.kept, 'seed')}{kept}")
    tell(f"{folder / manifest.NAME} lists {counted(tally['built'], 'building')}")
    for status, fate in _UNMADE.items():
        if tally[status]:
            warn(f"{counted(tally[status], 'seed')} {fate}. The manifest has the reasons.")


def _extensions(typed: list[str]) -> list[str]:
    names = [name.lstrip(".") for name in re.findall(r"[^\s,;]+", " ".join(typed).lower())]
    for name in names or [""]:
        if f".{name}" not in writers_of() and not ADDED_FORMATS.get(name):
            names = [extension[1:] for extension in building_formats()]
            raise HousewrightError(f"There is no format {shown(name)}. {suggestion(name, names)}")
    return [f".{name}" for name in names]


def _workers(jobs: Text, scheduler: Text) -> int | str:
    from housewright.pool import cores

    if scheduler is not None:
        if not scheduler.strip():
            raise HousewrightError("--scheduler is empty. Give the address that `dask scheduler` prints.")
        if jobs is not None:
            warn("jobs has no effect with a scheduler.")
        return scheduler.strip()
    return read_jobs(jobs) or min(cores(), MAX_JOBS)
