"""Reads a level of an LDtk project, whether it is saved within the project or in a file of its own."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Raw, Struct, field

from housewright.errors import HousewrightError, listed
from housewright.readers.files import beside
from housewright.readers.maps.choices import Choices, Named, pick
from housewright.readers.maps.documents import Coordinate, Count, Length, text_of, typed
from housewright.readers.maps.layers import Layer, distinct, flatten
from housewright.readers.maps.numbers import read_numbers
from housewright.readers.maps.shapes import TileShape
from housewright.readers.maps.tilemap import TileMap, refuse_oversize
from housewright.readers.maps.tiles import EMPTY, Tile, Word

MAX_TILE_PX = 4096

Share = Annotated[float, Meta(ge=0, le=1)]


class _Value(Struct, rename="camel"):
    value: int = 0
    identifier: str | None = None
    group_uid: int = 0


class _Group(Struct):
    uid: int
    identifier: str | None = None


class _LayerDefinition(Struct, rename="camel"):
    uid: int
    int_grid_values: list[_Value] = []
    int_grid_values_groups: list[_Group] = []
    tile_pivot_x: Share = 0  # the point of its cell at which a tile of another size is pinned
    tile_pivot_y: Share = 0


class _Tag(Struct, rename="camel"):
    enum_value_id: str
    tile_ids: frozenset[int] = frozenset()


class _Tileset(Struct, rename="camel"):
    uid: int
    identifier: str = "tileset"
    tile_grid_size: Annotated[int, Meta(ge=0, le=MAX_TILE_PX)] = 0
    enum_tags: list[_Tag] = []


class _Definitions(Struct):
    layers: list[_LayerDefinition] = []
    tilesets: list[_Tileset] = []


class _PlacedTile(Struct):
    px: tuple[Coordinate, Coordinate]
    t: Count


class _LayerInstance(Struct, rename="camel"):
    name: str = field(name="__identifier")
    type: str = field(name="__type")
    width: Length = field(name="__cWid")
    height: Length = field(name="__cHei")
    tile_px: Length = field(name="__gridSize")
    offset_x: Coordinate = field(name="__pxTotalOffsetX", default=0)
    offset_y: Coordinate = field(name="__pxTotalOffsetY", default=0)
    tileset: int | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: int | None = None
    int_grid_csv: Raw = Raw()
    grid_tiles: list[_PlacedTile] = []
    auto_layer_tiles: list[_PlacedTile] = []


class _Level(Struct, rename="camel"):
    identifier: str
    iid: str = ""
    external_rel_path: str | None = None
    layer_instances: list[_LayerInstance] | None = None


class _World(Struct):
    identifier: str
    levels: list[_Level] = []


class _Project(Struct):
    defs: _Definitions = field(default_factory=_Definitions)
    levels: list[_Level] = []
    worlds: list[_World] = []


def read_ldtk(path: Path, text: str, is_project: bool, choices: Choices) -> TileMap:
    """Reads a project, or a level's own file, whose values are named in the project that its folder is named after."""
    project = typed(text, _Project) if is_project else _Project(levels=[typed(text, _Level)])
    (label, _, level), defs = _chosen_level(project, choices.level), project.defs
    companions: tuple[Path, ...] = ()
    if is_project and level.layer_instances is None and level.external_rel_path:
        companions = (file := beside(path, level.external_rel_path),)
        level = typed(text_of(file, "level"), _Level)
    elif not is_project and (file := Path(f"{path.resolve().parent}.ldtk")).is_file():
        companions, defs = (file,), typed(text_of(file, "project"), _Project).defs
    if choices.shapes == "only":
        raise HousewrightError("LDtk's tiles have no collision shapes. Leave out --shapes only.")
    chosen = _chosen_layers(level, choices.layers)
    first, names = chosen[0], tuple(layer.name for layer in chosen)
    if len({(one.width, one.height, one.tile_px, one.offset_x, one.offset_y) for one in chosen}) > 1:
        raise HousewrightError(
            f"The layers {listed(names)} differ in grid size or offset. Take them one at a time."
        )
    refuse_oversize(first.width, first.height)
    layers: list[Layer] = []
    defined: list[Tile] = []
    for instance in chosen:
        if instance.type == "IntGrid":
            tiles = _valued_tiles(instance, defs)
            layers.append(_int_grid(instance, tiles))
            defined += tiles.values()
        else:
            tileset = next((one for one in defs.tilesets if one.uid == instance.tileset), _Tileset(0))
            shape = None if choices.shapes == "ignore" else _tile_shape(instance, tileset, defs)
            layers += _stacked_layers(instance, tileset, shape)
            defined += [_tagged_tile(tile, tileset) for tag in tileset.enum_tags for tile in tag.tile_ids]
    return TileMap(
        path,
        *flatten(layers, choices.tiles, defined),
        editor="ldtk",
        level=label,
        layers=names,
        tile_px=(first.tile_px, first.tile_px),
        offset_px=(first.offset_x, first.offset_y),
        companions=companions,
    )


def _chosen_level(project: _Project, word: str | None) -> Named[_Level]:
    found = [("", level) for level in project.levels]
    for world in project.worlds:
        found += [(f"{world.identifier}/", level) for level in world.levels]
    levels = [
        Named(prefix + level.identifier, (level.identifier, str(index), level.iid), level)
        for index, (prefix, level) in enumerate(found)
    ]
    if not levels:
        raise HousewrightError("The project has no level. Add one in LDtk.")
    return pick(word, levels, "level")


def _chosen_layers(level: _Level, words: tuple[str, ...]) -> list[_LayerInstance]:
    """The named layers, from the lowest up. With no name, a lone IntGrid, where LDtk keeps collisions."""
    layers = [Named(one.name, (), one) for one in level.layer_instances or () if one.type != "Entities"]
    if not layers:
        raise HousewrightError(
            f"The level {level.identifier!r} has no IntGrid or tile layer. Add one in LDtk."
        )
    if words:
        labels = {pick(word, layers, "layer").label for word in words}
        return [layer.thing for layer in reversed(layers) if layer.label in labels]
    int_grids = [layer for layer in layers if layer.thing.type == "IntGrid"]
    return [pick(None, int_grids if len(int_grids) == 1 else layers, "layer").thing]


def _definition(instance: _LayerInstance, defs: _Definitions) -> _LayerDefinition:
    return next((one for one in defs.layers if one.uid == instance.layer_def_uid), _LayerDefinition(0))


def _valued_tiles(instance: _LayerInstance, defs: _Definitions) -> dict[int, Tile]:
    definition = _definition(instance, defs)
    groups = {group.uid: group.identifier for group in definition.int_grid_values_groups}
    return {
        value.value: _valued_tile(instance.name, value.value, value.identifier, groups.get(value.group_uid))
        for value in definition.int_grid_values
    }


def _valued_tile(layer: str, value: int, name: str | None = None, group: str | None = None) -> Tile:
    words = [Word(str(value), f"{layer}:{value}")]
    words += [Word(word, f"{key}={word}") for key, word in (("class", name), ("group", group)) if word]
    return Tile(name or f"{layer}:{value}", tuple(words))


def _int_grid(instance: _LayerInstance, tiles: dict[int, Tile]) -> Layer:
    if not instance.int_grid_csv:
        raise HousewrightError("The layer has no intGridCsv. Save the project again in LDtk 1.0 or later.")
    found, codes = distinct(read_numbers(memoryview(instance.int_grid_csv), instance.width, instance.height))
    tiles = tiles | {0: EMPTY}
    return Layer(codes, [tiles.get(value) or _valued_tile(instance.name, value) for value in found])


def _tagged_tile(tile: int, tileset: _Tileset) -> Tile:
    tags = [tag.enum_value_id for tag in tileset.enum_tags if tile in tag.tile_ids]
    exact = f"{tileset.identifier}:{tile}"
    return Tile(
        "+".join(tags) or exact, (Word(str(tile), exact), *(Word(tag, f"class={tag}") for tag in tags))
    )


def _tile_shape(instance: _LayerInstance, tileset: _Tileset, defs: _Definitions) -> TileShape | None:
    """The square that each of a layer's tiles fills, or None if that is just its cell."""
    side, definition = tileset.tile_grid_size, _definition(instance, defs)
    if side in (0, instance.tile_px):
        return None
    x, y = (pivot * (instance.tile_px - side) for pivot in (definition.tile_pivot_x, definition.tile_pivot_y))
    return TileShape(((x, y, x + side, y + side),))


def _stacked_layers(instance: _LayerInstance, tileset: _Tileset, shape: TileShape | None) -> Iterator[Layer]:
    """Yields a tile layer as one `Layer` for each depth, from the lowest up, as tiles can be stacked in a cell."""
    stamps = instance.auto_layer_tiles + instance.grid_tiles
    x, y, ids = np.array([(*stamp.px, stamp.t) for stamp in stamps], np.int64).reshape(-1, 3).T
    x, y = ((along + instance.tile_px // 2) // instance.tile_px for along in (x, y))  # rules can nudge a tile
    inside = (x >= 0) & (x < instance.width) & (y >= 0) & (y < instance.height)
    cells, ids = (y * instance.width + x)[inside], ids[inside]
    while True:
        _, lowest = np.unique(cells, return_index=True)
        numbers = np.zeros((instance.height, instance.width), np.uint32)
        numbers.flat[cells[lowest]] = ids[lowest] + 1
        found, codes = distinct(numbers)
        yield Layer(
            codes, [_tagged_tile(n - 1, tileset)._replace(shape=shape) if n else EMPTY for n in found]
        )
        cells, ids = np.delete(cells, lowest), np.delete(ids, lowest)
        if not len(cells):
            return
