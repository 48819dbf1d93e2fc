"""Lays out a town's harbour: the sea beyond the quay, and the piers that run out into it."""

import math
from random import Random

import shapely
from shapely import LineString, Polygon

from housewright.model.town import Land, Point, Water
from housewright.towns.shapes import band, largest, outline_of, rounded
from housewright.towns.streets import WIDTH_M

FREEBOARD_M = 1.2  # of the lowest shore, over the water
PIER_M = (4.0, 26.0)  # its width, and about its length
QUAY_TO_A_PIER_M = 60.0


def sea_beyond(shore: list[Point], seaward: float, bounds: Polygon) -> Polygon:
    """The outline of the sea within the map's bounds. It starts at the edge of the quay, which lies along the shore."""
    east, south = (bounds.length * part for part in (math.cos(seaward), math.sin(seaward)))
    offing = [(x + east, y + south) for x, y in (shore[-1], shore[0])]
    sea = shapely.make_valid(Polygon([*shore, *offing])) - band(LineString(shore), WIDTH_M["quay"])
    return Polygon(outline_of(largest(sea & bounds).simplify(0.02)))


def harbour(sea: Polygon, quays: list[LineString], land: Land | None, rng: Random) -> Water:
    piers = []
    for quay in quays:
        count = max(1, round(quay.length / QUAY_TO_A_PIER_M) - 1)
        for number in range(1, count + 1):
            along = quay.length * number / (count + 1) + rng.uniform(-6, 6)
            sides = along - PIER_M[0] / 2, along + PIER_M[0] / 2
            (x0, y0), (x1, y1) = (quay.interpolate(side).coords[0] for side in sides)
            east, south = (y0 - y1) / PIER_M[0], (x1 - x0) / PIER_M[0]
            if not shapely.contains_xy(sea, x0 + east * WIDTH_M["quay"], y0 + south * WIDTH_M["quay"]):
                east, south = -east, -south
            root = WIDTH_M["quay"] / 2 - 0.5
            tip = root + PIER_M[1] * rng.uniform(0.6, 1.2)
            corners = ((x0, y0, root), (x1, y1, root), (x1, y1, tip), (x0, y0, tip))
            piers.append(tuple(rounded(x + east * out, y + south * out) for x, y, out in corners))
    lowest = min(land.at(*point) for point in sea.exterior.segmentize(land.pixel).coords) if land else 0.0
    return Water(outline_of(sea), round(lowest - FREEBOARD_M, 2), tuple(piers))
