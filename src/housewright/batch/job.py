"""The work that a batch does for each seed. It returns bytes and writes no file, so it can run on another machine."""

import threading
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from housewright.api import rendering
from housewright.api.making import Builder
from housewright.batch.manifest import Row, Status
from housewright.errors import HousewrightError, collected_notes
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.pool import Lost
from housewright.writers.files import merged
from housewright.writers.options import Options

_ONE_AT_A_TIME = threading.Lock()  # warnings are caught for a whole process, and a Dask worker has threads


class SeedResult(NamedTuple):
    """What one seed gave: its row of the manifest, its files and any warnings."""

    row: Row
    files: dict[str, bytes]  # by name
    notes: tuple[str, ...] = ()

    @staticmethod
    def unmade(seed: int, error: Exception) -> "SeedResult":
        """The result for a seed that was refused or crashed, so that its error does not stop the others."""
        status: Status = "refused" if isinstance(error, HousewrightError) else "failed"
        reason = str(error) if isinstance(error, HousewrightError | Lost) else repr(error)
        return SeedResult(Row(seed, status, reason=" ".join(reason.split())), {})


class SeedJob(Struct, frozen=True):
    builder: Builder
    brief: Brief
    folder: Path
    stem: str
    extensions: tuple[str, ...]
    options: Options

    def make(self, seed: int) -> SeedResult:
        return self.render(self.build(seed))

    def build(self, seed: int) -> Building | SeedResult:
        try:
            return self.builder.build(replace(self.brief, seed=seed))
        except Exception as error:
            return SeedResult.unmade(seed, error)

    def render(self, building: Building | SeedResult) -> SeedResult:
        """The files and the row for a building. A result that is already finished, or refused, is returned as it is."""
        if isinstance(building, SeedResult):
            return building
        try:
            with _ONE_AT_A_TIME, collected_notes() as notes:
                files = self._files(building)
                if building.brief.seed == self.brief.seed:  # the first seed's notes stand for every seed's
                    self.builder.note_unused_ground(building)
        except Exception as error:
            return SeedResult.unmade(building.brief.seed, error)
        row = Row.of(building, {name: len(content) for name, content in files.items()})
        return SeedResult(row, files, tuple(notes))

    def _files(self, building: Building) -> dict[str, bytes]:
        named = (self.folder / f"{self.stem}-{building.brief.seed}{end}" for end in self.extensions)
        files = merged(rendering.render(building, file, self.options) for file in named)
        return {path.name: content for path, content in files.items()}
