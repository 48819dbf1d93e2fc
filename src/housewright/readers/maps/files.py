"""Opens a map's file and hands it to the reader of its format."""

import os
import re
from pathlib import Path

from msgspec import Raw, Struct

from housewright.errors import HousewrightError, naming
from housewright.readers import images
from housewright.readers.arrays import read_grid
from housewright.readers.files import path_of, read_bytes
from housewright.readers.maps import ldtk, movingai, tiled
from housewright.readers.maps.choices import Choices, Names, warn_unheeded
from housewright.readers.maps.documents import MAX_FILE_BYTES, text_of, typed
from housewright.readers.maps.layers import Layer, flatten
from housewright.readers.maps.letters import numbered_lines
from housewright.readers.maps.table import read_csv, read_npy
from housewright.readers.maps.text import read_drawing
from housewright.readers.maps.tilemap import TileMap
from housewright.readers.values import unfenced

FORMATS = "text, CSV, an image, .npy, a Moving AI .map, a Tiled map or an LDtk project"
NO_MAPS = {".xlsx", ".xls", ".ods", ".npz", ".zip", ".gz", ".pdf", ".svg", ".glb", ".toml", ".scen"}

_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|map\b)")
_JSON = re.compile(r'\s*(\{\s*"|\[\s*\[\s*\w+\s*,)')


class _TopKeys(Struct, rename="camel"):
    """The keys by which one kind of JSON is told from another."""

    layers: Raw = Raw()
    levels: Raw = Raw()
    layer_instances: Raw = Raw()


def open_map(
    file: str | os.PathLike[str],
    *,
    layer: Names = None,
    level: str | int | None = None,
    tiles: Names = None,
    shapes: str | None = None,
) -> TileMap:
    """Reads a map as a `TileMap`, which keeps its kinds of tile and its place and scale in the editor."""
    path, choices = path_of(file, "map"), Choices.typed(layer, level, tiles, shapes)
    suffix = path.suffix.lower()
    if suffix in NO_MAPS:
        raise HousewrightError(f"{path}: A {suffix} file is not read as a map. Give {FORMATS}.")
    if suffix == ".npy":
        values = read_grid(path, "map", "biuf")
        with naming(path):
            return _plain(path, read_npy(values), choices)
    if suffix in images.EXTENSIONS:
        from housewright.readers.maps.image import read_image  # brings Pillow

        content = read_bytes(path, "map", MAX_FILE_BYTES)
        with naming(path):
            return _plain(path, read_image(content), choices, tile_px=(1, 1))
    text = unfenced(text_of(path))
    with naming(path):
        return _from_text(path, text, choices)


def _from_text(path: Path, text: str, choices: Choices) -> TileMap:
    suffix = path.suffix.lower()
    if not text or text.isspace():
        raise HousewrightError(f"The file is empty. A map is {FORMATS}.")
    if _JSON.match(text) or suffix in (".json", ".tmj", ".ldtk", ".ldtkl"):
        keys = _TopKeys() if re.match(r"\s*\[", text) else typed(text, _TopKeys)
        if keys.layers:
            return tiled.read_tiled(path, text, "tmj", choices)
        if keys.levels or keys.layer_instances:
            return ldtk.read_ldtk(path, text, bool(keys.levels), choices)
        raise HousewrightError(f"This JSON is neither a Tiled map nor an LDtk project. Give {FORMATS}.")
    if _XML.match(text) or suffix == ".tmx":
        return tiled.read_tiled(path, text, "tmx", choices)
    if suffix == ".map" or movingai.has_header(text):
        return _plain(path, movingai.read_movingai(text), choices)
    return _plain(
        path, read_csv(numbered_lines(text)) if suffix in (".csv", ".tsv") else read_drawing(text), choices
    )


def _plain(path: Path, layer: Layer, choices: Choices, tile_px: tuple[int, int] | None = None) -> TileMap:
    """A map that is one grid and nothing more."""
    warn_unheeded(layer=choices.layers, level=choices.level, shapes=choices.shapes)
    return TileMap(path, *flatten([layer], choices.tiles), tile_px=tile_px)
