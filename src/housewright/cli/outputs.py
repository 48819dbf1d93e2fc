"""Chooses the files that a command is to write, and writes them once all have been made."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple, TypeVar

from housewright.api import rendering
from housewright.cli.flags import Texts, Typed
from housewright.cli.terminal import progress
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.readers.files import path_of
from housewright.readers.references import inputs_of
from housewright.writers.exports import Export, write_exports
from housewright.writers.files import spare
from housewright.writers.options import Options

MAX_STEM_LETTERS = 40

Made = TypeVar("Made")


class Outputs(NamedTuple):
    """The files to write for a building or a town, with their options."""

    files: list[Path]
    options: Options
    inputs: dict[Path, str]  # what is read, and must not be written over

    @staticmethod
    def asked(
        names: Texts, typed: Typed, title: str, of_town: bool = False, read: Mapping[str, Path] | None = None
    ) -> "Outputs":
        """The outputs for what was typed, or a new PNG named after `title`. `read` has the input files, by role."""
        files = named_or_new(names, title)
        options = rendering.options_for(files, typed, of_town)
        inputs = {file: f"also {what}" for file, what in inputs_of(read or {}).items()}
        spare(inputs, files)
        return Outputs(files, options, inputs)

    def write(self, building: Building | Town) -> list[str]:
        rendered = _made(self.files, lambda file: rendering.render(building, file, self.options))
        return rendering.write(building, rendered, self.options, self.inputs)


def named(names: Texts) -> list[Path]:
    return list(dict.fromkeys(path_of(name, "file to write") for name in names or ()))


def named_or_new(names: Texts, title: str, endings: Sequence[str] = (".png",)) -> list[Path]:
    """The files named, or else files with some endings that are named after the title, and are not there yet."""
    stem = "-".join(re.findall(r"\w+", title))
    stem = stem[-MAX_STEM_LETTERS:].strip("-") or "building"  # the end holds the seed
    stems = chain([stem], (f"{stem}-{copy}" for copy in count(2)))
    choices = ([Path(stem + ending) for ending in endings] for stem in stems)
    return named(names) or next(files for files in choices if not any(map(os.path.lexists, files)))


def write(files: Iterable[Path], render: Callable[[Path], bytes]) -> list[str]:
    """Renders every file before it writes any, and returns the lines that say what was written."""
    return write_exports([Export(file, {file: content}) for file, content in _made(files, render).items()])


def _made(files: Iterable[Path], render: Callable[[Path], Made]) -> dict[Path, Made]:
    made = {}
    for file in files:
        with progress(f"Making {file}"):
            made[file] = render(file)
    return made
