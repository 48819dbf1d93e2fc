"""Finds the files that an editor's map refers to, such as tilesets and images, so that no output overwrites one."""

import html
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from housewright.errors import HousewrightError
from housewright.readers.files import beside
from housewright.readers.maps.documents import text_of
from housewright.readers.maps.tilemap import TileMap

REFERRING = {".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".ldtkl"}  # these may name others in their turn

# Each editor has many keys that hold a path, and users add their own. So any quoted name with an extension is tried.
_NAMES = [re.compile(rf"{quote}([^{quote}\n]{{1,1000}}\.[A-Za-z]\w{{0,9}})(?={quote})") for quote in "\"'"]


def referred_to(tile_map: TileMap) -> set[Path]:
    """The files on the disk that the map names, or that those name, by their real paths."""
    if tile_map.editor is None:
        return set()
    read = [tile_map.path, *tile_map.companions]
    project = next((file for file in read if file.suffix.lower() == ".ldtk"), None)  # LDtk's paths start here
    found = {Path(os.path.realpath(file)) for file in read}
    while read:
        source = read.pop()
        for name in set(_names_in(source)):
            file = beside(project or source, name)
            if os.path.isfile(file) and (real := Path(os.path.realpath(file))) not in found:  # noqa: PTH113
                found.add(real)
                if file.suffix.lower() in REFERRING:
                    read.append(file)
    return found - {Path(os.path.realpath(tile_map.path))}


def _names_in(file: Path) -> Iterator[str]:
    """Yields each quoted file name in a file, unescaped both as XML and as JSON."""
    with suppress(HousewrightError):  # what can't be read as text names nothing
        text = text_of(file)
        for name in {match[1] for pattern in _NAMES for match in pattern.finditer(text)}:
            yield html.unescape(name)
            with suppress(ValueError):
                yield json.loads(f'"{name}"')
