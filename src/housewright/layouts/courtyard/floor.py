"""One storey of a courtyard house, as it is worked on."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from housewright.layouts.courtyard.measures import Measures
from housewright.layouts.courtyard.quarters import Quarter
from housewright.layouts.courtyard.ranges import Bay, Range
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.levels import on_ground

# The least and most width of the lesser rooms, along their range.
SHOP_M = (3.5, 5.0)
ROOM_M = {"atrium": (3.2, 3.2), "peristyle": (3.0, 5.5), "yard": (3.0, 4.5)}


@dataclass
class DomusFloor:
    level: int
    rect: Rect  # the house's outline
    street: Side
    blind: tuple[Side, ...]
    measures: Measures
    quarters: list[Quarter]  # the main atrium first, on the ground
    ranges: list[Range]
    flights: frozenset[Cell] = frozenset()

    def outer_walls(self, rect: Rect) -> dict[Side, Span]:
        """The walls of a room that could have a door or a window to the outside."""
        walls = {side: rect.side(side) for side in Side if side not in self.blind}
        return {side: wall for side, wall in walls.items() if wall.line == self.rect.side(side).line}

    def bays(self) -> Iterator[Bay]:
        return (bay for row in self.ranges for bay in row.bays)

    def around(self, quarter: Quarter) -> list[Range]:
        """The ranges whose rooms open on a quarter's court."""
        return [row for row in self.ranges if row.court == quarter.court]

    def range_of(self, quarter: Quarter, side: Side) -> Range | None:
        """Returns the range between a quarter's court and one side of the quarter, or None if there is none."""
        strip = quarter.court.beyond(side)
        return next((row for row in self.ranges if row.quarter is quarter and row.rect.holds(strip)), None)

    def on_street(self, rect: Rect) -> bool:
        return on_ground(self.level) and self.street in self.outer_walls(rect)

    def is_shop_row(self, row: Range) -> bool:
        return row.side is self.street and self.on_street(row.rect)

    def fill(self, rng: Random) -> None:
        """Divides into rooms what the principal rooms have left."""
        for row in self.ranges:
            if self.is_shop_row(row):
                row.fill(SHOP_M, rng, toward=row.side)
            else:
                use = row.quarter.use if row.court == row.quarter.court else "peristyle"
                row.fill(ROOM_M[use], rng)
