"""Converts decoded values to the model's types, and puts each of msgspec's errors into plain words."""

import re
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect, structs

from housewright.errors import HousewrightError, nearest, shown, suggestion

T = TypeVar("T")


def convert(value: object, type: type[T], where: str) -> T:
    """The value as one of the model's types. A refusal starts with `where`, such as a file's name."""
    try:
        return msgspec.convert(value, type)
    except msgspec.ValidationError as error:
        raise HousewrightError(f"{where}: {_explained(error, value, type)}") from None
    except UnicodeEncodeError:
        raise HousewrightError(f"{where}: some text in it is not Unicode. Type it again.") from None


def located(error: Exception, text: str) -> str:
    """What msgspec found wrong in some JSON, with a line and what stands there in place of a count of bytes."""
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    problem = str(error).replace("`", "")
    if not (place := re.search(r" \(byte (\d+)\)", problem)):
        return problem
    before = text[: int(place[1])].encode()[: int(place[1])].decode(errors="ignore")
    ahead = text[len(before) : len(before) + 20].partition("\n")[0]
    return f"{problem[: place.start()]} on line {before.count(chr(10)) + 1:,}, at {shown(ahead)}"


def _explained(error: msgspec.ValidationError, value: Any, type: Any) -> str:
    """The error in plain words. It follows the path in msgspec's message to say what stands there, and what should."""
    parts = re.fullmatch(r"(.*?)(?: - at (`key` in )?`\$([\w$.\[\]]*)`)?", str(error), re.DOTALL)
    assert parts
    problem, is_of_key, place, expected = parts[1], bool(parts[2]), "", inspect.type_info(type)
    for key, index in re.findall(r"\.([\w$]+)|\[(\d+|\.\.\.)\]", parts[3] or ""):
        step = _wrong_entry(value, type) if index == "..." else key or int(index)
        place += f"[{step}]" if isinstance(step, int) else f".{step}" if key else f"[{shown(step)}]"
        (expected, type), value = _within(expected, type, step), value[step]
    place = place.lstrip(".")
    inside = f" in {place}" if place else ""
    if error.__cause__:  # one of the model's own rules
        return f"{place}{place and ': '}{problem.rstrip('.')}{'.' * (problem[-1] != '?')}"
    if is_of_key:
        typed = _wrong_entry(value, type)
        keys = [key for part in _choices(expected) for key in _words(getattr(part, "key_type", part))]
        way_out = suggestion(str(typed), keys) if keys else "Write it as text."
        return f"unknown key {shown(typed)}{inside}. {way_out}"
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        keys = [field.encode_name for part in _choices(expected) for field in getattr(part, "fields", ())]
        return f"unknown key {shown(unknown[1])}{inside}. {suggestion(unknown[1], keys)}"
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"the key {missing[1]!r} is missing{inside}. Add it."
    wanted = " or ".join(_described(part) for part in _choices(expected))
    offer = nearest(value, _words(expected)) if isinstance(value, str) else ""
    return f"{place or 'it'} must be {wanted}, not {shown(value)}.{offer}"


def _wrong_entry(table: dict[Any, object], type: Any) -> Any:
    """The key of the first entry that is not of the table's type, which msgspec's message does not give."""
    for key, entry in table.items():
        try:
            msgspec.convert({key: entry}, type)
        except msgspec.ValidationError:
            return key
    return next(iter(table))


def _words(expected: inspect.Type) -> list[str]:
    """The values to choose from, where there are only a few."""
    words: list[object] = []
    for part in _choices(expected):
        if isinstance(part, inspect.LiteralType):
            words += part.values
        elif isinstance(part, inspect.EnumType):
            words += (member.value for member in part.cls)
    return list(map(str, words))


def _choices(expected: inspect.Type) -> list[inspect.Type]:
    """The members of a union type other than null, or else the type itself."""
    if isinstance(expected, inspect.Metadata):
        return _choices(expected.type)
    if isinstance(expected, inspect.UnionType):
        members = (part for member in expected.types for part in _choices(member))
        return [part for part in members if not isinstance(part, inspect.NoneType)]
    return [expected]


def _within(expected: inspect.Type, type: Any, step: str | int) -> tuple[inspect.Type, Any]:
    """What is expected a step further in: as msgspec describes it, and as the annotation of a field or an entry."""
    for part in _choices(expected):
        match part, step:
            case inspect.StructType(cls=struct), str():
                type = next(field.type for field in structs.fields(struct) if field.encode_name == step)
                return inspect.type_info(type), type
            case inspect.DictType(value_type=entry), _:
                return entry, get_args(type)[1] if get_origin(type) is dict else Any
            case inspect.NamedTupleType(fields=fields) | inspect.StructType(fields=fields), int(index):
                return fields[index].type, Any
            case inspect.TupleType(item_types=items), int(index):
                return items[index], Any
            case inspect.CollectionType(item_type=item), int():
                return item, Any
    return inspect.AnyType(), Any


def _described(expected: inspect.Type) -> str:
    match expected:
        case inspect.IntType():
            return "a whole number" + _bounds(expected)
        case inspect.FloatType():
            return "a number" + _bounds(expected)
        case inspect.StrType(pattern=str(pattern)):
            return f"text of the form {pattern}"
        case inspect.StrType():
            most = f" of at most {expected.max_length:,} letters" if expected.max_length else ""
            return ("some text" if expected.min_length else "text") + most
        case inspect.BoolType():
            return "true or false"
        case inspect.NoneType():
            return "null"
        case inspect.LiteralType() | inspect.EnumType():
            return "one of " + ", ".join(_words(expected))
        case inspect.NamedTupleType() | inspect.StructType(array_like=True):
            return f"a list of {', '.join(field.name for field in expected.fields)}"
        case inspect.TupleType():
            return f"a list of {len(expected.item_types)} values"
        case inspect.CollectionType():
            least = f" of at least {expected.min_length}" if expected.min_length else ""
            return f"a list{least}" + (f" of at most {expected.max_length:,}" if expected.max_length else "")
        case inspect.DictType(max_length=int(most_keys)):
            return f"a table of at most {most_keys:,} keys"
        case inspect.StructType() | inspect.DictType():
            return "a table of keys and values"
    return "of another type"


def _bounds(number: inspect.IntType | inspect.FloatType) -> str:
    if number.ge is not None and number.le is not None:
        return f" from {_figure(number.ge)} to {_figure(number.le)}"
    bounds = {"at least": number.ge, "over": number.gt, "at most": number.le, "under": number.lt}
    phrase = " and ".join(f"{word} {_figure(bound)}" for word, bound in bounds.items() if bound is not None)
    return phrase and f" that is {phrase}"


def _figure(number: float) -> str:
    return f"{number:,}".removesuffix(".0")
