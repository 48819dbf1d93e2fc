"""A real district as GeoJSON (RFC 7946): a feature for each footprint, and then one for each room."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec
import numpy as np
import shapely
from shapely.affinity import affine_transform, translate
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.thickness import Thickness
from housewright.model.town import Plot, Town
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.footprint.projections import Points, unprojection
from housewright.shell import shell_of
from housewright.towns.district.frames import MapFrame, geometry_of, shape_of
from housewright.writers.options import Options

PLACES = 8  # of a degree, which is about a millimetre
ROUNDING_M = 0.04  # by which the face of a party wall may miss the footprint's edge
OURS = "housewright"

Feature = dict[str, object]
Geometry = dict[str, object]
ToGlobe = Callable[[Points], Points]


def write(town: Town, options: Options) -> bytes:
    if town.placement is None or town.placement.crs is None:
        raise HousewrightError(
            "GeoJSON holds longitudes and latitudes, and this town has no place on the globe. "
            "Make it from --footprints that have one, or write it as .json."
        )
    frame = MapFrame.of(town.placement)
    to_globe = unprojection(town.placement.crs, frame.origin)
    features = [_footprint(plot, frame, to_globe) for plot in town.plots]
    for plot in town.plots:
        features += _rooms(plot, plot.building, options.storey, frame, to_globe) if plot.building else ()
    given = {index: plot.footing.id for index, plot in enumerate(town.plots) if plot.footing}
    taken = {id for id in given.values() if isinstance(id, str)}
    for index, feature in enumerate(features):
        if given.get(index) is not None:
            feature["id"] = given[index]
        elif feature["id"] in taken:
            del feature["id"]
    credit = msgspec.json.encode(town.charter.description)
    lines = b",\n".join(map(msgspec.json.encode, features))
    return b'{"type":"FeatureCollection","attribution":%b,"features":[\n%b\n]}\n' % (credit, lines)


def _footprint(plot: Plot, frame: MapFrame, to_globe: ToGlobe) -> Feature:
    """The feature of a footprint as it was built, or else as it was given.

    Our facts are a member of their own, beside the source's properties. Many programs show only properties, so each
    fact is there too: under its name or, where the source has that in any case of letters, with a prefix.
    """
    facts: dict[str, object] = {"plot": plot.id, "built": plot.building is not None}
    if building := plot.building:
        (geometry,) = _on_globe([_outline(plot, building, frame)], plot, frame, to_globe)
        rooms = sum(not room.void for storey in building.storeys for room in storey.rooms)
        storeys, cellars = len(building.main_storeys), sum(storey.below_ground for storey in building.storeys)
        facts |= {"brief": plot.brief, "seed": plot.seed, "storeys": storeys, "rooms": rooms}
        facts |= {"cellars": cellars, "attic": building.attic is not None}
    else:
        given = geometry_of(plot.footing.shape if plot.footing else ())
        geometry = _geometry(shapely.transform(given, to_globe))
        facts |= {"refusal": plot.refusal}
    properties = dict(plot.footing.properties if plot.footing else {})
    taken = {key.lower() for key in properties}
    for key, value in facts.items():
        properties.setdefault(f"{OURS}:{key}" if key in taken else key, value)
    return _feature(plot.id, geometry, properties) | {OURS: facts}


def _outline(plot: Plot, building: Building, frame: MapFrame) -> BaseGeometry:
    """The ground storey in its own metres: to the lines of its outer walls, and to the far faces of party walls."""
    storey = building.ground_storey
    shapes = shell_of(building, storey).shapes
    floor = shapes.floor(room for room in storey.rooms if room.covered)
    if not (storey.lines and building.neighbours and plot.footing):
        return floor
    a, b, d, e, x, y = plot.placing
    given = translate(shapely.make_valid(frame.from_map(geometry_of(plot.footing.shape))), -x, -y)
    given = affine_transform(given, (a, d, b, e, 0, 0))
    walled = floor.buffer(Thickness.of(building).outward + ROUNDING_M, join_style="mitre")
    return shapely.MultiPolygon(polygons_in(floor | (walled & given))).simplify(ROUNDING_M / 2)


def _rooms(
    plot: Plot, building: Building, level: int | None, frame: MapFrame, to_globe: ToGlobe
) -> Iterator[Feature]:
    """Yields a feature for each room. `indoor`, `level` and `room` are as in OpenStreetMap's Simple Indoor Tagging."""
    rooms = [
        (s, room) for s in building.picked() if level in (None, s.level) for room in s.rooms if not room.void
    ]
    shapes = [shell_of(building, storey).shapes.room(room) for storey, room in rooms]
    for (storey, room), shape, geometry in zip(
        rooms, shapes, _on_globe(shapes, plot, frame, to_globe), strict=True
    ):
        indoor = {"indoor": "room" if room.covered else "area", "level": storey.level, "room": room.kind}
        area = round(shape.area, 2)
        facts = {"plot": plot.id, **indoor, "name": room.name or room.kind, "area": area}
        yield _feature(f"{plot.id}/{room.id}", geometry, facts)


def _on_globe(
    shapes: Sequence[BaseGeometry], plot: Plot, frame: MapFrame, to_globe: ToGlobe
) -> list[Geometry | None]:
    """Some shapes in the metres of a plot's building, as GeoJSON."""

    def placed(points: Points) -> Points:
        return to_globe(np.column_stack(plot.in_town(*points.T)) @ frame.steps + frame.origin)

    return [_geometry(shape) for shape in shapely.transform(np.array(shapes, dtype=object), placed)]


def _geometry(shape: BaseGeometry) -> Geometry | None:
    """A shape as GeoJSON, cut at the 180th meridian. Outer rings run anticlockwise, and holes clockwise."""
    west, _, east, _ = shape.bounds
    if west < -180 or east > 180:
        pieces = (translate(shape, turn) & shapely.box(-180, -90, 180, 90) for turn in (-360, 0, 360))
        shape = shapely.GeometryCollection(list(pieces))
    polygons = shape_of(shapely.transform(shapely.orient_polygons(shape), lambda at: at.round(PLACES)))
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons} if polygons else None


def _feature(id: str, geometry: Geometry | None, properties: Mapping[str, object]) -> Feature:
    return {"type": "Feature", "id": id, "geometry": geometry, "properties": properties}
