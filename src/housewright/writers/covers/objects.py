"""A cover's colliders as the objects of a Tiled layer, and the record by which a later run knows them."""

import math
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from housewright.draw.wording import plain
from housewright.readers.maps.shapes import DECIMALS, Point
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
