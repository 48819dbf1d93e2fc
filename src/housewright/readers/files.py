"""Finds and opens the user's files, with every failure in plain words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import webencodings

from housewright import data
from housewright.errors import HousewrightError, nearest, shown

MOST_NEIGHBOURS = 2000  # of a missing file, among which a like name is looked for

_UPLOADS: ContextVar[Path | None] = ContextVar("uploads", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Within the block, the readers open only our own data and the files in a folder of uploads, which has no links."""
    before = _UPLOADS.set(folder)
    try:
        yield
    finally:
        _UPLOADS.reset(before)


def is_confined() -> bool:
    return _UPLOADS.get() is not None


def _is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.normpath(path)).is_relative_to(folder)


def path_of(value: object, what: str) -> Path:
    """The path of a file that the user named, with ~ expanded. `what` names the file in a refusal."""
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise HousewrightError(f"The {what} must be given by name, as text or a Path, not as {shown(value)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on a name such as ~old.toml)


def beside(file: Path, name: str | Path) -> Path:
    """The path that `name` means in `file`, which is from that file's folder. It may have been typed on Windows.

    A browser does not tell the folders of the files that it uploads, so among those the last name alone will do.
    """
    path = file.parent / str(name).replace("\\", "/")
    if (folder := _UPLOADS.get()) is None or not _is_within(file, folder):
        return path
    last = path.name.replace(":", "_") if path.name.strip(". ") else "_"
    tried = (Path(os.path.normpath(each)) for each in (path, file.parent / last, folder / last))
    return next((each for each in tried if _is_within(each, folder) and os.path.isfile(each)), folder / last)  # noqa: PTH113


@contextmanager
def opened(path: Path, what: str) -> Iterator[BinaryIO]:
    """Yields a file opened for bytes. `what` names it in a refusal, with no article: "brief", "footprint"."""
    if (folder := _UPLOADS.get()) and not (_is_within(path, folder) or _is_within(path, data.FOLDER)):
        raise _missing(path, what)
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
    if is_confined():
        return HousewrightError(f"The {what} file {path.name} was not uploaded. Upload it here too.")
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
