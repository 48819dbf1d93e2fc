"""Decodes the tile numbers of a Tiled layer, from CSV or from base64 in any of Tiled's compressions."""

import binascii
import sys
import zlib

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, shown
from housewright.readers.maps.numbers import damaged, read_numbers, refuse_miscount
from housewright.readers.maps.tiled.document import Chunk, LayerEntry

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TILE_BITS = 0x0FFFFFFF
HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29  # flips. The bit below them is for hexagons alone
FLIPS = HORIZONTAL | VERTICAL | DIAGONAL
TILE_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def chunk_tiles(chunk: Chunk, layer: LayerEntry) -> NDArray[np.uint32]:
    """A chunk's global tile ids as an array of rows. The high bits of each say how the tile is flipped."""
    if layer.encoding == "csv":
        numbers = read_numbers(memoryview(chunk.data), chunk.width, chunk.height)
    elif layer.encoding == "base64":
        try:
            # JSON's quotes, and the backslash that Tiled puts before a slash, are passed over like spaces.
            packed = binascii.a2b_base64(bytes(chunk.data).replace(b"\\n", b"").replace(b"\\r", b""))
        except binascii.Error:
            raise damaged("is not sound base64") from None
        content = _unpacked(packed, layer.compression, TILE_BYTES * chunk.width * chunk.height + 1)
        refuse_miscount(len(content) / TILE_BYTES, chunk.width, chunk.height)
        numbers = np.frombuffer(content, "<u4").reshape(chunk.height, chunk.width)
    else:
        raise _unknown("encoding", layer.encoding)
    return np.bitwise_and(numbers, TILE_BITS | FLIPS, out=numbers if numbers.flags.writeable else None)


def _unpacked(packed: bytes, compression: str | None, most_bytes: int) -> bytes:
    if not compression:
        return packed
    if compression not in ("zlib", "gzip", "zstd"):
        raise _unknown("compression", compression)
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        return unpacker.decompress(packed, most_bytes)
    except (zlib.error, zstd.ZstdError):
        raise damaged(f"is not sound {compression}") from None


def _unknown(what: str, name: str) -> HousewrightError:
    return HousewrightError(
        f"A layer has the unknown {what} {shown(name)}. In Tiled, set the tile layer format to CSV."
    )
