"""A layer of tiles, which is what every map format is first read into, and how layers are merged into one grid."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, warn
from housewright.readers.maps.shapes import ShapedTiles
from housewright.readers.maps.tilemap import NO_TILE, Codes, Kind
from housewright.readers.maps.tiles import Tile, named_tiles

MAX_TILES = 65_535  # different ones, in a layer
BAND_CELLS = 1 << 20  # worked on at a time, so that no wide copy of a large map is ever made


class Layer(NamedTuple):
    codes: Codes  # into `tiles`
    tiles: Sequence[Tile]
    guesses: Sequence[str] = ()  # warnings of which tiles were guessed to be solid, unless --tiles is given


def flatten(
    layers: Sequence[Layer],
    words: Sequence[str],
    unused: Sequence[Tile] = (),
    hint: str = "",
    needs_collision: bool = False,
) -> tuple[Codes, tuple[Kind, ...], tuple[ShapedTiles, ...]]:
    """Merges layers, given from the lowest up. Returns each cell's code, the kinds, and the shaped solid tiles.

    A cell takes its uppermost solid tile, or else its uppermost tile. If there are `words`, only the tiles that they
    name are solid, and with `needs_collision` only those with collision shapes. `unused` and `hint` are for
    `named_tiles`.
    """
    for guess in () if words else (guess for layer in layers for guess in layer.guesses):
        warn(f"{guess} To say which cells are solid, use --tiles.")
    used = list(dict.fromkeys(tile for layer in layers for tile in layer.tiles))
    solid = named_tiles(words, used, unused, hint) if words else {tile for tile in used if tile.solid}
    solid = {tile for tile in solid if tile.has_collision or not needs_collision}
    shaped = {tile for tile in solid if tile.shape}
    kind_of = {tile: Kind(tile.kind, "solid" if tile in solid else "free") for tile in used}
    kinds = tuple(dict.fromkeys([*kind_of.values(), *[NO_TILE] * bool(shaped)]))
    places = {kind: place for place, kind in enumerate(kinds)}
    code_of = {tile: places[NO_TILE if tile in shaped else kind] for tile, kind in kind_of.items()}
    strength = np.array([(kind != NO_TILE) + (kind.side == "solid") for kind in kinds], np.uint8)
    dtype = np.min_scalar_type(len(kinds))
    recoded = (np.array([code_of[tile] for tile in layer.tiles], dtype)[layer.codes] for layer in layers)
    codes = next(recoded)
    for upper in recoded:
        np.copyto(codes, upper, where=strength[upper] >= strength[codes])
    shaped_kinds = {tile: places[kind_of[tile]] for tile in shaped}
    return codes, kinds, tuple(tiles for layer in layers for tiles in _shaped(layer, shaped_kinds))


def _shaped(layer: Layer, kinds: dict[Tile, int]) -> Iterator[ShapedTiles]:
    """Yields where in a layer the tiles of `kinds` stand, grouped by their shape and their kind."""
    sorts = [(tile.shape, kinds[tile]) if tile.shape and tile in kinds else None for tile in layer.tiles]
    numbers = {sort: number for number, sort in enumerate(dict.fromkeys(filter(None, sorts)), 1)}
    if not numbers:
        return
    numbered = np.array([numbers[sort] if sort else 0 for sort in sorts], np.uint16)[layer.codes]
    y, x = np.nonzero(numbered)
    cells = np.column_stack([x, y])[numbered[y, x].argsort(kind="stable")]
    ends = np.bincount(numbered[y, x])[1:].cumsum()
    for (shape, kind), own in zip(numbers, np.split(cells, ends[:-1]), strict=True):
        yield ShapedTiles(shape, kind, own)


def distinct(values: NDArray[Any]) -> tuple[list[Any], Codes]:
    """The different values of a grid in rising order, and each cell's place among them."""
    dense = values.dtype.kind in "iu" and values.min() >= 0 and values.max() <= MAX_TILES
    found = np.empty(0, values.dtype)
    for band in bands(*values.shape):
        cells = values[band].ravel()
        seen = np.flatnonzero(np.bincount(cells.astype(np.intp))) if dense else np.unique(cells)
        found = np.union1d(found, seen.astype(values.dtype))
        refuse_too_many(len(found))
    codes = np.empty(values.shape, np.min_scalar_type(len(found)))
    places = np.searchsorted(found, np.arange(int(found[-1]) + 1)).astype(codes.dtype) if dense else None
    for band in bands(*values.shape):
        codes[band] = np.searchsorted(found, values[band]) if places is None else places[values[band]]
    return found.tolist(), codes


def bands(height: int, width: int) -> Iterator[slice]:
    """Slices that divide a grid's rows into bands of about `BAND_CELLS` cells."""
    rows = max(1, BAND_CELLS // width)
    return (slice(top, min(top + rows, height)) for top in range(0, height, rows))


def refuse_too_many(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise HousewrightError(
            f"There are over {MAX_TILES:,} different values, too many for a map of tiles. "
            "Use 0 for free cells and 1 for solid ones."
        )
