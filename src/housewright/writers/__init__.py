"""The registry of the formats in which a building or a town is written. The help and the studio are made from it.

A format has one module, with `write(subject, options) -> bytes`, where the subject is a building or a town. If it
takes several files, it has `write_files(subject, path, options)` instead, which gives the bytes of each by its path.
Where only their names tie those files together, it also has `former_files(path)`, which lists every name they may have.

A file for players is written from the building as they know it, so that no format can give a secret away. A format
whose files may be for players without being asked has `is_for_players(building, options)`.

Other packages may add formats of a building. They are looked for only for a list, or for an extension that is not ours.
"""

from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from housewright.errors import HousewrightError, suggestion
from housewright.model import extensions
from housewright.model.building import Building
from housewright.model.known import as_known
from housewright.model.registry import Extension, Registry
from housewright.model.town import Town
from housewright.writers.options import Options
from housewright.writers.seals import sealed


class Writer(NamedTuple):
    """The code that writes a building, or a town, in one format."""

    module: str  # imported when first used, as most need a heavy library
    options: tuple[str, ...] = ()  # those that it heeds, or itself refuses
    geometric: bool = True  # it works out walls and stairs, so the building must be well formed
    added: Extension[extensions.Format] | None = None  # another package's code, in place of a module

    def write(self, subject: Building | Town, path: Path, options: Options) -> dict[Path, bytes]:
        module = self._code()
        if isinstance(subject, Building) and "view" in self.options:
            is_for_players = getattr(module, "is_for_players", lambda *_: options.view == "players")
            subject = _known(subject, options.storey) if is_for_players(subject, options) else subject
        several = getattr(module, "write_files", None)
        files = several(subject, path, options) if several else {path: module.write(subject, options)}
        return {file: sealed(file, content) for file, content in files.items()}

    def former_files(self, path: Path) -> list[Path]:
        """The side files that an earlier export to the path may have left, and that would pass for the new one's."""
        finder = getattr(self._code(), "former_files", None)
        return finder(path) if finder else []

    def _code(self) -> Any:
        return _Added(self.added) if self.added else import_module(f"{__name__}.{self.module}")


class _Added(NamedTuple):
    """A format of another package's, which is used as one of our modules is."""

    extension: Extension[extensions.Format]

    def write(self, building: Building, options: Options) -> bytes:
        with self.extension.running():
            content = self.extension.value.write(building)
            if not isinstance(content, bytes | str):
                raise self.extension.nonsense(f"a {type(content).__name__}, and not bytes or text")
            return content.encode() if isinstance(content, str) else content


def _known(building: Building, level: int | None) -> Building:
    """The building as players know it. Refuses a level that they know nothing of."""
    known = as_known(building)
    if level is not None and all(storey.level != level for storey in known.storeys):
        raise HousewrightError(
            f"All of storey {level} is secret, so the players have no map of it. Give --view gm to see it."
        )
    return known


class Download(NamedTuple):
    """An item of the studio's menu of downloads."""

    heading: str
    title: str
    options: dict[str, object] = {}  # noqa: RUF012


class Format(NamedTuple):
    """A kind of file, which may be written from a building, from a town, or from both."""

    purpose: str = ""  # of a building's file, in the words that someone would search the help for
    building: Writer | None = None
    town: Writer | None = None
    downloads: tuple[Download, ...] = ()


_PICTURES, _TABLE, _ENGINES, _KEEP = "Pictures", "For the table", "For engines", "To keep"
_PLAN_OR_MAP = "the plan, or with --style battlemap a battle map"
_PICTURE = ("storey", "font", "style", "view", "pixels", "grid", "solution")
_TOWN_MAP = ("font", "style", "pixels")
_TOWN_MODEL = ("theme", "interiors", "jobs")
_PLAYERS_MAP: dict[str, object] = {"style": "battlemap", "view": "players"}
_PLAN = Download(_PICTURES, "Plan")
_TABLETOP = Format(
    "for a virtual tabletop, with walls, doors and lights",
    Writer("vtt", ("storey", "view", "pixels", "grid")),
    downloads=(Download(_TABLE, "Virtual tabletop"),),
)
_TILED = Format(
    "a Tiled map",
    Writer("tiled", ("storey", "view", "tileset")),
    downloads=(Download(_ENGINES, "Tiled map"),),
)
# By extension, in the order of the help and of the studio's menu.
FORMATS = {
    ".png": Format(
        _PLAN_OR_MAP,
        Writer("png", _PICTURE),
        Writer("png", _TOWN_MAP),
        (_PLAN, Download(_TABLE, "Players' battle map", _PLAYERS_MAP)),
    ),
    ".svg": Format(_PLAN_OR_MAP, Writer("svg", (*_PICTURE, "animate")), Writer("svg", _TOWN_MAP), (_PLAN,)),
    ".pdf": Format(
        _PLAN_OR_MAP,
        Writer("pdf", (*_PICTURE, "paper")),
        Writer("pdf", _TOWN_MAP),
        (
            _PLAN,
            Download(_TABLE, "Game master's map and key", {"style": "battlemap", "view": "gm"}),
            Download(_TABLE, "Map to print on A4", _PLAYERS_MAP | {"paper": "a4"}),
            Download(_TABLE, "Map to print on Letter", _PLAYERS_MAP | {"paper": "letter"}),
        ),
    ),
    ".dd2vtt": _TABLETOP,
    ".uvtt": _TABLETOP,
    ".glb": Format(
        "the 3D model, for Blender or any engine",
        Writer("glb", ("storey", "theme")),
        Writer("glb", _TOWN_MODEL),
        (Download(_ENGINES, "3D model"),),
    ),
    ".tscn": Format(
        "a Godot scene. To walk through it, see: housewright godot -h",
        Writer("godot", ("storey", "theme", "agent_radius")),
        Writer("godot", _TOWN_MODEL),
        (Download(_ENGINES, "Godot scene"),),
    ),
    ".tmx": _TILED,
    ".tmj": _TILED,
    ".txt": Format(
        "a roguelike's map", Writer("text", ("storey", "view")), downloads=(Download(_ENGINES, "Text"),)
    ),
    ".colliders.json": Format(
        "boxes, for an engine of your own",
        Writer("colliders", ("storey",)),
        downloads=(Download(_ENGINES, "Colliders"),),
    ),
    ".navmesh.json": Format(
        "the floor that can be walked, for the same",
        Writer("navmesh", ("agent_radius",)),
        downloads=(Download(_ENGINES, "Navmesh"),),
    ),
    ".gif": Format(
        "the heist, played out",
        Writer("gif", ("storey", "font", "animate", "solution")),
        downloads=(Download(_PICTURES, "The heist, played out"),),
    ),
    ".json": Format(
        "the whole building, for export, redo, grow, check and path",
        Writer("json", geometric=False),
        Writer("json", geometric=False),
        (Download(_KEEP, "Saved building"),),
    ),
    ".geojson": Format(town=Writer("geojson", ("storey",))),
}
ADDED_FORMATS = Registry(extensions.Format, {extension[1:] for extension in FORMATS})


def formats() -> dict[str, Format]:
    """Returns our formats, and then those that other packages add, by extension."""
    return FORMATS | {f".{name}": _format_of(each) for name, each in ADDED_FORMATS.working().items()}


def _format_of(added: Extension[extensions.Format]) -> Format:
    download = Download("From extensions", added.about[0].upper() + added.about[1:])
    return Format(added.about, _writer_of(added), downloads=(download,))


def _writer_of(added: Extension[extensions.Format]) -> Writer:
    """Its writer. Refuses one that is broken, so that no work is spent first."""
    if added.flaw:
        raise HousewrightError(f"{added.flaw} Upgrade that package, or use another format.")
    return Writer("", ("view",), added=added)


def building_formats() -> list[str]:
    """Returns the extension of each format of a building, whoever's it is."""
    return [extension for extension, each in formats().items() if each.building]


def writers_of(town: bool = False) -> dict[str, Writer]:
    """Returns our own writers of a building, or of a town, by extension and in alphabetical order."""
    writers = {extension: each.town if town else each.building for extension, each in sorted(FORMATS.items())}
    return {extension: writer for extension, writer in writers.items() if writer}


def extension_of(path: Path) -> str:
    """Returns a file's extension in lower case, of two parts where those name a format, as in house.navmesh.json."""
    both = "".join(f".{part}" for part in path.name.lower().split(".")[-2:])
    return both if both in FORMATS else path.suffix.lower()


def writer_for(path: Path, town: bool = False) -> Writer:
    """Returns the writer of a building, or of a town, that a file's extension picks."""
    extension, writers = extension_of(path), writers_of(town)
    if extension in writers:
        return writers[extension]
    if town:
        raise HousewrightError(
            f"{path}: a town can be written as {', '.join(writers)}. "
            "For the formats of a building, take one of its buildings with --plot."
        )
    if extension not in FORMATS and (added := ADDED_FORMATS.get(extension[1:])):
        return _writer_of(added)
    cause = f"the unknown extension {path.suffix!r}" if extension else "no extension to pick its format"
    raise HousewrightError(f"{path} has {cause}. {suggestion(extension, building_formats())}")
