"""One module a format, each with `write(building, options) -> bytes`, and the table that picks one."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from housewright.errors import HousewrightError, suggestion
from housewright.model.building import Building
from housewright.writers.options import Options


class Format(NamedTuple):
    module: str  # imported when first used, as most need a heavy library
    options: tuple[str, ...] = ()  # those that it heeds
    geometric: bool = True  # it works out walls and stairs, so the building must be well formed

    def write(self, building: Building, options: Options) -> bytes:
        written: bytes = import_module(f"{__name__}.{self.module}").write(building, options)
        return written


FORMATS = {
    ".colliders.json": Format("colliders", ("storey",)),
    ".glb": Format("glb", ("storey", "theme")),
    ".json": Format("json", geometric=False),
    ".navmesh.json": Format("navmesh"),
    ".pdf": Format("pdf", ("storey", "font")),
    ".png": Format("png", ("storey", "font")),
    ".svg": Format("svg", ("storey", "font")),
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
