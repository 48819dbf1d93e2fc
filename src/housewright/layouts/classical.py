"""What a Palladian villa and a temple share: a storey with colonnades, and the steps of a podium."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from housewright.model.classical import Column, Pediment, Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids
from housewright.model.storey import Opening, Room, Storey

STEPS_SLOPE = 0.5
STEPS_LANDING_M = 0.8
DIVISIONS = 64  # of a cell, to which a column's place is rounded


@dataclass
class Tier:
    """The parts of a classical storey while they are gathered. `storey` gives them their ids."""

    rooms: list[Room] = field(default_factory=list)
    openings: list[tuple[OpeningKind, Span]] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    pediments: list[Pediment] = field(default_factory=list)
    steps: list[Steps] = field(default_factory=list)

    def open_side(
        self, kind: OpeningKind, span: Span, bays: int, posts: Iterable[int], diameter: float
    ) -> None:
        """Adds a colonnade of equal bays, with columns at some of their ends, counted from the west or north."""
        self.openings.append((kind, span))
        for post in posts:
            # Set out from the middle, so that rounding treats both halves alike.
            offset = round((post / bays - 0.5) * span.length * DIVISIONS) / DIVISIONS
            along, across = span.start + span.length / 2 + offset, float(span.line)
            self.columns.append(Column((along, across) if span.horizontal else (across, along), diameter))

    def add_steps(self, landing: Rect, side: Side, rise: float, cell: float) -> None:
        """Adds steps down from one side of a landing that is `rise` metres high."""
        going = math.ceil((rise / STEPS_SLOPE + STEPS_LANDING_M) / cell)
        self.steps.append(Steps(landing.beyond(side, going), side.opposite))

    def storey(self, level: int, elevation: float, height: float, ids: Ids) -> Storey:
        return Storey(
            level,
            elevation,
            height,
            tuple(replace(room, id=ids.next(room.kind)) for room in self.rooms),
            tuple(Opening(ids.next(kind), kind, span) for kind, span in self.openings),
            columns=tuple(self.columns),
            pediments=tuple(self.pediments),
            steps=tuple(self.steps),
        )
