"""The parts of a grand house that are not walls: columns, pediments and outside steps. A storey holds them.

A portico, a loggia or a peristyle's walk is a roofed room. Each of its open sides is one wide `arch`, or a
`rail` for a balustrade, with columns on that grid line. The opening then reaches up to their entablature.
"""

from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Rect, Side, Span
from housewright.model.limits import MAX_SIDE_CELLS

Coordinate = Annotated[float, Meta(ge=-MAX_SIDE_CELLS, le=2 * MAX_SIDE_CELLS)]


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """It stands on its storey's floor. Its centre is in cells, and its shaft's diameter in metres."""

    at: tuple[Coordinate, Coordinate]  # (4, 8) is a grid point, and (4.5, 8.5) the middle of a cell
    diameter: Annotated[float, Meta(ge=0.1, le=3)] = 0.4

    def stands_on(self, span: Span) -> bool:
        along, across = self.at if span.horizontal else self.at[::-1]
        return across == span.line and span.start <= along <= span.start + span.length


class Pediment(Struct, frozen=True, forbid_unknown_fields=True):
    """A low gable on top of its storey, over a stretch of outer wall or colonnade."""

    span: Span
    facing: Side = Side.SOUTH


class Steps(Struct, frozen=True, forbid_unknown_fields=True):
    """A straight flight outside the building, from the ground up to its storey's floor."""

    rect: Rect  # it may lie off the grid
    heading: Side = Side.NORTH  # the way up: this side of the rect lies against the building

    @property
    def top(self) -> Span:
        return self.rect.side(self.heading)
