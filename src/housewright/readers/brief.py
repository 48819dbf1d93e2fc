"""Finds a brief, lays it over the one that it extends and under its overrides, and fills in the defaults."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from housewright import data
from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.brief import Brief
from housewright.model.kinds import basic_kinds
from housewright.model.layouts import DEFAULT_LAYOUT, LAYOUTS, traits_of
from housewright.model.room_names import described
from housewright.readers.decoding import convert
from housewright.readers.files import beside, path_of
from housewright.readers.room_entries import completed, refuse_misplaced
from housewright.readers.settings import FILES, read_settings
from housewright.readers.tables import OVERRIDE, Settings, drop_unused, read_toml
from housewright.readers.values import printable

DRAWN_SEEDS = 1_000_000  # few enough digits to type again
PLAIN_HOME = "house"  # lends its rooms to a fitted brief that lists none

_EXTENT = ("area", "size")
_OUTLINE = ("shapes", "area", "proportion")
OF_FOOTPRINT = ("feature", "projection", "pixel")
OF_HEIGHTMAP = ("heightmap_pixel", "heightmap_scale", "heightmap_at")
OF_HEIST = ("guards", "prize", "prize_room")


class Request(NamedTuple):
    brief: Brief
    files: dict[str, Path]  # by key, those to open, of which the brief keeps only the names
    source: Path  # the brief's own file


class Unseeded(Request):
    """A request that named no seed, so that one was drawn."""


@cache
def built_ins() -> dict[str, Path]:
    return {path.stem: path for path in sorted((data.FOLDER / "briefs").glob("*.toml"))}


def built_in(name: str) -> Path:
    paths = built_ins()
    if path := paths.get(name.strip().lower()):
        return path
    raise HousewrightError(f"There is no built-in brief {shown(name)}. {suggestion(name.strip(), paths)}")


def drawn_seed() -> int:
    return SystemRandom().randrange(DRAWN_SEEDS)


def read_brief(source: object, overrides: Mapping[str, object]) -> Request:
    """The request for a built-in brief's name or a file, with the overrides applied and the defaults filled in."""
    path = _file_of(source)
    given = read_settings(overrides, OVERRIDE)
    extends = given.pop("extends", None)
    is_built_in = path in built_ins().values()
    under = dict(_read_built_in(path)) if is_built_in and not extends else _read_file(path, extends)
    if is_built_in:
        if given.get("layout", under.get("layout")) != under.get("layout"):
            under.pop("usually", None)
        if "rooms" in given:
            under = _without_extent(under)
        elif not traits_of(given.get("layout", DEFAULT_LAYOUT)).keeps_built_in_rooms:
            under.pop("rooms", None)
    settings = _merged(under, given)
    layout = settings.setdefault("layout", DEFAULT_LAYOUT)
    settings.setdefault("storeys", 1)
    request = Request if "seed" in settings else Unseeded
    settings.setdefault("seed", drawn_seed())
    if "feature" in settings and "footprint" not in settings:
        raise HousewrightError("feature picks one outline in a footprint's file. Give a footprint too.")
    if traits_of(layout).plans_round_list and "rooms" not in settings:
        settings["rooms"] = _read_built_in(built_in(PLAIN_HOME))["rooms"]
    drop_unused(settings, _unused(settings), {*given, *_foreign_keys(path, layout, given)})

    rooms, legend = completed(settings.get("rooms", []), settings.get("legend", {}))
    files: dict[str, Path] = {key: settings[key] for key in FILES if key in settings}
    filled = settings | {"rooms": rooms, "legend": legend}
    filled |= {key: printable(file.name) for key, file in files.items()}
    refuse_misplaced(brief := convert(filled, Brief, str(path)))
    return request(brief, files, path)


def _foreign_keys(path: Path, layout: str, given: Settings) -> set[str]:
    """Returns the keys in the user's own file that its own layout does not read."""
    if path in built_ins().values() or not given.keys().isdisjoint(("layout", "drawings")):
        return set()
    return _unread_by(layout).intersection(read_toml(path, "brief"))


def _unread_by(layout: str) -> set[str]:
    """Returns the keys that a layout does not read: those of other layouts, and the common ones that it ignores."""
    traits = traits_of(layout)
    of_any = {key for other in LAYOUTS.values() for key in other.own_keys}
    return of_any.difference(traits.own_keys).union(traits.ignored_keys)


def _file_of(source: object) -> Path:
    path = path_of(source, "brief")
    name, extension = str(path), path.suffix.lower()
    if name.strip().lower() in built_ins():
        return built_in(name)
    if extension in (".json", ".geojson", ".wkt", ".png"):
        raise HousewrightError(
            f"{path} is not a brief, which is a built-in name or a .toml file. "
            "Give an outline as the footprint, and open a saved building with export or load."
        )
    try:
        if extension or len(path.parts) != 1 or path.is_file():
            return path
        if path.with_suffix(".toml").is_file():
            raise HousewrightError(f"There is no built-in brief {shown(name)}. Did you mean {name}.toml?")
    except OSError:
        return path  # reading it gives the reason
    return built_in(name)


@cache
def _read_built_in(path: Path) -> Settings:
    """Returns the settings of a built-in brief. They are shared, so the caller must not change them."""
    return _read_file(path)


def _read_file(path: Path, extends: str | None = None) -> Settings:
    settings = read_settings(read_toml(path, "brief", "housewright briefs house"), str(path))
    settings.setdefault("name", printable(path.stem))
    settings |= {key: beside(path, settings[key]) for key in FILES if key in settings}
    parent = settings.pop("extends", None)
    if not (parent := extends or parent):
        return _merged({}, settings)
    base = _read_built_in(built_in(parent))
    merged = _merged(base, settings)
    merged["description"] = settings.get("description", "")
    merged["legend"] = base.get("legend", {}) | settings.get("legend", {})
    if "rooms" in settings:
        merged["rooms"] = _amended(_inherited_rooms(base, settings), settings["rooms"])
        if _least_floor(merged["rooms"]) > _least_floor(base.get("rooms", [])):
            merged = _without_extent(merged) | {key: settings[key] for key in _EXTENT if key in settings}
    return merged


def _without_extent(built_in: Settings) -> Settings:
    """Returns a built-in brief without the size that suited its own rooms, so that it is sized to others."""
    return {key: value for key, value in built_in.items() if key not in _EXTENT}


def _least_floor(rooms: list[Settings]) -> float:
    required = (entry for entry in rooms if not entry.get("optional"))
    return sum(
        entry.get("count", 1) * entry.get("area", described(entry["kind"]).area)[0] for entry in required
    )


def _merged(base: Settings, layer: Settings) -> Settings:
    """The settings of `layer` over those of `base`. Drawings bring their own layout and number of storeys."""
    if not layer.get("drawings"):
        return base | layer
    implied = {"layout": "drawn", "storeys": len(layer["drawings"]), "rooms": _inherited_rooms(base, layer)}
    return base | {key: value for key, value in implied.items() if value} | layer


def _inherited_rooms(base: Settings, layer: Settings) -> list[Settings]:
    """The rooms of `base`. If `layer` has drawings they become optional, and only describe their kinds."""
    waived = {"optional": True} if layer.get("drawings") else {}
    return [entry | waived for entry in base.get("rooms", ())]


def _amended(rooms: list[Settings], amendments: list[Settings]) -> list[Settings]:
    """The rooms with each amendment merged into the next entry of its kind and name, or else added at the end."""

    def identity(entry: Settings) -> tuple[str, str]:
        name = entry.get("name", "").lower()
        return (name, "") if name in basic_kinds() else (entry["kind"], name)  # a bedroom called guest room

    waiting, amended = list(amendments), []
    for entry in rooms:
        match = next(
            (place for place, other in enumerate(waiting) if identity(other) == identity(entry)), None
        )
        amended.append(entry if match is None else entry | waiting.pop(match))
    return amended + waiting


def _unused(settings: Settings) -> dict[str, str]:
    """The keys that would have no effect, each with the reason."""
    if "footprint" in settings and "footprint" not in traits_of(settings["layout"]).ignored_keys:
        unused = dict.fromkeys(("size", *_OUTLINE), "with a footprint")
    else:
        unused = dict.fromkeys(OF_FOOTPRINT, "without a footprint")
        if "size" in settings:
            unused |= dict.fromkeys(("area", "proportion"), "with a size")
    unused |= unused_of_ground(settings)
    if "heist" not in settings:
        unused |= dict.fromkeys(OF_HEIST, "without a heist")
    layout = settings["layout"]
    return unused | dict.fromkeys(sorted(_unread_by(layout)), f"in the {layout} layout")


def unused_of_ground(settings: Settings) -> dict[str, str]:
    if "heightmap" in settings:
        return dict.fromkeys(("slope", "downhill"), "with a heightmap")
    return dict.fromkeys(OF_HEIGHTMAP, "without a heightmap")
