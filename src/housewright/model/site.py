"""The ground that a building stands on, and where that lies on the map."""

from collections.abc import Set
from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Cell
from housewright.model.polylines import Point

Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the grid lies in the footprint's own coordinates.

    The grid point (x, y) is at origin + x × x_step + y × y_step, whatever the projection.
    """

    crs: str | None  # None for plain metres, and for a drawing's columns and rows
    origin: tuple[Coordinate, Coordinate]  # of the grid point (0, 0)
    bearing: Annotated[float, Meta(ge=-360, le=360)]  # of the grid's north, in degrees clockwise from north
    x_step: tuple[Coordinate, Coordinate]  # one cell toward the grid's east
    y_step: tuple[Coordinate, Coordinate]  # one cell toward the grid's south

    def on_map(self, x: float, y: float) -> tuple[float, float]:
        """The grid point (x, y) in the footprint's own coordinates."""
        return (
            self.origin[0] + x * self.x_step[0] + y * self.y_step[0],
            self.origin[1] + x * self.x_step[1] + y * self.y_step[1],
        )


class Site(Struct, frozen=True):
    """A footprint on the grid. Its cells touch all four sides of the grid; its holes are courtyards."""

    size: tuple[int, int]
    cells: frozenset[Cell]
    placement: Placement | None = None
    # Of the cells before its walls, those that other buildings take, and those that are shut off from the street.
    neighbours: frozenset[Cell] = frozenset()
    courts: frozenset[Cell] = frozenset()
    ways: tuple[frozenset[Cell], ...] = ()  # each wants a door, as others are reached through the building
    # The same footprint for a layout that can follow its true outline, if it has walls that slant or are shared.
    outlined: "Site | None" = None
    # Of such a site: that outline in cells, with the inside on the right, and the stretches of it that are shared.
    rings: tuple[tuple[Point, ...], ...] = ()
    party_walls: tuple[tuple[Point, ...], ...] = ()
    cut: frozenset[Cell] = (
        frozenset()
    )  # its cells of which the outline takes a part, where no stair may stand
    dim: frozenset[Cell] = (
        frozenset()
    )  # the cells before its edges where the true wall has no place for a window

    def taken_by(self, placement: Placement | None, has_lines: bool) -> "Site":
        """The site, or its outlined one if that is what a building with some placement was built on."""
        is_outlined = self.outlined and self.outlined.placement == placement
        return (
            self.outlined
            if self.outlined and is_outlined and (has_lines or placement != self.placement)
            else self
        )

    def is_yard(self, hole: Set[Cell]) -> bool:
        """Whether a hole in the site is the building's own courtyard, and not another building's ground."""
        return all(way.isdisjoint(hole) for way in self.ways)
