"""Converts between a map file's own coordinates and metres east and south.

Over a district, as over one building, any map is as good as flat. So one matrix serves, and the way back is exact.
"""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from housewright.model.site import Placement
from housewright.model.town import Shape
from housewright.readers.footprint.footprint import Matrix
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.footprint.raster import Floats


class MapFrame(NamedTuple):
    origin: Floats  # on the map
    steps: Floats  # its rows are a step east and a step south, on the map

    @staticmethod
    def of(placement: Placement) -> "MapFrame":
        return MapFrame(np.array(placement.origin), np.array([placement.x_step, placement.y_step]))

    @staticmethod
    def about(shape: BaseGeometry, to_metres: Matrix) -> "MapFrame":
        """The frame that measures in metres from the middle of a shape."""
        middle = np.reshape(shape.bounds, (2, 2)).mean(axis=0)
        return MapFrame(middle, np.linalg.inv(np.array(to_metres)).T * [[1.0], [-1.0]])

    def placement(self, crs: str | None, bearing: float = 0.0) -> Placement:
        (x, y), (east, south) = self.origin.tolist(), (self.steps + 0.0).tolist()
        return Placement(crs, (x, y), bearing, tuple(east), tuple(south))

    def from_map(self, shape: BaseGeometry) -> BaseGeometry:
        inverse = np.linalg.inv(self.steps)
        return shapely.transform(shape, lambda points: (points - self.origin) @ inverse)

    def to_map(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, lambda points: points @ self.steps + self.origin)


def shape_of(geometry: BaseGeometry) -> Shape:
    return tuple(mapping(polygon)["coordinates"] for polygon in polygons_in(geometry))


def geometry_of(shape: Shape) -> shapely.MultiPolygon:
    whole = shapely.MultiPolygon([(outer, holes) for outer, *holes in shape])
    return whole if whole.is_valid else shapely.MultiPolygon(polygons_in(shapely.make_valid(whole)))
