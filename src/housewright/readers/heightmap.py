"""Reads a heightmap: a 16-bit grey PNG, or an array that numpy saved. Rows run from north to south."""

import struct
import warnings
from pathlib import Path
from tokenize import TokenError
from typing import BinaryIO, cast

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError
from housewright.model.brief import Brief
from housewright.model.ground import Rows
from housewright.model.relief import Relief

MAX_SIDE_SAMPLES = 8193  # the largest terrain that game engines commonly export
WHITE = 65535
USUAL_PIXEL_M = 1.0

PNG_MAGIC = b"\x89PNG\r\n\x1a\n"
NPY_MAGIC = b"\x93NUMPY"
PNG_HEADER = struct.Struct(">12x4sIIBB")  # its first chunk's name, width, height, bit depth and colour type
PNG_GREY, PNG_GREY_ALPHA = 0, 4

AS_PNG = "Export it as a 16-bit greyscale PNG with no alpha."
AS_ARRAY = "Save a two-dimensional array of numbers with numpy.save."


def read_relief(path: Path, brief: Brief) -> Relief:
    try:
        with path.open("rb") as file:
            head = file.read(PNG_HEADER.size)
            file.seek(0)
            if head.startswith(NPY_MAGIC):
                samples, scale = _array(file, path), brief.heightmap_scale or 1.0
            elif head.startswith(PNG_MAGIC):
                _refuse_unfit_png(head)
                scale = _range(brief) / WHITE
                samples = _picture(file)
            else:
                raise HousewrightError(f"This is neither a PNG nor a .npy array. {AS_PNG}")
    except OSError as error:
        raise HousewrightError(
            f"The heightmap {path} can't be read: {error.strerror}. Check its name and its permissions."
        ) from None
    except HousewrightError as refusal:
        raise HousewrightError(f"{path}: {refusal}") from None
    return Relief(cast(Rows, samples), brief.heightmap_pixel or USUAL_PIXEL_M, scale)


def _range(brief: Brief) -> float:
    if brief.heightmap_scale is None:
        raise HousewrightError(
            "A PNG does not say how high it is. Give the metres from black to white, "
            "as in --set heightmap_scale=20."
        )
    return brief.heightmap_scale


def _refuse_unfit_png(head: bytes) -> None:
    name, width, depth, bits, colours = PNG_HEADER.unpack(head.ljust(PNG_HEADER.size, b"\0"))
    if name != b"IHDR" or not bits:
        raise HousewrightError(f"The PNG is damaged. {AS_PNG}")
    if colours != PNG_GREY:
        flaw = "has an alpha channel" if colours == PNG_GREY_ALPHA else "is in colour"
        raise HousewrightError(f"The PNG {flaw}, and a heightmap has one number a pixel. {AS_PNG}")
    if bits != 16:
        raise HousewrightError(f"The PNG is {bits}-bit, whose {2**bits} levels would make terraces. {AS_PNG}")
    _refuse_size(width, depth)


def _picture(file: BinaryIO) -> NDArray[np.generic]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            return np.asarray(Image.open(file, formats=["PNG"]))
    except (OSError, ValueError, SyntaxError, EOFError):
        raise HousewrightError(f"The PNG is damaged, or cut short. {AS_PNG}") from None


def _array(file: BinaryIO, path: Path) -> NDArray[np.generic]:
    npy = np.lib.format
    try:
        header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = header(file)
        if len(shape) != 2 or dtype.kind not in "iuf":
            raise HousewrightError(f"The array has the shape {shape} and the type {dtype}. {AS_ARRAY}")
        _refuse_size(shape[1], shape[0])
        samples = np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (ValueError, EOFError, SyntaxError, TokenError):
        raise HousewrightError(f"The array is damaged, or cut short. {AS_ARRAY}") from None
    if dtype.kind == "f" and not (finite := np.isfinite(samples)).all():
        row, column = np.unravel_index(finite.argmin(), shape)
        flaw = "NaN" if np.isnan(samples[row, column]) else "an infinity"
        raise HousewrightError(
            f"The array has {flaw} in row {row}, column {column}. Fill its gaps with heights."
        )
    return samples


def _refuse_size(width: int, depth: int) -> None:
    if max(width, depth) > MAX_SIDE_SAMPLES:
        raise HousewrightError(
            f"A heightmap of {width:,} × {depth:,} samples is past the limit of {MAX_SIDE_SAMPLES:,} a side. "
            "Crop it to the site."
        )
    if min(width, depth) < 2:
        raise HousewrightError(
            f"A heightmap of {width} × {depth} samples covers no ground. Give 2 × 2 or more."
        )
