"""Reads a kit, and reports what is wrong with it by module and field."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from housewright import data
from housewright.errors import HousewrightError, naming, shown
from housewright.model.fabric import Cladding, Construction
from housewright.model.kit import MAX_KIT_MODULES, Kit, Module, Role
from housewright.readers import units
from housewright.readers.decoding import convert
from housewright.readers.files import beside
from housewright.readers.kit_flaws import vet_kit
from housewright.readers.tables import Readers, Settings, read_table, read_toml
from housewright.readers.units import Misread
from housewright.readers.values import (
    by_name,
    colour,
    file_name,
    headed,
    hyphenated,
    items_of,
    kind_of_room,
    plain_text,
    several,
    truth,
    word,
)

T = TypeVar("T")

BUILT_IN = "village"
BUILT_IN_FILE = data.FOLDER / "kits" / f"{BUILT_IN}.toml"
MODEL_TOLERANCE_M = 0.05


def read_kit(path: Path = BUILT_IN_FILE) -> Kit:
    """Reads and checks a kit. Its models' paths are made absolute, so that they can be opened from any folder."""
    where, tables = str(path), _tables(path)
    kit = Kit(
        convert({"cultures": tables.get("cultures", ())}, Kit, where).cultures,
        _entries(tables, "role", _ROLE, Role, where),
        _entries(tables, "construction", _CONSTRUCTION, Construction, where),
        _entries(tables, "cladding", _CLADDING, Cladding, where),
        _entries(tables, "module", _MODULE, Module, where),
    ).with_model_paths(lambda name: os.path.realpath(beside(path, name)))
    vet_kit(kit, where)
    for name, module in kit.modules.items():
        if module.model:
            _vet_model(module, Path(module.model), f"{where}, module {shown(name)}")
    return kit


def _tables(path: Path) -> Settings:
    """A kit file's tables, merged field by field over those of the kit that it extends."""
    tables = read_table(read_toml(path, "kit", "housewright kit"), _KIT, str(path))
    if (parent := tables.pop("extends", None)) is None:
        return tables
    if parent != BUILT_IN:
        raise HousewrightError(f"{path}: extends can only name the built-in kit, {BUILT_IN!r}.")
    for key, inherited in _tables(BUILT_IN_FILE).items():
        own = tables.get(key, {})
        tables[key] = {name: inherited.get(name, {}) | own.get(name, {}) for name in inherited | own}
    return tables


def _entries(tables: Settings, what: str, readers: Readers, type: type[T], where: str) -> dict[str, T]:
    entries = tables.get(f"{what}s", {})
    if len(entries) > MAX_KIT_MODULES:  # with those of the kit that it extends
        raise HousewrightError(
            f"{where} has {len(entries):,} {what}s, past the limit of {MAX_KIT_MODULES}. Use fewer."
        )
    places = {name: f"{where}, {what} {shown(name)}" for name in entries}
    return {
        name: convert(read_table(entries[name], readers, place), type, place)
        for name, place in places.items()
    }


def _vet_model(module: Module, path: Path, where: str) -> None:
    from housewright.readers.models import read_model  # brings numpy and trimesh

    with naming(f"{where}: model"):
        least, greatest = read_model(path).bounds
    measured = dict(zip(("width", "height", "length"), greatest - least, strict=True))
    if wrong := [
        f"{field} is {getattr(module, field):g} m, but the model's is {size:.2f} m"
        for field, size in measured.items()
        if abs(size - getattr(module, field)) > MODEL_TOLERANCE_M
    ]:
        raise HousewrightError(
            f"{where}: {'; '.join(wrong)}. Change the entry, or export {path.name} in metres with Y up."
        )


def _named_tables(value: object) -> dict[str, Settings]:
    """Reads tables under their names, as [modules.hall], or a list of tables that each have a name."""
    if isinstance(value, list) and all(isinstance(entry, dict) and "name" in entry for entry in value):
        names = [plain_text(entry.pop("name")) for entry in value]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise Misread(f"has the name {shown(repeated[0])} twice. Give each entry its own.")
        value = dict(zip(names, value, strict=True))
    return headed(by_name(value, hyphenated, MAX_KIT_MODULES), "modules.hall")


def _facings(value: object) -> list[Settings]:
    """Reads a module's claddings. A name alone stands for an entry with no constraints of its own."""
    entries = (item if isinstance(item, dict) else {"name": item} for item in items_of(value))
    try:
        return [read_table(entry, _FACING, "has a wrong entry") for entry in entries]
    except HousewrightError as refusal:
        raise Misread(str(refusal)) from None


def _variants(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise Misread(f'must be names and colours, such as {{ red = "#a55a41" }}, not {shown(value)}.')
    return {plain_text(name): colour(paint) for name, paint in value.items()}


def _all(read: Callable[[Any], object], *keys: str) -> Readers:
    return dict.fromkeys(keys, read)


_NAMES = several(hyphenated)
_KIT: Readers = {
    "extends": word,
    "cultures": _NAMES,
    **_all(_named_tables, "roles", "constructions", "claddings", "modules"),
}
_ROLE: Readers = {**_all(word, "part", "storey"), **_all(truth, "entrance", "projects")}
_CONSTRUCTION: Readers = {**_all(units.whole, "load", "bears"), "thickness": units.length}
_CLADDING: Readers = {
    **_all(_NAMES, "constructions", "sits_on", "terrains", "cultures"),
    **_all(hyphenated, "family", "material"),
    "framed": truth,
    "commonness": units.number,
    "variants": _variants,
}
_FACING: Readers = {"name": hyphenated, **_all(_NAMES, "terrains", "cultures")}
_MODULE: Readers = {
    **_all(hyphenated, "role", "craft", "stair", "doorway", "form"),
    **_all(units.length, "width", "length", "height", "projects", "wall"),
    **_all(units.whole, "load", "bears", "most"),
    **_all(_NAMES, "exits", "outside", "railed", "over", "under"),
    **_all(truth, "upstairs", "built_over", "needed"),
    "claddings": _facings,
    "kind": kind_of_room,
    "label": plain_text,
    "commonness": units.number,
    "model": lambda value: str(file_name(value)),
}
