"""What a portico, a loggia and a barchessa share: open sides with columns, and what they add to a storey."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from housewright.model.building import OpeningKind, Room
from housewright.model.classical import Column, Pediment, Steps
from housewright.model.geometry import Span

SLENDERNESS = 10  # a column with its entablature, in diameters: the Ionic order
SPACING = 3.4  # from centre to centre, in diameters: a little over two are clear
CLOSEST_COLUMNS_M = 1.6
CLEAR_M = 1.1  # between two shafts, at least


@dataclass
class Fabric:
    """The parts of a storey, as they are gathered. Its rooms are yet to get their purposes."""

    rooms: list[Room] = field(default_factory=list)
    openings: list[tuple[OpeningKind, Span]] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    pediments: list[Pediment] = field(default_factory=list)
    steps: list[Steps] = field(default_factory=list)

    def open_side(
        self, kind: OpeningKind, span: Span, bays: int, posts: Iterable[int], diameter: float
    ) -> None:
        """A colonnade of equal bays, with columns at some of their ends, counted from the west or north."""
        self.openings.append((kind, span))
        for post in posts:
            # Set out from the middle, so that rounding treats both halves alike.
            along = span.start + span.length / 2 + round((post / bays - 0.5) * span.length * 64) / 64
            across = float(span.line)
            self.columns.append(Column((along, across) if span.horizontal else (across, along), diameter))


def spacing_for(height: float) -> float:
    """Of columns so many metres high, in metres."""
    return max(CLOSEST_COLUMNS_M, SPACING * height / SLENDERNESS)


def diameter_for(height: float, spacing: float) -> float:
    return round(min(height / SLENDERNESS, spacing - CLEAR_M), 2)
