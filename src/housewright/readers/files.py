"""Finds and opens the user's files, with every failure in plain words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import webencodings

from housewright.errors import HousewrightError, nearest, shown

MOST_NEIGHBOURS = 2000  # of a missing file, among which a like name is looked for


def path_of(value: object, what: str) -> Path:
    """The path of a file that the user named, with ~ expanded. `what` names the file in a refusal."""
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise HousewrightError(f"The {what} must be given by name, as text or a Path, not as {shown(value)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on a name such as ~old.toml)


def beside(file: Path, name: str | Path) -> Path:
    """The path that `name` means in `file`, which is from that file's folder. It may have been typed on Windows."""
    return file.parent / str(name).replace("\\", "/")


@contextmanager
def opened(path: Path, what: str) -> Iterator[BinaryIO]:
    """Yields a file opened for bytes. `what` names it in a refusal, with no article: "brief", "footprint"."""
    try:
        if path.is_dir():
            raise HousewrightError(f"{path} is a folder. Name the {what} file in it.")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise _missing(path, what) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise HousewrightError(
            f"The {what} file {path} can't be read: {reason}. Check its name and its permissions."
        ) from None


def _missing(path: Path, what: str) -> HousewrightError:
    if re.search(r"[\b\t\n\f\r]", str(path)):
        return HousewrightError(
            f"There is no {what} file {shown(str(path))}. In quotes, \\ starts an escape: write / between folders."
        )
    offer = ""
    with suppress(OSError), os.scandir(path.parent) as entries:
        offer = nearest(path.name, (entry.name for entry in islice(entries, MOST_NEIGHBOURS)), likeness=0.75)
    return HousewrightError(f"There is no {what} file {path}.{offer or ' Check its name and its folder.'}")


def read_bytes(path: Path, what: str, limit_bytes: int) -> bytes:
    with opened(path, what) as file:
        size = os.fstat(file.fileno()).st_size  # a pipe has none
        content = b"" if size > limit_bytes else file.read(size or limit_bytes + 1)
    if max(size, len(content)) > limit_bytes:
        raise HousewrightError(
            f"{path} is past the limit of {limit_bytes / 1e6:.3g} MB for a {what} file. Use a smaller one."
        )
    return content


def read_text(path: Path, what: str, limit_bytes: int) -> str:
    """The file's text, from UTF-8, or from UTF-16 with a byte-order mark, as Windows shells write it."""
    try:
        text: str = webencodings.decode(read_bytes(path, what, limit_bytes), "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise HousewrightError(
            f"The {what} file {path} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None
    return text
