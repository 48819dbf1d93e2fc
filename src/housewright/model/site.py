"""The ground that a building stands on, and where that lies on the map."""

from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Cell

Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the grid lies in the footprint's own coordinates."""

    crs: str | None  # None for plain metres, x east and y north
    origin: tuple[Coordinate, Coordinate]  # of the grid point (0, 0)
    bearing: Annotated[float, Meta(ge=-360, le=360)]  # of the grid's north, in degrees clockwise from north


class Site(Struct, frozen=True):
    """A footprint on the grid. Its cells touch all four sides of the grid; its holes are courtyards."""

    size: tuple[int, int]
    cells: frozenset[Cell]
    placement: Placement | None = None
