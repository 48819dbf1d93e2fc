"""Reads a kit, and reports what is wrong with it by module and field."""

import os
from collections import Counter
from pathlib import Path
from typing import TypeVar

from housewright import data
from housewright.errors import HousewrightError, naming, shown
from housewright.model.fabric import Cladding, Construction
from housewright.model.kit import MAX_KIT_MODULES, Facing, Kit, Module, Role
from housewright.readers import units, values
from housewright.readers.decoding import convert
from housewright.readers.files import beside
from housewright.readers.kit_flaws import vet_kit
from housewright.readers.tables import Readers, Settings, read_options, read_table, read_toml, readers_for
from housewright.readers.units import Misread
from housewright.readers.values import hyphenated, plain_text, several

T = TypeVar("T")

BUILT_IN = "village"
BUILT_IN_FILE = data.FOLDER / "kits" / f"{BUILT_IN}.toml"
MODEL_TOLERANCE_M = 0.05


def read_kit(path: Path = BUILT_IN_FILE) -> Kit:
    """Reads and checks a kit. Its models' paths are made absolute, so that they can be opened from any folder."""
    where, tables = str(path), _tables(path)
    kit = Kit(
        convert({"cultures": tables.get("cultures", ())}, Kit, where).cultures,
        _entries(tables, Role, where),
        _entries(tables, Construction, where),
        _entries(tables, Cladding, where),
        _entries(tables, Module, where),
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


def _entries(tables: Settings, type: type[T], where: str) -> dict[str, T]:
    """The kit's roles, constructions, claddings or modules, by name."""
    what = type.__name__.lower()
    entries = tables.get(f"{what}s", {})
    if len(entries) > MAX_KIT_MODULES:  # with those of the kit that it extends
        raise HousewrightError(
            f"{where} has {len(entries):,} {what}s, past the limit of {MAX_KIT_MODULES}. Use fewer."
        )
    return {
        name: read_options(entry, _ENTRIES[type], type, f"{where}, {what} {shown(name)}")
        for name, entry in entries.items()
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
    return values.headed(values.by_name(value, hyphenated, MAX_KIT_MODULES), "modules.hall")


def _facings(value: object) -> list[Settings]:
    """Reads a module's claddings. A name alone stands for an entry with no constraints of its own."""
    entries = (item if isinstance(item, dict) else {"name": item} for item in values.items_of(value))
    try:
        return [read_table(entry, _FACING, "has a wrong entry") for entry in entries]
    except HousewrightError as refusal:
        raise Misread(str(refusal)) from None


def _variants(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise Misread(f'must be names and colours, such as {{ red = "#a55a41" }}, not {shown(value)}.')
    return {plain_text(name): values.colour(paint) for name, paint in value.items()}


_NAMES = several(hyphenated)
_TABLES = ("roles", "constructions", "claddings", "modules")
_KIT: Readers = {"extends": values.word, "cultures": _NAMES, **dict.fromkeys(_TABLES, _named_tables)}
_FACING = readers_for(Facing, hyphenated)
_ENTRIES: dict[type, Readers] = {
    Role: readers_for(Role),
    Construction: readers_for(Construction),
    Cladding: readers_for(Cladding, hyphenated, commonness=units.number, variants=_variants),
    Module: readers_for(
        Module,
        hyphenated,
        exits=_NAMES,
        outside=_NAMES,
        claddings=_facings,
        kind=values.kind_of_room,
        label=plain_text,
        commonness=units.number,
        model=lambda value: str(values.file_name(value)),
    ),
}
