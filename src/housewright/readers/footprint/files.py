"""Opens a footprint file and hands it to the reader of its format."""

import re
from pathlib import Path

from housewright.errors import HousewrightError
from housewright.readers.footprint.footprint import Footprint, naming, warn

MAX_FILE_BYTES = 64_000_000
IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pbm", ".pgm", ".ppm"}
OTHER_MAPS = {".shp", ".gpkg", ".kml", ".kmz", ".gml", ".osm", ".pbf", ".dxf", ".dwg", ".svg", ".pdf", ".zip"}
FORMATS = "GeoJSON, WKT, a text drawing or a black-and-white image"

_JSON = re.compile(r"\s*(\[\s*)?\{")
_WKT = re.compile(r"(POLYGON|LINESTRING|POINT) ?Z?M?\s*(\([\s(]*[-+.\d]|EMPTY)", re.IGNORECASE)


def read_footprints(
    path: Path, *, projection: str | None = None, pixel: float | None = None
) -> list[Footprint]:
    """Every feature of a file, in the file's order. There is at least one."""
    name, suffix = str(path), path.suffix.lower()
    with naming(name):
        if suffix in OTHER_MAPS:
            raise HousewrightError(f"A {suffix} file is not read as a footprint. Export it as {FORMATS}.")
        content = _content(path)
        if suffix in IMAGES:
            from housewright.readers.footprint.image import read_image

            footprints = [read_image(content, name, pixel)]
        else:
            text = _text(content)
            if suffix in (".geojson", ".json") or _JSON.match(text):
                from housewright.readers.footprint.geojson import read_geojson

                _unused(name, "pixel", pixel)
                return read_geojson(text, name, projection)
            if suffix == ".wkt" or _WKT.search(text):
                from housewright.readers.footprint.wkt import read_wkt

                _unused(name, "pixel", pixel)
                return read_wkt(text, name, projection)
            from housewright.readers.footprint.drawing import read_drawing

            footprints = [read_drawing(text, name, pixel)]
        _unused(name, "projection", projection)
        return footprints


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise HousewrightError(f"{error.strerror}. Give the path of {FORMATS}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise HousewrightError(
            f"The file is past the limit of {MAX_FILE_BYTES // 10**6} MB. Save only the part that you need."
        )
    if not content.strip():
        raise HousewrightError(f"The file is empty. A footprint is {FORMATS}.")
    return content


def _text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HousewrightError(
            "This is not UTF-8 text. Save it as UTF-8 or, if it is an image, name it .png or .jpg."
        ) from None


def _unused(name: str, setting: str, value: object) -> None:
    if value is not None:
        warn(name, f"The {setting} setting means nothing to this kind of file, and is ignored.")
