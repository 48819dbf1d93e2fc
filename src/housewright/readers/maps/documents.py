"""Reads a map's file as text, and decodes an editor's JSON or XML into typed values, with errors in plain words."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from housewright.errors import HousewrightError
from housewright.readers.decoding import located
from housewright.readers.files import read_text

T = TypeVar("T")

MAX_FILE_BYTES = 600_000_000  # nine for each cell of the largest map

Count = Annotated[int, Meta(ge=0, le=2**31)]
Length = Annotated[int, Meta(ge=1, le=2**31)]
Coordinate = Annotated[float, Meta(ge=-(2**40), le=2**40)]


def text_of(path: Path, what: str = "map") -> str:
    return read_text(path, what, MAX_FILE_BYTES)


def typed(document: str | dict[str, object], type: type[T]) -> T:
    """A value of `type`, decoded from JSON text or from XML attributes, in which numbers are text."""
    try:
        if isinstance(document, str):
            return msgspec.json.decode(document, type=type, strict=False)
        return msgspec.convert(document, type, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise unreadable(error, document if isinstance(document, str) else "") from None


def unreadable(error: Exception, text: str = "") -> HousewrightError:
    return HousewrightError(f"The file is damaged ({located(error, text)}). Save it again from its editor.")
