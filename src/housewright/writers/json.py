"""The file of a building or a town, laid out for editing by hand: a line for each room, opening, street and plot."""

from typing import Any

import msgspec
from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.sparse import saved_fields
from housewright.model.town import Plot, Town, with_designs_shared
from housewright.readers.decoding import convert
from housewright.release import FORMAT
from housewright.writers.options import Options

INDENT = b"  "


def write(subject: Building | Town, options: Options) -> bytes:
    """The whole building or town, even where the options pick one storey."""
    if isinstance(subject, Town):
        return laid_out(_town_fields(with_designs_shared(subject))) + b"\n"
    try:
        return laid_out(_fields(subject, "building")) + b"\n"
    except UnicodeEncodeError:
        raise HousewrightError("The building has a name in it that is not Unicode. Type it again.") from None


def laid_out(value: object, depth: int = 0) -> bytes:
    """JSON with a line for each outer key, and for each item of a list of things with fields."""
    if isinstance(value, dict) and value and (depth <= 1 or any(map(_lists_parts, value.values()))):
        lines = [msgspec.json.encode(key) + b": " + laid_out(item, depth + 1) for key, item in value.items()]
        return _block(b"{", lines, b"}", depth)
    if isinstance(value, tuple | list) and _lists_parts(value):
        return _block(b"[", [laid_out(item, depth + 1) for item in value], b"]", depth)
    encoded = msgspec.json.encode(value)
    return encoded if isinstance(value, msgspec.Raw) else msgspec.json.format(encoded, indent=0)


def on_one_line(value: object) -> msgspec.Raw:
    """A value as compact JSON, which no layout breaks up."""
    return msgspec.Raw(msgspec.json.encode(value))


def _fields(value: Building | Town | Plot, noun: str) -> dict[str, Any]:
    """The value's fields as loading would give them, with 1.0 for a 1. Refuses what loading would.

    A file of an older format keeps its number until it has something that this format added.
    """
    fields, is_newer = saved_fields(
        convert(msgspec.to_builtins(value), type(value), f"The {noun} can't be saved")
    )
    if is_newer and "format" in fields:
        fields["format"] = FORMAT
    return fields


def _town_fields(town: Town) -> dict[str, object]:
    """A town's fields as compact JSON. Its plots are converted one at a time, to save memory."""
    newest = max([town.format, *(plot.building.format for plot in town.plots if plot.building)])
    fields = _fields(replace(town, plots=(), format=newest), "town")
    lines: dict[str, object] = {
        key: list(map(on_one_line, value)) if _lists_parts(value) else on_one_line(value)
        for key, value in fields.items()
    }
    return lines | {"plots": [on_one_line(_fields(plot, "town")) for plot in town.plots]}


def _lists_parts(value: object) -> bool:
    """Whether it is a list of things with fields, such as rooms, and not one of numbers or words."""
    return isinstance(value, tuple | list) and bool(value) and isinstance(value[0], dict | msgspec.Raw)


def _block(opening: bytes, lines: list[bytes], closing: bytes, depth: int) -> bytes:
    margin = b"\n" + INDENT * depth
    return opening + margin + INDENT + (b"," + margin + INDENT).join(lines) + margin + closing
