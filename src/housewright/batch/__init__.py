"""Makes many buildings from one brief, into a folder in which a run that was cut short can be finished.

Workers make bytes, and this process alone writes them: first a building's files, and then its row in the manifest.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from msgspec.structs import replace

from housewright.api import making
from housewright.batch import manifest, settings
from housewright.batch.cluster import on_cluster
from housewright.batch.job import SeedJob, SeedResult
from housewright.batch.manifest import Manifest
from housewright.errors import HousewrightError, counted, listed, warn
from housewright.model.brief import MAX_SEED
from housewright.model.building import Building
from housewright.pool import Lost, Pool, on_cores
from housewright.readers.brief import Request, Unseeded
from housewright.readers.references import named_by
from housewright.writers.exports import is_free_for
from housewright.writers.files import write_whole
from housewright.writers.options import Options

MAX_COUNT = 1_000_000
TRIAL_SEEDS = (20, 200)  # the least and the most that must all be refused, for the request to be at fault
MAX_NOTES = 10
MAX_STEM_LETTERS = 40
LOCK = ".housewright-lock"


class Batch:
    """A batch that is ready to run: its folder is locked and its manifest is up to date. Get one from `opened`."""

    def __init__(self, job: SeedJob, count: int, pool: Pool[int, Building | SeedResult]) -> None:
        self._job, self._pool = job, pool
        self.seeds = range(job.brief.seed, job.brief.seed + count)
        self.manifest = Manifest(job.folder, job.brief.seed, MAX_COUNT)
        self.done = self.kept = sum(seed in self.manifest for seed in self.seeds)

    def finish(self) -> None:
        """Makes the missing seeds.

        A seed always gives the same bytes, so a file that differs is the user's, and stays.
        """
        notes: dict[str, None] = {}
        changed: list[str] = []
        for seed, future in self._pool.map(seed for seed in self.seeds if seed not in self.manifest):
            try:
                made = self._job.render(future.result())
            except Lost as lost:
                made = SeedResult.unmade(seed, lost)
            files = {self._job.folder / name: content for name, content in made.files.items()}
            due = {path: content for path, content in files.items() if not _has_content(path, content)}
            free = {path: content for path, content in due.items() if is_free_for(path, content)}
            write_whole(free)
            changed += (path.name for path in due if path not in free)
            self.manifest.add(made.row)
            self.done += 1
            notes |= dict.fromkeys(made.notes if len(notes) < MAX_NOTES else ())
        self.manifest.sort()
        if changed:
            warn(
                f"Kept {counted(len(changed), 'file')} with changes that the batch did not make: "
                f"{listed(sorted(changed), MAX_NOTES)}. Delete a file to have it made again."
            )
        for note in notes:
            warn(note)


@contextmanager
def opened(
    request: Request,
    count: int,
    folder: Path,
    extensions: Sequence[str],
    options: Options,
    workers: int | str,
) -> Iterator[Batch]:
    """Yields the batch in a folder. Refuses, with nothing written, a request that can't work or differs from its own.

    `workers` is a number of cores, or the address of a Dask scheduler.
    """
    if not 1 <= count <= MAX_COUNT:
        raise HousewrightError(
            f"--count must be from 1 to {MAX_COUNT:,}, not {count:,}. For more, use several folders."
        )
    try:
        old = settings.recorded(folder)
        if old and isinstance(request, Unseeded):
            request = request._replace(brief=replace(request.brief, seed=old["seed"]))
        if request.brief.seed + count - 1 > MAX_SEED:
            raise HousewrightError(f"The last seed would be past {MAX_SEED}. Give a lower --seed.")
        stem = "-".join(re.findall(r"\w+", request.brief.name))[:MAX_STEM_LETTERS] or "building"
        job = SeedJob(
            making.builder(request), request.brief, folder, stem, tuple(sorted(set(extensions))), options
        )
        if not old:
            _refuse_hopeless(job, count)
        new = settings.settings_of(request, job.extensions, options)
        with _pool(job, request, workers) as pool, _locked(folder):
            _claim(job, new)
            yield Batch(job, count, pool)
    except OSError as error:
        raise HousewrightError(
            f"{error.filename or folder} can't be used: {error.strerror}. "
            "Mend that and run this again, or give --out another folder."
        ) from None


def _pool(
    job: SeedJob, request: Request, workers: int | str
) -> AbstractContextManager[Pool[int, Building | SeedResult]]:
    """The workers. A cluster's only build if there are user's models, textures or fonts, which they can't see."""
    if isinstance(workers, int):
        return on_cores(job.make, workers)
    models = any(named_by(role, file) for role, file in request.files.items())
    return on_cluster(job.build if models or job.options.files else job.make, workers)


def _refuse_hopeless(job: SeedJob, count: int) -> None:
    """Raises an error if none of the first seeds can be built, as the request is then at fault."""
    first, (least, most) = job.brief.seed, TRIAL_SEEDS
    reasons = []
    for seed in range(first, min(first + min(max(count, least), most), MAX_SEED + 1)):
        if (row := job.make(seed).row).status == "built":
            return
        reasons.append(row.reason)
    raise HousewrightError(f"None of the {len(reasons)} seeds from {first} can be made. {reasons[0]}")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keeps other batches out of the folder. The system frees the lock however the process ends."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout:
        raise HousewrightError(
            f"Another batch is running in {folder}. Wait for it, or give --out a new folder."
        ) from None
    with lock:
        yield


def _claim(job: SeedJob, new: settings.Settings) -> None:
    """Records the settings, or checks them against those recorded, and deletes the drafts of a killed run."""
    folder = job.folder
    if old := settings.recorded(folder):
        settings.refuse_other(folder, old, new)
    elif name := next(_names(folder, rf"{re.escape(manifest.NAME)}|{re.escape(job.stem)}-\d+[-.].+"), None):
        raise HousewrightError(f"{folder} holds {name}, which no batch there made. Give --out a new folder.")
    else:
        settings.record(folder, new)
    for draft in list(_names(folder, r"\.housewright-\w+\.part")):
        (folder / draft).unlink()


def _names(folder: Path, pattern: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        yield from (entry.name for entry in entries if re.fullmatch(pattern, entry.name, re.IGNORECASE))


def _has_content(path: Path, content: bytes) -> bool:
    """Whether a file already has this content, as when only its row or a file beside it was lost."""
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
