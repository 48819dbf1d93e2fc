"""Opens an image, for a map, a footprint, a heightmap or a texture."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError

if TYPE_CHECKING:
    from PIL.Image import Image

EXTENSIONS = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pbm", ".pgm", ".ppm"}
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
DAMAGED = "This is not an image, or it is damaged. Save it again as a PNG."


@contextmanager
def image_in(
    content: bytes, too_large: str, damaged: str = DAMAGED, formats: Sequence[str] = FORMATS
) -> Iterator["Image"]:
    """Yields the image in some bytes with only its header read, so that its size can be checked first.

    `too_large` and `damaged` are the messages of the two refusals.
    """
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(io.BytesIO(content), formats=tuple(formats))
    except Image.DecompressionBombError:
        raise HousewrightError(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise HousewrightError(damaged) from None


def is_deep(image: "Image") -> bool:
    """Whether an image is grey, with more than eight bits a pixel."""
    return image.mode.startswith(("I", "F"))


def eight_bits(deep: "Image") -> NDArray[np.uint8]:
    """A deep grey image's tones scaled to eight bits, where Pillow would clip them."""
    tones = np.nan_to_num(np.array(deep, np.float32), copy=False, posinf=0, neginf=0)
    tones *= 255 / next((white for white in (1, 255, 65535) if tones.max() <= white), tones.max())
    return tones.clip(0, 255, out=tones).astype(np.uint8)
