"""A cover's colliders as the objects of a Tiled layer, and how a later run knows them: by a record, or by look."""

import math
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from housewright.draw.wording import plain
from housewright.readers.maps.shapes import DECIMALS, Point
from housewright.rectangles.uneven import Floats
from housewright.writers.covers.covered import CoveredMap

FORMS = ("ellipse", "polygon", "polyline")  # any other of ours is a rectangle


class MapObject(NamedTuple):
    """An object of a Tiled layer, in pixels from its layer's origin."""

    id: int
    type: str
    x: float
    y: float
    width: float = 0
    height: float = 0
    form: str = ""
    points: tuple[Point, ...] = ()  # from x, y
    is_bare: bool = True  # it has no name, property, turn or anything else that only a user would give it

    def checksum(self, shift: Point = (0, 0)) -> str:
        """The object's checksum before a shift. Numbers count to six digits, which are all that Tiled saves."""
        numbers = self.x - shift[0], self.y - shift[1], self.width, self.height, *chain(*self.points)
        spelled = [f"{number + 0.0:.6g}" for number in numbers]
        return f"{zlib.crc32(' '.join([str(self.id), self.form, *spelled, self.type]).encode()):08x}"


def number_in(value: object) -> float:
    """A number as a map's file has it, or 0 for anything else."""
    try:
        return number if math.isfinite(number := float(str(value))) else 0
    except ValueError:
        return 0


def colliders(covered: CoveredMap, offset: Point) -> Iterator[MapObject]:
    """Yields the cover's colliders for a layer whose origin lies at `offset`, with no ids yet."""

    def number(value: float) -> float:
        return int(value) if (value := round(value, DECIMALS)) == int(value) else value

    def made(kind: str | None, x: float, y: float, width: float = 0, height: float = 0) -> MapObject:
        x, y = number(x - offset[0]), number(y - offset[1])
        return MapObject(0, plain(kind or ""), x, y, number(width), number(height))

    kinds = covered.kinds()
    for index, rect in enumerate(covered.rects("pixels")):
        yield made(kinds[index] if kinds else None, *rect.tolist())
    for (form, points), kind in covered.outlines("pixels"):
        x, y = points[0]
        relative = tuple((number(other_x - x), number(other_y - y)) for other_x, other_y in points)
        if form == "ellipse":
            yield made(kind, x, y, *relative[1])._replace(form=form)
        else:
            yield made(kind, x, y)._replace(form=form, points=relative)


def record(made: Sequence[MapObject]) -> str:
    """The record of some objects: the first one's id and place, and the checksum of each."""
    anchor = [f"{made[0].id}@{made[0].x:.15g},{made[0].y:.15g}"] if made else []
    return " ".join([*anchor, *(one.checksum() for one in made)])


def recorded(objects: Sequence[MapObject], text: str) -> list[MapObject]:
    """The objects that are as a record has them. Tiled shifts them all when the map is resized, which is no change."""
    anchor, *checksums = text.split() or [""]
    shifts, known = [(0.0, 0.0)], set(checksums)
    try:
        number, x, y = map(float, anchor.replace("@", ",").split(","))
    except ValueError:
        return []
    if len(known) > 1:
        shifts += [(one.x - x, one.y - y) for one in objects if one.id == number and (one.x, one.y) != (x, y)]
    unmoved, *moved = ([one for one in objects if one.is_bare and one.checksum(s) in known] for s in shifts)
    return max([unmoved, *(found for found in moved if len(found) > 1)], key=len)


class CoveredCells:
    """The covered cells, against which to judge the objects of a layer that doesn't say what it was made from."""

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
        """The rectangles that the new cover hides, and any before the last of them in a run's order of id and place."""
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
        """An object's two corners, in the cells of the map's array."""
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
