"""Reads tables of keys and values, from a TOML file, from flags or from keywords. Each key has its own reader."""

import re
import tomllib
from collections.abc import Callable, Container, Mapping
from enum import EnumType
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypeVar, get_args, get_origin

from msgspec import Struct, structs

from housewright.errors import HousewrightError, shown, suggestion, warn
from housewright.model.limits import Area, Chance, Length
from housewright.readers import units
from housewright.readers.decoding import convert
from housewright.readers.files import read_text
from housewright.readers.units import Misread
from housewright.readers.values import file_name, plain_text, several, truth, unfenced, word

T = TypeVar("T")
Settings = dict[str, Any]
Reader = Callable[[Any], object]
Readers = Mapping[str, Reader]
Hints = Mapping[str, str]  # for a wrong key that is no slip of the keyboard, the way out

MAX_TOML_BYTES = 2_000_000
OVERRIDE = "Bad setting"  # how a refusal starts when the cause is a flag or a keyword
NO_HINTS: Hints = MappingProxyType({})

_USUAL_READERS: dict[object, Reader] = {  # by the type of a field
    bool: truth,
    int: units.whole,
    float: units.length,
    Path: file_name,
    Chance: units.chance,
    tuple[Area, Area]: units.area_range,
    tuple[Length, Length]: units.size,
}


def readers_for(struct: type[Struct], text: Reader = plain_text, /, **special: Reader) -> Readers:
    """A reader for each key of a struct: the `special` one, or else the usual one for its type. `text` reads a str."""

    def usual(type: Any) -> Reader:
        if type is str or type in _USUAL_READERS:
            return _USUAL_READERS.get(type, text)
        if get_origin(type) is Literal or isinstance(type, EnumType):
            return word
        inner = usual(get_args(type)[0])  # of a tuple, or of a type that is bounded or optional
        return several(inner) if get_origin(type) is tuple else inner

    return {
        field.name: special.get(field.name) or usual(field.type) for field in structs.fields(struct)
    } | special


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
        settings[key] = read_value(key, value, readers[key], where)
    return settings


def read_options(typed: Mapping[str, object], readers: Readers, type: type[T], where: str = OVERRIDE) -> T:
    """A struct of `type` from a table, by default of flags or keywords. The values that are None are left out."""
    return convert(read_table(typed, readers, where), type, where)


def read_value(key: str, value: object, read: Callable[[Any], T], where: str = OVERRIDE) -> T:
    """One value as its reader gives it. A refusal names `where` it is, if anywhere, and its key or flag."""
    try:
        return read(value)
    except Misread as problem:
        raise HousewrightError(f"{where}{where and ': '}{key} {problem}") from None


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


def check_bounds(settings: Settings, struct: type[Struct], where: str, but: Container[str]) -> None:
    """Refuses a setting that its field of a struct would. `but` has the keys that are not yet in their final form."""
    convert({key: value for key, value in settings.items() if key not in but}, struct, where)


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
