"""Puts bytes on the disk whole or not at all."""

import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from housewright.errors import HousewrightError


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Each goes to a draft beside its file, and the drafts take their files' places once all are written."""
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, content in contents.items():
            target = _target(path)
            draft = target.with_name(f".housewright-{os.urandom(6).hex()}.part")
            with draft.open("xb") as file:
                drafts[path] = draft, target
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
        for path in contents:
            draft, target = drafts[path]
            draft.replace(target)
    except OSError as error:
        raise HousewrightError(
            f"{path} can't be written: {error.strerror}. Choose another name or folder."
        ) from None
    finally:
        for draft, _ in drafts.values():
            draft.unlink(missing_ok=True)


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
