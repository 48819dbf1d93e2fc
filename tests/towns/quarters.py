"""Made-up quarters, as GeoJSON features and as districts."""

import json
import math
import warnings

import shapely
from pyproj import Geod
from shapely.geometry import mapping

import housewright as hw

HOME = (24.9, 60.2)
GLOBE = Geod(ellps="WGS84")


def on_globe(outline, home=HOME):
    """From metres east and north, along true geodesics."""

    def moved(points):
        return [GLOBE.fwd(*home, math.degrees(math.atan2(x, y)), math.hypot(x, y))[:2] for x, y in points]

    return shapely.transform(outline, lambda points: points * 0 + moved(points))


def feature(outline, building="house", levels=1, home=HOME, **more):
    properties = {"building": building, "building:levels": levels, **more}
    return {"type": "Feature", "properties": properties, "geometry": mapping(on_globe(outline, home))}


def written(folder, *features, top=()):
    path = folder / "quarter.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features, **dict(top)}))
    return path


def district_in(folder, *features, top=(), **settings):
    with warnings.catch_warnings(action="ignore"):
        path = written(folder, *features, top=top)
        return hw.town(footprints=path, **{"seed": 1, "jobs": 1, "furnished": False} | settings)


def exported(town, tmp_path, **options):
    hw.save(town, tmp_path / "out.geojson", **options)
    return json.loads((tmp_path / "out.geojson").read_text())
