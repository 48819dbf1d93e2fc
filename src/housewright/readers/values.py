"""Reads words, names, colours, lists and tables as people type them. Each reader takes any value, or raises Misread."""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from housewright.errors import nearest, shown
from housewright.model.room_names import known_kinds
from housewright.readers.files import path_of
from housewright.readers.units import Misread

_ANSWERS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_FENCE = re.compile(r"(?<![^\r\n])```[a-zA-Z]*[ \t]*(?![^\r\n])")


def unfenced(text: str) -> str:
    """The text without the code fences that come along with what is copied from a page. Lines keep their numbers."""
    return _FENCE.sub("", text) if "```" in text else text


def printable(name: str) -> str:
    """The name with spaces for what can't be printed. It is for a file's name or the like, which can't be refused."""
    return "".join(letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", name))


def plain_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Misread(f"must be text, in quotes, not {shown(value)}.")
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Misread(f"has a character that can't be printed: {shown(text)}. Type it again.")
    return text


def file_name(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise Misread(f"must be a file's name, in quotes, not {shown(value)}.")
    return path_of(value, "file")


def word(value: object) -> object:
    """One of a few choices, in small letters.

    What is not text is left for the model to refuse, as that can list them.
    """
    return folded(value) if isinstance(value, str) else value


def folded(value: object) -> str:
    """The text in plain small letters, with no full stop."""
    return unicodedata.normalize("NFKC", plain_text(value)).lower().rstrip(". ")


def hyphenated(value: object) -> str:
    return re.sub(r"[ _]", "-", plain_text(value).lower())


def kind_of_room(value: object) -> str:
    kind = folded(value)
    spaced = re.sub(r"[-_]", " ", kind)
    return spaced if spaced in known_kinds() else kind


def colour(value: object) -> str:
    """A colour as #rrggbb, from a CSS name or from three or six hexadecimal digits."""
    text = plain_text(value)
    if digits := re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", text):
        return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1]))
    from PIL import ImageColor

    if (name := text.lower().replace(" ", "")) not in ImageColor.colormap:
        offer = nearest(name, ImageColor.colormap)
        raise Misread(f'must be a colour, such as "#a55a41" or "teal", not {shown(value)}.{offer}')
    return "#" + bytes(ImageColor.getrgb(name)).hex()


def truth(value: object) -> object:
    return _ANSWERS.get(str(value).strip().lower(), value) if isinstance(value, str | int) else value


def items_of(value: object) -> list[object]:
    """The items of a list, or of text with commas in it, which is what a shell leaves of ["a", "b"]."""
    if isinstance(value, str):
        return [item for item in value.strip("[] ").split(",") if item.strip()]
    return value if isinstance(value, list) else [value]


def several(read: Callable[[object], object]) -> Callable[[object], list[object]]:
    return lambda value: [read(item) for item in items_of(value)]


def table_of(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Misread(f"must be a table of keys and values, not {shown(value)}.")
    return value


def by_name(value: object, spelled: Callable[[object], str], most: int) -> dict[str, Any]:
    """A table whose keys are the user's own names, with each in its proper spelling. Refuses a repeat, or too many."""
    if len(table := table_of(value)) > most:
        raise Misread(f"has {len(table):,} names, past the limit of {most:,}. Use fewer.")
    entries: dict[str, Any] = {}
    for spelling, entry in table.items():
        if not (name := spelled(spelling)) or name in entries:
            raise Misread(f"has the name {shown(spelling)} twice, or empty. Give each entry its own.")
        entries[name] = entry
    return entries


def headed(tables: dict[str, Any], heading: str) -> dict[str, Any]:
    """The tables unchanged. Refuses an entry that is not itself a table, with `heading` as an example of one."""
    for name, entry in tables.items():
        if not isinstance(entry, dict):
            raise Misread(f"holds {shown(name)}, which is not a table. Head each, as in [{heading}].")
    return tables
