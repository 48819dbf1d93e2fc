"""The files that the studio holds, each under a fingerprint that can stand in an address.

Models are kept in memory, as they can be made again. What the user gave is also kept in a folder of their own, so that
it outlasts a restart.
"""

import hashlib
import os
import re
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import msgspec
import typer

MODEL_ROUTE = "/model"
FOLDER_VARIABLE = "HOUSEWRIGHT_STUDIO_FOLDER"
LEAST_BYTES = 50_000  # that a stored file counts for, which bounds how many there are
_TOKEN = re.compile(r"[0-9a-f]{20}")
_STORED = re.compile(r"[0-9a-f]{20}(\.\w+\.draft)?")  # the names of all that a store writes


class File(NamedTuple):
    name: str
    content: bytes
    parts: tuple[tuple[str, bytes], ...] = ()  # the name and the content of each file that came with it

    @staticmethod
    def named(typed: str, content: bytes) -> "File":
        """A file under the plain part of a typed name, so that the name leads to no other folder."""
        return File(re.sub(r"[^\w. -]", "_", typed)[-60:].strip(". -") or "upload", content)

    @property
    def contents(self) -> dict[str, bytes]:
        """The file and its parts, by their names."""
        return {self.name: self.content} | dict(self.parts)

    @property
    def size(self) -> int:
        return sum(map(len, self.contents.values()))

    @property
    def token(self) -> str:
        """The fingerprint of its names and its contents."""
        digest = hashlib.sha256(self.name.encode() + b"/" + self.content)
        digest.update(msgspec.msgpack.encode(self.parts) if self.parts else b"")
        return digest.hexdigest()[:20]


class FileCache:
    """Files by token, in memory. When it is over its size, it forgets the file that was used longest ago."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._files: OrderedDict[str, File] = OrderedDict()

    def put(self, file: File) -> str:
        token = file.token
        self._files[token] = file
        self._files.move_to_end(token)
        size = sum(kept.size for kept in self._files.values())
        while len(self._files) > 1 and size > self._most_bytes:
            size -= self._files.popitem(last=False)[1].size
        return token

    def get(self, token: str) -> File | None:
        if token in self._files:
            self._files.move_to_end(token)
        return self._files.get(token)


class FileStore(FileCache):
    """Files by token, in a folder that only the user can read, and the latest of them in memory too.

    When the folder is over its size, the files that were used longest ago are deleted. Several studios may share it.
    If it can't be written, files are still held in memory, and `failure` says why.
    """

    def __init__(self, folder: Path, most_bytes: int, in_memory_bytes: int) -> None:
        super().__init__(in_memory_bytes)
        self.folder, self._stored_bytes = folder, most_bytes
        self.failure = ""  # of the last `put`

    def put(self, file: File) -> str:
        token, self.failure = super().put(file), ""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(
                dir=self.folder, prefix=f"{token}.", suffix=".draft", delete=False
            ) as draft:
                draft.write(msgspec.msgpack.encode(file))
            Path(draft.name).replace(self.folder / token)
        except OSError as error:
            self.failure = f"{self.folder} can't be written: {error.strerror}."
        with suppress(OSError):
            self._trim(token)
        return token

    def get(self, token: str) -> File | None:
        if not _TOKEN.fullmatch(token):
            return None
        with suppress(OSError, msgspec.DecodeError):  # a file that is gone or damaged is not held
            os.utime(path := self.folder / token)
            if super().get(token) is None:
                super().put(msgspec.msgpack.decode(path.read_bytes(), type=File))
        return super().get(token)

    def _trim(self, newest: str) -> None:
        with os.scandir(self.folder) as entries:
            stored = {entry.name: entry.stat() for entry in entries if _STORED.fullmatch(entry.name)}
        room = self._stored_bytes
        for name in sorted(stored, key=lambda name: (name != newest, -stored[name].st_mtime_ns)):
            room -= max(stored[name].st_size, LEAST_BYTES)
            if room < 0 and name != newest:
                (self.folder / name).unlink(missing_ok=True)


def own_folder(name: str) -> Path:
    """The folder in which the studio keeps one kind of this user's files from one run to the next."""
    return Path(os.environ.get(FOLDER_VARIABLE) or typer.get_app_dir("housewright", roaming=False), name)
