"""The two types that every footprint reader returns: a feature of a file, and its outline before it is snapped."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from housewright.errors import naming

if TYPE_CHECKING:
    from shapely import MultiPolygon

Matrix = tuple[tuple[float, float], tuple[float, float]]


class FootprintShape(Struct, frozen=True):
    """A valid shape in its file's own coordinates, with the matrix that turns those into metres."""

    shape: "MultiPolygon"
    crs: str | None
    to_metres: Matrix  # takes a step in those coordinates to metres east and north
    source: Literal["globe", "plane", "drawing"]

    @property
    def unit_area(self) -> float:
        """The square metres in one square unit of the file's coordinates."""
        (a, b), (c, d) = self.to_metres
        return abs(a * d - b * c)

    @property
    def area(self) -> float:
        """The area in square metres."""
        return self.shape.area * self.unit_area


class Footprint(Struct, frozen=True):
    """One feature of a file. Its geometry is not looked at, or refused, until its outline is asked for."""

    name: str  # for messages: the file, and the feature's index if there are several
    trace: Callable[[float], FootprintShape]
    properties: dict[str, Any] = {}
    credit: str = ""  # the attribution that the file gives for its data
    id: Any = None  # the feature's id in the file
    point: tuple[float, float] | None = None  # where it lies, if it is only a point

    def outline(self, cell: float = 1.0) -> FootprintShape:
        """The footprint's exact outline. `cell` matters only to a drawing that was given no scale."""
        with naming(self.name):
            return self.trace(cell)


def feature_name(file: str, index: int, count: int) -> str:
    return file if count == 1 else f"{file}, feature {index}"
