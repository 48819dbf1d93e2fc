"""The building file, laid out for editing by hand: a line for each room, opening, piece and stair."""

import msgspec

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.readers.decoding import convert
from housewright.writers.options import Options

INDENT = b"  "


def write(building: Building, options: Options) -> bytes:
    """The whole building, whichever storey the options pick."""
    # Passing through the model's types turns a 1 into the 1.0 that loading would, and refuses what it would.
    loaded = convert(msgspec.to_builtins(building), Building, "The building can't be saved")
    try:
        return laid_out(msgspec.to_builtins(loaded), depth=0) + b"\n"
    except UnicodeEncodeError:
        raise HousewrightError("The building has a name in it that is not Unicode. Type it again.") from None


def laid_out(value: object, depth: int) -> bytes:
    if isinstance(value, dict) and value and (depth <= 1 or any(map(_lists_parts, value.values()))):
        lines = [msgspec.json.encode(key) + b": " + laid_out(item, depth + 1) for key, item in value.items()]
        return _block(b"{", lines, b"}", depth)
    if isinstance(value, tuple | list) and _lists_parts(value):
        return _block(b"[", [laid_out(item, depth + 1) for item in value], b"]", depth)
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _lists_parts(value: object) -> bool:
    """Whether it is a list of things with fields, such as rooms, and not one of numbers or words."""
    return isinstance(value, tuple | list) and bool(value) and isinstance(value[0], dict)


def _block(opening: bytes, lines: list[bytes], closing: bytes, depth: int) -> bytes:
    margin = b"\n" + INDENT * depth
    return opening + margin + INDENT + (b"," + margin + INDENT).join(lines) + margin + closing
