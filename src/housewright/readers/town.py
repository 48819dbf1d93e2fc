"""Reads the settings of a town: a preset or a file of the user's, under the flags or keywords."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from housewright import data
from housewright.errors import HousewrightError, shown, suggestion, warn
from housewright.model.brief import Brief
from housewright.model.town_charter import Charter
from housewright.readers import district, units
from housewright.readers.brief import Request, built_ins, drawn_seed, read_brief, unused_of_ground
from housewright.readers.decoding import convert
from housewright.readers.files import beside, path_of
from housewright.readers.tables import (
    OVERRIDE,
    Readers,
    Settings,
    check_bounds,
    drop_unused,
    read_pair,
    read_table,
    read_toml,
    readers_for,
)
from housewright.readers.units import Misread
from housewright.readers.values import file_name, hyphenated, items_of, printable, word

DEFAULT_PRESET = "town"
TEMPLE = "temple"  # the brief that temples take
MAX_MIXED = 50
MAX_JOBS = 256
_FILES = ("heightmap", "footprints")


class TownRequest(NamedTuple):
    charter: Charter
    briefs: dict[str, Request]  # by their names in the mix, and the temples' too
    own: frozenset[str]  # the names of those that are the user's
    files: dict[str, Path]  # all that are to be opened, by what they are


@cache
def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted((data.FOLDER / "towns").glob("*.toml"))}


def read_town_request(source: object, overrides: Mapping[str, object]) -> TownRequest:
    """The request for a preset's name or a file. What a file leaves out is as in the preset that it `extends`."""
    given = _read(overrides, OVERRIDE, _CHARTER)
    settings = _read_file(_file_of(source)) | given
    if "footprints" in settings:
        settings = district.settings_for(settings, given, _read_file(presets()[DEFAULT_PRESET]))
    elif settings.pop("projection", None):
        warn("projection has no effect without footprints.")
    settings.setdefault("seed", drawn_seed())
    drop_unused(settings, unused_of_ground(settings), given)

    files = {key: settings[key] for key in _FILES if key in settings}
    briefs: dict[str, Request] = {}
    mix, own = {}, set()
    for source, share in settings["mix"]:
        name = source if isinstance(source, str) else "-".join(re.findall(r"\w+", source.stem.lower()))
        if isinstance(source, Path):
            name = f"own-{name or 'brief'}" if name in built_ins() or not name else name
            own.add(name)
            files[f"brief {name}"] = source
        if name in mix:
            raise HousewrightError(f"The mix names {shown(name)} twice. Keep one, or rename a file.")
        mix[name], briefs[name] = share, _fit_for_a_town(read_brief(source, {"seed": 0}), name)
        files |= {f"{key} of {name}": file for key, file in briefs[name].files.items()}
    names = {key: printable(files[key].name) for key in files.keys() & settings.keys()}
    charter = convert(settings | names | {"mix": mix}, Charter, OVERRIDE)
    if charter.footprints:
        briefs = district.usual_briefs() | briefs
    if charter.temples:
        briefs[TEMPLE] = read_brief(TEMPLE, {"seed": 0})
    briefs = {
        name: each._replace(brief=_with_town_settings(each.brief, charter)) for name, each in briefs.items()
    }
    return TownRequest(charter, briefs, frozenset(own), files)


def read_town_assignment(assignment: str) -> tuple[str, object]:
    return read_pair(assignment, _CHARTER)


def read_jobs(typed: object) -> int | None:
    """How many processes to build in. None stands for one a core."""
    jobs: int | None = read_table({"jobs": typed}, {"jobs": units.whole}, OVERRIDE).get("jobs")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise HousewrightError(f"{OVERRIDE}: jobs must be from 1 to {MAX_JOBS}, not {jobs}.")
    return jobs


def preset_file(source: object) -> Path:
    if (path := _file_of(source)) not in presets().values():
        raise HousewrightError(
            f"{path} is a file of your own, and not a preset. Choose from: {', '.join(presets())}."
        )
    return path


def _file_of(source: object) -> Path:
    path = path_of(source, "preset")
    if preset := presets().get(str(path).strip().lower()):
        return preset
    if path.suffix.lower() != ".toml":
        raise HousewrightError(
            f"{shown(str(path))} is neither a preset nor a .toml file. {suggestion(str(path), presets())}"
        )
    return path


def _read(typed: Mapping[str, object], where: str, readers: Readers) -> Settings:
    settings = read_table(typed, readers, where)
    check_bounds(settings, Charter, where, but=("extends", "mix", *_FILES))
    return settings


def _read_file(path: Path) -> Settings:
    own = _read(
        read_toml(path, "preset", "housewright town --show"), str(path), {**_CHARTER, "extends": word}
    )
    parent = own.pop("extends", DEFAULT_PRESET)
    if not isinstance(parent, str) or parent not in presets():
        raise HousewrightError(f"{path}: extends must name a preset. {suggestion(str(parent), presets())}")
    settings: Settings = {"name": printable(path.stem), "description": ""} | own
    settings |= {key: beside(path, settings[key]) for key in _FILES if key in settings}
    if "mix" in settings:
        settings["mix"] = [(n if isinstance(n, str) else beside(path, n), s) for n, s in settings["mix"]]
    return settings if path in presets().values() else _read_file(presets()[parent]) | settings


def _with_town_settings(brief: Brief, charter: Charter) -> Brief:
    """The brief with its town's climate and ground, and with the town's cell unless that is the usual one."""
    return replace(
        brief,
        terrain=charter.terrain,
        culture=charter.culture,
        cell=brief.cell if charter.cell == Brief().cell else charter.cell,
        furnished=brief.furnished if charter.furnished else False,
        slope=0.0,
        downhill=None,
    )


def _fit_for_a_town(request: Request, name: str) -> Request:
    for key in ("footprint", "heightmap"):
        if key in request.files:
            raise HousewrightError(
                f"The brief {shown(name)} has a {key}, and in a town its plot settles that. Take the key out."
            )
    if "south" in request.brief.blind:
        raise HousewrightError(
            f"The brief {shown(name)} is blind to the south, which in a town faces the street. Take that out."
        )
    return request


def _mix(value: object) -> list[tuple[str | Path, float]]:
    """Reads the briefs' shares from a table, or text such as cottage=3,inn.toml=1. A name alone has a share of 1."""
    pairs = list(value.items() if isinstance(value, dict) else map(_pair, items_of(value)))
    mix = []
    for typed, share in pairs:
        if isinstance(share, dict) and list(share) == ["toml"]:  # TOML takes a bare inn.toml for a dotted key
            typed, share = f"{typed}.toml", share["toml"]
        name = str(typed).strip()
        try:
            amount = _percent(share)
        except Misread:
            amount = -1
        if amount < 0:
            raise Misread(f"gives {shown(name)} the share {shown(share)}. Give a number, as in cottage=3.")
        is_file = name.lower().endswith(".toml")
        if not is_file and name.lower() not in built_ins():
            way_out = suggestion(name, built_ins())
            raise Misread(f"names {shown(name)}, which is no built-in brief and no .toml file. {way_out}")
        if amount:
            mix.append((file_name(name) if is_file else name.lower(), amount))
    if not 0 < len(mix) <= MAX_MIXED:
        raise Misread(f"must give shares to from 1 to {MAX_MIXED} briefs, as in cottage=3,tavern=1.")
    return mix


def _pair(item: object) -> tuple[str, object]:
    parts = re.fullmatch(r"(.+)[=:]([^=:/\\]*)", text := str(item).strip("{} "))
    return (parts[1].strip("\"' "), parts[2]) if parts else (text, 1)


_percent = units.in_units("%")
_CHARTER = readers_for(
    Charter, mix=_mix, culture=hyphenated, slope=_percent, **dict.fromkeys(_FILES, file_name)
)
