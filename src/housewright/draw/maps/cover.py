"""Draws a user's tile map with the rectangles that cover it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from housewright.draw.canvas import Picture
from housewright.draw.inks import INK, WHITE, Pen, blend
from housewright.draw.maps.board import Legend, MapSheet
from housewright.draw.maps.tiling import Rects
from housewright.readers.maps import TileMap

HUES = (
    *("#dfa94f", "#6f9fb5", "#c8674b", "#8fae7c", "#a487b0", "#d99a94"),
    *("#4f8f86", "#b98b5e", "#6f7fb8", "#c3c063", "#b85f7d", "#9aa5a8"),
)
PATCHWORK_HUES = 7  # of the first of those, for a cover with no kinds
LENGTH_HUES = {1: 2, 8: 0, 32: 3, 64: 6, 128: 1, 256: 8}  # from a longer side of so many cells, warm to cool
TINTS = (0.12, 0.3, 0.48)  # shares of white, so that rectangles of a hue can be told apart
OUTLINED_CELL_PX = 4


def cover_sheet(
    tile_map: TileMap, rects: Rects, kinds: Sequence[str] | None, caption: str, font: Path | None
) -> Picture:
    """The picture of a map with its cover.

    `rects` are in the cells of the map's array. With `kinds`, one for each, a hue stands for a kind.
    """
    board = MapSheet(tile_map, font)
    if tile_map.shaped:  # these may reach past the map's edge
        corners = rects[:, :2].clip(0, tile_map.size)
        rects = np.hstack([corners, (rects[:, :2] + rects[:, 2:]).clip(0, tile_map.size) - corners])
    scale, scatter = board.canvas.scale, _scatter(rects)
    pen = Pen(INK, min(scale / 14, 2)) if scale >= OUTLINED_CELL_PX else None
    legend: Legend = ()
    if kinds is not None:
        hues, legend = _by_kind(kinds)
    elif pen:
        hues = scatter // len(TINTS) % PATCHWORK_HUES
    else:
        hues, legend = _by_length(rects)
    shades = (hues * len(TINTS) + scatter % len(TINTS)).astype(np.uint8)
    board.canvas.rects(rects, shades, [blend(hue, WHITE, tint) for hue in HUES for tint in TINTS], pen)
    board.rule_cells()
    return board.picture(caption, legend)


def _scatter(rects: Rects) -> NDArray[np.int64]:
    """A number for each rectangle that looks random, and depends on its place alone."""
    x, y = ((rects[:, axis] * prime).astype(np.int64) for axis, prime in enumerate((73_856_093, 19_349_663)))
    mixed: NDArray[np.int64] = (x ^ y) % 1_000_003
    return mixed * mixed % 999_983


def _by_kind(kinds: Sequence[str]) -> tuple[NDArray[np.int64], Legend]:
    """Each rectangle's hue by its kind, and the legend. With too many kinds, the rarest share the last hue."""
    counts = Counter(kinds)
    named = [kind for kind, _ in counts.most_common(len(HUES) - (len(counts) > len(HUES)))]
    hue_of = dict.fromkeys(counts, len(HUES) - 1) | {kind: hue for hue, kind in enumerate(named)}
    if len(named) < len(counts):
        named.append(f"{len(counts) - len(named):,} other kinds")
    legend = [(name, blend(hue, WHITE, TINTS[1])) for name, hue in zip(named, HUES, strict=False)]
    return np.array([hue_of[kind] for kind in kinds], np.int64), legend


def _by_length(rects: Rects) -> tuple[NDArray[np.int64], Legend]:
    """Each rectangle's hue by its length, and the legend.

    Slivers in random hues would blur to grey, but neighbours are of a like length, so this keeps them in bands.
    """
    steps = np.searchsorted(list(LENGTH_HUES)[1:], rects[:, 2:].max(axis=1), side="right")
    names, hues = [f"{least}+ cells long" for least in LENGTH_HUES], np.array(list(LENGTH_HUES.values()))
    legend = [(names[step], blend(HUES[hues[step]], WHITE, TINTS[1])) for step in np.unique(steps)]
    return hues[steps], legend
