"""Tiling textures, painted by rule. Each is the same in every model, and is painted once in a process."""

import io
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image

from housewright.mesh.textures import country, coverings, fibre, stone
from housewright.mesh.textures.brushes import SIDE_PX, Field, Swatch

JPEG_QUALITY = 88
MORTAR = (196, 186, 168)
WARMTH = (0.07, 0.0, -0.09)  # what a swatch's warmth adds to red, green and blue
HIGHLIGHT = 1.16  # a shade brighter than this is clipped, so that a few pixels don't darken the rest
ROUGHNESS_PX = 64
CREST_ROUGHNESS = 0.85  # as a share of that of the hollows, since wear polishes what stands proud


class TexturePattern(NamedTuple):
    paint: Callable[[Generator], Swatch]
    tile_m: float
    depth_m: float  # of its relief. With none there is no normal map, which spares a third of each vertex
    grained: bool = False  # it is turned to run along each piece


PATTERNS = {
    "rubble": TexturePattern(stone.RUBBLE.paint, 2.2, 0.028),
    "ashlar": TexturePattern(stone.ASHLAR.paint, 2.1, 0.012),
    "painted-ashlar": TexturePattern(stone.PAINTED_ASHLAR.paint, 2.1, 0.012),
    "brick": TexturePattern(stone.BRICK.paint, 1.7, 0.007),
    "stucco": TexturePattern(stone.stucco, 3.0, 0.006),
    "daub": TexturePattern(stone.daub, 2.5, 0.014),
    "plaster": TexturePattern(stone.plaster, 3.0, 0.004),
    "freestone": TexturePattern(stone.freestone, 1.6, 0.004),
    "flagstones": TexturePattern(stone.FLAGSTONES.paint, 2.4, 0.01),
    "setts": TexturePattern(stone.SETTS.paint, 2.0, 0.016),
    "quarries": TexturePattern(stone.QUARRIES.paint, 1.5, 0.004),
    "chequers": TexturePattern(stone.chequers, 2.0, 0.002),
    "mosaic": TexturePattern(stone.mosaic, 1.5, 0.001),
    "earth": TexturePattern(stone.earth, 3.0, 0.014),
    "wood": TexturePattern(fibre.wood, 1.2, 0, grained=True),
    "boards": TexturePattern(fibre.boards, 2.0, 0.004),
    "planks": TexturePattern(fibre.boards, 1.3, 0.004, grained=True),
    "parquet": TexturePattern(fibre.parquet, 2.0, 0.002),
    "weatherboard": TexturePattern(fibre.weatherboard, 2.2, 0.025),
    "canvas": TexturePattern(fibre.canvas, 2.4, 0.04),
    "grass": TexturePattern(fibre.grass, 5.0, 0.015),
    "furrows": TexturePattern(country.furrows, 7.0, 0.12),
    "leaves": TexturePattern(country.leaves, 2.2, 0),
    "ripples": TexturePattern(country.ripples, 22.0, 0.16),
    "pantiles": TexturePattern(coverings.pantiles, 2.4, 0.05),
    "slates": TexturePattern(coverings.slates, 2.4, 0.018),
    "shingles": TexturePattern(coverings.shingles, 2.4, 0.022),
    "thatch": TexturePattern(coverings.thatch, 2.8, 0.05),
    "sheets": TexturePattern(coverings.sheets, 2.4, 0.03),
}


@cache
def swatch(pattern: str) -> Swatch:
    return PATTERNS[pattern].paint(np.random.default_rng(zlib.crc32(pattern.encode())))


def colour_map(pattern: str, colour: str) -> tuple[bytes, str]:
    """A JPEG, and the colour to multiply it by. It is nearly grey, unless mortar has to keep its own colour."""
    if swatch(pattern).mortar is None:
        return _coloured(pattern, None), colour
    return _coloured(pattern, colour), "#ffffff"


@lru_cache(maxsize=256)
def _coloured(pattern: str, colour: str | None) -> bytes:
    shade, _, warmth, mortar = swatch(pattern)
    channels = [shade if warmth is None else shade * (1 + share * warmth) for share in WARMTH]
    if colour is None or mortar is None:
        return _jpeg(channels, 255 / min(float(shade.max()), HIGHLIGHT))
    mixed = zip(channels, bytes.fromhex(colour[1:]), MORTAR, strict=True)
    return _jpeg([channel * own * (1 - mortar) + joint * mortar for channel, own, joint in mixed], 1)


@cache
def normal_map(pattern: str) -> bytes:
    """Green is up, as glTF has it."""
    _, tile_m, depth_m, _ = PATTERNS[pattern]
    height = swatch(pattern).relief * (depth_m * SIDE_PX / tile_m / 2)
    x = np.roll(height, 1, axis=1) - np.roll(height, -1, axis=1)
    y = np.roll(height, -1, axis=0) - np.roll(height, 1, axis=0)
    z = 1 / np.sqrt(1 + x * x + y * y)
    return _jpeg([x * z + 1, y * z + 1, z + 1], 127.5)


@cache
def roughness_map(pattern: str) -> bytes:
    relief = np.asarray(Image.fromarray(swatch(pattern).relief).reduce(SIDE_PX // ROUGHNESS_PX))
    roughness = 1 - (1 - CREST_ROUGHNESS) * relief.clip(0, 1)
    return _jpeg([np.ones_like(roughness), roughness, np.ones_like(roughness)], 255)


def _jpeg(channels: list[Field], scale: float) -> bytes:
    bands = [Image.fromarray((channel * scale + 0.5).clip(0, 255).astype(np.uint8)) for channel in channels]
    file = io.BytesIO()
    Image.merge("RGB", bands).save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return file.getvalue()
