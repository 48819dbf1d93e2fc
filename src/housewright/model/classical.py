"""The parts of a grand house that are not walls: columns, pediments and outside steps. A storey holds them.

A portico, a loggia or a peristyle's walk is a roofed room. Each of its open sides is one wide `arch`, or a
`rail` for a balustrade, with columns on that grid line. The opening then reaches up to their entablature.
"""

import math
from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.limits import MAX_SIDE_CELLS, Altitude

Coordinate = Annotated[float, Meta(ge=-MAX_SIDE_CELLS, le=2 * MAX_SIDE_CELLS)]


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """A column on its storey's floor. Its centre is in cells, and its shaft's diameter in metres."""

    at: tuple[Coordinate, Coordinate]  # (4, 8) is a grid point, and (4.5, 8.5) the middle of a cell
    diameter: Annotated[float, Meta(ge=0.1, le=3)] = 0.4

    def stands_on(self, span: Span) -> bool:
        along, across = self.at if span.horizontal else self.at[::-1]
        return across == span.line and span.start <= along <= span.start + span.length

    @property
    def cell(self) -> Cell:
        """The cell that holds its centre. On a grid line, that is the one to the east or the south."""
        return math.floor(self.at[0]), math.floor(self.at[1])


class Pediment(Struct, frozen=True, forbid_unknown_fields=True):
    """A low gable on top of its storey, over a stretch of outer wall or colonnade."""

    span: Span
    facing: Side = Side.SOUTH


class Flight(Struct, frozen=True, forbid_unknown_fields=True):
    """A straight part of some outside steps. One that ends at the height at which it starts is a landing."""

    rect: Rect
    heading: Side  # the way up: this side of the rect lies against the part before
    foot: Altitude  # the height at its lower end


class Steps(Struct, frozen=True, forbid_unknown_fields=True):
    """The way down from a storey's floor to the ground outside: a straight flight, or a landing and more."""

    rect: Rect  # it may lie off the grid
    heading: Side = Side.NORTH  # the way up: this side of the rect lies against the building
    foot: Altitude = 0.0  # the height at the rect's lower end
    onward: tuple[Flight, ...] = ()  # the flights and landings that lead on down from it

    @property
    def top(self) -> Span:
        return self.rect.side(self.heading)

    @property
    def flights(self) -> tuple[Flight, ...]:
        """All the flights and landings of the steps, from the top down."""
        return (Flight(self.rect, self.heading, self.foot), *self.onward)

    @property
    def ground_at_foot(self) -> Rect:
        """The row of cells on to which the last flight leads down."""
        last = self.flights[-1]
        return last.rect.beyond(last.heading.opposite)

    def cells(self) -> list[Cell]:
        return cells_of(flight.rect for flight in self.flights)
