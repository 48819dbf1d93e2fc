"""A digest that a file carries within itself, which shows that Housewright wrote it and that it is unchanged.

It needs no record elsewhere and no file times, so it holds after a copy or a clone, and when an editor saves the scene
or the map that the file belongs to. It lies at a fixed place, in a field that the format leaves to the writer.
"""

import hashlib
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

KEY = b"housewright_sha256"
DIGEST_LETTERS = 64
PNG_HEADER_BYTES = 33  # the signature and the chunk IHDR
GLB_LENGTHS = struct.Struct("<8xII")  # of the whole file, and of its JSON chunk


class _Place(NamedTuple):
    offset: int  # in bytes, from the start of the file
    field: Callable[[bytes], bytes]  # the bytes that hold a digest

    @property
    def length(self) -> int:
        return len(self.field(bytes(DIGEST_LETTERS)))


def _gltf_extras(digest: bytes) -> bytes:
    """The member that holds a digest, padded so that the chunk after it stays on a multiple of four bytes."""
    member = b'"extras":{"%b":"%b"},' % (KEY, digest)
    return member + b" " * (-len(member) % 4)


def png_chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


_IN_JSON = _Place(len(b"{"), lambda digest: b'"%b":"%b",' % (KEY, digest))
_IN_GLB = _Place(20 + len(b'{"asset":{'), _gltf_extras)  # after the headers of the file and the chunk
_IN_PNG = _Place(PNG_HEADER_BYTES, lambda digest: png_chunk(b"tEXt", b"%b\0%b" % (KEY, digest)))
_PLACES = {".dd2vtt": _IN_JSON, ".uvtt": _IN_JSON, ".glb": _IN_GLB, ".png": _IN_PNG}


def sealed(path: Path, content: bytes) -> bytes:
    """The content with a digest of all the rest in it, or as it is if the path's format has no place for one."""
    place = _PLACES.get(path.suffix.lower())
    if place is None or len(content) < place.offset:
        return content
    head, tail = content[: place.offset], memoryview(content)[place.offset :]
    if place is _IN_GLB:
        whole, chunk = (length + place.length for length in GLB_LENGTHS.unpack_from(head))
        head = head[:8] + struct.pack("<II", whole % 2**32, chunk % 2**32) + head[GLB_LENGTHS.size :]
    digest = hashlib.sha256(head)
    digest.update(tail)
    return b"".join([head, place.field(digest.hexdigest().encode()), tail])


def is_intact(path: Path) -> bool:
    """Whether the path holds a file that carries a digest, and still matches it."""
    place = _PLACES.get(path.suffix.lower())
    if place is None or not path.is_file():
        return False
    with path.open("rb") as file:
        head, field = file.read(place.offset), file.read(place.length)
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(head))
    return field == place.field(digest.hexdigest().encode())
