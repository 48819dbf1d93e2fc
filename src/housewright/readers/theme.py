"""Reads a theme: a TOML file that names the user's own colours, textures and models."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from housewright.errors import HousewrightError, naming
from housewright.model.limits import Chance
from housewright.readers import units
from housewright.readers.files import beside, read_bytes
from housewright.readers.images import image_in
from housewright.readers.models import Model, read_model, read_pictures
from housewright.readers.tables import Readers, Settings, read_options, read_table, read_toml, readers_for
from housewright.readers.values import colour, file_name, headed, table_of

MAX_TEXTURE_BYTES = 50_000_000
MAX_TEXTURE_PX = 8192
THINNEST_M = 0.001
_FACTORS = ("colour", "roughness", "metallic", "opacity")

Metres = Annotated[float, Meta(ge=0.001, le=1000)]


class _Material(Struct):
    colour: str | None = None
    roughness: Chance | None = None
    metallic: Chance | None = None
    opacity: Chance | None = None
    texture: Path | None = None
    normal_texture: Path | None = None
    roughness_texture: Path | None = None
    tile: Metres | None = None
    optional: bool = False


class _Prop(Struct):
    model: Path
    depth: Metres | None = None
    height: Metres | None = None


class Texture(NamedTuple):
    content: bytes  # a PNG or a JPEG
    aspect: float  # height ÷ width


class MaterialOverride(NamedTuple):
    """What a theme changes in one material."""

    factors: dict[str, Any]  # of colour, roughness, metallic and opacity, those that it states
    texture: Texture | None
    normal_texture: Texture | None
    roughness_texture: Texture | None
    tile_m: float | None
    optional: bool


class Prop(NamedTuple):
    model: Model
    size: tuple[float, ...]  # along X, Y and Z, of which none is 0
    images: dict[str, bytes]  # the base colour of each of its materials that has a picture
    depth_m: float | None = None
    height_m: float | None = None


class Theme(NamedTuple):
    path: Path
    materials: dict[str, MaterialOverride]
    door: Prop | None
    window: Prop | None
    furniture: dict[str, Prop]


def read_theme(path: Path) -> Theme:
    """Reads a theme, and the textures and models that it names, which are found from its own folder."""
    tables = read_table(read_toml(path, "theme"), _THEME, str(path))
    if not any(tables.values()) and not tables.keys() & {"door", "window"}:
        raise HousewrightError(
            f"{path} changes nothing. Give it a table such as [materials.brick] or [door]."
        )
    door, window = (
        _prop(path, name, tables[name], _FITTING, "XY") if name in tables else None
        for name in ("door", "window")
    )
    materials = {name: _material(path, name, table) for name, table in tables.get("materials", {}).items()}
    furniture = {
        kind.lower(): _prop(path, f"furniture.{kind}", table, _PIECE, "XZ")
        for kind, table in tables.get("furniture", {}).items()
    }
    return Theme(path, materials, door, window, furniture)


def _material(theme: Path, name: str, table: Settings) -> MaterialOverride:
    where = f"{theme}, [materials.{name}]"
    entry = read_options(table, _MATERIAL, _Material, where)

    def texture(field: str) -> Texture | None:
        with naming(f"{where}, {field}"):
            file = getattr(entry, field)
            return None if file is None else _texture(beside(theme, file))

    factors = {key: value for key in _FACTORS if (value := getattr(entry, key)) is not None}
    maps = texture("texture"), texture("normal_texture"), texture("roughness_texture")
    return MaterialOverride(factors, *maps, entry.tile, entry.optional)


def _prop(theme: Path, name: str, table: Settings, readers: Readers, stretched: str) -> Prop:
    where = f"{theme}, [{name}]"
    entry = read_options(table, readers, _Prop, where)
    with naming(f"{where}, model"):
        model = read_model(path := beside(theme, entry.model))
        size = dict(zip("XYZ", np.ptp(model.bounds, axis=0).tolist(), strict=True))
        for axis in stretched:
            if size[axis] < THINNEST_M:
                raise HousewrightError(
                    f"{path} is flat along {axis}. Export it in metres, with Y up and its front to +Z."
                )
        sides = tuple(max(length, THINNEST_M) for length in size.values())
        is_mapped = any(piece.uvs is not None for piece in model.pieces)
        return Prop(model, sides, read_pictures(path) if is_mapped else {}, entry.depth, entry.height)


def _texture(path: Path) -> Texture:
    content = read_bytes(path, "texture", MAX_TEXTURE_BYTES)
    too_large = f"{path} is past the limit of {MAX_TEXTURE_PX:,} pixels a side. Scale it down."
    damaged = f"{path} is not a whole PNG or JPEG. Save it again as one of those."
    with image_in(content, too_large, damaged, ["PNG", "JPEG"]) as image:
        if max(image.size) > MAX_TEXTURE_PX:
            raise HousewrightError(too_large)
        image.load()
        return Texture(content, image.height / image.width)


_THEME: Readers = {
    "materials": lambda value: headed(table_of(value), "materials.brick"),
    "door": table_of,
    "window": table_of,
    "furniture": lambda value: headed(table_of(value), "furniture.chest"),
}
_FITTING: Readers = {"model": file_name, "depth": units.length}
_PIECE: Readers = {"model": file_name, "height": units.length}
_MATERIAL = readers_for(_Material, colour=colour)
