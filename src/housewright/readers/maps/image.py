"""Reads a map from an image, with a pixel for each cell: dark is solid, and light or clear is free."""

import numpy as np
from PIL import Image, ImageOps

from housewright.readers.images import eight_bits, image_in, is_deep
from housewright.readers.maps.layers import Layer, bands, distinct
from housewright.readers.maps.tilemap import refuse_oversize
from housewright.readers.maps.tiles import Tile, Word
from housewright.rectangles.cover import MAX_SIDE

MAX_COLOURS = 256  # an image with more has just three kinds of cell
MIDDLE = 128  # of 255, in lightness and in opacity
CLEAR = Tile.plain("clear", solid=False)


def read_image(content: bytes) -> Layer:
    image = _decoded(content)
    if image.getcolors(MAX_COLOURS) is None:
        return _by_tone(image)
    if image.mode == "RGBA":
        packed, codes = distinct(np.asarray(image).view("<u4")[..., 0])
        colours = [value.to_bytes(4, "little") for value in packed]
    else:
        found, codes = distinct(np.asarray(image))
        swatch = image.crop((0, 0, len(found), 1))  # which keeps the palette and its transparency
        swatch.putdata(found)
        colours = [bytes(pixel) for pixel in np.asarray(swatch.convert("RGBA"))[0]]
    return Layer(codes, _coloured_tiles(colours))


def _decoded(content: bytes) -> Image.Image:
    """The image, upright, in Pillow's mode L, P or RGBA."""
    too_large = (
        f"The image is past the limit of {MAX_SIDE} × {MAX_SIDE} cells. Scale it down to a pixel a cell."
    )
    with image_in(content, too_large) as image:
        refuse_oversize(*image.size)
        ImageOps.exif_transpose(image, in_place=True)
        if is_deep(image):
            return Image.fromarray(eight_bits(image))
        if image.mode in ("L", "P", "RGBA"):
            return image
        return image.convert("L" if image.mode == "1" else "RGBA")


def _coloured_tiles(colours: list[bytes]) -> list[Tile]:
    """A tile for each colour. Dark ones are solid, as is the darker of just two, or a lone one on clear."""
    opaque = {colour[:3] for colour in colours if colour[3] >= MIDDLE}
    tones = {rgb: 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2] for rgb in opaque}
    threshold: float = MIDDLE
    if len(tones) == 2:
        threshold = sum(tones.values()) / 2
    elif len(tones) == 1 and any(colour[3] < MIDDLE for colour in colours):
        threshold = 256
    tiles = {
        rgb: Tile(name := f"#{rgb.hex()}", (Word(name, name), Word(name[1:], name)), tone < threshold)
        for rgb, tone in tones.items()
    }
    return [tiles[colour[:3]] if colour[3] >= MIDDLE else CLEAR for colour in colours]


def _by_tone(image: Image.Image) -> Layer:
    """A layer of just dark, light and clear tiles, for an image with too many colours to name."""
    tones = np.empty((image.height, image.width), np.uint8)
    for band in bands(image.height, image.width):
        strip = np.asarray(image.crop((0, band.start, image.width, band.stop)).convert("LA"))
        tones[band] = np.where(strip[..., 1] < MIDDLE, 2, strip[..., 0] >= MIDDLE)
    found, codes = distinct(tones)
    tiles = Tile.plain("dark", solid=True), Tile.plain("light", solid=False), CLEAR
    return Layer(codes, [tiles[tone] for tone in found])
