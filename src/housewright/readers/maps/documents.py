"""From an editor's JSON or XML to typed values, with every failure in plain words."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from housewright.errors import HousewrightError

T = TypeVar("T")

Count = Annotated[int, Meta(ge=0, le=2**31)]
Length = Annotated[int, Meta(ge=1, le=2**31)]
Place = Annotated[float, Meta(ge=-(2**40), le=2**40)]


def typed(document: str | dict[str, object], type: type[T]) -> T:
    """From the text of JSON, or from XML's attributes, where numbers are text."""
    try:
        if isinstance(document, str):
            return msgspec.json.decode(document, type=type, strict=False)
        return msgspec.convert(document, type, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> HousewrightError:
    fault = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).replace("`", "")
    return HousewrightError(f"The file is damaged ({fault}). Save it again from its editor.")


def beside(file: Path, reference: str) -> Path:
    """The file that another refers to, from its own folder."""
    return file.parent / reference.replace("\\", "/")
