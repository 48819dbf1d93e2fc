"""From a file to text, and from decoded values to the model's types, with every failure in plain words."""

import os
import re
import reprlib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from housewright.errors import HousewrightError, suggestion

T = TypeVar("T")

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 70
_SHORT.maxlevel = 2


def path_of(value: object, what: str) -> Path:
    """A file as the user names it, with ~ for their home."""
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise HousewrightError(f"The {what} must be given by name, as text or a Path, not as {shown(value)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on a name such as ~old.toml)


def read_bytes(path: Path, what: str, limit_bytes: int) -> bytes:
    """`what` names the file in a refusal, with no article: "brief", "footprint"."""
    try:
        if path.is_dir():
            raise HousewrightError(f"{path} is a folder. Name the {what} file in it.")
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise HousewrightError(f"There is no {what} file {path}. Check its name and its folder.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise HousewrightError(
            f"The {what} file {path} can't be read: {reason}. Check its name and its permissions."
        ) from None
    if len(content) > limit_bytes:
        raise HousewrightError(
            f"{path} is past the limit of {limit_bytes / 1e6:.3g} MB for a {what} file. Use a smaller one."
        )
    return content


def read_text(path: Path, what: str, limit_bytes: int) -> str:
    try:
        return read_bytes(path, what, limit_bytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HousewrightError(
            f"The {what} file {path} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None


def convert(value: object, type: type[T], where: str) -> T:
    """The value as one of the model's types. A refusal starts with `where`, such as a file's name."""
    try:
        return msgspec.convert(value, type)
    except msgspec.ValidationError as error:
        raise HousewrightError(f"{where}: {_explained(str(error), value, inspect.type_info(type))}") from None
    except UnicodeEncodeError:
        raise HousewrightError(f"{where}: some text in it is not Unicode. Type it again.") from None


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return _SHORT.repr(value)


def _explained(message: str, value: Any, expected: inspect.Type) -> str:
    """msgspec's message ends in a path. Follow it, to say what stands there and what should."""
    parts = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([\w.\[\]]*)`)?", message, re.DOTALL)
    assert parts
    problem, path = parts[1], parts[2] or ""
    for key, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if index == "...":  # msgspec does not say which entry of a table
            return f"an entry of {path.lstrip('.').partition('[...]')[0]} is wrong: {problem}. Correct it."
        expected = _within(expected, key or int(index))
        value = value[key or int(index)]
    place = path.lstrip(".")
    inside = f" in {place}" if place else ""
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        keys = [field.encode_name for part in _choices(expected) for field in getattr(part, "fields", ())]
        return f"unknown key {shown(unknown[1])}{inside}. {suggestion(unknown[1], keys)}"
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"the key {missing[1]!r} is missing{inside}. Add it."
    wanted = " or ".join(_described(part) for part in _choices(expected))
    return f"{place or 'it'} must be {wanted}, not {shown(value)}."


def _choices(expected: inspect.Type) -> list[inspect.Type]:
    """The members of a union, less null where there is another."""
    if isinstance(expected, inspect.Metadata):
        return _choices(expected.type)
    if isinstance(expected, inspect.UnionType):
        members = (part for member in expected.types for part in _choices(member))
        return [part for part in members if not isinstance(part, inspect.NoneType)]
    return [expected]


def _within(expected: inspect.Type, step: str | int) -> inspect.Type:
    for part in _choices(expected):
        match part, step:
            case inspect.StructType(fields=fields), str():
                return next(field.type for field in fields if field.encode_name == step)
            case inspect.NamedTupleType(fields=fields), int(index):
                return fields[index].type
            case inspect.TupleType(item_types=items), int(index):
                return items[index]
            case inspect.CollectionType(item_type=item), int():
                return item
    return inspect.AnyType()


def _described(expected: inspect.Type) -> str:
    match expected:
        case inspect.IntType():
            return "a whole number" + _bounds(expected)
        case inspect.FloatType():
            return "a number" + _bounds(expected)
        case inspect.StrType(pattern=str(pattern)):
            return f"text of the form {pattern}"
        case inspect.StrType():
            return "some text" if expected.min_length else "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.NoneType():
            return "null"
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, expected.values))
        case inspect.EnumType():
            return "one of " + ", ".join(str(member.value) for member in expected.cls)
        case inspect.NamedTupleType():
            return f"a list of {', '.join(field.name for field in expected.fields)}"
        case inspect.TupleType():
            return f"a list of {len(expected.item_types)} values"
        case inspect.CollectionType():
            least = f" of at least {expected.min_length}" if expected.min_length else ""
            return f"a list{least}" + (f" of at most {expected.max_length:,}" if expected.max_length else "")
        case inspect.StructType() | inspect.DictType():
            return "a table of keys and values"
    return "of another type"


def _bounds(number: inspect.IntType | inspect.FloatType) -> str:
    if number.ge is not None and number.le is not None:
        return f" from {number.ge:,} to {number.le:,}"
    bounds = {"at least": number.ge, "over": number.gt, "at most": number.le, "under": number.lt}
    phrase = " and ".join(f"{word} {bound:,}" for word, bound in bounds.items() if bound is not None)
    return phrase and f" that is {phrase}"
