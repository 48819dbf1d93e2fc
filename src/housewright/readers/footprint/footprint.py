"""A footprint as a file lists it, and its true outline."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from housewright.errors import naming

if TYPE_CHECKING:
    from shapely import MultiPolygon

Matrix = tuple[tuple[float, float], tuple[float, float]]


class Outline(Struct, frozen=True):
    """A sound shape in its file's own coordinates, and how those measure on the ground."""

    shape: "MultiPolygon"
    crs: str | None
    to_metres: Matrix  # takes a step in those coordinates to metres east and north
    source: Literal["globe", "plane", "drawing"]

    @property
    def unit_area(self) -> float:
        """The square metres in one square unit of its coordinates."""
        (a, b), (c, d) = self.to_metres
        return abs(a * d - b * c)

    @property
    def area(self) -> float:
        """In square metres."""
        return self.shape.area * self.unit_area


class Footprint(Struct, frozen=True):
    """One feature of a file. Its geometry is not looked at, or refused, until its outline is asked for."""

    name: str  # for messages: the file, and the feature's index if there are several
    trace: Callable[[float], Outline]
    properties: dict[str, Any] = {}
    credit: str = ""  # that its file gives for the data
    id: Any = None  # that its file gives it
    point: tuple[float, float] | None = None  # where it lies, if it is only a point

    def outline(self, cell: float = 1.0) -> Outline:
        """Its true outline. The cell matters only to a drawing that was given no scale."""
        with naming(self.name):
            return self.trace(cell)


def feature_name(file: str, index: int, count: int) -> str:
    return file if count == 1 else f"{file}, feature {index}"
