"""Reads a theme: a TOML file that names the user's own colours, textures and models."""

import io
import tomllib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from PIL import Image

from housewright.errors import HousewrightError
from housewright.model.fabric import Colour
from housewright.readers.decoding import convert, path_of, read_bytes, read_text, shown
from housewright.readers.models import Model, read_model

MAX_THEME_BYTES = 1_000_000
MAX_TEXTURE_BYTES = 50_000_000
MAX_TEXTURE_PX = 8192
THINNEST_M = 0.001

Share = Annotated[float, Meta(ge=0, le=1)]
Metres = Annotated[float, Meta(ge=0.001, le=1000)]


class _Material(Struct, forbid_unknown_fields=True):
    colour: Colour | None = None
    roughness: Share | None = None
    metallic: Share | None = None
    opacity: Share | None = None
    texture: str | None = None
    normal_texture: str | None = None
    roughness_texture: str | None = None
    tile: Metres | None = None
    optional: bool = False


class _Fitting(Struct, forbid_unknown_fields=True):
    model: str
    depth: Metres | None = None


class _Piece(Struct, forbid_unknown_fields=True):
    model: str
    height: Metres | None = None


class _Tables(Struct, forbid_unknown_fields=True):
    materials: dict[str, Any] = {}
    door: dict[str, Any] | None = None
    window: dict[str, Any] | None = None
    furniture: dict[str, Any] = {}


class Texture(NamedTuple):
    content: bytes  # a PNG or a JPEG
    aspect: float  # height ÷ width


class Look(NamedTuple):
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
    materials: dict[str, Look]
    door: Prop | None
    window: Prop | None
    furniture: dict[str, Prop]


def read_theme(path: Path) -> Theme:
    """The files that it names are found from its own folder."""
    text = read_text(path, "theme", MAX_THEME_BYTES)
    try:
        tables = convert(tomllib.loads(text), _Tables, str(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise HousewrightError(
            f"{path} is not valid TOML: {error}. Write each key once, as key = value, "
            "with text in straight quotes and / between folders."
        ) from None
    if tables == _Tables():
        raise HousewrightError(
            f"{path} changes nothing. Give it a table such as [materials.brick] or [door]."
        )
    return Theme(
        path,
        {name: _look(path, f"materials.{name}", table) for name, table in tables.materials.items()},
        None if tables.door is None else _fitting(path, "door", tables.door),
        None if tables.window is None else _fitting(path, "window", tables.window),
        {kind: _piece(path, f"furniture.{kind}", table) for kind, table in tables.furniture.items()},
    )


def _look(theme: Path, name: str, table: object) -> Look:
    entry = convert(table, _Material, f"{theme}, [{name}]")

    def texture(field: str) -> Texture | None:
        with _blaming(theme, name, field):
            file = getattr(entry, field)
            return None if file is None else _texture(theme.parent / path_of(file, "texture"))

    stated = {field: getattr(entry, field) for field in ("colour", "roughness", "metallic", "opacity")}
    factors = {field: value for field, value in stated.items() if value is not None}
    maps = texture("texture"), texture("normal_texture"), texture("roughness_texture")
    return Look(factors, *maps, entry.tile, entry.optional)


def _fitting(theme: Path, name: str, table: object) -> Prop:
    entry = convert(table, _Fitting, f"{theme}, [{name}]")
    return _prop(theme, name, entry.model, "XY")._replace(depth_m=entry.depth)


def _piece(theme: Path, name: str, table: object) -> Prop:
    entry = convert(table, _Piece, f"{theme}, [{name}]")
    return _prop(theme, name, entry.model, "XZ")._replace(height_m=entry.height)


def _prop(theme: Path, name: str, file: str, stretched: str) -> Prop:
    with _blaming(theme, name, "model"):
        model = read_model(path := theme.parent / path_of(file, "model"))
        size = dict(zip("XYZ", np.ptp(model.bounds, axis=0).tolist(), strict=True))
        for axis in stretched:
            if size[axis] < THINNEST_M:
                raise HousewrightError(
                    f"{path} is flat along {axis}. Export it in metres, with Y up and its front to +Z."
                )
        return Prop(model, tuple(max(length, THINNEST_M) for length in size.values()), _images(path, model))


def _images(path: Path, model: Model) -> dict[str, bytes]:
    if all(piece.uvs is None for piece in model.pieces):
        return {}
    import trimesh

    with warnings.catch_warnings(action="ignore"):
        meshes: Any = trimesh.load_scene(path, process=False).geometry.values()
    images = {}
    for material in (getattr(mesh.visual, "material", None) for mesh in meshes):
        image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
        name = str(getattr(material, "name", None) or "")
        # Only a picture that was read has a format. trimesh makes one up for a mesh that has UVs and no picture.
        if image is not None and image.format and name not in images:
            file = io.BytesIO()
            try:
                image.convert("RGB").save(file, "PNG", icc_profile=None)
            except OSError:
                raise HousewrightError(
                    f"The picture of {shown(name)} in {path} is damaged. Export it again."
                ) from None
            images[name] = file.getvalue()
    return images


def _texture(path: Path) -> Texture:
    content = read_bytes(path, "texture", MAX_TEXTURE_BYTES)
    too_large = HousewrightError(
        f"{path} is past the limit of {MAX_TEXTURE_PX:,} pixels a side. Scale it down."
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image,
        ):
            if max(image.size) > MAX_TEXTURE_PX:
                raise too_large
            image.load()
            return Texture(content, image.height / image.width)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise HousewrightError(f"{path} is not a whole PNG or JPEG. Save it again as one of those.") from None


@contextmanager
def _blaming(theme: Path, table: str, field: str) -> Iterator[None]:
    try:
        yield
    except HousewrightError as error:
        raise HousewrightError(f"{theme}, [{table}], {field}: {error}") from None
