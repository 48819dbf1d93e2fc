"""The studio's uploads and models, kept in memory, each under a token that can stand in an address."""

import hashlib
import re
from collections import OrderedDict
from typing import NamedTuple

MODEL_ROUTE = "/model"


class File(NamedTuple):
    name: str
    content: bytes

    @staticmethod
    def named(typed: str, content: bytes) -> "File":
        """A file under the plain part of a typed name, so that the name leads to no other folder."""
        return File(re.sub(r"[^\w. -]", "_", typed)[-60:].strip(". -") or "upload", content)


class FileCache:
    """Files by token. When it is over its size, it forgets the file that was used longest ago."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._files: OrderedDict[str, File] = OrderedDict()

    def put(self, file: File) -> str:
        token = hashlib.sha256(file.name.encode() + b"/" + file.content).hexdigest()[:20]
        self._files[token] = file
        self._files.move_to_end(token)
        size = sum(len(kept.content) for kept in self._files.values())
        while len(self._files) > 1 and size > self._most_bytes:
            size -= len(self._files.popitem(last=False)[1].content)
        return token

    def get(self, token: str) -> File | None:
        if token in self._files:
            self._files.move_to_end(token)
        return self._files.get(token)
