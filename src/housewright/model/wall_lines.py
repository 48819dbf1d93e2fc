"""The true lines of outer walls that slant or curve, which the grid would make into steps."""

from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.classical import Coordinate
from housewright.model.geometry import Span


class WallLine(Struct, frozen=True, forbid_unknown_fields=True):
    """An outer wall that is built in place of a chain of stepped edges. Play on the grid keeps to those edges."""

    # In cells, clockwise on the plan round the rooms. Two make a straight wall, and an arc is short chords.
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=2)]
    spans: Annotated[tuple[Span, ...], Meta(min_length=1)]  # the chain, in the same order
