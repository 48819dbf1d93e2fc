"""Finds the files that a user's briefs, kits, themes and models name, so that no output overwrites one."""

import os
import re
import struct
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

import msgspec
import webencodings

from housewright.errors import HousewrightError
from housewright.readers.files import beside, read_bytes
from housewright.readers.tables import read_toml

MAX_MODEL_BYTES = 50_000_000
MAX_NAME_LETTERS = 1000
_NAMING = ("brief", "kit", "theme")  # the roles of the files that may name others
_GLB_HEADERS = struct.Struct("<12xI4x")  # they end in the length and the type of the JSON chunk
_OBJ_LINK = re.compile(r"^[ \t]*(?:mtllib|map_\w+|bump|norm|disp|decal|refl)[ \t]+(.*\S)", re.I | re.M)


class _Link(msgspec.Struct):
    uri: str = ""


class _Gltf(msgspec.Struct):
    buffers: list[_Link] = []
    images: list[_Link] = []


def inputs_of(files: Mapping[str, Path]) -> dict[Path, str]:
    """For each input file, and each file that it names, the words for what it is. `files` is keyed by role."""
    parts = {part: f"a part of the {role}" for role, file in files.items() for part in named_by(role, file)}
    return parts | {file: f"the {role}" for role, file in files.items()}


def named_by(role: str, file: Path) -> list[Path]:
    """The files that a brief, a kit or a theme names, with the parts of any models. A role may be "kit of inn"."""
    if role.partition(" ")[0] not in _NAMING or not os.path.isfile(file):  # noqa: PTH113 (a pipe is read only once)
        return []
    try:
        named = _found(file, _texts(read_toml(file, role)))
    except (HousewrightError, RecursionError):  # its own reader says what is wrong
        return []
    return [*named, *(part for model in dict.fromkeys(named) for part in parts_of(model))]


def parts_of(model: Path) -> list[Path]:
    """The files that a model needs: a glTF's buffers and images, or an OBJ's materials and their textures."""
    parts = _linked(model)
    libraries = (part for part in parts if part.suffix.lower() == ".mtl")
    return [*parts, *(texture for library in libraries for texture in _linked(library))]


def _linked(file: Path) -> list[Path]:
    extension = file.suffix.lower()
    if extension not in (".glb", ".gltf", ".obj", ".mtl") or not os.path.isfile(file):  # noqa: PTH113
        return []
    try:
        content = read_bytes(file, "model", MAX_MODEL_BYTES)
        if extension == ".glb":
            content = content[_GLB_HEADERS.size :][: _GLB_HEADERS.unpack_from(content)[0]]
        text = webencodings.decode(content, "utf-8")[0]
        if extension in (".obj", ".mtl"):
            return _found(file, (name for line in _OBJ_LINK.findall(text) for name in _names_in(line)))
        gltf = msgspec.json.decode(text, type=_Gltf)
    except (HousewrightError, ValueError, struct.error, RecursionError):  # its own reader says what is wrong
        return []
    uris = (link.uri for link in (*gltf.buffers, *gltf.images))
    return _found(file, (unquote(uri) for uri in uris if not uri.startswith("data:")))


def _names_in(line: str) -> list[str]:
    """Each tail of a line that could be a file's name, which may hold spaces and follow options such as `-bm 0.5`."""
    text = line[-MAX_NAME_LETTERS:]
    return [text[word.start() :] for word in re.finditer(r"\S+", text)]


def _found(file: Path, names: Iterable[str]) -> list[Path]:
    """The files that exist among some names, each tried with its folders and without, as `model_parts` tries it."""
    tried = (one for name in names for one in dict.fromkeys((name, PureWindowsPath(name).name)))
    return [path for name in tried if os.path.isfile(path := beside(file, name))]  # noqa: PTH113


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
