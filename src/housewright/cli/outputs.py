"""The files that a command is to write."""

import os
import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from housewright import api
from housewright.cli.terminal import progress
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.readers.decoding import path_of
from housewright.writers.files import write_whole
from housewright.writers.options import Options

MAX_STEM_LETTERS = 40


class Outputs(NamedTuple):
    files: list[Path]
    options: Options

    @staticmethod
    def asked(
        names: Sequence[str] | None,
        title: str,
        storey: str | None,
        font: str | None,
        theme: str | None = None,
    ) -> "Outputs":
        """The files named, or else a new PNG that is named after the title."""
        files = [path_of(name, "file to write") for name in names] if names else [_unused_name(title)]
        return Outputs(list(dict.fromkeys(files)), api.options_for(files, storey, font, theme))

    def spare(self, source: Path, role: str = "footprint") -> None:
        """Refuses to write over a file that is being read."""
        for file in self.files:
            if os.path.realpath(file) == os.path.realpath(source):
                raise HousewrightError(f"{file} is also the {role}. Give -o another name.")

    def write(self, building: Building) -> list[str]:
        """Makes them all before it writes any. Returns the lines that say so."""
        contents = {}
        for file in self.files:
            with progress(f"Making {file}"):
                contents[file] = api.render(building, file, self.options)
        write_whole(contents)
        return [f"Wrote {file}" for file in self.files]


def _unused_name(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", title))
    stem = stem[-MAX_STEM_LETTERS:].strip("-") or "building"  # the end holds the seed
    names = chain([f"{stem}.png"], (f"{stem}-{copy}.png" for copy in count(2)))
    return next(Path(name) for name in names if not os.path.lexists(name))
