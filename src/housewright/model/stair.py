"""A stair, as the building file holds it."""

from itertools import groupby, pairwise
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.limits import Level

StairForm = Literal["flight", "spiral", "ladder"]


class StairPart(NamedTuple):
    """A part of a flight: a straight slope, or one level cell where it turns."""

    rect: Rect
    heading: Side  # the way that one leaves it, going up
    sloping: bool


class Stair(Struct, frozen=True, forbid_unknown_fields=True):
    """A way between two storeys. Its path runs from the floor at its foot to the floor at its head.

    A spiral fills a square of cells, and its path goes round them. A ladder has one cell.
    """

    levels: tuple[Level, Level]
    rects: tuple[Rect, ...]
    path: Annotated[tuple[Cell, ...], Meta(min_length=3)]
    form: StairForm = "flight"
    hatch: bool = False  # a trapdoor closes it. Only such a stair may come up out of doors
    secret: bool = False  # and that trapdoor looks like floor
    pinned: bool = False  # `redo` keeps it

    FIRST_SPARSE: ClassVar[str] = "form"

    @property
    def foot(self) -> Cell:
        return self.path[0]

    @property
    def head(self) -> Cell:
        return self.path[-1]

    def end_on(self, level: int) -> Cell:
        """The floor from which one steps on to the stair, on either of its levels."""
        return self.foot if level == self.levels[0] else self.head

    def cells(self) -> list[Cell]:
        return cells_of(self.rects)

    def parts(self) -> list[StairPart]:
        """A flight's slopes and landings, from the bottom up, or none for another form. Its path must be unbroken."""
        if self.form != "flight":
            return []
        headings = [Side.between(*step) for step in pairwise(self.path)]
        steps = zip(self.path[1:-1], pairwise(headings), strict=True)
        return [
            StairPart(Rect.around(cell for cell, _ in run), leaving, sloping=entering is leaving)
            for (entering, leaving), run in groupby(steps, key=lambda step: step[1])
        ]
