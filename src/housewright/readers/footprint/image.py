"""Reads a footprint from a black-and-white image, in which dark is building."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from housewright.errors import HousewrightError, warn
from housewright.readers.footprint.footprint import Footprint
from housewright.readers.footprint.tracing import trace
from housewright.readers.images import eight_bits, image_in, is_deep

MAX_PIXELS = 16_000_000
MIN_CONTRAST = 40  # of 255: less than this is noise on one tone
MAX_GREY_SHARE = 0.5  # the pixels of a middle tone, against those of the rarer of dark and light
NEGLIGIBLE_GREY_SHARE = 0.2  # of all the pixels: with less grey than this, no image is refused for it
HOW = "Draw the building in black on white."

Tones = NDArray[np.uint8]


def read_image(content: bytes, name: str, pixel: float | None) -> Footprint:
    tones, opaque = _decoded(content)
    if not opaque.any():
        raise HousewrightError(f"The image is wholly transparent. {HOW}")
    if np.ptp(tones[opaque]) >= MIN_CONTRAST:
        built = opaque & (tones < _threshold(tones[opaque]))
    elif not opaque.all() or tones.max() < 128:
        built = opaque  # a cut-out of any one colour, or a plain rectangle
    else:
        raise HousewrightError(f"The image has nothing dark in it. {HOW}")
    if built[[0, -1]].all() and built[:, [0, -1]].all() and not built.all():
        warn(
            f"{name}: The image is dark all round its edge, and is read as a building round a light yard. "
            "If the light part is the building, invert the image; if not, give it a white margin.",
        )
    return Footprint(name, partial(trace, built, name, pixel))


def _decoded(content: bytes) -> tuple[Tones, NDArray[np.bool_]]:
    """Each pixel's lightness, and whether it is opaque."""
    too_large = f"The image is past the limit of {MAX_PIXELS:,} pixels. Scale it down."
    with image_in(content, too_large) as image:
        if image.width * image.height > MAX_PIXELS:
            raise HousewrightError(too_large)
        ImageOps.exif_transpose(image, in_place=True)
        if is_deep(image):
            return eight_bits(image), np.ones((image.height, image.width), dtype=bool)
        coloured = image.convert("RGBA")
    alpha = np.asarray(coloured.getchannel("A"))
    return np.asarray(coloured.convert("L")), alpha > alpha.max() // 2


def _threshold(tones: Tones) -> float:
    """The tone that best parts dark from light, by Otsu's method."""
    counts = np.array(Image.fromarray(tones[None]).histogram(), dtype=float)
    darker, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    lighter = darker[-1] - darker
    dark, light = sums / darker.clip(1), (sums[-1] - sums) / lighter.clip(1)
    best = np.argmax(darker * lighter * (light - dark) ** 2)
    middle, contrast = (dark[best] + light[best]) / 2, light[best] - dark[best]
    grey = counts[np.abs(np.arange(256) - middle) < contrast / 3].sum()
    if grey > MAX_GREY_SHARE * min(darker[best], lighter[best]) and grey > NEGLIGIBLE_GREY_SHARE * darker[-1]:
        raise HousewrightError(f"The image has too many shades to tell building from ground. {HOW}")
    return float(middle)
