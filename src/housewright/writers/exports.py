"""Decides which files may be replaced: those that the user named, and those of our own that are unchanged.

An export is a named file with the side files that belong to it, such as a scene's GLB or a map's tileset.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from housewright.errors import HousewrightError, warn
from housewright.writers import seals
from housewright.writers.files import is_same_file, merged, refusing_failures, write_whole

OPENING_BYTES = 1000
# How each format starts that has no seal and shares its extension with footprints: JSON, GeoJSON and text.
_OWN_OPENING = re.compile(
    rb'\{\s*"(\$schema": "[^"]*",\s*"format|format)": \d'
    rb'|\{"type":"FeatureCollection","attribution":'
    rb"|.*\n\r?\nStorey -?\d"
)


class Export(NamedTuple):
    file: Path  # the one that was named
    contents: Mapping[Path, bytes]  # of that file and its side files
    former: Sequence[Path] = ()  # the side files that an earlier export to this name may have left
    is_whole: bool = True  # false for one storey, which leaves the files of the others alone


def write_exports(exports: Sequence[Export]) -> list[str]:
    """Writes all the files or none, and returns the lines that say what was written and removed.

    Refuses to replace a side file that holds anything but an unchanged earlier export to the same name.
    """
    contents = merged(export.contents for export in exports)
    replaceable = {os.path.realpath(export.file) for export in exports}
    earlier = [export for export in exports if os.path.lexists(export.file)]
    for export in earlier:
        replaceable.update(
            os.path.realpath(side)
            for side in (*export.contents, *export.former)
            if side != export.file and _is_unchanged(side)
        )
    for export in exports:
        for side, content in export.contents.items():
            if os.path.realpath(side) not in replaceable and not is_free_for(side, content):
                raise HousewrightError(_in_the_way(side, export.file))
    write_whole(contents)

    lines, written = [f"Wrote {file}" for file in contents], set(map(os.path.realpath, contents))
    for export in exports:
        for side in export.former:
            if not os.path.lexists(side) or os.path.realpath(side) in written:
                continue
            if export.is_whole and os.path.realpath(side) in replaceable and _removed(side):
                lines.append(f"Removed {side}, which was left by an earlier export")
            else:
                warn(f"{side} is no part of this export, and is left as it was.")
    return lines


def is_free_for(path: Path, content: bytes) -> bool:
    """Whether writing the content there would lose nothing.

    That is so if there is no file, or if it has this same content: whole, with the line ends of a checkout on
    Windows, without its seal, or cut short. A text map that ends early may have been trimmed by hand, and is kept.
    """
    with refusing_failures(path):
        if not path.is_file():
            return True  # what is not a file is never written over
        if path.stat().st_size > 2 * len(content):
            return False
        old = path.read_bytes()
    if content in (old, old.replace(b"\r\n", b"\n"), seals.sealed(path, old)):
        return True
    return content.startswith(old) and not (old and path.suffix.lower() == ".txt")


def spare_namesakes(sources: Mapping[str, str], files: Iterable[Path]) -> None:
    """Refuses to write over a file that has the name of a source, unless that file is itself an export.

    A building keeps only the name of its footprint or its heightmap, and not the folder. `sources` has the words for
    each, by that name.
    """
    for file in files:
        for name, what in sources.items():
            if _is_called(file, name) and not _is_an_export(file):
                raise HousewrightError(
                    f"{file} has the name of {what}, and would be written over. Write to another name."
                )


def _is_called(file: Path, name: str) -> bool:
    """Whether that is its name, or differs from it only in a case that the disk ignores."""
    return file.name.casefold() == name.casefold() and is_same_file(file, file.with_name(name))


def _is_an_export(path: Path) -> bool:
    """Whether Housewright wrote the file. One that is not there counts, as nothing of it can be lost."""
    with refusing_failures(path):
        if not path.is_file() or seals.is_intact(path):
            return True
        with path.open("rb") as file:
            return bool(_OWN_OPENING.match(file.read(OPENING_BYTES)))


def _is_unchanged(side: Path) -> bool:
    """Whether a side file is as Housewright wrote it. One that can't be read is not."""
    with suppress(OSError):
        return seals.is_intact(side)
    return False


def _removed(path: Path) -> bool:
    with suppress(OSError):
        path.unlink()
    return not os.path.lexists(path)


def _in_the_way(side: Path, named: Path) -> str:
    cause = "is from another export" if _is_unchanged(side) else "is not as Housewright wrote it"
    way_out = "Move it away or delete it, or write to another name."
    if side.name.endswith(".tiles.png"):
        way_out = f"To use it, give it as --tileset. Or {way_out[0].lower()}{way_out[1:]}"
    return f"{named} would write over {side}, which {cause}. {way_out}"
