"""Opens a footprint file and hands it to the reader of its format."""

import re
from pathlib import Path

from housewright.errors import HousewrightError, naming, warn
from housewright.readers import images
from housewright.readers.files import read_bytes, read_text
from housewright.readers.footprint.footprint import Footprint
from housewright.readers.values import unfenced

MAX_FILE_BYTES = 64_000_000
OTHER_MAPS = {".shp", ".gpkg", ".kml", ".kmz", ".gml", ".osm", ".pbf", ".dxf", ".dwg", ".svg", ".pdf", ".zip"}
FORMATS = "GeoJSON, WKT, a text drawing or a black-and-white image"

_JSON = re.compile(r"\s*(\[\s*)?\{")
_WKT = re.compile(r"(POLYGON|LINESTRING|POINT) ?Z?M?\s*(\([\s(]*[-+.\d]|EMPTY)", re.IGNORECASE)


def read_footprints(
    path: Path, *, projection: str | None = None, pixel: float | None = None
) -> list[Footprint]:
    """Every feature of a file, in the file's order. There is at least one."""
    name, suffix = str(path), path.suffix.lower()
    if suffix in OTHER_MAPS:
        raise HousewrightError(f"{name}: A {suffix} file is not read as a footprint. Export it as {FORMATS}.")
    if suffix in images.EXTENSIONS:
        from housewright.readers.footprint.image import read_image

        content = read_bytes(path, "footprint", MAX_FILE_BYTES)
        _warn_if_given(name, "projection", projection)
        with naming(name):
            return [read_image(content, name, pixel)]
    text = unfenced(read_text(path, "footprint", MAX_FILE_BYTES))
    with naming(name):
        return _from_text(text, name, suffix, projection, pixel)


def _from_text(
    text: str, name: str, suffix: str, projection: str | None, pixel: float | None
) -> list[Footprint]:
    if not text or text.isspace():
        raise HousewrightError(f"The file is empty. A footprint is {FORMATS}.")
    if suffix in (".geojson", ".json") or _JSON.match(text):
        from housewright.readers.footprint.geojson import read_geojson

        _warn_if_given(name, "pixel", pixel)
        return read_geojson(text, name, projection)
    if suffix == ".wkt" or _WKT.search(text):
        from housewright.readers.footprint.wkt import read_wkt

        _warn_if_given(name, "pixel", pixel)
        return read_wkt(text, name, projection)
    from housewright.readers.footprint.drawing import read_drawing

    _warn_if_given(name, "projection", projection)
    return [read_drawing(text, name, pixel)]


def _warn_if_given(name: str, setting: str, value: object) -> None:
    if value is not None:
        warn(f"{name}: The {setting} setting means nothing to this kind of file, and is ignored.")
