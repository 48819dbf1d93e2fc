"""Reads a heightmap: a 16-bit grey PNG, or an array that numpy saved. Rows run from north to south."""

from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, naming
from housewright.model.brief import Brief
from housewright.model.ground import Rows
from housewright.model.heightmap import Heightmap
from housewright.model.town_charter import Charter
from housewright.readers.arrays import read_grid
from housewright.readers.files import opened, read_bytes
from housewright.readers.images import image_in

MAX_SIDE_SAMPLES = 8193  # the largest terrain that game engines commonly export
MAX_PNG_BYTES = 150_000_000  # holds the largest with no compression
WHITE = 65535
USUAL_PIXEL_M = 1.0

AS_PNG = "Export it as a 16-bit greyscale PNG with no alpha."


def read_heightmap(path: Path, brief: Brief | Charter) -> Heightmap:
    """The heightmap in a file, at the scales that a building's or a town's settings give."""
    with opened(path, "heightmap") as file:
        is_array = file.read(len(np.lib.format.MAGIC_PREFIX)) == np.lib.format.MAGIC_PREFIX
    if is_array:
        samples, scale = read_grid(path, "heightmap", "iuf"), brief.heightmap_scale or 1.0
        with naming(path):
            _refuse_size(*samples.shape[::-1])
            _refuse_gaps(samples)
    else:
        content = read_bytes(path, "heightmap", MAX_PNG_BYTES)
        with naming(path):
            samples, scale = _picture(content), _range(brief) / WHITE
    return Heightmap(cast(Rows, samples), brief.heightmap_pixel or USUAL_PIXEL_M, scale)


def _range(brief: Brief | Charter) -> float:
    if brief.heightmap_scale is None:
        raise HousewrightError(
            "A PNG does not say how high it is. Give the metres from black to white, "
            "as in --set heightmap_scale=20."
        )
    return brief.heightmap_scale


def _picture(content: bytes) -> NDArray[np.generic]:
    too_large = (
        f"The heightmap is past the limit of {MAX_SIDE_SAMPLES:,} samples a side. Crop it to the site."
    )
    damaged = f"This is neither a PNG nor a .npy array, or it is damaged. {AS_PNG}"
    with image_in(content, too_large, damaged, ["PNG"]) as image:
        if image.mode in ("1", "L"):
            raise HousewrightError(
                f"The PNG is 8-bit or less, whose few levels would make terraces. {AS_PNG}"
            )
        if image.mode != "I;16":
            flaw = "has an alpha channel" if image.mode.endswith("A") else "is in colour"
            raise HousewrightError(f"The PNG {flaw}, and a heightmap has one number a pixel. {AS_PNG}")
        _refuse_size(*image.size)
        return np.asarray(image)


def _refuse_gaps(samples: NDArray[np.generic]) -> None:
    if samples.dtype.kind == "f" and not (finite := np.isfinite(samples)).all():
        row, column = np.unravel_index(finite.argmin(), samples.shape)
        flaw = "NaN" if np.isnan(samples[row, column]) else "an infinity"
        raise HousewrightError(
            f"The array has {flaw} in row {row}, column {column}. Fill its gaps with heights."
        )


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
