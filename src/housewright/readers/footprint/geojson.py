"""Reads footprints from GeoJSON: RFC 7946, the 2008 `crs` member, and sequences with a feature on each line."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec import Raw, Struct
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.readers.decoding import located
from housewright.readers.footprint.footprint import Footprint, FootprintShape, feature_name
from housewright.readers.footprint.polygons import outline_of, refuse_too_many_points
from housewright.readers.footprint.projections import LONGITUDE_LATITUDE
from housewright.readers.values import printable

Line = list[list[float]]

RECORD_SEPARATOR = "\x1e"  # before each feature of a sequence, by RFC 8142


class _Object(Struct):
    """Any GeoJSON object. Coordinates stay as text until their feature is wanted."""

    type: str
    id: Any = None
    crs: Any = None
    features: "list[_Object] | None" = None
    geometry: "_Object | None" = None
    geometries: "list[_Object] | None" = None
    coordinates: Raw = Raw(b"[]")
    properties: Any = None
    attribution: Any = None
    copyright: Any = None  # as Overpass writes it


def read_geojson(text: str, name: str, projection: str | None) -> list[Footprint]:
    text = text.replace(RECORD_SEPARATOR, " ")
    try:
        documents = msgspec.json.Decoder(_Object | list[_Object]).decode_lines(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HousewrightError(
            f"This is not GeoJSON ({located(error, text)}). Mend it there, or export it again."
        ) from None
    found = [
        (top, feature)
        for document in documents
        for top in (document if isinstance(document, list) else [document])
        for feature in (top.features or () if top.type.lower() == "featurecollection" else [top])
    ]
    if not found:
        raise HousewrightError("The collection has no features. Export it again with a building selected.")
    return [
        Footprint(
            feature_name(name, index, len(found)),
            partial(_trace, feature, projection or feature.crs or top.crs),
            feature.properties if isinstance(feature.properties, dict) else {},
            credit if isinstance(credit := top.attribution or top.copyright, str) else "",
            feature.id,
            _point(feature.geometry or feature),
        )
        for index, (top, feature) in enumerate(found)
    ]


def _point(geometry: _Object) -> tuple[float, float] | None:
    if geometry.type.lower() == "point":
        with suppress(msgspec.DecodeError, HousewrightError):
            ((x, y),) = _flat([msgspec.json.decode(geometry.coordinates, type=list[float], strict=False)])
            return x, y
    return None


def _trace(feature: _Object, crs: object, _cell: float) -> FootprintShape:
    geometry = feature.geometry or feature
    try:
        shapes = list(_shapes(geometry))
    except msgspec.DecodeError as error:
        raise HousewrightError(
            f"The coordinates are not those of a {geometry.type} ({error}). "
            "Check that they are numbers, and the depth of the brackets."
        ) from None
    kind = "feature with no geometry" if geometry.type == "Feature" else printable(geometry.type[:40])
    return outline_of(shapes, kind, _crs_name(crs or geometry.crs))


def _crs_name(crs: object) -> str:
    match crs:
        case None | {"properties": None}:
            return LONGITUDE_LATITUDE
        case str(name) | {"properties": {"name": str(name)}} | {"properties": {"urn": str(name)}}:
            return name
        case int(code) | {"properties": {"code": int(code) | str(code)}}:
            return f"EPSG:{code}"
        case {"properties": {"href": str(address)}} if "/def/crs/" in address:
            return address
    raise HousewrightError("Its crs member names no projection. Name one, as in --set projection=EPSG:3067.")


def _shapes(geometry: _Object) -> Iterator[BaseGeometry]:
    decode = partial(msgspec.json.decode, geometry.coordinates, strict=False)
    # Rings have brackets too, so this counts low: it only saves decoding what is far past the limit.
    refuse_too_many_points(bytes(geometry.coordinates).count(b"]") // 2)
    match geometry.type.lower():
        case "polygon":
            yield _polygon(decode(type=list[Line]))
        case "multipolygon":
            yield from map(_polygon, decode(type=list[list[Line]]))
        case "linestring":
            yield _line(decode(type=Line))
        case "multilinestring":
            yield from map(_line, decode(type=list[Line]))
        case "geometrycollection":
            for member in geometry.geometries or ():
                yield from _shapes(member)


def _polygon(rings: list[Line]) -> shapely.Polygon:
    if not rings or len(rings[0]) < 3:
        return shapely.Polygon()
    return shapely.Polygon(_flat(rings[0]), [_flat(ring) for ring in rings[1:] if len(ring) >= 3])


def _line(points: Line) -> shapely.LineString:
    return shapely.LineString(_flat(points) if len(points) >= 2 else None)


def _flat(points: Line) -> Line:
    """The points without their heights."""
    flat = [point[:2] for point in points]
    if any(len(point) < 2 for point in flat) or not np.isfinite(flat).all():
        raise HousewrightError("A point lacks its two numbers. Write each as [longitude, latitude].")
    return flat
