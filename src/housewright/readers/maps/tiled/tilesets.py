"""Looks up what a Tiled map's tilesets say of each tile: its id as Tiled shows it, its class, properties and shape."""

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from housewright.errors import HousewrightError, naming, warn
from housewright.readers.files import beside
from housewright.readers.maps.documents import text_of, typed
from housewright.readers.maps.shapes import Point, TileShape
from housewright.readers.maps.tiled.document import (
    Document,
    Property,
    Template,
    TiledObject,
    TileEntry,
    Tileset,
)
from housewright.readers.maps.tiled.encodings import DIAGONAL, FLIPS, TILE_BITS
from housewright.readers.maps.tiled.tmx import read_tsx, read_tx
from housewright.readers.maps.tiles import EMPTY, Tile, Word

UNSET = ("false", "0", "0.0")  # a property with such a value is as good as absent
MAX_REACH_CELLS = 1024  # of a tile's shape, from its own cell


T = TypeVar("T")


class TileLookup:
    """The tilesets of one map. `files` lists the files that were read for them, and `missing` those not found."""

    def __init__(self, document: Document, path: Path, heed_shapes: bool) -> None:
        self._heeds_shapes = heed_shapes
        self._templates: dict[Path, Template | None] = {}
        self.files: list[Path] = []
        self.missing: list[str] = []
        self._cell_px = document.tilewidth, document.tileheight
        listed = sorted(document.tilesets, key=lambda tileset: tileset.firstgid)
        if not listed or listed[0].firstgid > 1:
            listed.insert(0, Tileset())
        self._sets = [self._opened(each.source, path) if each.source else each for each in listed]
        self._homes = [beside(path, tileset.source) if tileset.source else path for tileset in listed]
        self._firsts = [tileset.firstgid for tileset in listed]
        self._entries = [_entries(tileset) for tileset in self._sets]
        names = [tileset.name or "tileset" for tileset in self._sets]
        repeats = Counter(names)
        self._names = [name if repeats[name] == 1 else f"{name}#{n}" for n, name in enumerate(names, 1)]

    def tile(self, gid: int, offset_px: Point) -> Tile:
        """The tile for a global id, whose high bits are its flips, with its shape moved by its layer's offset."""
        if not gid & TILE_BITS:
            return EMPTY
        index = bisect_right(self._firsts, gid & TILE_BITS) - 1
        number = (gid & TILE_BITS) - self._firsts[index]
        entry = self._entries[index].get(number, TileEntry(number))
        whole = TileShape(((0, 0, *self._cell_px),))
        with naming(f"In the tile {self._names[index]}:{number}"):
            drawn = self._collision(entry, self._homes[index]) if self._heeds_shapes else []
            shape = self._shape(drawn, entry, self._sets[index], gid & FLIPS) if self._heeds_shapes else None
        shape = (shape or whole).moved(*offset_px)
        return self._described(index, entry)._replace(
            shape=None if shape == whole else shape, has_collision=bool(drawn)
        )

    def described(self) -> list[Tile]:
        """Every tile that has an entry in a tileset, without its shape."""
        return [
            self._described(n, entry) for n, entries in enumerate(self._entries) for entry in entries.values()
        ]

    def _linked(self, home: Path, name: str, type: type[T], read_xml: Callable[[str], T]) -> T | None:
        """The tileset or the template that the file `home` names, or None if it is missing."""
        file, what = beside(home, name), type.__name__.lower()
        if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a long name)
            return None
        self.files.append(file)
        text = text_of(file, what)
        with naming(f"In the {what} {name}"):
            return typed(text, type) if text.lstrip().startswith("{") else read_xml(text)

    def _opened(self, source: str, path: Path) -> Tileset:
        if (tileset := self._linked(path, source, Tileset, read_tsx)) is None:
            self.missing.append(source)
            warn(f"The tileset {source} is missing, so its tiles count as full squares with no class.")
            tileset = Tileset()
        return structs.replace(tileset, name=tileset.name or beside(path, source).stem)

    def _described(self, index: int, entry: TileEntry) -> Tile:
        """The tile for an entry, without its shape. Its kind is its class, or else its properties, or else its id."""
        exact = f"{self._names[index]}:{entry.id}"
        words, traits = [Word(str(entry.id), exact)], []
        if tile_class := entry.type or entry.class_:
            words.append(Word(tile_class, f"class={tile_class}"))
        for name, value in sorted((one.name, _spelled(one.value)) for one in entry.properties):
            words.append(Word(f"{name}={value}", f"{name}={value}"))
            if value not in UNSET:
                words.append(Word(name, f"property={name}"))
                traits.append(name if value in ("true", "") else f"{name}={value}")
        alone = str(entry.id) if len(self._sets) == 1 else exact
        return Tile(tile_class or "+".join(traits) or alone, tuple(words))

    def _collision(self, entry: TileEntry, home: Path) -> list[TiledObject]:
        """A tile's collision shapes, each merged with its template, without mere points. `home` holds the tileset."""
        shapes = []
        for own in entry.objectgroup.objects if entry.objectgroup else ():
            template = self._template(home, str(own["template"])) if own.get("template") else Template()
            if template is None:
                return []
            shape = typed(template.object | own, TiledObject)
            corners = {(point.x, point.y) for point in shape.polygon or shape.polyline}
            if not shape.point and (len(corners) > 1 if corners else shape.width or shape.height):
                shapes.append(shape)
        return shapes

    def _template(self, home: Path, name: str) -> Template | None:
        if (file := beside(home, name)) not in self._templates:
            self._templates[file] = self._linked(home, name, Template, read_tx)
            if self._templates[file] is None:
                warn(f"The template {name} is missing, so the tiles that use it count as having no shapes.")
        return self._templates[file]

    def _shape(
        self, drawn: list[TiledObject], entry: TileEntry, tileset: Tileset, flips: int
    ) -> TileShape | None:
        """What a tile blocks: its collision shapes, or else its whole image. None if that is plainly its cell."""
        cell, offset = self._cell_px, (tileset.tileoffset.x, tileset.tileoffset.y)
        image = (
            entry.width or entry.imagewidth or tileset.tilewidth or cell[0],
            entry.height or entry.imageheight or tileset.tileheight or cell[1],
        )
        if not drawn and image == cell and not any(offset) and (cell[0] == cell[1] or not flips & DIAGONAL):
            return None
        from housewright.readers.maps.tiled.shapes import ImagePlacement, tile_shape  # brings shapely

        space = cell if tileset.tilerendersize == "grid" else image
        scale = space[0] / image[0], space[1] / image[1]
        if tileset.fillmode == "preserve-aspect-fit":
            scale = min(scale), min(scale)
        shape = tile_shape(
            drawn or [TiledObject(0, 0, *image)], ImagePlacement(cell, image, space, scale, flips)
        )
        shape = shape.moved(offset[0] * scale[0], offset[1] * scale[1])
        points = [*shape.boxes, *(point for outline in shape.outlines for point in outline.points)]
        if max(abs(place) for point in points for place in point) > MAX_REACH_CELLS * min(cell):
            raise HousewrightError(
                f"Its shape reaches over {MAX_REACH_CELLS:,} cells away. Correct it in Tiled, or use --shapes ignore."
            )
        return shape


def _entries(tileset: Tileset) -> dict[int, TileEntry]:
    tiles = tileset.tiles
    if isinstance(tiles, list):
        entries = {entry.id: entry for entry in tiles}
    else:
        entries = {number: structs.replace(entry, id=number) for number, entry in tiles.items()}
    for number, table in tileset.tileproperties.items():
        properties = [Property(name, value) for name, value in table.items()]
        entries[number] = structs.replace(entries.get(number, TileEntry(number)), properties=properties)
    return entries


def _spelled(value: object) -> str:
    """A property's value as Tiled's XML spells it, which is empty for a property of a custom class."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if isinstance(value, dict | list) else str(value).strip()
