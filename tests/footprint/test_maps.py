"""GeoJSON and WKT, in the forms and projections that they come in."""

import json
import pickle
import subprocess
import sys

import msgspec
import pytest
from pyproj import Geod, Transformer

from housewright.errors import HousewrightError, HousewrightWarning
from housewright.model.site import Placement
from housewright.readers.footprint import files, read_footprints, read_site, snap

ELL = [(0, 0), (9, 0), (9, 3), (4, 3), (4, 6), (0, 6), (0, 0)]
ELL_ROWS = ["####....."] * 3 + ["#########"] * 3
ELL_WKT = "POLYGON ((0 0, 9 0, 9 3, 4 3, 4 6, 0 6, 0 0))"


def surveyed(place=(24.9, 60.2), bearing=0, crs="EPSG:4326", corners=ELL):
    """The corners, in metres from a place and turned clockwise, as a projection has them."""
    geod, to_map = Geod(ellps="WGS84"), Transformer.from_crs("EPSG:4326", crs, always_xy=True)
    ring = []
    for east, north in corners:
        lon, lat, _ = geod.fwd(*place, bearing + 90, east)
        ring.append(list(to_map.transform(*geod.fwd(lon, lat, bearing, north)[:2])))
    return ring


def polygon(ring, **members):
    return {"type": "Polygon", "coordinates": [ring], **members}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties or None, "geometry": geometry}


def collection(*geometries, **members):
    return {"type": "FeatureCollection", "features": list(map(feature, geometries)), **members}


def named(name):
    return {"type": "name", "properties": {"name": name}}


RING = surveyed(bearing=20)
POINT = {"type": "Point", "coordinates": RING[0]}


@pytest.mark.parametrize(
    "document",
    [
        feature(polygon(RING)),
        collection(polygon(RING)),
        collection(polygon(RING), crs=named("urn:ogc:def:crs:OGC:1.3:CRS84")),
        collection(polygon(RING), crs=named("urn:ogc:def:crs:EPSG::4326")),
        [feature(polygon(RING))],
        polygon(RING[:-1]),
        polygon(RING[::-1]),
        polygon([RING[0], *RING]),
        polygon([[*point, 12.5] for point in RING]),
        polygon([list(map(str, point)) for point in RING]),
        {"type": "MultiPolygon", "coordinates": [[RING]]},
        {"type": "LineString", "coordinates": RING},
        {"type": "MultiLineString", "coordinates": [RING[:3], RING[2:]]},
        {"type": "GeometryCollection", "geometries": [POINT, polygon(RING)]},
    ],
)
def test_every_form_of_geojson_gives_the_same_site(read, drawn, document):
    site = read("\ufeff" + json.dumps(document, indent=1).replace("\n", "\r\n"))
    assert drawn(site) == ELL_ROWS
    assert site == read(json.dumps(polygon(RING)))


@pytest.mark.parametrize(
    ("crs", "place"),
    [
        ("EPSG:4326", (-70.6, -33.4)),
        ("EPSG:4326", (179.99996, -16.8)),  # across the 180th meridian
        ("EPSG:4258", (24.9, 60.2)),
        ("EPSG:3857", (24.9, 60.2)),  # twice life size here
        ("EPSG:3067", (24.9, 60.2)),
        ("EPSG:2263", (-74.0, 40.7)),  # in feet
        ("EPSG:3879", (24.9, 60.2)),  # officially northing first
        ("EPSG:3035", (24.9, 60.2)),  # equal-area, so sheared
        ("EPSG:2048", (18.5, -33.9)),  # westing and southing
    ],
)
def test_a_house_is_its_true_size_and_goes_back_on_the_map(read, drawn, crs, place):
    ring = surveyed(place, 20, crs)
    site = read(json.dumps(polygon(ring, crs=named(crs))))
    assert drawn(site) == ELL_ROWS
    placement = msgspec.json.decode(msgspec.json.encode(site.placement), type=Placement)
    centimetre = max(map(abs, placement.x_step)) / 100
    for (east, north), (x, y) in zip(ELL, ring, strict=True):
        x = x % 360 if place[0] > 179 else x
        assert placement.on_map(east, 6 - north) == pytest.approx((x, y), abs=2 * centimetre, rel=0)


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:3857",
        named("epsg:3857"),
        named("urn:ogc:def:crs:EPSG::3857"),
        named("http://www.opengis.net/def/crs/EPSG/0/3857"),
        named("EPSG:900913"),
        {"type": "EPSG", "properties": {"code": 3857}},
    ],
)
def test_a_projection_is_known_by_its_usual_spellings(read, crs):
    shape = polygon(surveyed(crs="EPSG:3857"))
    assert read(json.dumps(collection(shape, crs=crs))) == read(json.dumps(shape), projection="3857")


def test_northing_first_is_understood_where_the_projection_has_it_so(read, drawn):
    ring = [point[::-1] for point in surveyed(bearing=20, crs="EPSG:3879")]
    assert drawn(read(json.dumps(polygon(ring)), projection="EPSG:3879")) == ELL_ROWS


def test_the_projection_setting_overrules_the_file(read, drawn):
    assert drawn(read(json.dumps(polygon(ELL, crs=named("EPSG:4326"))), projection="metres")) == ELL_ROWS


def test_a_projected_house_that_is_square_to_its_map_is_not_turned(read):
    site = read("SRID=3067;POLYGON((385000 6672000, 385005 6672000, 385005 6672020, 385000 6672020))")
    assert (site.size, site.placement.bearing, site.placement.crs) == ((5, 20), 0, "EPSG:3067")


@pytest.mark.parametrize(
    "text",
    [
        ELL_WKT.lower(),
        f"\ufeffMy house (ground floor)\r\n{ELL_WKT};\r\n",
        f'id,WKT\n7,"{ELL_WKT}"\n',
        f"SRID=0;{ELL_WKT}",
        ELL_WKT.replace(", ", ",\n\t"),
        ELL_WKT.replace(", 0 0)", ")"),
        f"GEOMETRYCOLLECTION (POINT (1 1), {ELL_WKT})",
        "PolygonZ ((0 0 1, 9 0 1, 9 3 1, 4 3 1, 4 6 1, 0 6 1, 0 0 1))",
        "LINESTRING (0 0, 9 0, 9 3, 4 3, 4 6, 0 6, 0 0)",
        "MULTIPOLYGON (((0 0, 9 0, 9 3, 0 3, 0 0)), ((0 1, 4 1, 4 6, 0 6, 0 1)))",
    ],
)
def test_every_form_of_wkt_gives_the_same_site(read, drawn, text):
    site = read(text)
    assert drawn(site) == ELL_ROWS
    assert site.placement == Placement(None, (0, 6), 0, (1, 0), (0, -1))


def test_a_feature_is_picked_by_its_index_whatever_the_others_are(read, drawn):
    text = json.dumps(collection(POINT, None, polygon(RING), polygon([["a"]])))
    assert drawn(read(text, feature=2)) == ELL_ROWS
    assert drawn(read(f"POINT (1 1)\n{ELL_WKT}", feature=1)) == ELL_ROWS
    for index, cause in (
        (None, "4 features.*--feature N, from 0 to 3"),
        (4, "no feature 4"),
        (0, "0: .*Point"),
    ):
        with pytest.raises(HousewrightError, match=cause):
            read(text, feature=index)


def test_a_district_is_parsed_once_and_its_footprints_can_go_to_other_processes(tmp_path):
    path = tmp_path / "district.geojson"
    path.write_text(json.dumps([feature(POINT), feature(polygon(RING), building="barn")]))
    _, barn = pickle.loads(pickle.dumps(read_footprints(path)))
    assert barn.properties == {"building": "barn"}
    assert barn.outline().area == pytest.approx(39, abs=0.01)
    assert snap(barn, 1.0) == read_site(path, cell=1.0, feature=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("{", "not GeoJSON"),
        ('{"format": 1}', "not GeoJSON"),
        ('{"type": "x", "crs":' + "[" * 100_000, "not GeoJSON"),
        (json.dumps(collection()), "no features"),
        (json.dumps(feature(None)), "no geometry"),
        (json.dumps({"type": "Polygon", "coordinates": RING}), "depth of the brackets"),
        (json.dumps(polygon([[1], [2], [3]])), "two numbers"),
        (json.dumps(polygon(ELL)), "too far for a building.*projection=metres"),
        (json.dumps(polygon(surveyed(crs="EPSG:3067"))), "not longitude, latitude.*projection=EPSG"),
        (json.dumps(polygon([point[::-1] for point in surveyed((139.7, 35.7))])), "latitude comes first"),
        (json.dumps(polygon(RING, crs=named("EPSG:1"))), "not a known projection"),
        (json.dumps(polygon(RING, crs={"type": "link", "properties": {"href": "a"}})), "names no projection"),
        (json.dumps(polygon(RING * 2000)), "10,000 points"),
        ("POLYGON ((24.9 60.2, 24.9002 60.2, 24.9002 60.2001))", "projection=EPSG:4326"),
        ("POLYGON ((0 0, 9 0, 9 9", "brackets"),
        ("POLYGON ((0,5 0, 9 0, 9 9))", "cannot be read"),
        ("POLYGON ((0 0, 4 4, 8 8, 0 0))", "encloses no ground"),
        ("POLYGON ((0 0, 90 0, 90 0.2, 0 0.2))", "too thin"),
        ("POLYGON EMPTY", "no outline"),
        ("LINESTRING (0 0, 9 0, 9 9)", "end it where it starts"),
        ("POLYGON ((0 0, 1e300 0, 9 9, 0 0))", "too large"),
        ("POLYGON ((0 0, 12000 0, 12000 8000, 0 0))", "cells a side.*units"),
        (f"POLYGON (({', '.join(f'{n * 37 % 101} {n * 53 % 97}' for n in range(5000))}))", "crosses itself"),
        (f"Café;{ELL_WKT}".encode("cp1252"), "UTF-8"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(read, text, cause):
    with pytest.raises(HousewrightError, match=cause):
        read(text)


def test_a_file_that_is_missing_foreign_or_too_large_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(HousewrightError, match="no footprint file"):
        read_site(tmp_path / "absent.wkt", cell=1.0)
    with pytest.raises(HousewrightError, match="Export it as GeoJSON"):
        read("shapes", "houses.shp")
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    with pytest.raises(HousewrightError, match="past the limit"):
        read(ELL_WKT)


def test_a_setting_that_does_not_apply_is_pointed_out(read):
    with pytest.warns(HousewrightWarning, match="pixel"):
        read(ELL_WKT, pixel=2.0)


def test_heavy_libraries_load_only_when_needed(tmp_path):
    (tmp_path / "house.geojson").write_text(json.dumps(polygon(RING)))
    program = (
        "import sys, pathlib; from housewright.readers.footprint import read_site;"
        "print('shapely' in sys.modules); read_site(pathlib.Path('house.geojson'), cell=1);"
        "print('pyproj' in sys.modules, 'PIL' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split() == ["False"] * 3
