"""Reads tables of keys and values, from a TOML file, from flags or from keywords. Each key has its own reader."""

import re
import tomllib
from collections.abc import Callable, Container, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from msgspec import Struct, structs

from housewright.errors import HousewrightError, shown, suggestion, warn
from housewright.readers.decoding import convert
from housewright.readers.files import read_text
from housewright.readers.units import Misread
from housewright.readers.values import file_name, plain_text, unfenced

T = TypeVar("T")
Settings = dict[str, Any]
Readers = Mapping[str, Callable[[Any], object]]
Hints = Mapping[str, str]  # for a wrong key that is no slip of the keyboard, the way out

MAX_TOML_BYTES = 2_000_000
OVERRIDE = "Bad setting"  # how a refusal starts when the cause is a flag or a keyword
NO_HINTS: Hints = MappingProxyType({})


def read_toml(path: Path, what: str, sample: str = "") -> Settings:
    """The table in a TOML file. `what` names the file in a refusal, and the command `sample` prints a good one."""
    text = unfenced(read_text(path, what, MAX_TOML_BYTES).replace("\xa0", " "))  # as copied from a page
    if sample and not text.strip():
        raise HousewrightError(f"{path} is empty. `{sample}` prints one to start from.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = f", in {shown(text.split(chr(10))[int(place[1]) - 1].strip())}" if place else ""
        raise HousewrightError(
            f"{path} is not valid TOML: {error}{line}. Write each key once, as key = value, "
            'with text and units in straight quotes (cell = "5ft") and / between folders.'
        ) from None


def read_table(
    typed: Mapping[Any, object], readers: Readers, where: str, hints: Hints = NO_HINTS
) -> Settings:
    """A table of each value as its key's reader gives it, under the key's proper spelling. None is left out."""
    try:
        given = _plain(typed)
    except RecursionError:
        raise HousewrightError(f"{where}: a value is nested too deeply. Use a plain list or table.") from None
    settings: Settings = {}
    for spelling, value in given.items():
        key = _key(spelling, readers, where, hints)
        if key in settings:
            raise HousewrightError(f"{where}: {key} is given twice. Keep one.")
        try:
            settings[key] = readers[key](value)
        except Misread as problem:
            raise HousewrightError(f"{where}: {key} {problem}") from None
    return settings


def read_options(typed: Mapping[str, object], readers: Readers, type: type[T]) -> T:
    """A struct of `type` from flags or keywords that are no part of a brief. Those that are None are left out."""
    return convert(read_table(typed, readers, OVERRIDE), type, OVERRIDE)


def read_pair(assignment: str, readers: Readers, hints: Hints = NO_HINTS) -> tuple[str, object]:
    """The key and the value of KEY=VALUE. The value is read as TOML, or else taken as text."""
    typed, equals, text = assignment.partition("=")
    if not equals:
        raise HousewrightError(f"--set takes KEY=VALUE, such as height=3.2, not {shown(assignment)}.")
    key = _key(typed, readers, OVERRIDE, hints)
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return key, text
    # A name such as 1.50 or true is text, and a size such as 0x10 is not hexadecimal.
    wants_text = readers[key] in (plain_text, file_name) or (key == "size" and not isinstance(value, list))
    return key, text if wants_text and not isinstance(value, str) else value


def drop_unused(settings: Settings, reasons: Mapping[str, str], given: Container[str]) -> None:
    """Takes out the keys that would have no effect, and tells of those that the user has just given."""
    for key, reason in reasons.items():
        if settings.pop(key, None) is not None and key in given:
            warn(f"{key} has no effect {reason}.")


def _plain(value: Any) -> Any:
    """The value with Python's many containers and numbers, numpy's among them, turned into the few that TOML has."""
    if isinstance(value, Struct):
        value = structs.asdict(value)
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _key(spelling: object, readers: Readers, where: str, hints: Hints) -> str:
    key = "_".join(str(spelling).lower().replace("-", " ").replace("_", " ").split())
    if key in readers:
        return key
    way_out = hints.get(key) or suggestion(key, readers)
    raise HousewrightError(f"{where}: unknown key {shown(spelling)}. {way_out}")
