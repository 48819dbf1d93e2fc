"""The true lines of outer walls that slant or curve, which the grid would make into steps."""

from typing import Annotated

from msgspec import Meta, Struct

from housewright.model.classical import Coordinate
from housewright.model.geometry import Span

BODY_RADIUS_M = 0.3  # a line leaves such a body room in the middle of each cell, and between them
FARTHEST_CELLS = 6  # that a line may stray from its chain, as it does at the tip of a sharp corner
MAX_POINTS = 2000  # of one line


class WallLine(Struct, frozen=True, forbid_unknown_fields=True):
    """An outer wall that is built in place of a chain of stepped edges. Play on the grid keeps to those edges.

    It starts and ends where its chain does. One that goes all the way round ends at its own first point.
    """

    # In cells, with the rooms on the right: so clockwise on the plan, but for a yard. An arc is short chords.
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=2, max_length=MAX_POINTS)]
    spans: Annotated[tuple[Span, ...], Meta(min_length=1)]  # the chain, in the same order
