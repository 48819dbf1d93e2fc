"""One module a format, and the table that picks one.

A module has `write(building, options) -> bytes`. Where a format takes several files, it has
`write_files(building, path, options)` instead, which gives the bytes of each by its path. Where only their names
tie those files together, it also has `former_files(path)`, which lists every name that they may have.
"""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from housewright.errors import HousewrightError, suggestion
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers.options import Options
from housewright.writers.seals import sealed


class Format(NamedTuple):
    module: str  # imported when first used, as most need a heavy library
    options: tuple[str, ...] = ()  # those that it heeds, or itself refuses
    geometric: bool = True  # it works out walls and stairs, so the building must be well formed
    several: bool = False  # it may write other files beside the one that is named

    def write(self, building: Building | Town, path: Path, options: Options) -> dict[Path, bytes]:
        module = import_module(f"{__name__}.{self.module}")
        if not self.several:
            return {path: sealed(path, module.write(building, options))}
        files = module.write_files(building, path, options)
        return {file: sealed(file, content) for file, content in files.items()}

    def former_files(self, path: Path) -> list[Path]:
        """The side files that an earlier export to the path may have left, and that would pass for the new one's."""
        finder = getattr(import_module(f"{__name__}.{self.module}"), "former_files", None)
        return finder(path) if finder else []


_PICTURE = ("storey", "font", "style", "view", "pixels", "grid", "solution")
_TABLETOP = Format("vtt", ("storey", "pixels", "grid"), several=True)
_TILED = Format("tiled", ("storey", "tileset"), several=True)
FORMATS = {
    ".colliders.json": Format("colliders", ("storey",)),
    ".dd2vtt": _TABLETOP,
    ".gif": Format("gif", ("storey", "font", "animate", "solution")),
    ".glb": Format("glb", ("storey", "theme")),
    ".json": Format("json", geometric=False),
    ".navmesh.json": Format("navmesh", ("agent_radius",)),
    ".pdf": Format("pdf", (*_PICTURE, "paper")),
    ".png": Format("png", _PICTURE),
    ".svg": Format("svg", (*_PICTURE, "animate")),
    ".tmj": _TILED,
    ".tmx": _TILED,
    ".tscn": Format("godot", ("storey", "theme", "agent_radius"), several=True),
    ".txt": Format("text", ("storey", "view")),
    ".uvtt": _TABLETOP,
}


def extension_of(path: Path) -> str:
    """In lower case, and of two parts where those name a format, as in house.navmesh.json."""
    both = "".join(f".{part}" for part in path.name.lower().split(".")[-2:])
    return both if both in FORMATS else path.suffix.lower()


def format_of(path: Path) -> Format:
    extension = extension_of(path)
    if extension not in FORMATS:
        cause = f"the unknown extension {path.suffix!r}" if extension else "no extension to pick its format"
        raise HousewrightError(f"{path} has {cause}. {suggestion(extension, FORMATS)}")
    return FORMATS[extension]
