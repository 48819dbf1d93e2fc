"""Reads a map that Tiled saved, as XML or as JSON, into a `TileMap`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from housewright.errors import HousewrightError, counted, listed, warn
from housewright.model.geometry import Rect
from housewright.readers.maps.choices import Choices, Named, pick, warn_unheeded
from housewright.readers.maps.documents import typed
from housewright.readers.maps.layers import Layer, distinct, flatten
from housewright.readers.maps.numbers import damaged
from housewright.readers.maps.shapes import Point
from housewright.readers.maps.tiled.document import Chunk, Document, LayerEntry
from housewright.readers.maps.tiled.encodings import chunk_tiles
from housewright.readers.maps.tiled.tilesets import TileLookup
from housewright.readers.maps.tiled.tmx import read_tmx
from housewright.readers.maps.tilemap import TileMap, refuse_oversize
from housewright.rectangles.cover import MAX_CELLS


class _Placed(NamedTuple):
    """A tile layer or a group, with the names and the offset that it inherits from the groups round it."""

    entry: LayerEntry
    names: tuple[str, ...]  # of those groups, and then its own
    offset_px: Point
    size: int  # 1 and the count of all that is within it, which follows it in the list of layers


def read_tiled(path: Path, text: str, editor: Literal["tmx", "tmj"], choices: Choices) -> TileMap:
    warn_unheeded(level=choices.level)
    document = read_tmx(text) if editor == "tmx" else typed(text, Document)
    document.refuse_other_than_squares()
    placed = list(_walk(document.layers, (), (0, 0)))
    bounds = _bounds(document, [layer.entry for layer in placed if layer.entry.type == "tilelayer"])
    labels = _labels(placed)
    chosen = _chosen(placed, labels, choices.layers)
    names = tuple(labels[index] for index in chosen)
    offsets = {placed[index].offset_px for index in chosen}
    shared = offsets.pop() if len(offsets) == 1 else (0, 0)
    tilesets = TileLookup(document, path, heed_shapes=choices.shapes != "ignore")
    layers = [_layer(placed[index], shared, document, bounds, tilesets) for index in chosen]
    _warn_of_tiles_without_shapes(layers, choices)
    missing = tilesets.missing
    hint = f"Classes and properties are in the missing {listed(missing)}. " if missing else ""
    return TileMap(
        path,
        *flatten(layers, choices.tiles, tilesets.described(), hint, choices.shapes == "only"),
        editor=editor,
        layers=names,
        other_layers=tuple(label for label in labels if label not in names),
        named_tiles=choices.tiles,
        origin=(bounds.x, bounds.y),
        tile_px=(document.tilewidth, document.tileheight),
        offset_px=shared,
        companions=tuple(tilesets.files),
    )


def _warn_of_tiles_without_shapes(layers: Sequence[Layer], choices: Choices) -> None:
    """Warns if only some of the solid tiles have collision shapes, as the others may well be floor."""
    has_any = any(tile.has_collision for layer in layers for tile in layer.tiles)
    if choices.shapes == "only" and not has_any:
        warn("No tile of these layers has a collision shape, so none is solid. Leave out --shapes only.")
    if choices.shapes or choices.tiles or not has_any:
        return
    bare = (
        np.array([tile.solid and not tile.has_collision for tile in one.tiles])[one.codes] for one in layers
    )
    if count := sum(int(np.count_nonzero(cells)) for cells in bare):
        warn(
            f"Took {counted(count, 'tile')} with no collision shape as solid. "
            "To take only the tiles that have one, add --shapes only."
        )


def _walk(entries: Sequence[LayerEntry], groups: tuple[str, ...], offset: Point) -> Iterator[_Placed]:
    """Yields the tile layers and groups from the lowest up, with each group before its layers."""
    for entry in entries:
        if entry.type in ("tilelayer", "group"):
            names, moved = (*groups, entry.name), (offset[0] + entry.offsetx, offset[1] + entry.offsety)
            within = list(_walk(entry.layers, names, moved))
            yield from (_Placed(entry, names, moved, 1 + len(within)), *within)


def _labels(placed: Sequence[_Placed]) -> list[str]:
    """A unique label for each layer: its path through the groups, with a number if another has the same path."""
    paths = ["/".join(layer.names) for layer in placed]
    repeats, seen = Counter(paths), Counter[str]()
    labels = []
    for path in paths:
        seen[path] += 1
        labels.append(path if repeats[path] == 1 else f"{path}#{seen[path]}")
    return labels


def _chosen(placed: Sequence[_Placed], labels: Sequence[str], words: Sequence[str]) -> list[int]:
    """The places of the tile layers that are named, or are in a group that is."""
    offers = []
    for index, layer in enumerate(placed):
        if tiled := [n for n in range(index, index + layer.size) if placed[n].entry.type == "tilelayer"]:
            offers.append(Named(labels[index], (layer.entry.name, "/".join(layer.names)), (index, tiled)))
    if not offers:
        raise HousewrightError(
            "The map has no tile layer. Add one in Tiled; objects and images are not read."
        )
    if not words:
        return pick(None, [offer for offer in offers if offer.thing[0] in offer.thing[1]], "layer").thing[1]
    return sorted({index for word in words for index in pick(word, offers, "layer").thing[1]})


def _chunks(layer: LayerEntry, document: Document) -> list[Chunk]:
    """The layer's chunks. On a finite map, its own data is the only one."""
    has_no_data = bytes(memoryview(layer.data)[:4]) in (b"", b"[]", b'""', b"null")
    if layer.chunks or (document.infinite and has_no_data):
        return layer.chunks
    width, height = layer.width or document.width, layer.height or document.height
    return [Chunk(layer.x, layer.y, width, height, layer.data)]


def _bounds(document: Document, layers: Sequence[LayerEntry]) -> Rect:
    """The rectangle of cells round every layer, chosen or not, so that the grids of one map all line up."""
    chunks = [chunk for layer in layers for chunk in _chunks(layer, document)]
    if not document.infinite or not chunks:
        chunks.append(Chunk(0, 0, document.width, document.height))
    x, y = min(int(chunk.x) for chunk in chunks), min(int(chunk.y) for chunk in chunks)
    width = max(1, max(int(chunk.x) + chunk.width for chunk in chunks) - x)
    height = max(1, max(int(chunk.y) + chunk.height for chunk in chunks) - y)
    refuse_oversize(width, height)
    return Rect(x, y, width, height)


def _layer(layer: _Placed, shared: Point, document: Document, bounds: Rect, tilesets: TileLookup) -> Layer:
    """Decodes one tile layer. The part of its offset that the other layers don't share goes into its tiles' shapes."""
    entry, own_offset = layer.entry, (layer.offset_px[0] - shared[0], layer.offset_px[1] - shared[1])
    chunks = _chunks(entry, document)
    if sum(chunk.width * chunk.height for chunk in chunks) > MAX_CELLS:
        raise damaged("has chunks that overlap")
    if len(chunks) == 1 and (chunks[0].width, chunks[0].height) == (bounds.w, bounds.h):
        gids = chunk_tiles(chunks[0], entry)
    else:
        gids = np.zeros((bounds.h, bounds.w), np.uint32)
        for chunk in chunks:
            x, y = int(chunk.x) - bounds.x, int(chunk.y) - bounds.y
            gids[y : y + chunk.height, x : x + chunk.width] = chunk_tiles(chunk, entry)
    found, codes = distinct(gids)
    return Layer(codes, [tilesets.tile(gid, own_offset) for gid in found])
