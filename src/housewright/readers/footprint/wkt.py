"""Reads footprints from well-known text (WKT), which may have PostGIS's SRID prefix.

Each geometry is a feature. If the geometries stand in a table, its other columns are their properties.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import shapely
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.readers.footprint.footprint import Footprint, FootprintShape, feature_name
from housewright.readers.footprint.polygons import outline_of, refuse_too_many_points
from housewright.readers.footprint.projections import METRES

MAX_BRACKET_DEPTH = 8
EXAMPLE = "Write it like POLYGON ((0 0, 12.5 0, 12.5 8, 0 8, 0 0))."

_START = re.compile(
    r"(?:\bSRID ?= ?(?P<srid>\d+) ?;\s*)?"
    r"\b(?P<kind>(?:MULTI|CURVE)?(?:POLYGON|LINESTRING|POINT|SURFACE)|GEOMETRYCOLLECTION)"
    r" ?Z?M?\s*(?:(?P<empty>EMPTY)|(?=\(\s*(?:[-+.\d(]|(?:MULTI|GEOMETRY|POLY|LINE|POINT|CIRC|COMP))))",
    re.IGNORECASE,
)
_HOLE = "\ufffc"  # stands for a geometry, while the table round it is read
_BRACKET = re.compile(r"[()]")


def read_wkt(text: str, name: str, projection: str | None) -> list[Footprint]:
    found = list(_geometries(text))
    if not found:
        raise HousewrightError(f"The file holds no WKT geometry. {EXAMPLE}")
    rows = _rows(text, [span for span, _, _ in found])
    return [
        Footprint(
            feature_name(name, index, len(found)), partial(_trace, wkt, projection or crs), next(rows, {})
        )
        for index, (_, wkt, crs) in enumerate(found)
    ]


def _geometries(text: str) -> Iterator[tuple[slice, str, str]]:
    """Yields each geometry's place in the text, its WKT, and the name of its projection."""
    end = 0
    while start := _START.search(text, end):
        end = start.end() if start["empty"] else _closing(text, start.end())
        srid = (start["srid"] or "").lstrip("0")
        yield slice(start.start(), end), text[start.start("kind") : end], f"EPSG:{srid}" if srid else METRES


def _rows(text: str, spans: Sequence[slice]) -> Iterator[dict[str, str]]:
    """Yields each geometry's properties: the other cells of its row, named by the fullest row above the first."""
    gaps = zip([0, *(span.stop for span in spans)], [*(span.start for span in spans), None], strict=True)
    table = _HOLE.join(text[start:stop].replace(_HOLE, " ") for start, stop in gaps)
    header = table[: table.index(_HOLE)].rpartition("\n")[0].strip().rpartition("\n")[2]
    names: list[str] = []
    is_begun = False
    with suppress(csv.Error):  # what lies between the geometries need not be a table
        for cells in csv.reader(io.StringIO(table, newline=""), delimiter=max(",;\t|", key=header.count)):
            if count := sum(cell.count(_HOLE) for cell in cells):
                pairs = ((name.strip(), cell.strip()) for name, cell in zip(names, cells, strict=False))
                yield from [
                    {name: cell for name, cell in pairs if name and cell and _HOLE not in cell}
                ] * count
                is_begun = True
            elif not is_begun:  # a title above the names has fewer cells, and a row of units no more
                names = max(names, cells, key=lambda row: sum(bool(cell.strip()) for cell in row))


def _closing(text: str, opening: int) -> int:
    """The index just after the bracket that closes the one at `opening`."""
    depth = 0
    for bracket in _BRACKET.finditer(text, opening):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
        if depth > MAX_BRACKET_DEPTH:
            break
    line = text.count("\n", 0, opening) + 1
    raise HousewrightError(f"The brackets that open on line {line} don't pair up. {EXAMPLE}")


def _trace(wkt: str, crs: str, _cell: float) -> FootprintShape:
    refuse_too_many_points(wkt.count(","))
    try:
        shape = _parsed(" ".join(wkt.split()))
    except (GEOSException, NotImplementedError) as error:
        raise HousewrightError(f"The WKT cannot be read ({str(error).strip()}). {EXAMPLE}") from None
    return outline_of([shapely.force_2d(shape)], shape.geom_type, crs)


def _parsed(wkt: str) -> BaseGeometry:
    with np.errstate(all="ignore"):
        closed: BaseGeometry | None = shapely.from_wkt(wkt, on_invalid="fix")
        # Closing the rings hides any other fault, so read it again to hear the reason.
        return shapely.from_wkt(wkt) if closed is None else closed
