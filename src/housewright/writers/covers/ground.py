"""Judges the objects of a layer by the cells under them, where the layer doesn't say what it was made from."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import numpy as np

from housewright.readers.maps.shapes import DECIMALS, Point
from housewright.rectangles.uneven import Floats
from housewright.writers.covers.covered import CoveredMap
from housewright.writers.covers.objects import MapObject


class Ground:
    """The covered cells, against which to judge the objects of a layer."""

    def __init__(self, covered: CoveredMap, layer_offset: Point) -> None:
        tile_map = covered.map
        self._cells, self._lines = covered.grid.cells(covered.side), covered.grid.ruled()
        self._corner_px = np.multiply(tile_map.origin, tile_map.cell_px) + tile_map.offset_px - layer_offset
        self._cell_px, self._kinds = tile_map.cell_px, {"", *tile_map.names(covered.side)}
        self._area = float(covered.array_rects()[:, 2:].prod(axis=1).sum())

    def rectangles(self, objects: Sequence[MapObject]) -> list[MapObject]:
        """The objects that look like colliders: bare rectangles of whole cells, with no class but a tile's."""
        bare = (one for one in objects if one.is_bare and not one.form and one.type in self._kinds)
        return [one for one in bare if min(one.width, one.height) > 0 and not (self._box(one) % 1).any()]

    def surely_made(self, rectangles: list[MapObject]) -> list[MapObject]:
        """Those that the new cover hides, and those before the last of them in a run's own order of id and place."""
        hidden = [self._overlap(one) >= self._size(one) - 10**-DECIMALS for one in rectangles]
        steps = takewhile(bool, (a.id < b.id and (a.y, a.x) < (b.y, b.x) for a, b in pairwise(rectangles)))
        last = max((index for index, _ in enumerate(steps, 1) if hidden[index]), default=0)
        return [one for index, one in enumerate(rectangles) if hidden[index] or index < last]

    def likeness(self, objects: Sequence[MapObject]) -> tuple[float, float]:
        """The area that their rectangles share with the covered cells, over the lesser area and over the greater."""
        rectangles = [one for one in objects if not one.form]
        both = sum(map(self._overlap, rectangles))
        lesser, greater = sorted([self._area, sum(map(self._size, rectangles))])
        return (both / lesser, both / greater) if both else (0, 0)

    def _box(self, one: MapObject) -> Floats:
        """Two corners, in the cells of the map's array."""
        corners = np.array([(one.x, one.y), (one.x + one.width, one.y + one.height)]) - self._corner_px
        box: Floats = (corners / self._cell_px).round(DECIMALS)
        return box

    def _size(self, one: MapObject) -> float:
        return one.width * one.height / (self._cell_px[0] * self._cell_px[1])

    def _overlap(self, one: MapObject) -> float:
        """The area of covered cells under a rectangle."""
        spans, lengths = [], []
        for lines, (low, high) in zip(self._lines, self._box(one).T, strict=True):
            first, last = max(int(lines.searchsorted(low, "right")) - 1, 0), int(lines.searchsorted(high))
            spans.append(slice(first, last))
            lengths.append(np.diff(lines[first : last + 1].clip(low, high)))
        return float(lengths[1] @ self._cells[spans[1], spans[0]] @ lengths[0])
