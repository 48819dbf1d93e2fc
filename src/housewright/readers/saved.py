"""Reads a building file or a town file. Whether what is in it is sound is for the checks to say."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.town import Town, with_designs_unshared
from housewright.readers.decoding import convert
from housewright.readers.files import read_text
from housewright.readers.spirals import with_spirals_wound
from housewright.release import FORMAT, RELEASE

MAX_FILE_BYTES = 250_000_000  # holds the largest grid, cut into the smallest rooms
UPGRADE = "Upgrade with: pip install --upgrade housewright"

Saved = TypeVar("Saved", Building, Town, Building | Town)


def read_saved(path: Path) -> Building | Town:
    text = read_text(path, "building", MAX_FILE_BYTES)
    fields = _parse(text, path)
    if not isinstance(fields, dict) or "format" not in fields:
        raise HousewrightError(
            f"{path} is not a building file, as it has no key 'format'. "
            "Make one with: housewright build -o house.json"
        )
    # A newer file may have keys that this release has never heard of, so its format is judged first.
    version = fields["format"]
    if type(version) is int and version > FORMAT:
        raise HousewrightError(
            f"{path} is of format {shown(version)}, and Housewright {RELEASE} reads up to format {FORMAT}. "
            + UPGRADE
        )
    if type(version) is not int or version < 1:
        raise HousewrightError(f"{path}: {shown(version)} is not a format of building file. Write {FORMAT}.")
    folder = os.path.realpath(path.parent)

    def in_full(name: str) -> str:
        return os.path.normpath(Path(folder, name))

    try:
        if "charter" in fields or "plots" in fields:
            town = _with_sources_intact(convert(fields, Town, str(path)), text)
            return _with_model_paths(with_designs_unshared(town), in_full)
        return _with_model_paths(with_spirals_wound(convert(fields, Building, str(path))), in_full)
    except HousewrightError as refusal:
        # A later release may add a field or a choice, and keep the format.
        if _numbers_of(release := fields.get("release")) <= _numbers_of(RELEASE):
            raise
        raise HousewrightError(
            f"{path} was saved by Housewright {shown(release)}, and this is {RELEASE}. {UPGRADE} ({refusal})"
        ) from None


def _with_sources_intact(town: Town, text: str) -> Town:
    """The town with each footprint's id and properties as the file has them, where a 4.0 is not a 4."""
    if not any(plot.footing for plot in town.plots):
        return town
    try:
        written = [plot.get("footing") for plot in msgspec.json.decode(text)["plots"]]
    except msgspec.DecodeError:  # a NaN, which only a hand can have put there
        return town
    plots = (
        replace(plot, footing=replace(plot.footing, properties=own["properties"], id=own.get("id")))
        if plot.footing
        else plot
        for plot, own in zip(town.plots, written, strict=True)
    )
    return replace(town, plots=tuple(plots))


def _numbers_of(release: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", release)[:3]] if isinstance(release, str) else []


def as_saved_in(saved: Building | Town, path: Path) -> Building | Town:
    """The building or town with its models' paths made relative to the folder of `path`, as a file holds them."""
    folder = os.path.realpath(path.parent)
    try:
        return _with_model_paths(saved, lambda name: Path(os.path.relpath(name, folder)).as_posix())
    except ValueError:
        raise HousewrightError(f"{path} is not on the drive of the kit's models. Save it there.") from None


def _with_model_paths(saved: Saved, rewritten: Callable[[str], str]) -> Saved:
    if isinstance(saved, Building):
        return replace(saved, kit=saved.kit.with_model_paths(rewritten)) if saved.kit else saved
    patterns = {
        name: replace(pattern, kit=pattern.kit and pattern.kit.with_model_paths(rewritten))
        for name, pattern in saved.patterns.items()
    }
    plots = (
        replace(plot, building=plot.building and _with_model_paths(plot.building, rewritten))
        for plot in saved.plots
    )
    return replace(saved, patterns=patterns, plots=tuple(plots))


def _parse(text: str, path: Path) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            owner = f" in {shown(fields['id'])}" if "id" in fields else ""
            raise HousewrightError(f"{path}: the key {shown(key)} is given twice{owner}. Remove one.")
        return fields

    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise HousewrightError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Correct it, or name a building saved as .json."
        ) from None
    except (RecursionError, ValueError):
        raise HousewrightError(
            f"{path} has lists nested too deeply, or a number too long, for a building file. Name another."
        ) from None


def _number(text: str) -> int | float:
    """A JSON number, as an int if it is whole, as 4.0 is to JSON Schema. Only a float can hold -0.0."""
    number = float(text)
    return int(number) if number.is_integer() and text != "-0.0" else number
