"""Puts bytes on the disk whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from housewright.errors import HousewrightError

_CASE_BLIND = ("darwin", "win32")  # where Inn.glb and inn.glb are usually one file


def spare(inputs: Mapping[Path, str], files: Iterable[Path]) -> None:
    """Refuses to write over a file that is read. Each input comes with the words for what it is."""
    read = {_identity(source): what for source, what in inputs.items()}
    for file in files:
        if what := read.get(_identity(file)):
            raise HousewrightError(f"{file} is {what}, and would be written over. Write to another name.")


def is_same_file(one: Path, other: Path) -> bool:
    return _identity(one) == _identity(other)


def _identity(path: Path) -> tuple[int, int] | str:
    """A value that is the same for every name of a file, as for Plot.png and plot.png on a Mac."""
    real = os.path.realpath(path)
    try:
        status = Path(real).stat()
    except OSError:
        return real
    return (status.st_dev, status.st_ino) if status.st_ino else real


def merged(outputs: Iterable[Mapping[Path, bytes]]) -> dict[Path, bytes]:
    """The files of several formats. Two may share a file, by any of its names, only if they agree on it."""
    contents: dict[str, tuple[Path, bytes]] = {}
    caseless: dict[str, bytes] = {}
    for output in outputs:
        for path, content in output.items():
            name = os.path.realpath(path)
            if contents.setdefault(name, (path, content))[1] != content or (
                sys.platform in _CASE_BLIND and caseless.setdefault(name.casefold(), content) != content
            ):
                raise HousewrightError(f"Two of the formats would write {path}. Leave one out, or rename it.")
    return dict(contents.values())


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Writes all the files or none. Each goes to a draft, and the drafts take their places once all are written.

    If one then can't, as on Windows when another program has the file open, those before it are put back.
    """
    with ExitStack() as tidying, ExitStack() as undoing:
        drafts = {}
        for path, content in contents.items():
            with refusing_failures(path):
                target = _target(path)
                drafts[path] = target, _draft(target, content, tidying)
        for number, (path, (target, draft)) in enumerate(drafts.items(), start=1):
            is_last = number == len(drafts)
            with refusing_failures(path):
                undoable = target.exists() and not is_last
                old = _draft(target, target.read_bytes(), tidying) if undoable else None
                draft.replace(target)
            if not is_last:
                undoing.callback(partial(old.replace, target) if old else target.unlink)
        undoing.pop_all()


@contextmanager
def refusing_failures(path: Path) -> Iterator[None]:
    """Turns the system's failure to get at a file that is to be written into a refusal."""
    try:
        yield
    except OSError as error:
        raise HousewrightError(
            f"{path} can't be written: {error.strerror}. Choose another name or folder."
        ) from None


def _draft(target: Path, content: bytes, tidying: ExitStack) -> Path:
    draft = target.with_name(f".housewright-{os.urandom(6).hex()}.part")
    with draft.open("xb") as file:
        tidying.callback(draft.unlink, missing_ok=True)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, draft)
    return draft


def _target(path: Path) -> Path:
    """The file behind any link, with its folder made."""
    target = Path(os.path.realpath(path))
    if target.is_file():
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
    elif os.path.lexists(target):
        raise OSError(errno.EISDIR, "it is a folder" if target.is_dir() else "it is not a plain file")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise OSError(errno.ENOTDIR, f"{target.parent.name} is a file, not a folder") from None
    return target
